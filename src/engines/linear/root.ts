import type { Rows } from "../../encoding/rows.js";
import { metered, type Steps } from "../../model/steps.js";
import type { Incumbent } from "../incumbent.js";
import type { Core } from "../learning/core/core.js";
import { confer } from "../learning/strategies/strategy.js";
import { Cutter } from "./cuts/cutter.js";
import type { Program } from "./program.js";

const SEPARATION_ROUNDS = 50;
/** After so many pivots, the bound so far is drawn. */
const PIVOTS_PER_BOUND = 1000;
const MOST_ATTEMPTS = 100;
/** Cutting ends after a few rounds that each gain less than this share of what all have, and of the gap. */
const LEAST_CUT_GAIN = 0.03;
const MOST_STALLS = 3;

/** The relaxation before any decision, where what it concludes holds for good, and where cuts are found. */
export class Root {
  private readonly core: Core;
  private readonly incumbent: Incumbent;
  private readonly program: Program;
  private readonly cutter: Cutter;
  /** The cost to beat when it was last solved. */
  private solvedFor = Infinity;
  /** What cuts have added to the objective, and the rounds that added little. */
  private cutGain = 0;
  private stalls = 0;
  private risesAtCutting = 0;

  constructor(core: Core, incumbent: Incumbent, rows: Rows, program: Program) {
    this.core = core;
    this.incumbent = incumbent;
    this.program = program;
    this.cutter = new Cutter(rows, program);
  }

  /** Ends any search, and exchanges bounds with the incumbent. Says whether a better solution may remain. */
  confer(): Steps<boolean> {
    return confer(this.core, this.incumbent);
  }

  /** Like `confer`; but after a better solution it solves again, since reduced costs then fix more. */
  *follow(): Steps<boolean> {
    if (this.incumbent.cost < this.solvedFor) yield* this.solve();
    return yield* this.confer();
  }

  /** Says whether it reached an optimum. */
  *solve(): Steps<boolean> {
    this.solvedFor = this.incumbent.cost;
    for (let attempt = 0; attempt < MOST_ATTEMPTS && (yield* this.confer()); attempt++) {
      const status = yield* this.charging(this.program.solve(SEPARATION_ROUNDS, PIVOTS_PER_BOUND));
      if (status !== "unfinished") return (yield* this.confer()) && status === "optimal";
    }
    return false;
  }

  *cut(budget: number): Steps<void> {
    const { core, program } = this;
    const end = core.work + budget;
    // A narrower root, which better bounds bring, has other cuts.
    if (core.trail.rootRises > this.risesAtCutting) this.stalls = Math.min(this.stalls, MOST_STALLS - 1);
    if (this.stalls >= MOST_STALLS || !(yield* this.solve())) return;
    while (this.stalls < MOST_STALLS && core.work < end) {
      const before = program.objective;
      program.pool.dropSlackCuts();
      const isCut = (yield* this.charging(this.cutter.cut())) && (yield* this.solve());
      this.cutGain += program.objective - before;
      const measure = Math.min(this.cutGain, this.incumbent.cost - this.incumbent.bound);
      if (!isCut || !(program.objective - before > LEAST_CUT_GAIN * measure + 1e-3)) this.stalls++;
      this.risesAtCutting = core.trail.rootRises;
      if (!isCut) return;
    }
  }

  private charging<Result>(steps: Steps<Result>): Steps<Result> {
    return metered(steps, () => this.program.charge());
  }
}
