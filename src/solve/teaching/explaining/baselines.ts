import { estimateStates } from "../../../engines/backtrack/estimate.js";
import { WatchfulBacktracker } from "../../../engines/backtrack/watchful.js";
import { exactSizeOf, isBounded } from "../../../model/domain.js";
import type { Problem } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { rangesOf } from "../../../presolve/bounds/ranges.js";
import { findOverflow } from "../../../presolve/overflow/overflow.js";
import type { Visits } from "../../types.js";
import { Measurement, NOT_MEASURED } from "./measure.js";

/** Backtracking is estimated if it has not ended by the first, and cut short at the second: about a second's worth. */
const TRIAL_WORK = 10_000_000;
const MOST_WORK = 160_000_000;

/** The two searches that take a problem as it is written. */
export class Baselines {
  exhaustive: Visits = NOT_MEASURED;
  private backtracking: Measurement | undefined;
  private estimate: bigint | undefined;

  /** An estimate is dropped if it is below the states visited so far, or far below the `solutions` found. */
  backtrack(solutions: bigint): Visits {
    const { estimate } = this;
    const visits = this.backtracking?.visits ?? NOT_MEASURED;
    const isCredible = estimate !== undefined && estimate > visits.states && 2n * estimate > solutions;
    return !visits.isExact && isCredible ? { ...visits, estimate } : visits;
  }

  *measure(written: Problem): Steps<void> {
    const domains = written.variables.map(({ domain }) => domain);
    if (domains.some((domain) => domain.length === 0)) this.exhaustive = { states: 0n, isExact: true };
    else if (!domains.every(isBounded)) return;
    else this.exhaustive = { states: domains.reduce((size, domain) => size * exactSizeOf(domain), 1n), isExact: true };
    // Presolve vouches for the arithmetic only if it does not refute the problem first.
    if (this.exhaustive.states > 0n && findOverflow(written, yield* rangesOf(written)) >= 0) return;

    const search = new WatchfulBacktracker(written, "count");
    this.backtracking = new Measurement(search);
    yield* this.backtracking.runTo(TRIAL_WORK);
    if (this.backtracking.isFinished) return;
    this.estimate = yield* estimateStates(written);
    const forecast = (Number(this.estimate ?? 0n) * search.work) / search.nodes;
    if (forecast < MOST_WORK) yield* this.backtracking.runTo(MOST_WORK);
  }
}
