import type { Point, Row, Rows } from "../../encoding/rows.js";
import type { Term } from "../../propagation/literals.js";
import { NOT_BASIC, type Tableau } from "./simplex/tableau.js";

/** A row that has been slack in this many optima in a row leaves the tableau, once a few have. */
const MOST_IDLE = 30;
const LEAST_PURGED = 8;
const LEAST_ADDED = 50;
/** The distance by which a point must be outside a row. */
const LEAST_VIOLATION = 1e-4;

export function activityOf({ columns, weights }: Row, values: Float64Array): number {
  let total = 0;
  for (let term = 0; term < columns.length; term++) total += weights[term] * values[columns[term]];
  return total;
}

export function lengthOf({ weights }: Row): number {
  return Math.sqrt(weights.reduce((total, weight) => total + weight * weight, 0));
}

/** The distance from a point to a row that it breaks; else 0. */
export function violationOf(row: Row, values: Float64Array): number {
  const activity = activityOf(row, values);
  const excess = Math.max(activity - row.max, row.min - activity);
  return excess > 1e-6 ? excess / lengthOf(row) : 0;
}

/**
 * Decides which rows are in the tableau. Most rows never bind, so an inequality waits until an optimum breaks it, and
 * goes back to waiting when it has long been slack. A cut is then forgotten.
 */
export class RowPool {
  steps = 0;
  private readonly rows: Rows;
  private readonly tableau: Tableau;
  private readonly isColumn: Uint8Array;
  private readonly stated: ReadonlySet<Row>;
  private waiting: Row[];
  /** By row of the tableau. */
  private idleness: number[] = [];
  private rootRises = 0;

  constructor(rows: Rows, tableau: Tableau, isColumn: Uint8Array) {
    this.rows = rows;
    this.tableau = tableau;
    this.isColumn = isColumn;
    this.stated = new Set(rows.all);
    this.waiting = rows.all.filter(({ min, max }) => min < max);
    this.add(rows.all.filter(({ min, max }) => min === max));
  }

  isStated(row: Row): boolean {
    return this.stated.has(row);
  }

  /** Says whether there were any. */
  add(rows: readonly Row[]): boolean {
    this.idleness = this.idleness.concat(rows.map(() => 0));
    this.load(this.tableau.rows.concat(rows));
    return rows.length > 0;
  }

  /** Takes in the waiting rows that the optimum breaks most. Says whether it breaks any. */
  addBroken(): boolean {
    const { values, height } = this.tableau;
    const broken: [row: Row, violation: number][] = [];
    for (const row of this.waiting) {
      const violation = violationOf(row, values);
      if (violation > 0) broken.push([row, violation]);
      this.steps += 12 + 2 * row.columns.length;
    }
    if (broken.length === 0) return false;
    broken.sort((left, right) => right[1] - left[1]);
    const added = new Set(broken.slice(0, Math.max(LEAST_ADDED, height)).map(([row]) => row));
    this.waiting = this.waiting.filter((row) => !added.has(row));
    this.steps += 100 * broken.length + 10 * this.waiting.length;
    return this.add([...added]);
  }

  /** Takes in the separators' cuts. Says whether they had any. */
  separate(): boolean {
    const { rows, isColumn } = this;
    const { values } = this.tableau;
    const { lower } = rows.encoder.trail;
    const point: Point = ({ signed, offset }) =>
      offset + (isColumn[signed >> 1] === 0 ? lower[signed] : signed & 1 ? -values[signed >> 1] : values[signed >> 1]);
    const cuts: Row[] = [];
    const cut = (terms: readonly Term[]): void => {
      const row = rows.rowOf(terms, -Infinity, 0);
      this.steps += 200 + 60 * terms.length;
      if (!row?.columns.every((column) => isColumn[column] === 1)) return;
      if (violationOf(row, values) * Math.max(...row.weights.slice(0, 2).map(Math.abs)) > LEAST_VIOLATION)
        cuts.push(row);
    };
    for (const separator of rows.separators) {
      separator.separate(point, cut);
      this.steps += 6 * separator.work;
    }
    return cuts.length > 0 && this.add(cuts);
  }

  /** After an optimum. */
  age(): void {
    const { places, width } = this.tableau;
    const { idleness } = this;
    for (let row = 0; row < idleness.length; row++)
      idleness[row] = places[width + row] === NOT_BASIC ? 0 : idleness[row] + 1;
    this.steps += 4 * idleness.length;
  }

  /** Drops idle rows and settled columns, if there are enough to pay for it. Says whether it did. */
  tidy(mostIdle: number = MOST_IDLE): boolean {
    const { rows, places, width, columns } = this.tableau;
    const { idleness } = this;
    const isIdle = (row: number): boolean =>
      idleness[row] > mostIdle && places[width + row] !== NOT_BASIC && rows[row].min < rows[row].max;
    let idle = 0;
    for (let row = 0; row < rows.length; row++) idle += Number(isIdle(row));
    const hasSettled = this.rows.encoder.trail.rootRises - this.rootRises > columns.length / 8;
    if (!hasSettled && idle < Math.max(LEAST_PURGED, rows.length / 8) && !(idle > 0 && mostIdle === 0)) return false;
    for (const [index, row] of rows.entries()) if (isIdle(index) && this.stated.has(row)) this.waiting.push(row);
    this.idleness = idleness.filter((_, row) => !isIdle(row));
    this.load(rows.filter((_, row) => !isIdle(row)));
    return true;
  }

  private load(rows: readonly Row[]): void {
    const { tableau } = this;
    const { rootLower, rootRises } = this.rows.encoder.trail;
    this.rootRises = rootRises;
    tableau.load(
      rows,
      (column) =>
        rootLower[2 * column] + rootLower[2 * column + 1] === 0 && tableau.lower[column] === tableau.upper[column],
    );
  }
}
