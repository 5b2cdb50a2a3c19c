import type { Flaw } from "../language/param-error.js";
import { DataError, quote } from "./errors.js";
import type { FileContents } from "./file.js";
import type { Outline } from "./outline.js";
import type { Arranged } from "./values/arrange.js";

/** What the model finds wrong with a value, as a fault of the data file that gave it, or should have. */
export function blame(
  { param, indices, kind, reason }: Flaw,
  arranged: ReadonlyMap<string, Arranged>,
  files: readonly FileContents[],
  outline: Outline,
): DataError | undefined {
  const source = arranged.get(param);
  if (!source) return kind === "missing" && indices.length === 0 ? notGiven(param, reason, files, outline) : undefined;
  if (kind === "missing") return new DataError(source.placeOf(indices.slice(0, -1)), reason);
  // The reason why a string cannot be read speaks only of some part of it.
  const part = indices.reduce((whole: unknown, index) => Reflect.get(Object(whole), index), source.value);
  const subject = kind === "value" && typeof part === "string" ? `${quote(part)} cannot be used: ` : "";
  return new DataError(source.placeOf(indices), subject + reason);
}

/** The likely file is the only one, or else the first that is about the param's enum. */
function notGiven(
  name: string,
  reason: string,
  files: readonly FileContents[],
  outline: Outline,
): DataError | undefined {
  const [enumName, ...further] = outline.indicesOf(name);
  const isAbout = ({ namings }: FileContents): boolean => namings.some((naming) => naming.enumName === enumName);
  const likely = files.length === 1 ? files[0] : files.find(isAbout);
  if (!likely) return undefined;
  const forParam = further.length > 0 ? `give it a grid with \`--data ${name}=FILE\`` : `use \`--set ${name}=…\``;
  const other = outline.params.has(name) ? forParam : "label a grid with them";
  return new DataError({ file: likely.file }, `${reason}; add a column or a key of that name, or ${other}`);
}
