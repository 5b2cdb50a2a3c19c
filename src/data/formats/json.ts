import { type Fields, isObject } from "../../text/fields.js";
import { Locator } from "../../text/position.js";
import type { Cell, Cells, Contents, Filling, Naming } from "../contents.js";
import { DataError, type Place, quote, type Warn } from "../errors.js";
import { readFor, readWhole } from "../layouts/layout.js";
import { tidy } from "../names.js";
import type { Outline } from "../outline.js";
import { checkSize, type Sheet } from "./sheet.js";

/** An object is JSON whatever its file is called. A bracket may also begin the title of a CSV file. */
export function isJson(text: string, file: string): boolean {
  const [first] = /\S/.exec(text) ?? [];
  return first === "{" || /\.json$/i.test(file) || (first === "[" && !/\.[ct]sv$/i.test(file));
}

/** An object of params and enums, an array of records, or the value of `param`. */
export function readJson(
  text: string,
  file: string,
  param: string | undefined,
  outline: Outline,
  warn: Warn,
): Contents {
  const data = parseJson(text, file);
  const place = { file, isJson: true };
  if (param !== undefined) {
    if (areRecords(data) && !isPositional(data, param, outline))
      return readFor(param, sheetOf(data, file), outline, warn);
    return {
      namings: mentionsIn(data, param, place, outline),
      fillings: [{ kind: "json", param, place, value: data, lists: new Map() }],
    };
  }
  if (areRecords(data)) return readWhole(sheetOf(data, file), outline, warn);
  if (isObject(data)) return readObject(data, file, outline, warn);
  const wanted = 'an object with a value for each param, such as {"n": 12}, or an array of records';
  throw new DataError(place, `the JSON must be ${wanted}; to give it all to one param, write \`--data NAME=${file}\``);
}

function parseJson(text: string, file: string): unknown {
  if (text.trim() === "") throw new DataError({ file }, "the file is empty");
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = (error as SyntaxError).message
      .replace(/\s+/g, " ")
      .replace(
        /(?: in JSON)? at position (\d+).*/,
        (_, offset) => ` on line ${new Locator(text).locate(Number(offset)).line}`,
      )
      .replace(/ is not valid JSON$/, "");
    throw new DataError({ file }, `this is not valid JSON: ${cause}`);
  }
}

function areRecords(value: unknown): value is Fields[] {
  return Array.isArray(value) && value.length > 0 && value.every(isObject);
}

/** An array of objects by member, which is a value of two dimensions, has no key that names anything. */
function isPositional(records: readonly Fields[], param: string, outline: Outline): boolean {
  return outline.indicesOf(param).length > 1 && !Object.keys(records[0]).some((key) => outline.isHeading(key));
}

function cellOf(value: unknown): Cell {
  return typeof value === "string" ? tidy(value) : ((value ?? "") as Cell);
}

function sheetOf(records: readonly Fields[], file: string): Sheet {
  const keys = new Set<string>();
  for (const record of records) for (const key of Object.keys(record)) keys.add(key);
  checkSize(file, records.length, records.length * keys.size);
  const columns = [...keys];
  const rows = records.map((record) => columns.map((key) => (Object.hasOwn(record, key) ? cellOf(record[key]) : "")));
  return { file, rows, rowNumbers: rows.map((_, index) => index + 1), headings: columns.map(tidy), isJson: true };
}

function readObject(data: Fields, file: string, outline: Outline, warn: Warn): Contents {
  const lists = new Map<string, Cells>();
  const parts: Contents[] = [];
  const keyOf = new Map<string, string>();
  for (const [key, value] of Object.entries(data)) {
    const place = { file, column: key, isJson: true };
    const { param, enumName } = outline.keyed(key.normalize());
    const name = param ?? enumName;
    const isTable = areRecords(value) && Object.keys(value[0]).some((field) => outline.isHeading(tidy(field)));
    if (name !== undefined && (keyOf.get(name) ?? key).normalize() !== key.normalize()) {
      throw new DataError(place, `the key ${quote(keyOf.get(name))} also names \`${name}\``);
    }
    if (name !== undefined) keyOf.set(name, key);
    if (param !== undefined && areRecords(value) && !isPositional(value, param, outline)) {
      parts.push(readFor(param, sheetOf(value, file), outline, warn));
    } else if (param !== undefined) {
      const filling: Filling = { kind: "json", param, place, value, lists };
      parts.push({ namings: mentionsIn(value, param, place, outline), fillings: [filling] });
    } else if (isTable) parts.push(readWhole(sheetOf(value, file), outline, warn));
    else if (enumName !== undefined) lists.set(enumName, membersIn(value, place));
    else warn({ file }, `the key ${quote(key)} is not used${outline.nearest(key)}`);
  }
  const listed = Array.from(lists, ([enumName, labels]): Naming => ({ kind: "list", enumName, labels }));
  return {
    namings: [...listed, ...parts.flatMap(({ namings }) => namings)],
    fillings: parts.flatMap(({ fillings }) => fillings),
  };
}

function membersIn(value: unknown, place: Place): Cells {
  if (!Array.isArray(value)) {
    throw new DataError(place, `an enum's members should be an array of names, not ${quote(value)}`);
  }
  return { values: value.map(cellOf), placeOf: (index) => ({ ...place, column: `${place.column}[${index}]` }) };
}

/** The keys of objects by member. */
function mentionsIn(value: unknown, param: string, place: Place, outline: Outline): Naming[] {
  const namings: Naming[] = [];
  let parts = [value];
  for (const [level, enumName] of outline.indicesOf(param).entries()) {
    if (level > 0) parts = parts.flatMap((part) => (typeof part === "object" && part ? Object.values(part) : []));
    const values = parts.flatMap((part) => (isObject(part) ? Object.keys(part) : []));
    if (enumName === undefined || values.length === 0) continue;
    namings.push({ kind: "mentions", enumName, labels: { values, placeOf: () => place } });
  }
  return namings;
}
