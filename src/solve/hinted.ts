// A hint is worked on apart from the search proper, so that every engine, and every team of threads or workers, gains from it.
import type { Assignment, Incumbent } from "../engines/incumbent.js";
import { Core } from "../engines/learning/core/core.js";
import { DEFAULT_PARAMETERS } from "../engines/learning/parameters.js";
import { followHint } from "../engines/learning/strategies/follow-hint.js";
import { lower } from "../engines/lowering/lower.js";
import type { Outcome, Search } from "../engines/search.js";
import { isSolution } from "../evaluation/solution.js";
import type { HintedValues } from "../model/compile.js";
import { isBounded } from "../model/domain.js";
import { LIMIT } from "../model/numbers/arithmetic.js";
import { definednessOf, type Problem, withConstraint } from "../model/problem.js";
import type { Steps } from "../model/steps.js";
import { rangesOf } from "../presolve/bounds/ranges.js";
import { nameShown } from "../presolve/normal-form/projection.js";
import { findOverflow } from "../presolve/overflow/overflow.js";
import { presolveSafely } from "../presolve/presolve.js";
import { leastReachOf, openEndsOf, within } from "./open-ranges/reach.js";
import { SolutionReader } from "./reader.js";
import type { Question } from "./start.js";

/** About what a core does between two pauses. */
const WORK_PER_TURN = 20_000;
/** The turns that the hint has to itself. After them, it has every other turn until there is a solution. */
const HEAD_START = 5000;
const LEAST_REACH = 16;
const WINDOW_RATIO = 16;

/** `search`, which has not begun, with a solution at or near the hint put first. */
export function withHint(search: Search, question: Question, incumbent: Incumbent, hint?: HintedValues): Search {
  return hint?.size && question.goal !== "count" ? new HintedSearch(search, question, incumbent, hint) : search;
}

class HintedSearch implements Search {
  readonly count = 0n;
  values: Assignment = [];
  private readonly search: Search;
  private readonly question: Question;
  private readonly incumbent: Incumbent;
  private following: Steps<Assignment | undefined> | undefined;
  private turns = 0;
  private isHintsTurn = true;
  private isHintAhead = false;
  private ownNodes = 0;
  /** In a listing: what the hint's solution shows, until the search proper comes to it too. */
  private listed: { readonly reader: SolutionReader; readonly shown: Float64Array } | undefined;

  constructor(search: Search, question: Question, incumbent: Incumbent, hint: HintedValues) {
    this.search = search;
    this.question = question;
    this.incumbent = incumbent;
    this.following = this.solutionNear(hint);
  }

  get engine(): string {
    return this.isHintAhead ? "hint" : this.search.engine;
  }

  get nodes(): number {
    return this.ownNodes + this.search.nodes;
  }

  get work(): number {
    return this.turns * WORK_PER_TURN + this.search.work;
  }

  get share(): number | undefined {
    return this.search.share;
  }

  run(budget: number): Outcome {
    const { search, following } = this;
    if (following && this.isHintsTurn) {
      this.isHintsTurn = ++this.turns < HEAD_START;
      const { done, value } = following.next();
      if (done) this.following = undefined;
      return value && this.accept(value) ? "solution" : "paused";
    }
    this.isHintsTurn = true;
    this.isHintAhead = false;
    const outcome = search.run(following ? WORK_PER_TURN : budget);
    if (outcome !== "solution") return outcome;
    this.following = undefined;
    this.values = search.values;
    return this.isListedAlready() ? "paused" : outcome;
  }

  private accept(solution: Assignment): boolean {
    const { goal, problem } = this.question;
    if (goal === "optimize" && !this.incumbent.offer(solution)) return false;
    if (goal === "list") {
      const reader = new SolutionReader(problem);
      reader.read(solution);
      this.listed = { reader, shown: reader.shown.slice() };
    }
    this.values = solution;
    this.isHintAhead = true;
    return true;
  }

  private isListedAlready(): boolean {
    if (!this.listed) return false;
    const { reader, shown } = this.listed;
    reader.read(this.values);
    if (shown.some((value, index) => value !== reader.shown[index])) return false;
    this.listed = undefined;
    return true;
  }

  /** Undefined proves nothing: the search proper says whether there is a solution, or refuses the problem. */
  private *solutionNear(hint: HintedValues): Steps<Assignment | undefined> {
    const { problem, seed } = this.question;
    const whole = problem.variables.map((_, variable) => hint.get(variable) ?? Number.NaN);
    if (isSolution(problem, whole)) return whole;
    const bounded = yield* cutOff(problem, hint);
    if (!bounded) return undefined;
    const named = yield* showingOnly(bounded, hint);
    const presolved = yield* presolveSafely(named);
    if (presolved?.kind !== "ready") return undefined;
    const core = new Core(yield* lower(presolved), { ...DEFAULT_PARAMETERS, seed });
    const wanted = Array.from(hint.values(), (value, index) => ({ variable: named.shown[index], value }));
    const steps = followHint(core, wanted);
    for (;;) {
      const { done, value } = steps.next();
      this.ownNodes = core.nodes;
      if (done) return value;
      yield;
    }
  }
}

/** The problem over finite domains, none of them empty. Undefined if presolve refutes or refuses it on the way. */
function* cutOff(problem: Problem, hint: HintedValues): Steps<Problem | undefined> {
  if (problem.variables.every(({ domain }) => domain.length > 0 && isBounded(domain))) return problem;
  const result = yield* presolveSafely(problem);
  if (!result || result.kind === "refuted") return undefined;
  const ends = openEndsOf(result.written);
  if (ends.length === 0) return result.written;
  const given = ends.filter(({ variable }) => hint.has(variable));
  const reach = given.reduce(
    (most, { variable }) => Math.max(most, Math.abs(hint.get(variable) ?? 0)),
    Math.max(Math.abs(leastReachOf(result.written, ends)), LEAST_REACH),
  );
  const near = within(result.written, given, Math.min(2 * reach, LIMIT));
  // What the hint leaves out may lie far beyond what it gives, so it gets the widest window that stays exact.
  for (let width = LIMIT; width >= reach; width = Math.floor(width / WINDOW_RATIO)) {
    const window = within(near, ends, width);
    if (findOverflow(window, yield* rangesOf(window)) < 0) return window;
  }
  return undefined;
}

/** The same solutions, showing a variable for each hinted node. What was shown must still be defined. */
function* showingOnly(problem: Problem, hint: HintedValues): Steps<Problem> {
  const expressions = problem.shown.filter((id) => id >= problem.variables.length);
  const defined = withConstraint(problem, (add) =>
    add({ operands: expressions.map((id) => add(definednessOf(id))), kind: "and" }),
  );
  return yield* nameShown({ ...defined, shown: [...hint.keys()], search: undefined }, yield* rangesOf(defined));
}
