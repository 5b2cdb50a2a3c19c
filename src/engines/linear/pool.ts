import type { Point, Row, Rows } from "../../encoding/rows.js";
import type { Term } from "../../propagation/literals.js";
import { NOT_BASIC, type Tableau } from "./simplex/tableau.js";

/** A row that has been slack in this many optima in a row leaves the tableau, once a few have. */
const MOST_IDLE = 30;
const LEAST_PURGED = 8;
const MOST_WAITING_CUTS = 100;
const LEAST_ADDED = 50;
/** By how much a point must pass a separator's cut. */
const LEAST_EXCESS = 1e-3;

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
 * goes back to waiting when it has long been slack. Of the cuts that wait, the oldest are forgotten.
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
  }

  /** The tableau begins with the equations, which never leave it. */
  start(): void {
    this.add(this.rows.all.filter(({ min, max }) => min === max));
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
      if (activityOf(row, values) - row.max > LEAST_EXCESS) cuts.push(row);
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
  tidy(): boolean {
    const { rows, columns } = this.tableau;
    const isIdle = (index: number): boolean => this.idleness[index] > MOST_IDLE && this.isSlack(index);
    let idle = 0;
    for (let index = 0; index < rows.length; index++) idle += Number(isIdle(index));
    const hasSettled = this.rows.encoder.trail.rootRises - this.rootRises > columns.length / 8;
    if (!hasSettled && idle < Math.max(LEAST_PURGED, rows.length / 8)) return false;
    const waiting = this.waiting.concat(rows.filter((_, index) => isIdle(index)));
    let surplus = waiting.reduce((count, row) => count + Number(!this.stated.has(row)), -MOST_WAITING_CUTS);
    this.waiting = waiting.filter((row) => surplus <= 0 || this.stated.has(row) || surplus-- <= 0);
    this.steps += 20 * waiting.length;
    this.drop(isIdle);
    return true;
  }

  /** Forgets the cuts that the optimum does not rest on. */
  dropSlackCuts(): void {
    this.drop((index) => this.isSlack(index) && !this.stated.has(this.tableau.rows[index]));
  }

  private isSlack(index: number): boolean {
    const { rows, places, width } = this.tableau;
    return places[width + index] !== NOT_BASIC && rows[index].min < rows[index].max;
  }

  private drop(isDropped: (index: number) => boolean): void {
    const kept = this.tableau.rows.filter((_, index) => !isDropped(index));
    this.idleness = this.idleness.filter((_, index) => !isDropped(index));
    this.load(kept);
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
