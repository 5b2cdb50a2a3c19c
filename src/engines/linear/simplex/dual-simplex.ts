import { withRoom } from "../../../propagation/storage.js";
import { NO_VARIABLE, PivotRow } from "./pivot-row.js";
import { NOT_BASIC, type Tableau } from "./tableau.js";

/** After "cutOff" the objective is past the limit; after "stuck" rounding errors have spoilt the factors. */
export type Status = "optimal" | "infeasible" | "cutOff" | "unfinished" | "stuck";

const PRIMAL_TOLERANCE = 1e-7;
const RELATIVE_TOLERANCE = 1e-12;
const LEAST_NORM = 1e-4;

/**
 * The dual simplex method, with steepest-edge pricing and bound flipping. Its objective only rises, and is a lower bound
 * all the way. It goes on from any basis, so a change of a few bounds or rows takes a few pivots.
 */
export class DualSimplex {
  readonly tableau: Tableau;
  readonly pivotRow: PivotRow;
  pivots = 0;
  /** The last leaving variable's distance past its bound. */
  private excess = 0;
  private entering: Float64Array = new Float64Array(0);
  private other: Float64Array = new Float64Array(0);

  constructor(tableau: Tableau) {
    this.tableau = tableau;
    this.pivotRow = new PivotRow(tableau);
  }

  get steps(): number {
    return this.tableau.steps + this.tableau.factors.steps;
  }

  /** Pivots until it is done, or has taken about `budget` steps. */
  solve(cutoff: number, budget: number): Status {
    const { tableau } = this;
    for (const end = this.steps + budget; this.steps < end; ) {
      if (tableau.factors.isWorn) tableau.refactor();
      const status = this.iterate(cutoff);
      if (status === "stuck" && tableau.factors.changeCount > 0) tableau.refactor();
      else if (status !== "unfinished") return status;
    }
    return "unfinished";
  }

  /** What the objective would reach, in a few pivots, if a basic column had other bounds. Nothing is changed. */
  probe(column: number, min: number, max: number, cutoff: number, pivots: number): number {
    const { tableau } = this;
    const { lower, upper, objective, factors, width, height } = tableau;
    const { changeCount } = factors;
    const state = [tableau.values, tableau.reducedCosts, tableau.places, tableau.directions, tableau.norms];
    const copies = state.map((array) => array.slice(0, width + height));
    const [basis, oldMin, oldMax] = [tableau.basis.slice(), lower[column], upper[column]];
    [lower[column], upper[column]] = [min, max];
    let status: Status = "unfinished";
    for (let left = pivots; left > 0 && status === "unfinished"; left--) status = this.iterate(cutoff);
    const reached = status === "infeasible" ? Infinity : tableau.objective;
    for (const [index, array] of state.entries()) array.set(copies[index]);
    [tableau.basis, lower[column], upper[column], tableau.objective] = [basis, oldMin, oldMax, objective];
    factors.revert(changeCount);
    tableau.steps += 2000 + 4 * (width + height);
    return reached;
  }

  /** By row: after "infeasible", multipliers of the rows whose sum no point within the bounds can meet. */
  ray(): Float64Array {
    return this.tableau.scales.map((scale, row) => -Math.sign(this.excess) * scale * this.pivotRow.multipliers[row]);
  }

  /** By row: the multipliers whose sum, with the objective, gives the reduced costs. */
  duals(): Float64Array {
    const { scales, reducedCosts, width } = this.tableau;
    return scales.map((scale, row) => scale * reducedCosts[width + row]);
  }

  private iterate(cutoff: number): Status {
    const { tableau, pivotRow } = this;
    if (tableau.objective > cutoff) return "cutOff";
    const place = this.chooseLeaving();
    if (place < 0) return Number.isFinite(tableau.objective) ? "optimal" : "stuck";
    const leaving = tableau.basis[place];
    tableau.norms[leaving] = pivotRow.invert(place);
    pivotRow.expand();
    const variable = pivotRow.chooseEntering(this.excess, PRIMAL_TOLERANCE);
    if (variable === NO_VARIABLE) return "infeasible";

    this.entering = withRoom(this.entering, tableau.height);
    this.other = withRoom(this.other, tableau.height);
    const { entering } = this;
    entering.fill(0, 0, tableau.height);
    tableau.addColumn(entering, variable, 1);
    tableau.factors.solve(entering);
    // The pivot is now known from its row and from its column.
    if (!(Math.abs(entering[place] / pivotRow.entries[variable] - 1) < 1e-5)) return "stuck";
    if (pivotRow.flipCount > 0) this.flip();
    this.updateNorms(place, variable);
    this.exchange(place, variable);
    this.pivots++;
    tableau.steps += 150 + 12 * tableau.height;
    return "unfinished";
  }

  private chooseLeaving(): number {
    const { basis, values, lower, upper, norms, height } = this.tableau;
    let best = -1;
    let bestScore = 0;
    for (let place = 0; place < height; place++) {
      const variable = basis[place];
      const value = values[variable];
      const distance = Math.max(value - upper[variable], lower[variable] - value);
      if (distance <= PRIMAL_TOLERANCE || distance <= RELATIVE_TOLERANCE * Math.abs(value)) continue;
      if (distance * distance <= bestScore * norms[variable]) continue;
      best = place;
      bestScore = (distance * distance) / norms[variable];
      this.excess = value > upper[variable] ? distance : -distance;
    }
    this.tableau.steps += 3 * height;
    return best;
  }

  private flip(): void {
    const { tableau, other, pivotRow } = this;
    const { values, lower, upper, directions, basis, height } = tableau;
    other.fill(0, 0, height);
    for (let index = 0; index < pivotRow.flipCount; index++) {
      const variable = pivotRow.candidates[index];
      const target = directions[variable] > 0 ? upper[variable] : lower[variable];
      tableau.addColumn(other, variable, target - values[variable]);
      tableau.objective += tableau.reducedCosts[variable] * (target - values[variable]);
      values[variable] = target;
      directions[variable] = -directions[variable];
    }
    tableau.factors.solve(other);
    for (let place = 0; place < height; place++) values[basis[place]] -= other[place];
  }

  /** Forrest and Goldfarb's recurrence. */
  private updateNorms(place: number, variable: number): void {
    const { entering, other } = this;
    const { norms, basis, height, factors } = this.tableau;
    const { multipliers } = this.pivotRow;
    const norm = norms[basis[place]];
    const inverse = 1 / entering[place];
    for (let row = 0; row < height; row++) other[row] = multipliers[row];
    factors.solve(other);
    for (let row = 0; row < height; row++) {
      if (entering[row] === 0) continue;
      const ratio = entering[row] * inverse;
      norms[basis[row]] = Math.max(norms[basis[row]] + ratio * (ratio * norm - 2 * other[row]), LEAST_NORM);
    }
    norms[variable] = Math.max(norm * inverse * inverse, LEAST_NORM);
  }

  private exchange(place: number, variable: number): void {
    const { tableau, entering, pivotRow, excess } = this;
    const { values, lower, upper, directions, reducedCosts, places, basis, height } = tableau;
    const leaving = basis[place];
    const bound = excess > 0 ? upper[leaving] : lower[leaving];
    const move = (values[leaving] - bound) / entering[place];
    for (let row = 0; row < height; row++) if (entering[row] !== 0) values[basis[row]] -= move * entering[row];
    values[variable] += move;
    values[leaving] = bound;
    const reducedCost = directions[variable] * reducedCosts[variable] > 0 ? reducedCosts[variable] : 0;
    const step = reducedCost / pivotRow.entries[variable];
    tableau.objective += move * reducedCost;
    pivotRow.reduceCosts(step);
    reducedCosts[variable] = directions[variable] = 0;
    reducedCosts[leaving] = -step;
    directions[leaving] = lower[leaving] === upper[leaving] ? 0 : -Math.sign(excess);
    places[leaving] = NOT_BASIC;
    places[variable] = place;
    basis[place] = variable;
    tableau.factors.replace(place, entering, height);
  }
}
