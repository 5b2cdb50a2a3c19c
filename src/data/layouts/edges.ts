// Tells the labels of a grid from its values.
import type { Cell } from "../contents.js";
import { DataError, quote, type Warn } from "../errors.js";
import { OPENING_ROWS, placeIn, rowsOf, type Sheet, widthOf } from "../formats/sheet.js";
import type { Outline } from "../outline.js";
import { isNumeric } from "../values/numerals.js";
import { isTick } from "../values/truth.js";
import { headsNumbers } from "./labels.js";

export interface Edges {
  /** Whether the param's first dimension runs across, and its second down. */
  readonly isTransposed: boolean;
  /** The enum of each direction, where it has one. */
  readonly down: string | undefined;
  readonly across: string | undefined;
  readonly hasHeader: boolean;
  readonly labelColumn: number | undefined;
}

/** The first row or the first column, without the corner; and the line opposite, which surely holds values. */
interface Edge {
  readonly cells: readonly Cell[];
  readonly opposite: readonly Cell[];
}

/** The sheet from its header on, if a row near the top has the members of one of the param's enums. */
export function fromHeader(sheet: Sheet, param: string, outline: Outline): Sheet {
  const enums = outline.indicesOf(param);
  const opposite = sheet.rows[sheet.rows.length - 1];
  const isHeader = (cells: readonly Cell[]): boolean =>
    enums.some(
      (enumName) =>
        hasMost(cells, enumName, outline) &&
        !hasMost(opposite, enumName, outline) &&
        names({ cells, opposite }, enumName, outline),
    );
  const at = sheet.rows.slice(0, OPENING_ROWS).findIndex(isHeader);
  return rowsOf(sheet, at >= 0 ? at : Number(hasBanner(sheet, outline)));
}

/** Whether a few words, as of merged cells, stand above a fuller row of words, over a grid of numbers. */
function hasBanner({ rows }: Sheet, outline: Outline): boolean {
  if (rows.length < 3 || !rows[2].some(isNumeric)) return false;
  const [banner, header] = rows.slice(0, 2).map((row) => row.filter((cell) => cell !== ""));
  return banner.length < header.length && [...banner, ...header].every((cell) => isWord(cell, outline));
}

export function findEdges(sheet: Sheet, param: string, outline: Outline, warn: Warn): Edges {
  const [header, ...rows] = sheet.rows;
  const [corner] = header;
  const width = widthOf(header);
  const top: Edge = { cells: header.slice(1, width), opposite: rows.at(-1)?.slice(1) ?? [] };
  const side: Edge = { cells: rows.map((row) => row[0]), opposite: rows.map((row) => row[width - 1] ?? "") };

  const [first, second] = outline.indicesOf(param);
  const isUpright = first === second || names(top, second, outline) || names(side, first, outline);
  let isTransposed = !isUpright && (names(top, first, outline) || names(side, second, outline));
  if (!isUpright && !isTransposed && second !== undefined && outline.enumHeaded(String(corner)) === second) {
    warn(placeIn(sheet, 0, 0), `${quote(corner)} is taken to head the labels below it, not those beside it`);
    isTransposed = true;
  }
  const [down, across] = isTransposed ? [second, first] : [first, second];
  const edges = (hasHeader: boolean, labelColumn: number | undefined): Edges => ({
    isTransposed,
    down,
    across,
    hasHeader,
    labelColumn,
  });

  // From the surest sign to the least sure.
  const headed = header.findIndex((cell) => down !== undefined && outline.enumHeaded(String(cell)) === down);
  if (headed >= 0) return edges(true, headed);
  if (names(top, across, outline)) return edges(true, labelsBeside(sheet, down, across, outline));
  const hasTicks = ({ cells, opposite }: Edge): boolean =>
    cells.some((cell, at) => isTick(cell) && !headsNumbers(cell, opposite[at]));
  if (corner === "" && !hasTicks(top) && !hasTicks(side)) return edges(true, 0);
  const lastCells = rows.map((row) => row[width] ?? "");
  const isLabelledLast = lastCells.every((cell) => isWord(cell, outline)) && side.cells.some(isNumeric);
  if (isLabelledLast && isWord(corner, outline) && lastCells.includes(corner)) return edges(true, width);

  const hasTop = isWorded(top, across, outline);
  const onlySide = rows.length === 0 ? { cells: [corner], opposite: top.cells } : side;
  const hasSide = names(onlySide, down, outline) || isWorded(onlySide, down, outline);
  // Numbers in order, and members like those inside, are labels only under a corner that is no value.
  const mayLabel = ({ cells }: Edge, enumName: string | undefined): boolean =>
    isCounting(cells) || (cells.length > 0 && cells.every((cell) => outline.isMemberOf(enumName, cell)));
  const mayBeBoth = isWord(corner, outline) && (hasTop || mayLabel(top, across)) && (hasSide || mayLabel(side, down));
  if (!mayBeBoth) return edges(hasTop, hasSide ? 0 : undefined);
  // The corner is no label itself, if the labels in line with it are of known members.
  if (hasTop === hasSide || outline.members.has((hasTop ? across : down) ?? "")) return edges(true, 0);
  const doubt = `the numbers ${hasTop ? "below" : "beside"} ${quote(corner)} may be labels or values`;
  const advice = `for labels, leave this cell empty; for values, add ${hasTop ? "a column" : "a row"} of labels`;
  throw new DataError(placeIn(sheet, 0, 0), `${doubt}; ${advice}`);
}

/** Under a header of members, the labels of the rows are in one of the other columns, if anywhere. */
function labelsBeside(
  sheet: Sheet,
  down: string | undefined,
  across: string | undefined,
  outline: Outline,
): number | undefined {
  const [header, ...rows] = sheet.rows.slice(0, OPENING_ROWS);
  const isOther = (heading: Cell): boolean => !outline.isMemberOf(across, heading);
  const others = [...header.keys()].filter(
    (column) => isOther(header[column]) && (column === 0 || !outline.isHeading(String(header[column]))),
  );
  const holding = (holds: (cell: Cell) => boolean): number | undefined =>
    others.find((column) =>
      mostly(
        rows.map((row) => row[column] ?? ""),
        holds,
      ),
    );
  return (
    holding((cell) => outline.isMemberOf(down, cell)) ??
    holding((cell) => isWord(cell, outline)) ??
    (isOther(header[0]) ? 0 : undefined)
  );
}

function mostly(cells: readonly Cell[], holds: (cell: Cell, place: number) => boolean): boolean {
  return 2 * cells.filter(holds).length > cells.length;
}

/** Whether the edge has members of the enum, though the values are none. */
function names({ cells, opposite }: Edge, enumName: string | undefined, outline: Outline): boolean {
  const isMember = (cell: Cell): boolean => outline.isMemberOf(enumName, cell);
  return (mostly(cells, isMember) || hasMost(cells, enumName, outline)) && !mostly(opposite, isMember);
}

function hasMost(cells: readonly Cell[], enumName: string | undefined, outline: Outline): boolean {
  const count = cells.filter((cell) => outline.isMemberOf(enumName, cell)).length;
  return count > 1 && 2 * count > (outline.members.get(enumName ?? "")?.list.length ?? 0);
}

function isWord(cell: Cell, outline: Outline): boolean {
  return cell !== "" && !outline.isValue(cell);
}

/** Whether the edge has words that are not values. Those may be words too, of an enum whose members are not yet known. */
function isWorded({ cells, opposite }: Edge, enumName: string | undefined, outline: Outline): boolean {
  if (!mostly(cells, (cell, at) => isWord(cell, outline) || headsNumbers(cell, opposite[at]))) return false;
  if (!mostly(opposite, (cell) => isWord(cell, outline))) return true;
  const words = new Set(cells);
  const areDistinct = words.size === cells.length && !opposite.some((cell) => words.has(cell));
  return areDistinct && !outline.members.has(enumName ?? "");
}

function isCounting(cells: readonly Cell[]): boolean {
  return cells.length > 1 && cells.every((cell, index) => cell !== "" && Number(cell) === Number(cells[0]) + index);
}
