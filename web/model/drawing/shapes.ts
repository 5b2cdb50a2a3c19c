// What the values of a solution show of its shape.
import type { Value } from "unriddle";
import type { Section } from "unriddle/data";
import type { Cell } from "../solver/messages.js";

export type SectionOf<Kind extends Section["kind"]> = Extract<Section, { readonly kind: Kind }>;

const LEAST_QUEENS = 4;
const MOST_QUEENS = 200;

/** `g[2][3]` is the item `3` of the array `g[2]`. A plain name has no index. */
export function partsOf(name: string): [array: string, index?: string] {
  const found = /^(.*)\[([^[]*)\]$/s.exec(name);
  return found ? [found[1], found[2]] : [name];
}

/** The column in each row, from 0, if the cells place queens of which none attacks another. They may count from 0 or 1. */
export function queensOf(cells: readonly Cell[]): number[] | undefined {
  if (cells.length < LEAST_QUEENS || cells.length > MOST_QUEENS) return undefined;
  const first = cells.includes(0) ? 0 : 1;
  const columns = cells.map((cell) => (Number.isInteger(cell) ? Number(cell) - first : -1));
  const isOnBoard = columns.every((column) => column >= 0 && column < cells.length);
  const isFree = (slope: number): boolean =>
    new Set(columns.map((column, row) => column + slope * row)).size === cells.length;
  return isOnBoard && [-1, 0, 1].every(isFree) ? columns : undefined;
}

/** The side of a grid's boxes if it is a Sudoku's: every row and every box holds the same values, once each. */
export function boxOf(rows: readonly (readonly Cell[])[]): number | undefined {
  const side = Math.sqrt(rows.length);
  if (!Number.isInteger(side) || side < 2 || rows[0].length !== rows.length) return undefined;
  const symbols = new Set(rows[0]);
  const boxAt = (box: number): Cell[] => {
    const [top, left] = [box - (box % side), (box % side) * side];
    return rows.slice(top, top + side).flatMap((row) => row.slice(left, left + side));
  };
  const isFull = (group: readonly Cell[]): boolean =>
    new Set(group).size === rows.length && group.every((item) => symbols.has(item));
  return rows.every((row, index) => isFull(row) && isFull(boxAt(index))) ? side : undefined;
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
