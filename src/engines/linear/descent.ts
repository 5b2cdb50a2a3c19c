import type { Inequality } from "../../propagation/literals.js";

const NEGLIGIBLE = 1e-10;
const SLACK = 1e-4;

/**
 * Seeks the real point of a box that breaks some inequalities least, by accelerated gradient descent on their squared
 * excesses. If even that point breaks some, adding them up, each weighted by its excess, gives one that the box cannot meet.
 *
 * Each variable is measured in widths of its first range, and each inequality is scaled to length 1.
 */
export class Descent {
  /** By signed variable: its lower bound. The caller may change them between steps. */
  readonly box: Float64Array;
  /** By inequality: its weight in that sum, as of the last step. */
  readonly multipliers: Float64Array;
  /** The terms of all inequalities in a row: where each begins, and each term's variable and signed weight. */
  private readonly starts: Int32Array;
  private readonly variables: Int32Array;
  private readonly weights: Float64Array;
  private readonly limits: Float64Array;
  private readonly scales: Float64Array;
  /** By variable: the point, where its momentum leads, the slope there, and how far to move for each unit of slope. */
  readonly point: Float64Array;
  private readonly ahead: Float64Array;
  private readonly slopes: Float64Array;
  private readonly strides: Float64Array;
  private momentum = 0;

  constructor(inequalities: readonly Inequality[], box: Float64Array) {
    const terms = inequalities.flatMap((inequality) => inequality.terms);
    const widthOf = (variable: number): number => -box[2 * variable] - box[2 * variable + 1];
    this.box = box;
    this.multipliers = new Float64Array(inequalities.length);
    this.starts = new Int32Array(inequalities.length + 1);
    this.variables = Int32Array.from(terms, ({ signed }) => signed >> 1);
    this.weights = Float64Array.from(terms, ({ signed, weight }) => (signed & 1 ? -weight : weight));
    this.limits = Float64Array.from(inequalities, ({ limit }) => limit);
    this.scales = new Float64Array(inequalities.length);
    this.point = new Float64Array(box.length / 2).map((_, variable) => box[2 * variable] + widthOf(variable) / 2);
    this.ahead = this.point.slice();
    this.slopes = new Float64Array(box.length / 2);
    // A stride is safe if it would be so with every inequality broken, and all their variables moving against it.
    const loads = new Float64Array(box.length / 2);
    inequalities.forEach(({ terms }, row) => {
      const reaches = terms.map(({ signed, weight }) => weight * widthOf(signed >> 1));
      const total = reaches.reduce((sum, reach) => sum + reach, 0);
      this.starts[row + 1] = this.starts[row] + terms.length;
      this.scales[row] = 1 / (reaches.reduce((sum, reach) => sum + reach * reach, 0) || 1);
      for (const { signed, weight } of terms) loads[signed >> 1] += this.scales[row] * weight * total;
    });
    this.strides = loads.map((load, variable) => (load > 0 ? widthOf(variable) / load : 0));
  }

  /** The terms and variables that one step goes through. */
  get size(): number {
    return 2 * this.weights.length + this.point.length;
  }

  /** Takes one step. Returns the share of the total excess that no point of the box avoids; NaN if nothing is broken. */
  step(): number {
    const { starts, variables, weights, limits, scales, multipliers, point, ahead, slopes, strides, box } = this;
    let excess = 0;
    let least = 0;
    slopes.fill(0);
    for (let row = 0; row < limits.length; row++) {
      let over = -limits[row];
      for (let term = starts[row]; term < starts[row + 1]; term++) over += weights[term] * ahead[variables[term]];
      const multiplier = over > 0 ? over * scales[row] : 0;
      multipliers[row] = multiplier;
      if (multiplier === 0) continue;
      excess += multiplier * over;
      least -= multiplier * limits[row];
      for (let term = starts[row]; term < starts[row + 1]; term++)
        slopes[variables[term]] += multiplier * weights[term];
    }
    const pull = this.momentum / (this.momentum + 3);
    let uphill = 0;
    let isInside = true;
    for (let variable = 0; variable < point.length; variable++) {
      const [min, max, slope] = [box[2 * variable], -box[2 * variable + 1], slopes[variable]];
      const moved = Math.min(Math.max(ahead[variable] - strides[variable] * slope, min), max);
      isInside &&= ahead[variable] >= min - SLACK && ahead[variable] <= max + SLACK;
      least += slope * (slope > 0 ? min : max);
      uphill += slope * (moved - point[variable]);
      ahead[variable] = moved + pull * (moved - point[variable]);
      point[variable] = moved;
    }
    this.momentum = uphill > 0 ? 0 : this.momentum + 1;
    if (excess >= NEGLIGIBLE) return least / excess;
    // Momentum, or a change of the box, may have put the point outside.
    return isInside ? Number.NaN : 0;
  }
}
