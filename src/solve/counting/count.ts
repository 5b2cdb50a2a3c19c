// Apart from the other questions, so that a bundler can load the counting engines only when they are asked for.
import type { Model } from "../../model/model.js";
import { finish } from "../../model/steps.js";
import { Inquiry } from "../inquiry.js";
import { countResultOf, runToEnd, runToEndAsync } from "../questions.js";
import type { AsyncOptions, CountResult, OptimalOptions, Options } from "../types.js";
import { startAnyEngine } from "./start.js";

/** The exact number of solutions. An objective is ignored, unless `allOptimal` is set. */
export function count(model: Model, options: Options & OptimalOptions = {}): CountResult {
  return countResultOf(finish(runToEnd(new Inquiry(model, "count", options, startAnyEngine))));
}

/** Like `count`, but lets the event loop run meanwhile. */
export async function countAsync(
  model: Model,
  options: Options & OptimalOptions & AsyncOptions = {},
): Promise<CountResult> {
  return countResultOf(await runToEndAsync(new Inquiry(model, "count", options, startAnyEngine)));
}
