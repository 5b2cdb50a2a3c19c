import type { Row, Rows } from "../../encoding/rows.js";
import { Random } from "../../model/numbers/random.js";
import type { Steps } from "../../model/steps.js";
import { type Term, times, type View } from "../../propagation/literals.js";
import type { Network } from "../../propagation/network.js";
import type { Trail } from "../../propagation/trail.js";
import { Combination } from "./combination.js";
import { Conclusions } from "./conclusions.js";
import { RowPool } from "./pool.js";
import { DualSimplex, type Status } from "./simplex/dual-simplex.js";
import { Tableau } from "./simplex/tableau.js";

const STEPS_PER_UNIT = 4;
const STEPS_PER_PAUSE = 200_000;
/** Each cost is raised by about this much, at random, so that ties do not stall the simplex. Proofs use the true costs. */
const PERTURBATION = 2e-5;
const CUTOFF_MARGIN = 0.02;
export const TOLERANCE = 1e-6;

/** The relaxation of a network: it follows the trail's bounds, and tells the trail what it can prove. */
export class Program {
  readonly tableau: Tableau;
  readonly simplex: DualSimplex;
  readonly pool: RowPool;
  readonly conclusions: Conclusions;
  readonly cost: View | undefined;
  /** By variable of the network. */
  readonly isColumn: Uint8Array;
  /** Work on its behalf that has not been charged yet. */
  steps = 0;
  private readonly network: Network;
  private readonly trail: Trail;
  private readonly combination: Combination;
  /** It says that the cost is at least its terms. There is none if the cost is a column itself. */
  private readonly costRow: Row | undefined;
  private readonly costOffset: number = 0;
  /** How many entries of the trail the optimum is known to meet; -1 if there is no optimum. */
  private checked = -1;
  private charged = 0;

  constructor(rows: Rows, cost: View | undefined, costTerms: readonly Term[], seed: number) {
    const { network, trail } = rows.encoder;
    const width = trail.signedCount >> 1;
    const open = costTerms.filter(({ signed }) => !trail.isFixed(signed));
    this.network = network;
    this.trail = trail;
    this.cost = cost;
    this.costRow = cost && rows.rowOf([...costTerms, times(-1, cost)], -Infinity, 0);
    this.isColumn = new Uint8Array(width);
    for (const { columns } of rows.all) for (const column of columns) this.isColumn[column] = 1;
    for (const { signed } of open) this.isColumn[signed >> 1] = 1;
    const columns = Int32Array.from(this.isColumn.keys()).filter((column) => this.isColumn[column] === 1);
    const tableau = new Tableau(width, columns);
    for (const { weight, signed } of open) tableau.costs[signed >> 1] += signed & 1 ? -weight : weight;
    for (const { weight, signed, offset } of costTerms)
      this.costOffset += weight * (offset + (trail.isFixed(signed) ? trail.lower[signed] : 0));
    const random = new Random(seed + 1);
    for (const column of columns) {
      const [min, max] = [trail.lower[2 * column], trail.upper(2 * column)];
      const nudge = (PERTURBATION * (0.5 + random.next())) / Math.max(1, (max - min) / 16);
      tableau.costs[column] += nudge;
      this.costOffset -= nudge * min;
      [tableau.lower[column], tableau.upper[column]] = [min, max];
    }
    this.steps = 100 * (columns.length + rows.all.length);
    this.tableau = tableau;
    this.simplex = new DualSimplex(tableau);
    this.pool = new RowPool(rows, tableau, this.isColumn);
    this.combination = new Combination(width);
    this.conclusions = new Conclusions(trail, this.combination);
    network.addPropagator(this.conclusions);
  }

  get hasCostRow(): boolean {
    return this.costRow !== undefined;
  }

  /** The least cost that the simplex has found so far. It is only an estimate. */
  get objective(): number {
    return this.tableau.objective + this.costOffset;
  }

  /** Past this, the tableau's objective should prove that the cost is too high. */
  get cutoff(): number {
    const { cost, trail } = this;
    return cost ? trail.upper(cost.signed) + cost.offset - this.costOffset + CUTOFF_MARGIN : Infinity;
  }

  /** Whether the last optimum is within the trail's bounds, and so is still the optimum. */
  get isCurrent(): boolean {
    const { trail, isColumn } = this;
    const { values } = this.tableau;
    for (; this.checked >= 0 && this.checked < trail.size; this.checked++) {
      const signed = trail.signed[this.checked];
      if (isColumn[signed >> 1] === 0 || signed === this.cost?.signed) continue;
      if ((signed & 1 ? -1 : 1) * values[signed >> 1] < trail.after[this.checked] - TOLERANCE) return false;
    }
    return this.checked >= 0;
  }

  onBacktrack(level: number): void {
    this.checked = -1;
    this.conclusions.onBacktrack(level);
  }

  /**
   * Solves within the trail's bounds, taking in the rows that it breaks. What follows is left for the network to
   * propagate. `rounds` limits the calls of the separators, and `pivots` the effort.
   */
  *solve(rounds: number, pivots: number): Steps<Status> {
    const { simplex, pool } = this;
    const last = simplex.pivots + pivots;
    this.followBounds();
    let { cutoff } = this;
    for (let round = 0, pauses = 0; ; ) {
      const status = simplex.solve(cutoff, STEPS_PER_PAUSE);
      const isSpent = simplex.pivots > last || ++pauses > pivots;
      if (status === "cutOff") {
        if (this.conclude(simplex.duals(), this.costRow) < 0) return status;
        cutoff = Infinity;
      } else if (status === "infeasible") return this.conclude(simplex.ray(), undefined) < 0 ? status : "stuck";
      else if (status === "stuck") return status;
      else if (isSpent || (status === "optimal" && !pool.addBroken() && !(round++ < rounds && pool.separate()))) {
        if (this.cost) this.conclude(simplex.duals(), this.costRow);
        if (status === "optimal") this.checked = this.trail.level === 0 ? 0 : this.trail.size;
        pool.age();
        return status;
      }
      yield;
    }
  }

  /** Charges the network for what has been done since the last call. */
  charge(): void {
    const steps = this.steps + this.simplex.steps + this.pool.steps + this.combination.steps + this.conclusions.steps;
    const units = Math.ceil(steps / STEPS_PER_UNIT);
    this.network.charge(units - this.charged + 1);
    this.charged = units;
  }

  private followBounds(): void {
    const { lower, upper, columns } = this.tableau;
    const bounds = this.trail.lower;
    const { cost } = this;
    const kept = cost && [lower[cost.signed >> 1], upper[cost.signed >> 1]];
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index];
      lower[column] = bounds[2 * column];
      upper[column] = 0 - bounds[2 * column + 1];
    }
    // A cost that rested on its own bound would make all duals 0.
    if (cost && kept) [lower[cost.signed >> 1], upper[cost.signed >> 1]] = kept;
    this.checked = -1;
    this.steps += 2 * columns.length + 500;
    if (!this.pool.tidy()) this.tableau.settle();
  }

  /** Adds up the rows exactly, and hands the sum to the network. Returns its slack. */
  private conclude(multipliers: Float64Array, costRow: Row | undefined): number {
    const { combination, conclusions } = this;
    const { rows } = this.tableau;
    const scale = Combination.scaleFor(rows, multipliers, costRow?.magnitude ?? 1);
    combination.clear();
    if (costRow) combination.add(costRow, Math.floor(scale));
    for (let row = 0; row < rows.length; row++) combination.add(rows[row], Math.round(scale * multipliers[row]));
    this.steps += 10 * rows.length + 4 * combination.columns.length + 500;
    this.network.wake(conclusions);
    return conclusions.arm();
  }
}
