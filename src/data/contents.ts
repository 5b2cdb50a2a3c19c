// What a data file says, whatever its format. Cells are not yet read as values, nor labels matched with members,
// because either may depend on another file.
import type { Place } from "./errors.js";

/** Text, already tidy; or whatever JSON held in its place. An empty cell is the empty text. */
export type Cell = string | number | boolean | object;

/** Cells that hold one kind of thing, such as a column. */
export interface Cells {
  readonly values: readonly Cell[];
  /** The enum that their heading names, if it names one. */
  readonly enumName?: string | undefined;
  placeOf(index: number): Place;
}

/** One dimension of a param, as a file lays it out. */
export interface Axis {
  readonly length: number;
  /** One for each step: a member of `enumName`, or else a whole number. With none, the steps are in order. */
  readonly labels?: Cells | undefined;
  readonly enumName?: string | undefined;
  /** The dimension is not declared as that enum, so it may span only some of the members. */
  readonly isPart?: boolean;
  /** How far along this axis a cell is. */
  stepOf(cell: number): number;
}

/** What a file gives to one param. `place` is the whole of it. */
export type Filling = { readonly param: string; readonly place: Place } & (
  | { readonly kind: "array"; readonly cells: Cells; readonly axes: readonly Axis[] }
  /** Row `r` is the next cell of each of the first `widths[r]` columns. */
  | { readonly kind: "rows"; readonly columns: readonly Cells[]; readonly widths: readonly number[] }
  /** As the option `params` takes it, but in the order of the members that its own file lists. */
  | { readonly kind: "json"; readonly value: unknown; readonly lists: ReadonlyMap<string, Cells> }
);

/** Cells that name members of an enum. A `list` has each member once; `mentions` may repeat some and miss others. */
export interface Naming {
  readonly kind: "list" | "mentions";
  readonly enumName: string;
  readonly labels: Cells;
}

export interface Contents {
  readonly namings: readonly Naming[];
  readonly fillings: readonly Filling[];
}

/** What stands before a number's decimals: `1,234.5` has a point, and `1.234,5` a comma. */
export type DecimalMark = "point" | "comma";

/** A label as the name of a member. */
export function nameIn(cell: Cell): string {
  return typeof cell === "object" ? "" : String(cell);
}
