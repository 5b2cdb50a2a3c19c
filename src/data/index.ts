// `unriddle/data`: models whose params and enums come from files of CSV or JSON, and their answers for people.
import type { Model } from "../model/model.js";
import { load } from "./load.js";
import type { DataFile, DataOptions } from "./options.js";

export { formatCsv, formatSolution, overview, present } from "../presentation/index.js";
export type { Overview } from "../presentation/overview.js";
export type { Section } from "../presentation/sections.js";
export { DataError } from "./errors.js";
export type { DataFile, DataOptions } from "./options.js";

/**
 * Reads a model as `parse` does, with its params and enums filled from files of CSV or JSON, as `--data` fills them.
 * A fault in a file throws a `DataError`; an unused column or key is reported to `onWarning`.
 */
export function parseWithData(text: string | Uint8Array, data: readonly DataFile[], options: DataOptions = {}): Model {
  return load(text, data, options).model;
}
