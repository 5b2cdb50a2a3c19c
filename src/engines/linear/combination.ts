import type { Row } from "../../encoding/rows.js";

/** What a combination may reach. A few such totals can be added and stay below 2^53, where doubles are exact. */
const LARGEST_MAGNITUDE = 2 ** 50;

/**
 * Rows times whole multipliers, added up exactly: the weighted columns are at most `limit`. That is true whatever the
 * multipliers are, so floating point may propose them. If they are poor, the sum only says less.
 */
export class Combination {
  /** By column. */
  readonly weights: Float64Array;
  /** The columns whose weights may not be 0. */
  readonly columns: number[] = [];
  limit = 0;
  steps = 0;
  private readonly isListed: Uint8Array;
  private magnitude = 0;

  constructor(width: number) {
    this.weights = new Float64Array(width);
    this.isListed = new Uint8Array(width);
  }

  get isExact(): boolean {
    return this.magnitude <= LARGEST_MAGNITUDE;
  }

  /** The greatest power of two by which the multipliers can be scaled before they are rounded. */
  static scaleFor(rows: readonly Row[], multipliers: Float64Array, besides: number): number {
    let magnitude = besides;
    for (let index = 0; index < rows.length; index++) magnitude += Math.abs(multipliers[index]) * rows[index].magnitude;
    // Rounding at most doubles a multiplier.
    return 2 ** Math.floor(Math.log2(LARGEST_MAGNITUDE / 2 / magnitude));
  }

  clear(): void {
    for (const column of this.columns) this.weights[column] = this.isListed[column] = 0;
    this.columns.length = this.limit = this.magnitude = 0;
  }

  /** `total` is the side of the row that is used. */
  add(row: Row, multiplier: number, total: number = multiplier > 0 ? row.max : row.min): void {
    if (multiplier === 0) return;
    const { weights, isListed } = this;
    const { columns, weights: own } = row;
    for (let term = 0; term < columns.length; term++) {
      const column = columns[term];
      weights[column] += multiplier * own[term];
      if (isListed[column] === 1) continue;
      isListed[column] = 1;
      this.columns.push(column);
    }
    this.limit += multiplier * total;
    this.magnitude += Math.abs(multiplier) * row.magnitude;
    this.steps += 4 * columns.length;
  }
}
