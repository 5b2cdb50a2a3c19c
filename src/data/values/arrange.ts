// Puts what a file gives to a param into the shape and the order that the model declares.
import type { Param } from "../../language/statements/params.js";
import type { Axis, Cells, Filling } from "../contents.js";
import { DataError, describePlace, type Place, quote } from "../errors.js";
import type { Membership } from "../members.js";

/** A param's value, and the place in the file of the part of it to which `indices` lead. */
export interface Arranged {
  readonly value: Param;
  placeOf(indices: readonly (string | number)[]): Place;
}

type FillingOf<Kind extends Filling["kind"]> = Filling & { readonly kind: Kind };

/** Where each step along an axis goes. */
interface Order {
  readonly size: number;
  readonly positions?: readonly number[];
  readonly names?: readonly string[];
  /** Only the model knows which of an enum's members index the param, so they are given by name. */
  readonly isByName?: boolean;
}

function orderOf({ length, labels, enumName, isPart }: Axis, membership: Membership): Order {
  if (!labels) return { size: length };
  if (enumName === undefined) return { size: length, positions: numberedPositions(labels) };
  const [positions, names] = [membership.positionsOf(labels, enumName), membership.membersOf(enumName)];
  if (!isPart || length === names.length) return { size: names.length, positions, names };
  return { size: length, names: positions.map((position) => names[position]), isByName: true };
}

/** Whole numbers as labels give only the order, since a file may count from 1 where the model counts from 0. */
function numberedPositions({ values, placeOf }: Cells): number[] {
  const numbers = values.map(Number);
  const least = numbers.reduce((left, right) => Math.min(left, right), Infinity);
  const isTaken = new Uint8Array(numbers.length);
  return numbers.map((number, index) => {
    if (isTaken[number - least]++ === 0) return number - least;
    const rule = "numbers that label an array must be consecutive, each once";
    throw new DataError(placeOf(index), `${quote(values[index])} is taken for a label, but ${rule}`);
  });
}

/** `values` are the filling's cells, read. */
export function arrangeArray(filling: FillingOf<"array">, values: readonly Param[], membership: Membership): Arranged {
  const { cells, axes, place } = filling;
  const orders = axes.map((axis) => orderOf(axis, membership));
  const size = orders.reduce((product, order) => product * order.size, 1);

  // For each item of the array, first index first, the cell that holds it. Where there are too few cells, one of the
  // first few items must be missing, so the others need no room.
  const cellAt = new Int32Array(Math.min(size, values.length + 1)).fill(-1);
  for (let cell = 0; cell < values.length; cell++) {
    let item = 0;
    for (let level = 0; level < axes.length; level++) {
      const step = axes[level].stepOf(cell);
      item = item * orders[level].size + (orders[level].positions?.[step] ?? step);
    }
    if (item >= cellAt.length) continue;
    if (cellAt[item] < 0) cellAt[item] = cell;
    else if (values[cell] !== values[cellAt[item]]) {
      const earlier = `${quote(cells.values[cellAt[item]])} (${describePlace(cells.placeOf(cellAt[item]))})`;
      throw new DataError(cells.placeOf(cell), `\`${itemName(filling, orders, item)}\` is already ${earlier}`);
    }
  }
  const missing = cellAt.indexOf(-1);
  if (missing >= 0) throw new DataError(place, `there is no value for \`${itemName(filling, orders, missing)}\``);

  const nest = (level: number, item: number): Param => {
    if (level === orders.length) return values[cellAt[item]];
    const { size, names = [], isByName } = orders[level];
    const items = Array.from({ length: size }, (_, position) => nest(level + 1, item * size + position));
    return isByName ? Object.fromEntries(items.map((value, position) => [names[position], value])) : items;
  };
  const placeOf = (indices: readonly (string | number)[]): Place => {
    let item = 0;
    for (const [level, { size, names = [] }] of orders.entries()) {
      const index = indices[level];
      const position = typeof index === "string" ? names.indexOf(index) : index;
      if (!(position >= 0)) return place;
      item = item * size + position;
    }
    return cells.placeOf(cellAt[item]);
  };
  return { value: nest(0, 0), placeOf };
}

function itemName({ param }: Filling, orders: readonly Order[], item: number): string {
  let [name, rest] = ["", item];
  for (const { size, names } of orders.toReversed()) {
    name = `[${names?.[rest % size] ?? rest % size}]${name}`;
    rest = Math.floor(rest / size);
  }
  return param + name;
}

/** `values` are the filling's columns, read. */
export function arrangeRows({ columns, widths, place }: FillingOf<"rows">, values: readonly Param[][]): Arranged {
  const taken = columns.map(() => 0);
  const value = widths.map((width) => Array.from({ length: width }, (_, column) => values[column][taken[column]++]));
  const placeOf = ([row, column]: readonly (string | number)[]): Place => {
    if (typeof row !== "number" || typeof column !== "number") return place;
    return columns[column].placeOf(widths.slice(0, row).filter((width) => width > column).length);
  };
  return { value, placeOf };
}

/** `indices` are the enums that index the param. An array along one follows the list of members in its own file. */
export function arrangeJson(
  { param, value, lists, place }: FillingOf<"json">,
  indices: readonly (string | undefined)[],
  membership: Membership,
): Arranged {
  const ownOrders = indices.map((enumName) => {
    const list = enumName === undefined ? undefined : lists.get(enumName);
    if (enumName === undefined || !list) return undefined;
    const [positions, names] = [membership.positionsOf(list, enumName), membership.membersOf(enumName)];
    const isSame = positions.length === names.length && positions.every((position, index) => position === index);
    return isSame ? undefined : positions.map((position) => names[position]);
  });
  const byMember = (part: unknown, level: number): unknown => {
    if (!ownOrders.slice(level).some(Boolean)) return part;
    const names = ownOrders[level];
    if (names && Array.isArray(part) && part.length === names.length) {
      return Object.fromEntries(part.map((item, index) => [names[index], byMember(item, level + 1)]));
    }
    if (typeof part !== "object" || part === null || (names && Array.isArray(part))) {
      const wanted = `an item for each member of \`${indices[ownOrders.findIndex((order, at) => order && at >= level)]}\``;
      throw new DataError(place, `\`${param}\` should have ${wanted} that this file lists`);
    }
    if (Array.isArray(part)) return part.map((item) => byMember(item, level + 1));
    return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, byMember(item, level + 1)]));
  };
  const placeOf = (path: readonly (string | number)[]): Place => ({
    ...place,
    column: place.column && place.column + path.map((index) => `[${JSON.stringify(index)}]`).join(""),
  });
  return { value: byMember(value, 0) as Param, placeOf };
}
