import type { Signed } from "../../../propagation/literals.js";

const RELIABLE_COUNT = 2;

/** For each signed variable: how much the objective has risen, on average, for each unit that it was pushed up by. */
export class PseudoCosts {
  private readonly totals: Float64Array;
  private readonly counts: Int32Array;
  /** Of all variables together, which stands in for one that has not been tried. */
  private total = 1;
  private count = 1;

  constructor(width: number) {
    this.totals = new Float64Array(2 * width);
    this.counts = new Int32Array(2 * width);
  }

  record(signed: Signed, distance: number, gain: number): void {
    const rate = Math.max(gain, 0) / Math.max(distance, 0.01);
    if (!Number.isFinite(rate)) return;
    this.totals[signed] += rate;
    this.counts[signed]++;
    this.total += rate;
    this.count++;
  }

  estimate(signed: Signed, distance: number): number {
    return distance * (this.counts[signed] > 0 ? this.totals[signed] / this.counts[signed] : this.total / this.count);
  }

  isReliable(column: number): boolean {
    return Math.min(this.counts[2 * column], this.counts[2 * column + 1]) >= RELIABLE_COUNT;
  }
}
