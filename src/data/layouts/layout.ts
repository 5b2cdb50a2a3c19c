// Tells how a sheet is laid out.
import type { Contents } from "../contents.js";
import { DataError, quote, type Warn } from "../errors.js";
import { checkSize, placeIn, rowsOf, type Sheet, type Table, underHeader, widthIn } from "../formats/sheet.js";
import type { Outline } from "../outline.js";
import { isNumeric } from "../values/numerals.js";
import { withoutAsides } from "./asides.js";
import { readGrid } from "./grid.js";
import { endsOfPair } from "./keys.js";
import { readList, readRows } from "./list.js";
import { areSettings, readSettings } from "./settings.js";
import { readTable } from "./table.js";

/** A file that is given for no one param is a table, or a sheet of settings. */
export function readWhole(sheet: Sheet, outline: Outline, warn: Warn): Contents {
  if (areSettings(sheet, outline)) return readSettings(sheet, outline, warn);
  return readTable(tableIn(sheet, outline, warn), outline, warn);
}

/** A file that is given for `param`. */
export function readFor(param: string, sheet: Sheet, outline: Outline, warn: Warn): Contents {
  const indices = outline.indicesOf(param);
  const headings = sheet.headings ?? sheet.rows[sheet.headerAt ?? 0].map(String);
  const valuesAt = valueColumn(headings, param, outline);
  if (valuesAt >= 0) {
    const table = tableIn({ ...sheet, headerAt: sheet.headerAt ?? 0 }, outline, warn);
    const isNamed = outline.paramHeaded(headings[valuesAt]) === param;
    return readTable(isNamed ? table : { ...table, headings: table.headings.with(valuesAt, param) }, outline, warn);
  }
  if (indices.length > 2 || (indices.length > 0 && sheet.headings)) {
    const wanted = `a column for each of its dimensions, and one headed \`${param}\``;
    throw new DataError({ file: sheet.file }, `\`${param}\` needs a table with ${wanted}`);
  }
  if (sheet.headings) return readRows(sheet, param, outline, warn);
  const trimmed = withoutMargin(withoutTitle(sheet, outline, warn));
  checkSize(sheet.file, 0, trimmed.rows.length * widthIn(trimmed));
  return [readRows, readList, readGrid][indices.length](trimmed, param, outline, warn);
}

function tableIn(sheet: Sheet, outline: Outline, warn: Warn): Table {
  const { headings, headerAt } = sheet;
  if (headings) return { ...sheet, headings };
  // With no header there is nothing to read, and the first row of full width gives the best advice.
  if (headerAt === undefined) {
    const width = widthIn(sheet);
    return { ...sheet, headings: (sheet.rows.find((row) => row.length >= width) ?? []).map(String) };
  }
  return withoutAsides(underHeader(sheet, headerAt), outline, warn);
}

/** In a table with a row for each value of `param`, the column of those values; otherwise -1. */
function valueColumn(headings: readonly string[], param: string, outline: Outline): number {
  const indices = outline.indicesOf(param);
  const enums = headings.map((heading) => outline.enumHeaded(heading));
  const others = [...headings.keys()].filter((column) => headings[column] !== "");
  const isKeyed = indices.every((enumName) => {
    const at = others.findIndex((column) => enumName !== undefined && enums[column] === enumName);
    return at >= 0 && others.splice(at, 1).length > 0;
  });
  const named = headings.findIndex((heading) => outline.paramHeaded(heading) === param);
  // The corner of a grid may say what the grid holds.
  const isCorner = named === 0 && indices.length === 2 && !isKeyed;
  if (named >= 0 && !isCorner && (indices.length > 0 || headings.length === 1)) return named;
  const ends = indices.length === 2 && indices[0] === indices[1] ? endsOfPair(headings) : undefined;
  if (ends && others.length === 3) return others.find((column) => !ends.includes(column)) ?? -1;
  return isKeyed && indices.length > 0 && others.length === 1 ? others[0] : -1;
}

/** A title is a row of one cell, which is no value, above wider rows. */
function withoutTitle(sheet: Sheet, outline: Outline, warn: Warn): Sheet {
  const { rows } = sheet;
  const margin = rows[rows.length - 1].findIndex((cell) => cell !== "");
  const start = rows.findIndex((row) => {
    const filled = row.filter((cell) => cell !== "");
    return filled.length > 1 || row.indexOf(filled[0]) > margin || outline.isValue(filled[0]);
  });
  if (start <= 0) return sheet;
  // Straight above values, it might be a label that has lost its own.
  const isApart = sheet.rowNumbers[start] > sheet.rowNumbers[start - 1] + 1;
  const isAboveValues = rows[start][margin] !== "" && rows[start].some((cell) => isNumeric(cell));
  if (isAboveValues && !isApart) {
    const title = rows[start - 1].find((cell) => cell !== "");
    warn(placeIn(sheet, start - 1, undefined), `${quote(title)} is taken for a title, and left out`);
  }
  return rowsOf(sheet, start);
}

/** Leaves out the empty columns to the left of all the cells. */
function withoutMargin(sheet: Sheet): Sheet {
  const margin = sheet.rows.reduce(
    (least, row) =>
      Math.min(
        least,
        row.findIndex((cell) => cell !== ""),
      ),
    Infinity,
  );
  return margin === 0 ? sheet : { ...sheet, margin, rows: sheet.rows.map((row) => row.slice(margin)) };
}
