import { withRoom } from "../../../propagation/storage.js";
import { SparseVectors } from "./sparse.js";

const NEGLIGIBLE = 1e-12;
const LEAST_PIVOT = 1e-9;
/** A pivot may be this much smaller than the largest in its column, if its row is sparser. */
const PIVOT_THRESHOLD = 0.1;
const MOST_CHANGES = 100;
const WEAR = 2;
const MOST_STEPS = 60_000_000;
export const NO_COLUMN = -1;

/** Elementary matrices. Each is the identity but for one column, which has a pivot on the diagonal and other entries. */
class Etas extends SparseVectors {
  private rows: Int32Array = new Int32Array(64);
  private pivots: Float64Array = new Float64Array(64);

  closeWith(row: number, pivot: number): void {
    if (this.count === this.rows.length) {
      this.rows = withRoom(this.rows, this.count + 1);
      this.pivots = withRoom(this.pivots, this.count + 1);
    }
    this.rows[this.count] = row;
    this.pivots[this.count] = pivot;
    this.close();
  }

  /** Applies the inverses of those from `first` up to `end`, in either direction. Returns the steps taken. */
  solve(dense: Float64Array, first: number, end: number): number {
    const { rows, pivots } = this;
    const step = first < end ? 1 : -1;
    let steps = step * (end - first);
    for (let eta = first; eta !== end; eta += step) {
      const value = dense[rows[eta]];
      if (value < NEGLIGIBLE && value > -NEGLIGIBLE) continue;
      dense[rows[eta]] = value / pivots[eta];
      steps += 2 + this.addTo(dense, eta, -value / pivots[eta]);
    }
    return steps;
  }

  solveTransposed(dense: Float64Array, first: number, end: number): number {
    const { rows, pivots } = this;
    const step = first < end ? 1 : -1;
    for (let eta = first; eta !== end; eta += step)
      dense[rows[eta]] = (dense[rows[eta]] - this.dot(eta, dense)) / pivots[eta];
    return this.size + 3 * this.count;
  }
}

/**
 * The inverse of a basis: sparse LU factors, and then one elementary matrix for each change since (the product form). A
 * basic column's place in the basis is the row of its pivot. A basic slack has its own row, and takes no work.
 */
export class Factors {
  steps = 0;
  /** Whether a basis has been cut short, because factoring it would have taken too long without a pause. */
  isOverwhelmed = false;
  private readonly lower: Etas = new Etas();
  private readonly upper: Etas = new Etas();
  private readonly changes: Etas = new Etas();

  /** By row: the part of the lower factor that pivots on it, or -1; and a mark that is clear between calls. */
  private etaOf: Int32Array = new Int32Array(0);
  private isListed: Uint8Array = new Uint8Array(0);
  /** What factoring took, and what going through the changes has taken since. */
  private factoringSteps = 0;
  private changeSteps = 0;

  get changeCount(): number {
    return this.changes.count;
  }

  /** Whether the changes have cost so much that it pays to begin again. */
  get isWorn(): boolean {
    return this.changes.count >= MOST_CHANGES || this.changeSteps > WEAR * this.factoringSteps;
  }

  /**
   * Factors the basis that has these columns, and a slack for each row that is not open. Returns each row's column.
   * If the columns are dependent, some get no row, and as many rows are left to their slacks.
   */
  factor(byRow: SparseVectors, byColumn: SparseVectors, basic: readonly number[], isOpen: Uint8Array): Int32Array {
    const { starts, indices } = byColumn;
    const placed = new Int32Array(isOpen.length).fill(NO_COLUMN);
    const dense = new Float64Array(isOpen.length);
    // How many open rows each waiting column has, and how many waiting columns each row.
    const heights = new Int32Array(byColumn.count);
    const widths = new Int32Array(isOpen.length);
    const began = this.steps;
    this.etaOf = new Int32Array(isOpen.length).fill(-1);
    this.isListed = withRoom(this.isListed, isOpen.length);
    for (const etas of [this.lower, this.upper, this.changes]) etas.truncate(0);
    for (const column of basic) {
      for (let entry = starts[column]; entry < starts[column + 1]; entry++) {
        heights[column] += isOpen[indices[entry]];
        widths[indices[entry]]++;
      }
    }
    const shortColumns = basic.filter((column) => heights[column] === 1);
    const shortRows: number[] = [];
    const pattern: number[] = [];
    const eliminate = (column: number, forcedRow: number): void => {
      heights[column] = 0;
      pattern.length = 0;
      for (let entry = starts[column]; entry < starts[column + 1]; entry++) {
        const row = indices[entry];
        pattern.push(row);
        if (--widths[row] === 1 && isOpen[row] === 1) shortRows.push(row);
      }
      byColumn.addTo(dense, column, 1);
      if (forcedRow < 0) this.fillIn(dense, pattern);
      const row = forcedRow >= 0 ? forcedRow : choosePivot(dense, pattern, isOpen, widths);
      this.steps += 30 + 10 * pattern.length;
      if (row < 0 || Math.abs(dense[row]) < LEAST_PIVOT) for (const index of pattern) dense[index] = 0;
      else {
        isOpen[row] = 0;
        placed[row] = column;
        this.record(dense, pattern, row, isOpen);
      }
    };

    // A column with one open row, and then a row with one waiting column, make a pivot that fills nothing in.
    for (const column of shortColumns) {
      if (heights[column] !== 1) continue;
      let entry = starts[column];
      while (isOpen[indices[entry]] === 0 && entry + 1 < starts[column + 1]) entry++;
      const row = indices[entry];
      eliminate(column, row);
      if (placed[row] !== column) continue;
      for (let other = byRow.starts[row]; other < byRow.starts[row + 1]; other++)
        if (heights[byRow.indices[other]] > 0 && --heights[byRow.indices[other]] === 1)
          shortColumns.push(byRow.indices[other]);
    }
    for (let row = 0; row < isOpen.length; row++) if (isOpen[row] === 1 && widths[row] === 1) shortRows.push(row);
    for (const row of shortRows) {
      if (isOpen[row] === 0 || widths[row] !== 1) continue;
      for (let entry = byRow.starts[row]; entry < byRow.starts[row + 1]; entry++)
        if (heights[byRow.indices[entry]] > 0) eliminate(byRow.indices[entry], row);
    }
    const nucleus = basic.filter((column) => heights[column] > 0).sort((left, right) => heights[left] - heights[right]);
    const end = this.steps + MOST_STEPS;
    for (const column of nucleus) if (this.steps < end) eliminate(column, -1);
    this.isOverwhelmed ||= this.steps >= end;
    this.steps += byRow.size + 4 * isOpen.length + byColumn.count + 3000;
    this.factoringSteps = this.steps - began;
    this.changeSteps = 0;
    return placed;
  }

  /** Multiplies a column by the inverse. */
  solve(dense: Float64Array): void {
    const { lower, upper, changes } = this;
    this.steps += lower.solve(dense, 0, lower.count);
    this.steps += upper.solve(dense, upper.count - 1, -1);
    this.steps += changes.solve(dense, 0, changes.count);
  }

  /** Multiplies a row by the inverse. */
  solveTransposed(dense: Float64Array): void {
    const { lower, upper, changes } = this;
    this.steps += changes.solveTransposed(dense, changes.count - 1, -1);
    this.steps += upper.solveTransposed(dense, 0, upper.count);
    this.steps += lower.solveTransposed(dense, lower.count - 1, -1);
  }

  /** Puts a column, which `solve` has been applied to, in a place of the basis. */
  replace(place: number, solved: Float64Array, height: number): void {
    const { changes } = this;
    for (let row = 0; row < height; row++)
      if (row !== place && Math.abs(solved[row]) > NEGLIGIBLE) changes.push(row, solved[row]);
    changes.closeWith(place, solved[place]);
    this.changeSteps += 3 * changes.size;
  }

  /** Takes back all changes but the first few. */
  revert(changeCount: number): void {
    this.changes.truncate(changeCount);
  }

  /** Applies the lower factor so far to a column, visiting only what its entries can reach (Gilbert and Peierls). */
  private fillIn(dense: Float64Array, pattern: number[]): void {
    const { lower, etaOf, isListed } = this;
    const reached: number[] = [];
    for (const row of pattern) isListed[row] = 1;
    for (let index = 0; index < pattern.length; index++) {
      const eta = etaOf[pattern[index]];
      if (eta < 0) continue;
      reached.push(eta);
      for (let entry = lower.starts[eta]; entry < lower.starts[eta + 1]; entry++) {
        const row = lower.indices[entry];
        if (isListed[row] === 0) pattern.push(row);
        isListed[row] = 1;
      }
      this.steps += 20 + lower.starts[eta + 1] - lower.starts[eta];
    }
    for (const row of pattern) isListed[row] = 0;
    if (8 * reached.length > lower.count) this.steps += lower.solve(dense, 0, lower.count);
    else for (const eta of reached.sort((left, right) => left - right)) this.steps += lower.solve(dense, eta, eta + 1);
  }

  /** Shares a column out between the factors, and clears it. */
  private record(dense: Float64Array, pattern: readonly number[], pivotRow: number, isOpen: Uint8Array): void {
    const { lower, upper } = this;
    const pivot = dense[pivotRow];
    dense[pivotRow] = 0;
    for (const row of pattern) {
      if (Math.abs(dense[row]) > NEGLIGIBLE) {
        if (isOpen[row] === 1) lower.push(row, dense[row] / pivot);
        else upper.push(row, dense[row]);
      }
      dense[row] = 0;
    }
    upper.closeWith(pivotRow, pivot);
    if (lower.size === lower.starts[lower.count]) return;
    this.etaOf[pivotRow] = lower.count;
    lower.closeWith(pivotRow, 1);
  }
}

function choosePivot(dense: Float64Array, pattern: readonly number[], isOpen: Uint8Array, widths: Int32Array): number {
  let largest = 0;
  let best = -1;
  for (const row of pattern) if (isOpen[row] === 1) largest = Math.max(largest, Math.abs(dense[row]));
  for (const row of pattern) {
    if (isOpen[row] === 0 || Math.abs(dense[row]) < PIVOT_THRESHOLD * largest) continue;
    if (best < 0 || widths[row] < widths[best]) best = row;
  }
  return best;
}
