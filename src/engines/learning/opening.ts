import { type Problem, sizeOfProblem } from "../../model/problem.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { Assignment, Incumbent } from "../incumbent.js";
import { LocalSearch } from "../local/local-search.js";
import type { Outcome, Search } from "../search.js";
import type { Outcomes } from "./strategies/strategy.js";

/** In nodes and operands. A smaller problem is lowered at once; a larger one takes local search too long to set up. */
const LEAST_SIZE = 1500;
const MOST_SIZE = 400_000;
const ALLOWANCE = 10_000_000;
/** Without a solution after this share of the allowance, it gives way. */
const PATIENCE = 0.3;

/** Whether an optimisation takes so long to lower that its first answers should come from local search, which needs no network. */
export function wantsOpening(problem: Problem): boolean {
  const size = sizeOfProblem(problem);
  return !problem.search && size >= LEAST_SIZE && size <= MOST_SIZE;
}

/** A short local search, and then another search, which may go on with it. */
export class Opening implements Search {
  readonly engine = "learning";
  readonly count = 0n;
  values: Assignment = [];
  private readonly rest: Search;
  private outcomes: Outcomes | undefined;
  private ownWork = 0;

  constructor(presolved: Presolved, incumbent: Incumbent, seed: number, startRest: (local: LocalSearch) => Search) {
    const local = new LocalSearch(presolved, incumbent, seed, this);
    this.rest = startRest(local);
    this.outcomes = (function* () {
      incumbent.strategy = "local";
      yield* local.turn(PATIENCE * ALLOWANCE);
      if (incumbent.values && local.weight > 0) yield* local.turn((1 - PATIENCE) * ALLOWANCE);
    })();
  }

  charge(work: number): void {
    this.ownWork += work;
  }

  get nodes(): number {
    return this.rest.nodes;
  }

  get work(): number {
    return this.ownWork + this.rest.work;
  }

  get share(): number | undefined {
    return this.rest.share;
  }

  run(budget: number): Outcome {
    if (!this.outcomes) {
      const outcome = this.rest.run(budget);
      this.values = this.rest.values;
      return outcome;
    }
    const { done, value } = this.outcomes.next();
    if (done) this.outcomes = undefined;
    if (value) this.values = value;
    return value ? "solution" : "paused";
  }
}
