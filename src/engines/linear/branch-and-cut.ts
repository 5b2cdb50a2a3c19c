import type { Rows } from "../../encoding/rows.js";
import type { Steps } from "../../model/steps.js";
import { atMost, type Literal, not } from "../../propagation/literals.js";
import type { Incumbent } from "../incumbent.js";
import type { Core, Verdict } from "../learning/core/core.js";
import { confer, harvest, type Outcomes } from "../learning/strategies/strategy.js";
import { FractionalBrancher } from "./branching.js";
import { Cutter } from "./cuts/cutter.js";
import type { Program } from "./program.js";

const ROOT_SEPARATION_ROUNDS = 50;
/** After so many pivots at the root, the bound so far is drawn. */
const PIVOTS_PER_BOUND = 1000;
const MOST_ROOT_ATTEMPTS = 100;
const MOST_CUT_ROUNDS = 30;
/** Cutting ends after a few rounds that each gain less than this share of what all have. */
const LEAST_CUT_GAIN = 0.03;
const MOST_STALLS = 3;
const FIRST_BUDGET = 2_000_000;
const BUDGET_GROWTH = 1.5;

/**
 * Tightens the relaxation at the root, and then searches with it. Runs that look for any better solution alternate with
 * runs that assume a cost near the bound: reduced costs then rule out most choices, and a refutation raises the bound.
 */
export class BranchAndCut {
  readonly brancher: FractionalBrancher;
  private readonly core: Core;
  private readonly incumbent: Incumbent;
  private readonly program: Program;
  private readonly cutter: Cutter;
  /** How far above the bound the next assumed cost is. */
  private stride = 0;

  constructor(core: Core, incumbent: Incumbent, rows: Rows, program: Program) {
    this.core = core;
    this.incumbent = incumbent;
    this.program = program;
    this.cutter = new Cutter(rows, program);
    this.brancher = core.brancher = new FractionalBrancher(core, program);
  }

  /** Ends when the incumbent is closed. */
  *run(): Outcomes {
    const { core, incumbent } = this;
    yield* this.solveRoot();
    yield* this.cutRoot();
    for (let budget = FIRST_BUDGET; yield* this.confer(); budget *= BUDGET_GROWTH) {
      if (this.program.cost) yield* this.raiseBound(budget);
      for (const end = core.work + budget; core.work < end && (yield* this.confer()); ) {
        if ((yield* this.search([], end - core.work)) === "satisfied") yield* harvest(core, incumbent);
      }
    }
  }

  private *confer(): Steps<boolean> {
    const { core, incumbent } = this;
    const { cost } = this.program;
    this.brancher.onBacktrack(0);
    if (cost && incumbent.bound > -Infinity && !incumbent.isClosed)
      core.addClause([not(atMost(cost, incumbent.bound - 1))]);
    return yield* confer(core, incumbent);
  }

  /** Says whether it reached an optimum. */
  private *solveRoot(): Steps<boolean> {
    for (let attempt = 0; attempt < MOST_ROOT_ATTEMPTS && (yield* this.confer()); attempt++) {
      const status = yield* this.charging(this.program.solve(ROOT_SEPARATION_ROUNDS, PIVOTS_PER_BOUND));
      if (status !== "unfinished") return (yield* this.confer()) && status === "optimal";
    }
    return false;
  }

  private *cutRoot(): Steps<void> {
    const { program } = this;
    const first = program.objective;
    for (let round = 0, stalls = 0; round < MOST_CUT_ROUNDS && stalls < MOST_STALLS; round++) {
      const before = program.objective;
      if (this.incumbent.isClosed || !(yield* this.charging(this.cutter.cut())) || !(yield* this.solveRoot())) break;
      if (program.objective - before <= LEAST_CUT_GAIN * (program.objective - first) + 1e-3) stalls++;
      program.pool.tidy(0);
    }
  }

  private *raiseBound(budget: number): Outcomes {
    const { core, incumbent } = this;
    const { cost } = this.program;
    for (const end = core.work + budget; cost && core.work < end && (yield* this.confer()); ) {
      const gap = core.lowered.encoder.max(cost) - incumbent.bound;
      this.stride = Math.min(this.stride, Math.floor(gap / 2));
      const target = atMost(cost, incumbent.bound + this.stride);
      const verdict = yield* this.search([target], end - core.work);
      if (verdict === "satisfied") yield* harvest(core, incumbent);
      else if (verdict === "unsatisfiable") {
        core.addClause([not(target)]);
        this.stride = 2 * this.stride + 1;
      } else if (core.work >= end) this.stride = Math.floor(this.stride / 2);
    }
  }

  /** It gives up early if a solution from elsewhere lets it demand more. */
  private *search(assumptions: readonly Literal[], budget: number): Steps<Verdict> {
    const { incumbent } = this;
    const { cost } = incumbent;
    const steps = this.core.solve(assumptions, budget);
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.done) return step.value;
      yield;
      if (incumbent.cost < cost) return "unknown";
    }
  }

  private *charging<Result>(steps: Steps<Result>): Steps<Result> {
    for (;;) {
      const step = steps.next();
      this.program.charge();
      if (step.done) return step.value;
      yield;
    }
  }
}
