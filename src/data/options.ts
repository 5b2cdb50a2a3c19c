import { PARSE_RULES, type ParseOptions } from "../language/parse.js";
import { arrayArgument, describeValue, ModelError } from "../model/errors.js";
import { checkByRules, type OptionRule } from "../model/options.js";
import type { DecimalMark } from "./contents.js";
import { isEncoding } from "./formats/encoding.js";

/** A file of CSV or JSON. */
export interface DataFile {
  /** What messages call it. */
  readonly file: string;
  /** As a string, or as the file's bytes. */
  readonly text: string | Uint8Array;
  /** The one param that it fills, if it is a grid or a list and not a table. */
  readonly param?: string | undefined;
}

/** The options of `parseWithData`. What `params` gives wins over the files. */
export interface DataOptions extends ParseOptions {
  /** What stands before the decimals in the files' cells. By default, each file shows it. */
  readonly decimalMark?: DecimalMark | undefined;
  /** That of every CSV file given as bytes with no byte order mark, such as `"windows-1252"`. By default, UTF-8. */
  readonly encoding?: string | undefined;
}

export function checkArguments(data: readonly DataFile[], options: DataOptions): void {
  const decimalMark: OptionRule = ['"point" or "comma"', (value) => value === "point" || value === "comma"];
  const encoding: OptionRule = ['the name of an encoding, such as "windows-1252"', isEncoding];
  checkByRules(options, { ...PARSE_RULES, decimalMark, encoding });
  for (const item of arrayArgument(data, "parseWithData()")) {
    const { file, text, param = "", ...others } = { ...item };
    const hasText = typeof text === "string" || ArrayBuffer.isView(text);
    if (hasText && typeof file === "string" && typeof param === "string" && Object.keys(others).length === 0) continue;
    const found = typeof item === "object" && item ? `{ ${Object.keys(item).join(", ")} }` : describeValue(item);
    throw new ModelError(
      `a data file is { file, text }, with a name, a string or bytes, and perhaps a param; got ${found}`,
    );
  }
}
