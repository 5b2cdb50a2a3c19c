import type { Steps } from "../../model/steps.js";
import type { Signed } from "../../propagation/literals.js";
import type { Brancher, Core } from "../learning/core/core.js";
import { type Program, TOLERANCE } from "./program.js";
import { PseudoCosts } from "./pseudo-costs.js";

const SEPARATION_ROUNDS = 4;
const PIVOTS_PER_NODE = 2000;
const PIVOTS_PER_PROBE = 12;
const MOST_PROBED = 8;
/** Setting a truth value settles more than clearing it, so a fraction this great is first rounded up. */
const LEAST_ROUNDED_UP = 0.3;
/** The gain that stands for none, so that a product still tells the other side's. */
const LEAST_GAIN = 1e-3;

/** Solves the relaxation at each node, and branches on a column whose value is not whole. */
export class FractionalBrancher implements Brancher {
  conflicts = 0;
  private readonly core: Core;
  private readonly program: Program;
  private readonly pseudoCosts: PseudoCosts;
  /** By column: 1 for the problem's own variables and truth values, which settle the others. */
  private readonly isChoice: Uint8Array;
  /** The work at the present node, which pauses whenever the network should have a turn. */
  private node: Steps<boolean> | undefined;
  /** The last decision, until its effect on the objective is known. */
  private pending: { readonly signed: Signed; readonly distance: number; readonly objective: number } | undefined;
  /** Once the optimum is whole: the columns that are yet to be given its values, last first. */
  private unfixed: number[] | undefined;

  constructor(core: Core, program: Program) {
    const { trail } = core;
    this.core = core;
    this.program = program;
    this.pseudoCosts = new PseudoCosts(program.tableau.width);
    this.isChoice = new Uint8Array(program.tableau.width);
    for (const column of program.tableau.columns)
      this.isChoice[column] = Number(trail.upper(2 * column) - trail.lower[2 * column] === 1);
    for (const { signed } of core.lowered.variables)
      this.isChoice[signed >> 1] = Number(!core.network.equalities.hasFlags(signed));
  }

  decide(): boolean {
    this.node ??= this.visit();
    const { done, value } = this.node.next();
    this.program.charge();
    if (done) this.node = undefined;
    return !done || value;
  }

  onConflict(): boolean {
    this.conflicts++;
    return false;
  }

  onBacktrack(level: number): void {
    this.node = this.pending = this.unfixed = undefined;
    this.program.onBacktrack(level);
  }

  private *visit(): Steps<boolean> {
    const { program } = this;
    while (!program.isCurrent) {
      const status = yield* program.solve(SEPARATION_ROUNDS, PIVOTS_PER_NODE);
      const { pending } = this;
      if (pending && status !== "infeasible")
        this.pseudoCosts.record(pending.signed, pending.distance, program.objective - pending.objective);
      this.pending = this.unfixed = undefined;
      yield;
      if (status !== "optimal") return false;
    }
    return (!this.unfixed && (yield* this.branch())) || this.follow();
  }

  /** Reliability branching: a column's pseudo-costs are trusted once it has been tried, by a few pivots on each side. */
  private *branch(): Steps<boolean> {
    const { program, pseudoCosts } = this;
    const { tableau, simplex } = program;
    const candidates = this.fractional().map((column) => {
      const fraction = tableau.values[column] - Math.floor(tableau.values[column]);
      const up = pseudoCosts.estimate(2 * column, 1 - fraction);
      return { column, fraction, up, down: pseudoCosts.estimate(2 * column + 1, fraction) };
    });
    if (candidates.length === 0) return false;
    const scoreOf = ({ up, down }: { up: number; down: number }): number =>
      Math.max(up, LEAST_GAIN) * Math.max(down, LEAST_GAIN);
    candidates.sort((left, right) => scoreOf(right) - scoreOf(left));
    program.steps += 100 * candidates.length;
    const { cutoff } = program;
    const { objective } = tableau;
    const tried = candidates.slice(0, MOST_PROBED);
    for (const candidate of program.cost && candidates.length > 1 ? tried : []) {
      const { column, fraction } = candidate;
      if (pseudoCosts.isReliable(column)) continue;
      const floor = Math.floor(tableau.values[column]);
      candidate.up = simplex.probe(column, floor + 1, tableau.upper[column], cutoff, PIVOTS_PER_PROBE) - objective;
      pseudoCosts.record(2 * column, 1 - fraction, Math.min(candidate.up, cutoff - objective));
      if (objective + candidate.up > cutoff) return this.decideOn(2 * column);
      yield;
      candidate.down = simplex.probe(column, tableau.lower[column], floor, cutoff, PIVOTS_PER_PROBE) - objective;
      pseudoCosts.record(2 * column + 1, fraction, Math.min(candidate.down, cutoff - objective));
      if (objective + candidate.down > cutoff) return this.decideOn(2 * column + 1);
      yield;
    }
    const best = tried.reduce((one, other) => (scoreOf(other) > scoreOf(one) ? other : one));
    return this.decideOn(2 * best.column + Number(best.fraction < LEAST_ROUNDED_UP));
  }

  private fractional(): number[] {
    const { trail } = this.core;
    const { basis, width, values } = this.program.tableau;
    const columns: number[] = [];
    for (const column of basis) {
      const value = values[column];
      if (column >= width || Math.abs(value - Math.round(value)) <= TOLERANCE) continue;
      if (value > trail.lower[2 * column] && value < trail.upper(2 * column)) columns.push(column);
    }
    this.program.steps += 6 * basis.length;
    return columns.filter((column) => this.isChoice[column] === 1);
  }

  /** Raises a signed variable past its value at the optimum. */
  private decideOn(signed: Signed): boolean {
    const { program } = this;
    const { trail } = this.core;
    const value = (signed & 1 ? -1 : 1) * program.tableau.values[signed >> 1];
    const literal = { signed, bound: Math.floor(value) + 1 };
    if (trail.holds(literal) || trail.fails(literal)) return false;
    this.pending = { signed, distance: literal.bound - value, objective: program.objective };
    trail.decide(signed, literal.bound);
    return true;
  }

  /** Gives the next open column its value at the optimum. Those above their least go first, since they settle most. */
  private follow(): boolean {
    const { trail } = this.core;
    const { columns, values } = this.program.tableau;
    if (!this.unfixed) {
      const open = [...columns].filter((column) => this.isChoice[column] === 1 && !trail.isFixed(2 * column));
      const isRaised = (column: number): boolean => values[column] > trail.lower[2 * column] + 0.5;
      this.unfixed = [...open.filter((column) => !isRaised(column)), ...open.filter(isRaised)];
      this.program.steps += 20 * columns.length;
    }
    const { unfixed } = this;
    while (unfixed.length > 0 && trail.isFixed(2 * unfixed[unfixed.length - 1])) unfixed.pop();
    if (unfixed.length === 0) return false;
    const signed = 2 * unfixed[unfixed.length - 1];
    const value = Math.min(Math.round(values[signed >> 1]), trail.upper(signed));
    if (value > trail.lower[signed]) trail.decide(signed, value + 0);
    else trail.decide(signed + 1, 0 - trail.lower[signed]);
    return true;
  }
}
