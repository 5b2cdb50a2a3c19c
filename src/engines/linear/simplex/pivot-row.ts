import { withRoom } from "../../../propagation/storage.js";
import { NOT_BASIC, type Tableau } from "./tableau.js";

export const NO_VARIABLE = -1;
const LEAST_MULTIPLIER = 1e-11;
const LEAST_PIVOT = 1e-8;
/** How far a reduced cost may be pushed past 0 for the sake of a larger pivot (Harris). */
const DUAL_TOLERANCE = 1e-9;
const MOST_PASSES = 40;

/** One row of the tableau, which says how a basic variable depends on the others, and the ratio test on it. */
export class PivotRow {
  /** By row: the multipliers that give it. */
  multipliers: Float64Array = new Float64Array(0);
  /** By variable: its entry. */
  entries: Float64Array = new Float64Array(0);
  /** After `chooseEntering`: the first `flipCount` of these go to their other bound. */
  candidates: Int32Array = new Int32Array(0);
  flipCount = 0;
  private readonly tableau: Tableau;
  /** The variables whose entries may not be 0. */
  private pattern: Int32Array = new Int32Array(0);
  private size = 0;

  constructor(tableau: Tableau) {
    this.tableau = tableau;
  }

  /** Computes only the multipliers, and returns their squared length. */
  invert(place: number): number {
    const { height, factors } = this.tableau;
    this.multipliers = withRoom(this.multipliers, height);
    const { multipliers } = this;
    multipliers.fill(0, 0, height);
    multipliers[place] = 1;
    factors.solveTransposed(multipliers);
    let norm = 0;
    for (let row = 0; row < height; row++) {
      if (Math.abs(multipliers[row]) < LEAST_MULTIPLIER) multipliers[row] = 0;
      norm += multipliers[row] * multipliers[row];
    }
    return norm;
  }

  /** After `invert`. */
  expand(): void {
    const { tableau, multipliers } = this;
    const { width, height } = tableau;
    const { starts, indices, values } = tableau.byRow;
    for (let index = 0; index < this.size; index++) this.entries[this.pattern[index]] = 0;
    this.entries = withRoom(this.entries, width + height);
    this.pattern = withRoom(this.pattern, width + height);
    this.candidates = withRoom(this.candidates, width + height);
    const { entries, pattern } = this;
    let size = 0;
    let steps = 0;
    for (let row = 0; row < height; row++) {
      const multiplier = multipliers[row];
      if (multiplier === 0) continue;
      pattern[size++] = width + row;
      entries[width + row] = multiplier;
      const end = starts[row + 1];
      for (let entry = starts[row]; entry < end; entry++) {
        const column = indices[entry];
        const before = entries[column];
        if (before === 0) pattern[size++] = column;
        const after = before + multiplier * values[entry];
        // An entry that cancels must not look as if it had yet to be listed.
        entries[column] = after === 0 ? 1e-100 : after;
      }
      steps += end - starts[row];
    }
    this.size = size;
    tableau.steps += 2 * steps + 6 * size;
  }

  /**
   * The basic variable is `excess` past a bound. Goes through the variables that can bring it back, cheapest first,
   * flipping each that is not enough. Returns the first that is; if all together are not, the rows have no solution.
   */
  chooseEntering(excess: number, tolerance: number): number {
    const { entries, pattern, candidates, tableau } = this;
    const { directions, reducedCosts, lower, upper } = tableau;
    const sign = Math.sign(excess);
    let count = 0;
    for (let index = 0; index < this.size; index++) {
      const variable = pattern[index];
      if (sign * directions[variable] * entries[variable] > LEAST_PIVOT) candidates[count++] = variable;
    }
    let left = Math.abs(excess);
    for (let first = 0, pass = 0; first < count; pass++) {
      let step = Infinity;
      for (let index = first; index < count; index++) {
        const variable = candidates[index];
        const room = Math.max(directions[variable] * reducedCosts[variable], 0) + DUAL_TOLERANCE;
        if (room < step * Math.abs(entries[variable])) step = room / Math.abs(entries[variable]);
      }
      step *= 1 + 1e-12;
      let best = NO_VARIABLE;
      let largest = 0;
      this.flipCount = first;
      tableau.steps += 5 * (count - first);
      for (let index = first; index < count; index++) {
        const variable = candidates[index];
        const size = Math.abs(entries[variable]);
        if (directions[variable] * reducedCosts[variable] > step * size) continue;
        candidates[index] = candidates[first];
        candidates[first++] = variable;
        left -= size * (upper[variable] - lower[variable]);
        if (size <= largest) continue;
        largest = size;
        best = variable;
      }
      if (!(left > tolerance) || pass === MOST_PASSES) return best;
    }
    return NO_VARIABLE;
  }

  /** Takes a multiple of the row from the reduced costs. */
  reduceCosts(step: number): void {
    const { entries, pattern, size } = this;
    const { reducedCosts, places } = this.tableau;
    for (let index = 0; index < size; index++) {
      const variable = pattern[index];
      if (places[variable] === NOT_BASIC) reducedCosts[variable] -= step * entries[variable];
    }
  }
}
