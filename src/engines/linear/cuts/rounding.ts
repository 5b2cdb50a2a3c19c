import { constantTerm, type Row, type Rows } from "../../../encoding/rows.js";
import { times, viewOf } from "../../../propagation/literals.js";
import { Combination } from "../combination.js";
import { activityOf } from "../pool.js";
import type { Tableau } from "../simplex/tableau.js";

/** A cut's weights are rounded down to this many steps for each divisor. Many small numbers divide it. */
const STEPS_PER_DIVISOR = 840;
export const LARGEST_DIVISOR = 2 ** 36;
/** A limit this little under a multiple of the divisor gives a steep cut, which rounding would spoil. */
const LEAST_FRACTION = 0.02;
const NOISE = 1e-5;

/** How far a column, or a row's sum, is from one of its bounds at the root: a whole number that is not negative. */
interface Distance {
  readonly of: Row | number;
  /** It is `sign` times what the column or sum is above `end`. */
  readonly sign: number;
  readonly end: number;
  readonly range: number;
  readonly weight: number;
  /** At the optimum. */
  readonly value: number;
}

/**
 * Mixed-integer rounding. A combination of rows is restated in distances from the nearest bounds, divided, and rounded.
 * All that makes the cut is in whole numbers; the optimum only chooses the bounds and the divisor.
 */
export class Rounding {
  private readonly rows: Rows;
  private readonly tableau: Tableau;
  private readonly sum: Combination;
  /** The weighted distances add up to `total`. */
  private distances: Distance[] = [];
  private total = 0;
  private ownSteps = 0;

  constructor(rows: Rows, tableau: Tableau) {
    this.rows = rows;
    this.tableau = tableau;
    this.sum = new Combination(tableau.width);
  }

  get steps(): number {
    return this.ownSteps + this.sum.steps;
  }

  /** The weights of the columns that are strictly between their bounds, which are the divisors worth trying. */
  get divisors(): number[] {
    const inner = this.distances.filter(({ of, value }) => typeof of === "number" && value > 1e-4);
    return [...new Set(inner.map(({ weight }) => Math.abs(weight)))].filter(
      (size) => size > 1 && size < LARGEST_DIVISOR,
    );
  }

  /** Starts from rows with whole multipliers. Says whether their sum is exact. */
  combine(parts: readonly (readonly [row: Row, multiplier: number])[]): boolean {
    const { sum } = this;
    const { values } = this.tableau;
    const { rootLower } = this.rows.encoder.trail;
    this.distances = [];
    const measure = (of: Row | number, min: number, max: number, value: number, weight: number): number => {
      const sign = value - min <= max - value ? 1 : -1;
      const end = sign > 0 ? min : max;
      if (min < max)
        this.distances.push({ of, sign, end, range: max - min, weight: sign * weight, value: sign * (value - end) });
      return end;
    };
    sum.clear();
    for (const [row, multiplier] of parts) {
      const activity = row.min < row.max ? activityOf(row, values) : 0;
      sum.add(row, multiplier, measure(row, row.min, row.max, activity, -multiplier));
    }
    this.total = sum.limit;
    for (const column of sum.columns) {
      const weight = sum.weights[column];
      if (weight === 0) continue;
      this.total -=
        weight * measure(column, rootLower[2 * column], 0 - rootLower[2 * column + 1], values[column], weight);
    }
    this.ownSteps += 20 * sum.columns.length + 300;
    return sum.isExact;
  }

  /** About how far the optimum is from the cut that a divisor gives. */
  efficacy(divisor: number): number {
    const rounded = this.round(divisor);
    if (!rounded) return 0;
    let [excess, length] = [-rounded.limit, 1];
    for (const [index, weight] of rounded.weights.entries()) {
      excess += weight * this.distances[index].value;
      length += weight * weight;
    }
    return excess / Math.sqrt(length);
  }

  cut(divisor: number, mostColumns: number): Row | undefined {
    const { sum } = this;
    const rounded = this.round(divisor);
    if (!rounded) return undefined;
    sum.clear();
    for (const [index, { of, sign, end, range }] of this.distances.entries()) {
      if (rounded.weights[index] === 0) continue;
      const row =
        typeof of === "number"
          ? { columns: [of], weights: [1], min: end, max: end, magnitude: 2 * (Math.abs(end) + range) }
          : of;
      sum.add(row, sign * rounded.weights[index], end);
    }
    const columns = sum.columns.filter((column) => sum.weights[column] !== 0);
    this.ownSteps += 20 * sum.columns.length;
    if (!sum.isExact || columns.length > mostColumns) return undefined;
    this.ownSteps += 80 * columns.length;
    const terms = columns.map((column) => times(sum.weights[column], viewOf(2 * column)));
    return this.rows.rowOf([...terms, constantTerm(-sum.limit), constantTerm(-rounded.limit)], -Infinity, 0);
  }

  /** The weights of the distances in the cut, and its limit. */
  private round(divisor: number): { weights: number[]; limit: number } | undefined {
    let { total } = this;
    this.ownSteps += 40 * this.distances.length;
    // A weight just under a multiple is raised to it, which adds no more than its whole range can.
    const raised = this.distances.map(({ weight, range }) => {
      const lack = Math.ceil(weight / divisor) * divisor - weight;
      if (lack * range > NOISE * divisor) return weight;
      total += lack * range;
      return weight + lack;
    });
    const quotient = Math.floor(total / divisor);
    const remainder = total - quotient * divisor;
    if (remainder > (1 - LEAST_FRACTION) * divisor) return undefined;
    const weights = raised.map((weight) => {
      const whole = Math.floor(weight / divisor);
      const over = Math.max(weight - whole * divisor - remainder, 0);
      return STEPS_PER_DIVISOR * whole + Math.floor((STEPS_PER_DIVISOR * over) / (divisor - remainder));
    });
    return { weights, limit: STEPS_PER_DIVISOR * quotient };
  }
}
