// A table of distances is often written with nothing on its diagonal, or with each pair of places only once.
import type { Axis, Cell, Filling } from "../contents.js";
import type { Warn } from "../errors.js";
import type { Membership } from "../members.js";
import { isNumeric } from "./numerals.js";

const NONE = -1;

/**
 * Fills in a square of numbers over one enum: with zeros, if its whole diagonal is blank; and by mirroring, if no pair
 * is given both ways. Any other gap stays, to be refused in its place.
 */
export function withImpliedCells(filling: Filling, membership: Membership, warn: Warn): Filling {
  if (filling.kind !== "array" || filling.axes.length !== 2 || filling.cells.enumName !== undefined) return filling;
  const { cells, axes, param, place } = filling;
  const [{ enumName }] = axes;
  if (enumName === undefined || !axes.every((axis) => axis.enumName === enumName && axis.labels)) return filling;
  const members = membership.membersOf(enumName);
  const size = members.length;
  const isWhole = cells.values.length === size * size && !cells.values.some(isBlank);
  const isSparse = cells.values.length < (size * (size - 1)) / 4;
  if (isWhole || isSparse || !cells.values.some(isNumeric)) return filling;

  // Each cell's position along each axis, and the cell at each pair of positions.
  const [rows, columns] = axes.map(({ labels = cells, stepOf }) => {
    const positions = membership.positionsOf(labels, enumName);
    return cells.values.map((_, cell) => positions[stepOf(cell)]);
  });
  const cellAt = new Int32Array(size * size).fill(NONE);
  for (const cell of cells.values.keys()) cellAt[rows[cell] * size + columns[cell]] = cell;
  const given = (row: number, column: number): Cell | undefined => {
    const value = cells.values[cellAt[row * size + column]];
    return value === undefined || isBlank(value) ? undefined : value;
  };
  const values = [...cells.values];
  const put = (row: number, column: number, value: Cell): void => {
    const found = cellAt[row * size + column];
    const cell = found === NONE ? values.length : found;
    [values[cell], rows[cell], columns[cell]] = [value, row, column];
  };

  const all = [...members.keys()];
  if (all.every((row) => given(row, row) === undefined)) {
    warn(place, `\`${param}\` has no values on its diagonal, so they are taken for 0`);
    for (const row of all) put(row, row, 0);
  }
  const isTwoWay = (row: number, column: number): boolean =>
    row !== column && given(row, column) !== undefined && given(column, row) !== undefined;
  // The cell whose value a mirrored cell has, and which is to blame for it.
  const sources = new Map<number, number>();
  if (size > 2 && !all.some((row) => all.some((column) => isTwoWay(row, column)))) {
    warn(place, `\`${param}\` has each pair only one way, so the other way is taken to be the same`);
    for (const [cell, value] of cells.values.entries()) {
      const [row, column] = [columns[cell], rows[cell]];
      if (row === column || isBlank(value)) continue;
      put(row, column, value);
      sources.set(cellAt[row * size + column] === NONE ? values.length - 1 : cellAt[row * size + column], cell);
    }
  }
  const labels = { values: members, placeOf: () => place };
  const along = (positions: readonly number[]): Axis => ({
    length: size,
    labels,
    enumName,
    stepOf: (cell) => positions[cell],
  });
  const placeOf = (cell: number) => cells.placeOf(sources.get(cell) ?? cell);
  return { ...filling, cells: { values, placeOf }, axes: [along(rows), along(columns)] };
}

function isBlank(cell: Cell): boolean {
  return cell === "" || cell === "-" || cell === "–" || cell === "—";
}
