import type { Incumbent } from "../../engines/incumbent.js";
import { LearningSearch } from "../../engines/learning/learning.js";
import type { Goal, Outcome, Search } from "../../engines/search.js";
import { emptySearch, StagedSearch } from "../../engines/staged.js";
import { type Constraint, type NodeId, type Problem, variablesBelow, withDomains } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { rangesOf } from "../../presolve/bounds/ranges.js";
import { totalise } from "../../presolve/normal-form/totalise.js";
import { findOverflow } from "../../presolve/overflow/overflow.js";
import type { Presolved } from "../../presolve/presolve.js";
import { dropUnused } from "../../presolve/prune.js";
import { startAnyEngine } from "../counting/start.js";
import type { AssistedSearch } from "../inquiry.js";
import type { Question } from "../start.js";
import { searchFor } from "../start.js";
import { engineBeforeSearch } from "../types.js";
import { assume } from "./assumptions.js";
import type { Borrower, Prepared } from "./prepared.js";

/** The variables that tell solutions apart. Undefined if what is shown does more: it projects, or is a condition itself. */
function* distinguishing(problem: Problem, presolved: Presolved, goal: Goal): Steps<NodeId[] | undefined> {
  const shown = new Set(problem.shown);
  if (problem.shown.every((id) => id < problem.variables.length)) return [...shown];
  const variables = variablesBelow(problem.nodes, shown);
  if ((goal === "list" || goal === "count") && !variables.every((variable) => shown.has(variable))) return undefined;
  const alone = withDomains(
    yield* dropUnused({ ...problem, constraints: [], objective: undefined }),
    presolved.problem.variables.map(({ domain }) => domain),
  );
  const ranges = yield* rangesOf(alone);
  if (findOverflow(alone, ranges) >= 0) return undefined;
  return (yield* totalise(alone, ranges)).constraints.length === 0 ? variables : undefined;
}

/**
 * A question put to a prepared core. If the core cannot express it, or does not soon finish, a fresh search takes over,
 * which has presolve's view of the assumptions and every engine and strategy. By then the core has had a few times what
 * that costs to set up, so neither choice loses much.
 */
export class PreparedSearch implements AssistedSearch, Borrower {
  readonly isIdle = false;
  private readonly question: Question;
  private readonly incumbent: Incumbent;
  private readonly hasEnded: () => boolean;
  private readonly onCore: Search;
  private current: Search;
  /** The work of the core's search at which it is given up. */
  private deadline: number;
  private learning: Search | undefined;
  private shown: readonly NodeId[] = [];
  /** What a listing has reported from the core, and so must skip when the fresh search comes to it. */
  private readonly listed: number[][] = [];
  private toSkip: Set<string> = new Set();
  /** What the core had done when it was given up. */
  private before: Pick<Search, "nodes" | "work" | "count"> = { nodes: 0, work: 0, count: 0n };
  private isRunningCore = false;

  /** `assumptions` are what the question adds to the prepared problem. After `hasEnded`, the search is not run again. */
  constructor(
    prepared: Prepared,
    assumptions: readonly Constraint[],
    question: Question,
    incumbent: Incumbent,
    hasEnded: () => boolean,
  ) {
    this.question = question;
    this.incumbent = incumbent;
    this.hasEnded = hasEnded;
    this.deadline = prepared.patience;
    this.current = this.onCore = new StagedSearch(
      engineBeforeSearch(question.engine),
      this.start(prepared, assumptions),
    );
  }

  get isDone(): boolean {
    return !this.isRunningCore && (this.current !== this.onCore || this.hasEnded());
  }

  get engine(): string {
    return this.current.engine;
  }

  get values(): ArrayLike<number> {
    return this.current.values;
  }

  get nodes(): number {
    return this.before.nodes + this.current.nodes;
  }

  get work(): number {
    return this.before.work + this.current.work;
  }

  get count(): bigint {
    // The fresh search counts from nothing, and takes a while to catch up.
    const isBehind = this.current.count < this.before.count;
    return (isBehind ? this.before : this.current).count;
  }

  get share(): number | undefined {
    return this.current.share;
  }

  run(budget: number): Outcome {
    if (this.current !== this.onCore) return this.runFresh(budget);
    const left = this.deadline - (this.learning?.work ?? 0);
    if (left <= 0) {
      this.handOver();
      return "paused";
    }
    this.isRunningCore = true;
    const outcome = this.onCore.run(Math.min(budget, left));
    this.isRunningCore = false;
    if (outcome === "solution" && this.question.goal === "list") {
      this.listed.push(this.shownValues());
      this.deadline -= this.shown.length;
    }
    return outcome;
  }

  async wait(): Promise<void> {}

  async close(): Promise<void> {}

  private *start(prepared: Prepared, assumptions: readonly Constraint[]): Steps<Search> {
    const { problem, goal, seed } = this.question;
    const presolved = yield* prepared.presolved();
    const shown = presolved && (yield* distinguishing(problem, presolved, goal));
    const core = shown && (yield* prepared.lend(this, seed));
    if (!core || !assume(core, problem.nodes, assumptions)) {
      this.deadline = 0;
      return emptySearch(this.engine);
    }
    this.shown = shown;
    this.learning = new LearningSearch(core, goal, shown, goal === "optimize" ? this.incumbent : undefined);
    return this.learning;
  }

  private handOver(): void {
    const { nodes, work, count } = this.onCore;
    this.before = { nodes, work, count };
    this.toSkip = new Set(this.listed.splice(0).map(String));
    this.current = searchFor(this.question, startAnyEngine, this.incumbent);
  }

  private runFresh(budget: number): Outcome {
    const outcome = this.current.run(budget);
    const isRepeat = outcome === "solution" && this.toSkip.size > 0 && this.toSkip.delete(String(this.shownValues()));
    return isRepeat ? "paused" : outcome;
  }

  private shownValues(): number[] {
    const { values } = this.current;
    return this.shown.map((variable) => values[variable]);
  }
}
