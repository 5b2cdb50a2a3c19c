// A list: one param of one dimension, or one that declares none.
import type { Cell, Cells, Contents, Naming } from "../contents.js";
import { DataError, quote, type Warn } from "../errors.js";
import { columnName, columnOf, placeIn, type Sheet, underHeader, widthIn, widthOf } from "../formats/sheet.js";
import type { Outline } from "../outline.js";
import { isNumeric } from "../values/numerals.js";
import { withoutAsides } from "./asides.js";
import { headsNumbers, labelledAxis, valueEnum } from "./labels.js";

/** A column of values, perhaps with labels to its left; or a row of them, perhaps with labels above. */
export function readList(sheet: Sheet, param: string, outline: Outline, warn: Warn): Contents {
  const [enumName] = outline.indicesOf(param);
  const { labels, values } = isAcross(sheet, outline) ? across(sheet) : down(sheet, param, outline, warn);
  const cells = { ...values, enumName: valueEnum(param, outline) };
  const axis = labelledAxis(cells.values.length, (cell) => cell, labels, enumName, outline);
  const namings: Naming[] = enumName !== undefined && labels ? [{ kind: "list", enumName, labels }] : [];
  if (cells.enumName !== undefined) namings.push({ kind: "mentions", enumName: cells.enumName, labels: cells });
  return { namings, fillings: [{ kind: "array", param, place: { file: sheet.file }, cells, axes: [axis] }] };
}

interface Lines {
  readonly labels: Cells | undefined;
  readonly values: Cells;
}

function isAcross(sheet: Sheet, outline: Outline): boolean {
  const { rows } = sheet;
  if (rows.length > 2 || widthIn(sheet) < 2) return false;
  const hasNoLabel = isNumeric(rows[rows.length - 1][0]) && !outline.isHeading(String(rows[0][0]));
  return widthIn(sheet) > 2 || (hasNoLabel && (rows.length === 1 || !isNumeric(rows[0][0])));
}

function across(sheet: Sheet): Lines {
  const [first, second] = sheet.rows.map(
    (cells, row): Cells => ({
      values: Array.from({ length: widthIn(sheet) }, (_, column) => cells[column] ?? ""),
      placeOf: (column) => placeIn(sheet, row, column),
    }),
  );
  return second ? { labels: first, values: second } : { labels: undefined, values: first };
}

function down(sheet: Sheet, param: string, outline: Outline, warn: Warn): Lines {
  const width = widthIn(sheet);
  const [first] = sheet.rows;
  const isLabelled = width === 2 && outline.isMemberOf(outline.indicesOf(param)[0], first[0]);
  const hasHeader = !isLabelled && (first[0] === "" || startsWithHeader(sheet, width - 1, outline, warn));
  if (width > 2 || (width === 2 && !hasHeader && !isLabelled && isNumeric(first[0]))) {
    const advice = `give the file a header, in which \`${param}\` heads its values`;
    throw new DataError(
      { file: sheet.file },
      `\`${param}\` has one dimension, but there are ${width} columns; ${advice}`,
    );
  }
  const body = withoutAsides(hasHeader ? underHeader(sheet, 0) : sheet, outline, warn);
  return { labels: width === 2 ? columnOf(body, 0) : undefined, values: columnOf(body, width - 1) };
}

/**
 * Whether the first row is a header: it names something in the model, or has only words from the column `from` on. Those
 * might be faulty values instead, so they are not passed over in silence.
 */
function startsWithHeader(sheet: Sheet, from: number, outline: Outline, warn: Warn): boolean {
  const [first, second] = sheet.rows;
  if (first.some((cell) => outline.isHeading(String(cell)) && !outline.isValue(cell))) return true;
  const cells = first.slice(from, widthOf(first));
  const isValue = (cell: Cell, place: number): boolean =>
    outline.isValue(cell) && !headsNumbers(cell, second?.[from + place]);
  if (cells.length === 0 || cells.some(isValue)) return false;
  warn(placeIn(sheet, 0, undefined), `the row is taken for a header, since ${quote(cells[0])} is no value`);
  return true;
}

/** For a param that declares no dimensions: an array of the rows, such as pairs. One column is an array of its cells. */
export function readRows(sheet: Sheet, param: string, outline: Outline, warn: Warn): Contents {
  const hasHeader = sheet.headings === undefined && startsWithHeader(sheet, 0, outline, warn);
  const body = withoutAsides(hasHeader ? underHeader(sheet, 0) : sheet, outline, warn);
  const { headings } = body;
  const place = { file: sheet.file };
  const enumOf = (column: number): string | undefined => headings && outline.enumHeaded(headings[column]);
  const isRemarks = (column: number): boolean =>
    outline.knowsAllMembers &&
    enumOf(column) === undefined &&
    !body.rows.some((row) => typeof row[column] === "object" || outline.isValue(row[column] ?? ""));
  let width = Math.max(widthIn(body), widthOf(headings ?? []));
  while (headings && width > 1 && body.rows.length > 0 && isRemarks(width - 1)) {
    warn(place, `the column ${quote(columnName(body, --width))} has no values, and is not used`);
  }
  // Rows may differ in length only where no header says how long they are.
  const widths = body.rows.map((row) => (headings ? width : widthOf(row)));
  const columns = Array.from({ length: width }, (_, column) => {
    const reaching = widths.flatMap((cells, row) => (cells > column ? [row] : []));
    const { values, placeOf } = columnOf(body, column);
    return {
      values: reaching.map((row) => values[row]),
      enumName: enumOf(column),
      placeOf: (index: number) => placeOf(reaching[index]),
    };
  });
  const namings = columns.flatMap((labels): Naming[] =>
    labels.enumName === undefined ? [] : [{ kind: "mentions", enumName: labels.enumName, labels }],
  );
  if (width > 1) return { namings, fillings: [{ kind: "rows", param, place, columns, widths }] };
  const isSingle = outline.params.get(param)?.isArray === false;
  const axes = isSingle ? [] : [{ length: widths.length, stepOf: (cell: number): number => cell }];
  return { namings, fillings: [{ kind: "array", param, place, cells: columns[0], axes }] };
}
