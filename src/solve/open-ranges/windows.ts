import { Incumbent } from "../../engines/incumbent.js";
import type { Goal, Outcome, Search } from "../../engines/search.js";
import { SearchStopped } from "../../engines/search.js";
import { complement, interval, isBounded } from "../../model/domain.js";
import { LIMIT } from "../../model/numbers/arithmetic.js";
import { type Problem, withConstraint, withDomains } from "../../model/problem.js";
import { leastCostOf, rangesOf } from "../../presolve/bounds/ranges.js";
import type { PresolveResult } from "../../presolve/presolve.js";
import { presolveSafely } from "../../presolve/presolve.js";
import { type EngineSettings, startEngine } from "../choosing/engine.js";
import { SolutionReader } from "../reader.js";
import { engineBeforeSearch } from "../types.js";
import { beyond, leastReachOf, type OpenEnd, openEndsOf, within } from "./reach.js";
import { Reported } from "./reported.js";

/** A window's solutions are held until they can be sorted. One with more than this is searched again, narrower. */
const MOST_VALUES_HELD = 1_000_000;
const FIRST_WIDTH = 16;

/** Like `Steps`, but it also says when `values` holds a solution. */
type Reporting<Result> = Generator<"solution" | undefined, Result, undefined>;

/**
 * Searches ranges that have no end, in windows of growing reach. It finishes only when presolve shows that nothing new
 * lies beyond the windows, or bounds what does for a last search.
 */
export class WindowSearch implements Search {
  engine: string;
  values: ArrayLike<number> = [];
  nodes = 0;
  work = 0;
  readonly count = 0n;
  readonly share = undefined;
  private readonly settings: EngineSettings;
  private readonly reader: SolutionReader;
  private readonly outcomes: Reporting<void>;
  private budget = 0;

  constructor(problem: Problem, goal: Goal, settings: EngineSettings) {
    this.engine = engineBeforeSearch(settings.engine);
    this.settings = settings;
    this.reader = new SolutionReader(problem);
    this.outcomes = goal === "optimize" ? this.optimize(problem) : this.list(problem);
  }

  run(budget: number): Outcome {
    this.budget = budget;
    const { done, value } = this.outcomes.next();
    return done ? "finished" : (value ?? "paused");
  }

  private *list(problem: Problem): Reporting<void> {
    const ends = openEndsOf(problem);
    const reachOf = (values: ArrayLike<number>): number =>
      ends.reduce((reach, { variable, sign }) => Math.max(reach, sign * values[variable]), -Infinity);
    // An open end that is not shown must be listed too, for the order; then a solution can come more than once.
    const hidden = ends.map((end) => end.variable).filter((variable) => !problem.shown.includes(variable));
    const reported = hidden.length > 0 ? new Reported(problem.shown) : undefined;
    const listed = { ...problem, shown: problem.shown.concat(hidden) };
    const isNew = (values: ArrayLike<number>): boolean => {
      this.values = values;
      if (reported) this.reader.read(values);
      return reported?.add(this.reader.shown) ?? true;
    };

    let searched = leastReachOf(problem, ends) - 1;
    for (let width = FIRST_WIDTH; ; ) {
      const left = beyond(reported?.excludedFrom(listed) ?? listed, ends, searched);
      const rest = yield* presolveSafely(left);
      if (rest?.kind === "refuted") return;
      const open = rest?.kind === "open" ? rest.written : left;
      if (reported && (yield* reported.covers(open))) return;
      const window = yield* this.openWindow(open, ends, searched, width);
      const held: Float64Array[] = [];
      const mostHeld = MOST_VALUES_HELD / (problem.variables.length + 30);
      for (const outcome of this.search(window.result, "list")) {
        if (outcome === undefined) yield;
        else if (window.width === 1) yield isNew(this.values) ? "solution" : undefined;
        else if (held.push(Float64Array.from(this.values).slice(0, problem.variables.length)) > mostHeld) break;
      }
      if (held.length > mostHeld) {
        width = Math.ceil(window.width / 4);
        continue;
      }
      held.sort((left, right) => reachOf(left) - reachOf(right));
      for (const values of held) if (isNew(values)) yield "solution";
      searched += window.width;
      width = held.length < mostHeld / 8 ? 2 * window.width : window.width;
    }
  }

  /** Each solution adds the demand for a better one, which may itself bound the open ranges or move them. */
  private *optimize(problem: Problem): Reporting<void> {
    const incumbent = this.settings.incumbent ?? new Incumbent(problem);
    let rest = problem;
    let searched = -Infinity;
    for (let width = FIRST_WIDTH; ; ) {
      const better = incumbent.cost < Infinity ? improving(problem, incumbent.cost) : problem;
      const whole = yield* presolveSafely(better);
      if (whole && whole.kind !== "open") return yield* this.finish(whole, problem, incumbent);
      if (whole) rest = whole.written;
      incumbent.raiseBound(leastCostOf(rest, yield* rangesOf(rest)));
      const ends = openEndsOf(rest);
      searched = Math.max(searched, leastReachOf(rest, ends) - 1);
      const domains = rest.variables.map(({ domain }) => domain);
      const window = yield* this.openWindow(withDomains(better, domains), ends, searched, width);
      // What is proved of one window is not true of the whole, so its search has an incumbent of its own.
      for (const outcome of this.search(window.result, "optimize"))
        yield outcome && incumbent.offer(this.values) ? outcome : undefined;
      searched += window.width;
      width = 2 * window.width;
    }
  }

  /** The last search, among the solutions that beat the best. That one is not among them, so it is told only the cost. */
  private *finish(better: PresolveResult, problem: Problem, incumbent: Incumbent): Reporting<void> {
    const own = new Incumbent(problem);
    own.demandBetter(incumbent.cost);
    for (const outcome of this.search(better, "optimize", own)) {
      const isBetter = outcome && incumbent.offer(this.values);
      incumbent.raiseBound(own.bound);
      yield isBetter ? outcome : undefined;
      own.demandBetter(incumbent.cost);
    }
    incumbent.raiseBound(Infinity);
  }

  /** The widest window after `searched`, up to `wanted`, in which arithmetic is exact. */
  private *openWindow(
    problem: Problem,
    ends: readonly OpenEnd[],
    searched: number,
    wanted: number,
  ): Reporting<{ result: PresolveResult; width: number }> {
    for (let width = Math.min(wanted, LIMIT - searched, LIMIT); width >= 1; width = Math.floor(width / 2)) {
      const result = yield* presolveSafely(within(problem, ends, searched + width));
      if (result) return { result, width };
    }
    const name = problem.variables.find((variable) => !isBounded(variable.domain))?.name ?? "a variable";
    throw new SearchStopped(
      `the open range of ${name} was searched up to ${searched}; beyond that, arithmetic would pass ±(2^53 − 1)`,
    );
  }

  private *search(result: PresolveResult, goal: Goal, incumbent?: Incumbent): Reporting<void> {
    if (result.kind !== "ready") return;
    const search = yield* startEngine(result, goal, { ...this.settings, incumbent });
    const { nodes, work } = this;
    for (;;) {
      const outcome = search.run(this.budget);
      this.engine = search.engine;
      this.values = search.values;
      this.nodes = nodes + search.nodes;
      this.work = work + search.work;
      if (outcome === "finished") return;
      yield outcome === "solution" ? outcome : undefined;
    }
  }
}

function improving(problem: Problem, cost: number): Problem {
  const { node, sense } = problem.objective as NonNullable<Problem["objective"]>;
  const set = complement(sense === "minimize" ? interval(cost, Infinity) : interval(-Infinity, -cost));
  return withConstraint(problem, (add) => add({ operands: [node], kind: "member", set }));
}
