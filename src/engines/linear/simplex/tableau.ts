import type { Row } from "../../../encoding/rows.js";
import { withRoom } from "../../../propagation/storage.js";
import { Factors, NO_COLUMN } from "./factors.js";
import { SparseVectors } from "./sparse.js";

export const NOT_BASIC = -1;
/** A reduced cost this far on the wrong side of 0 is put down to rounding. */
const DUAL_SLIP = 1e-7;

/**
 * A linear program in floating point, and a basis of it. Each row is scaled and gets a slack, so that it adds up to 0.
 * The variables are the `width` columns and then the slacks. All have two bounds, so any basis is made dual feasible by
 * putting each variable that is not in it at the bound that its reduced cost favours.
 */
export class Tableau {
  readonly width: number;
  rows: readonly Row[] = [];
  /** The columns that are in use. */
  columns: Int32Array;
  readonly byRow: SparseVectors = new SparseVectors();
  readonly byColumn: SparseVectors = new SparseVectors();
  readonly factors: Factors = new Factors();
  /** By row: what it was multiplied by, and the basic variable that has its place. */
  scales: Float64Array = new Float64Array(0);
  basis: Int32Array = new Int32Array(0);
  /** By variable. */
  lower: Float64Array;
  upper: Float64Array;
  costs: Float64Array;
  values: Float64Array;
  reducedCosts: Float64Array;
  places: Int32Array;
  /** By variable: the way that it can move from its bound; 0 if it is basic or fixed. */
  directions: Int32Array;
  /** By basic variable: the squared length of its row of the inverse. */
  norms: Float64Array;
  objective = 0;
  steps = 0;
  private scratch: Float64Array = new Float64Array(0);
  /** What the columns that were dropped add to the objective. */
  private constant = 0;

  constructor(width: number, columns: Int32Array) {
    this.width = width;
    this.columns = columns;
    this.lower = new Float64Array(width);
    this.upper = new Float64Array(width);
    this.costs = new Float64Array(width);
    this.values = new Float64Array(width);
    this.reducedCosts = new Float64Array(width);
    this.places = new Int32Array(width).fill(NOT_BASIC);
    this.directions = new Int32Array(width);
    this.norms = new Float64Array(width);
  }

  get height(): number {
    return this.rows.length;
  }

  /**
   * Changes the rows, and keeps the basis. A new row's slack is basic, and so must be that of a row which goes. Columns
   * that are fixed for good are dropped once they have left the basis.
   */
  load(rows: readonly Row[], isSettled: (column: number) => boolean): void {
    const { width, byRow } = this;
    const slacks = new Map(this.rows.map((row, index) => [row, index]));
    const [places, norms, values] = [this.places.slice(width), this.norms.slice(width), this.values.slice(width)];
    this.allow(width + rows.length);
    const isKept = new Uint8Array(width);
    for (const column of this.columns) {
      if (this.places[column] !== NOT_BASIC || !isSettled(column)) isKept[column] = 1;
      else {
        this.values[column] = this.lower[column];
        this.constant += this.costs[column] * this.values[column];
      }
    }
    this.columns = this.columns.filter((column) => isKept[column] === 1);
    this.rows = rows;
    this.scales = new Float64Array(rows.length);
    this.basis = new Int32Array(rows.length);
    this.scratch = new Float64Array(rows.length);
    byRow.truncate(0);
    for (let index = 0; index < rows.length; index++) {
      const { columns, weights, min, max } = rows[index];
      let largest = 1;
      let fixed = 0;
      for (const weight of weights) largest = Math.max(largest, Math.abs(weight));
      for (let term = 0; term < columns.length; term++) {
        if (isKept[columns[term]] === 1) byRow.push(columns[term], weights[term] / largest);
        else fixed += weights[term] * this.values[columns[term]];
      }
      byRow.close();
      const slack = width + index;
      const old = slacks.get(rows[index]);
      this.scales[index] = 1 / largest;
      this.lower[slack] = (fixed - max) / largest;
      this.upper[slack] = (fixed - min) / largest;
      this.places[slack] = old === undefined ? index : places[old];
      this.norms[slack] = old === undefined ? 1 : norms[old];
      this.values[slack] = old === undefined ? 0 : values[old];
      this.steps += 60 + 3 * columns.length;
    }
    this.byColumn.transpose(byRow, width);
    this.steps += 4 * byRow.size + 2 * width + 10 * this.columns.length + 1000;
    this.refactor();
  }

  /** Factors the basis afresh, and recomputes all that follows from it. */
  refactor(): void {
    const { width, height, places, basis, costs, reducedCosts, scratch, columns } = this;
    const basic: number[] = [];
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index];
      if (places[column] !== NOT_BASIC) basic.push(column);
      places[column] = NOT_BASIC;
      reducedCosts[column] = costs[column];
    }
    const isOpen = new Uint8Array(height);
    for (let row = 0; row < height; row++) isOpen[row] = Number(places[width + row] === NOT_BASIC);
    const placed = this.factors.factor(this.byRow, this.byColumn, basic, isOpen);
    for (let row = 0; row < height; row++) {
      places[width + row] = NOT_BASIC;
      basis[row] = placed[row] === NO_COLUMN ? width + row : placed[row];
      places[basis[row]] = row;
      scratch[row] = placed[row] === NO_COLUMN ? 0 : costs[placed[row]];
    }
    this.factors.solveTransposed(scratch);
    for (let row = 0; row < height; row++) {
      reducedCosts[width + row] = -scratch[row];
      if (scratch[row] !== 0) this.steps += this.byRow.addTo(reducedCosts, row, -scratch[row]);
    }
    for (let row = 0; row < height; row++) reducedCosts[basis[row]] = 0;
    this.steps += 2 * columns.length + 6 * height;
    this.settle();
  }

  /** After bounds have changed: puts the variables that are not basic at theirs, and solves for the rest. */
  settle(): void {
    const { width, height, columns, places, values, costs, basis, scratch } = this;
    let objective = this.constant;
    for (let row = 0; row < height; row++) {
      this.place(width + row);
      scratch[row] = places[width + row] === NOT_BASIC ? -values[width + row] : 0;
    }
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index];
      this.place(column);
      if (places[column] !== NOT_BASIC || values[column] === 0) continue;
      this.steps += this.byColumn.addTo(scratch, column, -values[column]);
      objective += costs[column] * values[column];
    }
    this.factors.solve(scratch);
    for (let row = 0; row < height; row++) {
      values[basis[row]] = scratch[row];
      if (basis[row] < width) objective += costs[basis[row]] * scratch[row];
    }
    this.objective = objective;
    this.steps += 4 * columns.length + 6 * height;
  }

  /** Adds a multiple of a variable's column to a dense one. */
  addColumn(dense: Float64Array, variable: number, factor: number): void {
    if (variable < this.width) this.steps += this.byColumn.addTo(dense, variable, factor);
    else dense[variable - this.width] += factor;
  }

  private place(variable: number): void {
    const { values, lower, upper } = this;
    const reducedCost = this.reducedCosts[variable];
    if (this.places[variable] !== NOT_BASIC) this.directions[variable] = 0;
    else if (lower[variable] === upper[variable]) {
      this.directions[variable] = 0;
      values[variable] = lower[variable];
    } else {
      const isHigh =
        reducedCost < -DUAL_SLIP ||
        (reducedCost < DUAL_SLIP && 2 * values[variable] > lower[variable] + upper[variable]);
      this.directions[variable] = isHigh ? -1 : 1;
      values[variable] = isHigh ? upper[variable] : lower[variable];
    }
  }

  private allow(count: number): void {
    this.lower = withRoom(this.lower, count);
    this.upper = withRoom(this.upper, count);
    this.values = withRoom(this.values, count);
    this.reducedCosts = withRoom(this.reducedCosts, count);
    this.places = withRoom(this.places, count);
    this.directions = withRoom(this.directions, count);
    this.norms = withRoom(this.norms, count);
  }
}
