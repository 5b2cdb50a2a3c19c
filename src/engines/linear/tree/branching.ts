import type { Steps } from "../../../model/steps.js";
import type { Literal, Signed } from "../../../propagation/literals.js";
import type { Incumbent } from "../../incumbent.js";
import type { Brancher, Core, Verdict } from "../../learning/core/core.js";
import { harvest, type Outcomes } from "../../learning/strategies/strategy.js";
import { type Program, TOLERANCE } from "../program.js";
import { Splits } from "./splits.js";

const SEPARATION_ROUNDS = 4;
const PIVOTS_PER_NODE = 2000;

/** Rounding makes straight for a solution. A proof splits what matters most, and a guess does so without probing. */
export type BranchingMode = "round" | "guess" | "prove";

/** Solves the relaxation at each node, and branches on a column whose value is not whole. */
export class FractionalBrancher implements Brancher {
  conflicts = 0;
  /** The level that the assumptions reach, once they have all been made. */
  floor: number | undefined;
  private isStopped = false;
  private mode: BranchingMode = "prove";
  private shouldStop: (() => boolean) | undefined;
  private readonly core: Core;
  private readonly program: Program;
  private readonly incumbent: Incumbent;
  private readonly splits: Splits;
  /** By column: 1 for the problem's own variables and truth values, which settle the others. */
  private readonly isChoice: Uint8Array;
  /** The work at the present node, which pauses whenever the network should have a turn. */
  private node: Steps<boolean> | undefined;
  /** The last decision, until its effect on the objective is known. */
  private pending: { readonly signed: Signed; readonly distance: number; readonly objective: number } | undefined;
  /** Once the optimum is whole: the columns that are yet to be given its values, last first. */
  private unfixed: number[] | undefined;

  constructor(core: Core, incumbent: Incumbent, program: Program) {
    const { trail } = core;
    this.core = core;
    this.program = program;
    this.incumbent = incumbent;
    this.splits = new Splits(program, trail);
    this.isChoice = new Uint8Array(program.tableau.width);
    for (const column of program.tableau.columns)
      this.isChoice[column] = Number(trail.upper(2 * column) - trail.lower[2 * column] === 1);
    for (const { signed } of core.lowered.variables)
      this.isChoice[signed >> 1] = Number(!core.network.equalities.hasFlags(signed));
  }

  /**
   * Searches on the core, and leaves its trail as it stands. `shouldStop` is asked at each node, once the relaxation has
   * had its say. It also gives up if a solution from elsewhere lets it demand more.
   */
  *search(
    assumptions: readonly Literal[],
    mode: BranchingMode,
    budget: number,
    shouldStop?: () => boolean,
  ): Outcomes<Verdict> {
    const { core, incumbent } = this;
    const { cost } = incumbent;
    const steps = core.solve(assumptions, budget);
    this.mode = mode;
    this.shouldStop = shouldStop;
    this.floor = undefined;
    this.isStopped = false;
    this.onBacktrack(0);
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.value === "satisfied") yield* harvest(core, incumbent);
      if (step.done) return step.value;
      yield;
      if (this.isStopped || incumbent.cost < cost) return "unknown";
    }
  }

  decide(): boolean {
    this.floor ??= this.core.trail.level;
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
    const { program, splits, mode } = this;
    while (!program.isCurrent) {
      const status = yield* program.solve(SEPARATION_ROUNDS, PIVOTS_PER_NODE);
      const { pending } = this;
      if (pending && status !== "infeasible")
        splits.pseudoCosts.record(pending.signed, pending.distance, program.objective - pending.objective);
      this.pending = this.unfixed = undefined;
      yield;
      if (status !== "optimal") return false;
    }
    if (!this.unfixed && this.shouldStop?.()) {
      this.isStopped = true;
      this.core.requestPause();
      return true;
    }
    const columns = this.unfixed ? [] : this.fractional();
    if (columns.length === 0) return this.follow();
    const mayProbe = mode === "prove" && program.cost !== undefined;
    return this.decideOn(mode === "round" ? splits.nearest(columns) : yield* splits.strongest(columns, mayProbe));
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
