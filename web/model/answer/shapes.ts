// How a value of a solution is best shown.
import type { Value } from "unriddle";
import { isQueensName } from "../chessboard.js";

const MOST_QUEENS = 200;
const MOST_CELLS = 2500;

export type Board =
  | { readonly kind: "queens"; readonly columns: readonly number[] }
  /** `box` is the side of a Sudoku's boxes. */
  | { readonly kind: "grid"; readonly rows: readonly (readonly Value[])[]; readonly box: number | undefined };

export function boardOf(name: string, value: Value): Board | undefined {
  if (!Array.isArray(value) || value.length === 0) return undefined;
  return isQueensName(name) && !Array.isArray(value[0]) ? queensOf(value) : gridOf(value);
}

/** Columns may count from 0 or from 1. */
function queensOf(items: readonly Value[]): Board | undefined {
  if (items.length > MOST_QUEENS) return undefined;
  const first = items.includes(0) ? 0 : 1;
  const columns = items.map((item) => (typeof item === "number" ? item - first : -1));
  return columns.every((column) => column >= 0 && column < items.length) ? { kind: "queens", columns } : undefined;
}

function gridOf(rows: readonly Value[]): Board | undefined {
  if (!rows.every((row) => Array.isArray(row))) return undefined;
  const width = rows[0].length;
  if (width === 0 || rows.length * width > MOST_CELLS) return undefined;
  if (rows.some((row) => row.length !== width || row.some(Array.isArray))) return undefined;
  return { kind: "grid", rows, box: boxOf(rows) };
}

/** A grid is drawn with boxes if it is a Sudoku's: every row and every box holds the same values, once each. */
function boxOf(rows: readonly (readonly Value[])[]): number | undefined {
  const side = Math.sqrt(rows.length);
  const symbols = new Set(rows[0]);
  if (!Number.isInteger(side) || side < 2 || rows[0].length !== rows.length) return undefined;
  const boxes = rows.map((_, box) => {
    const [top, left] = [box - (box % side), (box % side) * side];
    return rows.slice(top, top + side).flatMap((row) => row.slice(left, left + side));
  });
  const isFull = (group: readonly Value[]): boolean =>
    new Set(group).size === rows.length && group.every((item) => symbols.has(item));
  return [...rows, ...boxes].every(isFull) ? side : undefined;
}

/** A value as the language writes it, cut off soon after `room` characters. */
export function textOf(value: Value, room: number): string {
  if (!Array.isArray(value)) return String(value);
  let text = "";
  for (const item of value) {
    if (text !== "") text += ", ";
    if (text.length >= room) return `[${text}…]`;
    text += textOf(item, room - text.length);
  }
  return `[${text}]`;
}
