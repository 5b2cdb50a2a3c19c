import type { BitMatrix } from "../../model/numbers/bit-matrix.js";
import type { Backoff } from "../backoff.js";
import { constantView, type View } from "../literals.js";
import { LINEAR, type Propagator, type Subscribe, subscribeToBounds } from "../propagator.js";
import { applying, type Statement } from "../statement.js";
import type { Trail } from "../trail.js";

/**
 * Domain consistency for equations modulo 2 over truth values, all together. Once a row's basic column is fixed, an open one
 * takes its place. Rows with open basic columns cannot combine into a shorter one, so only a row with at most one open
 * column has anything to say, and it is its own reason. The matrix means the same after any pivot, so it is never restored.
 */
export class GaussJordan implements Propagator {
  readonly priority = LINEAR;
  work = 0;
  private readonly trail: Trail;
  private readonly matrix: BitMatrix;
  private readonly backoff: Backoff;
  /** By column: a view that is 0 or 1. */
  private readonly truths: readonly View[];
  /** The columns that are open, as bits. */
  private readonly open: Int32Array;
  /** By row: the column besides its basic one that was last found open. */
  private readonly watches: Int32Array;

  constructor(trail: Trail, matrix: BitMatrix, truths: readonly View[], backoff: Backoff) {
    this.trail = trail;
    this.matrix = matrix;
    this.backoff = backoff;
    this.truths = truths;
    this.open = new Int32Array(matrix.width);
    this.watches = new Int32Array(matrix.basics.length);
  }

  statement(): Statement {
    const rows = [...this.matrix.basics.keys()].map((row) => {
      const terms = this.matrix.columnsOf(row).map((column) => this.truths[column]);
      const sum = applying({ kind: "sum", weights: terms.map(() => 1), offset: 1 }, terms);
      return applying({ kind: "remainder" }, sum, constantView(2));
    });
    return applying({ kind: "and" }, rows);
  }

  subscribe(subscribe: Subscribe): void {
    subscribeToBounds(
      this.truths.map((truth) => truth.signed),
      subscribe,
    );
  }

  propagate(): boolean {
    return this.backoff.run(this);
  }

  filter(): boolean {
    const { trail, matrix, truths, open, watches } = this;
    matrix.work = 2 * (truths.length + watches.length);
    open.fill(0);
    for (let column = 0; column < truths.length; column++)
      if (!trail.isFixed(truths[column].signed)) open[column >> 5] |= 1 << column;
    for (let row = 0; row < watches.length; row++) {
      const column = matrix.basics[row] < 0 || this.isOpen(matrix.basics[row]) ? -1 : matrix.next(row, 0, open);
      if (column >= 0) matrix.pivot(row, column, 0, watches.length);
    }
    let isConsistent = true;
    for (let row = 0; row < watches.length && isConsistent; row++)
      isConsistent = this.isWatched(row) || this.settle(row);
    this.work = matrix.work >> 2;
    return isConsistent;
  }

  private isOpen(column: number): boolean {
    return (this.open[column >> 5] & (1 << column)) !== 0;
  }

  /** Whether a row is empty, or has an open column besides its basic one. */
  private isWatched(row: number): boolean {
    const { matrix, open, watches } = this;
    const basic = matrix.basics[row];
    let column = watches[row];
    if (basic < 0 || (column !== basic && this.isOpen(column) && matrix.has(row, column))) return true;
    column = matrix.next(row, 0, open);
    if (column === basic) column = matrix.next(row, basic + 1, open);
    if (column >= 0) watches[row] = column;
    return column >= 0;
  }

  /** Gives a row's basic column the value that the others, which are fixed, leave it. */
  private settle(row: number): boolean {
    const { trail, matrix, truths } = this;
    const basic = matrix.basics[row];
    let value = 0;
    for (let column = matrix.next(row, 0); column >= 0; column = matrix.next(row, column + 1))
      if (column !== basic) value ^= trail.lower[truths[column].signed] + truths[column].offset;
    const signed = truths[basic].signed ^ (1 - value);
    const bound = value === 1 ? 1 - truths[basic].offset : truths[basic].offset;
    if (trail.lower[signed] >= bound) return true;
    for (let column = matrix.next(row, 0); column >= 0; column = matrix.next(row, column + 1))
      if (column !== basic) trail.givenBounds(truths[column].signed);
    this.backoff.reward();
    return trail.conclude(signed, bound);
  }
}
