import type { Contents, DecimalMark } from "./contents.js";
import { DataError, listed, type Warn } from "./errors.js";
import { readCsv } from "./formats/csv.js";
import { textOf } from "./formats/encoding.js";
import { isJson, readJson } from "./formats/json.js";
import { readFor, readWhole } from "./layouts/layout.js";
import type { DataFile } from "./options.js";
import type { Outline } from "./outline.js";

export interface FileContents extends Contents {
  readonly file: string;
  /** The decimal mark that goes with the file's format, if one does. */
  readonly usualMark: DecimalMark | undefined;
}

export function readFile(
  { file, text: saved, param: named }: DataFile,
  encoding: string | undefined,
  outline: Outline,
  warn: Warn,
): FileContents {
  const param = named === undefined ? undefined : paramNamed(named, file, outline);
  const text = textOf(saved, file, encoding);
  if (isJson(text, file)) return { ...readJson(text, file, param, outline, warn), file, usualMark: "point" };
  const sheet = readCsv(text, file, (cell) => outline.isHeading(cell));
  const contents = param === undefined ? readWhole(sheet, outline, warn) : readFor(param, sheet, outline, warn);
  return { ...contents, file, usualMark: sheet.usualMark };
}

function paramNamed(name: string, file: string, outline: Outline): string {
  const param = outline.paramHeaded(name.normalize());
  if (param !== undefined) return param;
  const isEnum = outline.enumHeaded(name) !== undefined;
  const others = outline.nearest(name) || `; its params are ${listed([...outline.params.keys()]) || "none"}`;
  const advice = isEnum ? `; an enum's members come from a column headed \`${name}\`, so give only the file` : others;
  throw new DataError({ file }, `the model has no param \`${name}\`${advice}`);
}
