import type { NodeId } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import { type Assignment, Incumbent } from "../incumbent.js";
import type { LocalSearch } from "../local/local-search.js";
import { lower } from "../lowering/lower.js";
import type { Goal, Outcome, Search, SearchSettings } from "../search.js";
import { StagedSearch } from "../staged.js";
import { Core } from "./core/core.js";
import { Opening, wantsOpening } from "./opening.js";
import { DEFAULT_PARAMETERS } from "./parameters.js";
import { List } from "./strategies/list.js";
import { runPortfolio } from "./strategies/portfolio.js";
import type { Outcomes } from "./strategies/strategy.js";

/** The strategies that suit a goal, driving a core from wherever it stands. */
export class LearningSearch implements Search {
  readonly engine = "learning";
  values: Assignment = [];
  private readonly core: Core;
  private readonly list: List | undefined;
  private readonly outcomes: Outcomes;
  /** What the core had done before this search. */
  private readonly before: { readonly nodes: number; readonly work: number };
  private isFinished = false;

  /**
   * `shown` are the variables that tell solutions apart. `incumbent` is for the goal "optimize", and `local` is a local
   * search that has begun on it.
   */
  constructor(core: Core, goal: Goal, shown: readonly NodeId[], incumbent?: Incumbent, local?: LocalSearch) {
    const { problem } = core.lowered;
    this.core = core;
    this.before = { nodes: core.totalNodes, work: core.totalWork };
    if (goal === "list" || goal === "count") {
      this.list = new List(core, shown);
      this.outcomes = this.list.run(goal === "count");
    } else {
      const best = incumbent ?? new Incumbent(goal === "first" ? { ...problem, objective: undefined } : problem);
      this.outcomes = runPortfolio(core, best, shown, core.parameters.strategies, local);
    }
  }

  get nodes(): number {
    return this.core.totalNodes - this.before.nodes;
  }

  get work(): number {
    return this.core.totalWork - this.before.work;
  }

  get count(): bigint {
    return BigInt(this.list?.found ?? 0);
  }

  get share(): number | undefined {
    return this.isFinished ? 1 : this.list?.share;
  }

  run(budget: number): Outcome {
    const end = this.work + budget;
    do {
      const { done, value } = this.outcomes.next();
      this.isFinished = done === true;
      if (done) return "finished";
      if (value) {
        this.values = value;
        return "solution";
      }
    } while (this.work < end);
    return "paused";
  }
}

export function* startLearning(presolved: Presolved, goal: Goal, settings: SearchSettings): Steps<Search> {
  const { seed, incumbent, tuning, exchange } = settings;
  const parameters = { ...DEFAULT_PARAMETERS, ...tuning, seed };
  function* startCore(local?: LocalSearch): Steps<Search> {
    const core = new Core(yield* lower(presolved), parameters);
    if (goal === "first" || goal === "optimize") core.exchange = exchange;
    return new LearningSearch(core, goal, presolved.problem.shown, incumbent, local);
  }
  if (goal !== "optimize" || !incumbent || !parameters.strategies.includes("local") || !wantsOpening(presolved.problem))
    return yield* startCore();
  return new Opening(presolved, incumbent, seed, (local) => new StagedSearch("learning", startCore(local)));
}
