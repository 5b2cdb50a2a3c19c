// A grid: one param of two dimensions, with labels along its top, down its side, both or neither.
import type { Axis, Cell, Cells, Contents, Naming } from "../contents.js";
import { DataError, quote, type Warn } from "../errors.js";
import { columnName, columnOf, placeIn, type Sheet, underHeader, widthIn, widthOf } from "../formats/sheet.js";
import { Names } from "../names.js";
import type { Outline } from "../outline.js";
import { isNumeric } from "../values/numerals.js";
import { headsTotals, withoutAsides } from "./asides.js";
import { type Edges, findEdges, fromHeader } from "./edges.js";
import { labelledAxis, valueEnum } from "./labels.js";
import { readTable } from "./table.js";

export function readGrid(whole: Sheet, param: string, outline: Outline, warn: Warn): Contents {
  const sheet = fromHeader(whole, param, outline);
  const edges = findEdges(sheet, param, outline, warn);
  const { isTransposed, hasHeader, labelColumn } = edges;
  const body = withoutAsides(hasHeader ? underHeader(sheet, 0) : sheet, outline, warn);
  if (body.rows.length === 0) throw new DataError({ file: sheet.file }, "there are no rows under the header");
  const { columns, beside } = chooseColumns(body, param, edges, outline, warn);

  const frame = { ...body, rows: [] };
  const width = columns.length;
  const rowOf = (cell: number): number => Math.floor(cell / width);
  const columnAt = (cell: number): number => cell % width;
  const cells: Cells = {
    values: body.rows.flatMap((row) => columns.map((column) => row[column] ?? "")),
    enumName: valueEnum(param, outline),
    placeOf: (cell) => placeIn(frame, rowOf(cell), columns[columnAt(cell)]),
  };
  const side = labelColumn === undefined ? undefined : columnOf(body, labelColumn);
  const top: Cells | undefined = body.headings && {
    values: columns.map((column) => frame.headings?.[column] ?? ""),
    placeOf: (step) => placeIn({ ...frame, rowNumbers: sheet.rowNumbers, headings: undefined }, 0, columns[step]),
  };
  const down = labelledAxis(body.rows.length, rowOf, side, edges.down, outline);
  const across = alignedWith(side, top, labelledAxis(width, columnAt, top, edges.across, outline));

  const namings = [down, across].flatMap(({ enumName, labels }): Naming[] =>
    enumName !== undefined && labels ? [{ kind: "list", enumName, labels }] : [],
  );
  if (cells.enumName !== undefined) namings.push({ kind: "mentions", enumName: cells.enumName, labels: cells });
  const axes = isTransposed ? [across, down] : [down, across];
  return {
    namings: [...namings, ...beside.namings],
    fillings: [{ kind: "array", param, place: { file: sheet.file }, cells, axes }, ...beside.fillings],
  };
}

/** The grid's own columns. Those beside it that name other params fill them, as in a table. */
function chooseColumns(
  body: Sheet,
  param: string,
  edges: Edges,
  outline: Outline,
  warn: Warn,
): { columns: number[]; beside: Contents } {
  const { down, across, labelColumn } = edges;
  const { headings, rows, file } = body;
  const width = Math.max(widthIn(body), widthOf(headings ?? []));
  const columns: number[] = [];
  const others = new Array<string>(width).fill("");
  const isAside = asideFinder(body, edges, outline);
  for (let column = 0; column < width; column++) {
    if (column === labelColumn) continue;
    const heading = headings?.[column];
    if (heading === undefined || outline.isMemberOf(across, heading)) columns.push(column);
    else if ((outline.paramHeaded(heading) ?? param) !== param) others[column] = heading;
    else if (heading === "" && rows.every((row) => (row[column] ?? "") === "")) continue;
    else if (outline.members.has(across ?? "") || isAside(column, heading)) {
      const advice = outline.members.get(across ?? "")?.nearest(heading) || outline.nearest(heading);
      warn({ file }, `the column ${quote(columnName(body, column))} is not used${advice}`);
    } else columns.push(column);
  }
  if (others.every((heading) => heading === "")) return { columns, beside: { namings: [], fillings: [] } };
  if (labelColumn !== undefined) others[labelColumn] = down ?? "";
  const kept = rows.map((row) => others.map((heading, column) => (heading === "" ? "" : (row[column] ?? ""))));
  return { columns, beside: readTable({ ...body, headings: others, rows: kept }, outline, warn) };
}

/** Where a grid gives the members itself, a column is none if it holds totals, or no value among columns of numbers. */
function asideFinder(
  { headings = [], rows }: Sheet,
  { down, across, labelColumn }: Edges,
  outline: Outline,
): (column: number, heading: string) => boolean {
  const holds = (column: number, fits: (cell: Cell) => boolean): boolean => rows.some((row) => fits(row[column] ?? ""));
  const isOfNumbers = headings.some(
    (heading, column) => column !== labelColumn && !outline.isHeading(heading) && holds(column, isNumeric),
  );
  // A triangle of distances has an empty column, which its row's label vouches for.
  const side = new Names(
    down === across && labelColumn !== undefined ? rows.map((row) => String(row[labelColumn])) : [],
  );
  return (column, heading) =>
    headsTotals(heading, outline) ||
    (isOfNumbers && side.find(heading) === undefined && !holds(column, (cell) => outline.isValue(cell)));
}

/** Where no enum orders them, columns that have the same labels as the rows are put in the rows' order. */
function alignedWith(side: Cells | undefined, top: Cells | undefined, across: Axis): Axis {
  if (across.labels || !side || top?.values.length !== side.values.length) return across;
  const rows = new Names(side.values.map(String));
  const positions = top.values.map((label) => rows.positionOf(String(label)));
  if (positions.includes(undefined)) return across;
  return { ...across, labels: { ...top, values: positions as number[] } };
}
