// Why a model has no solution: its conditions are dropped, half at a time, for as long as the rest still conflict. Those
// that a proof of conflict did not use go at once.

import { SearchStopped } from "../../engines/search.js";
import { printNode } from "../../evaluation/print.js";
import { type Compiled, compile } from "../../model/compile.js";
import type { Model } from "../../model/model.js";
import { type Constraint, definednessOf, isPartial, type Problem } from "../../model/problem.js";
import { finish, isPausePoint, type Steps } from "../../model/steps.js";
import { type AllOptions, checkOptions, refuseLimit } from "../options.js";
import { finishAsync, Pacer } from "../pacer.js";
import { type AsyncOptions, engineBeforeSearch, type Options, type Result, type Stats } from "../types.js";
import { SubsetJudge, type SubsetVerdict } from "./subsets.js";

/** The answer of `why`. Its status is `satisfied` if there is a solution, and otherwise `unsatisfiable` or `stopped`. */
export interface WhyResult<Culprit = string> extends Result {
  /**
   * Conditions that cannot hold together, in the model's order; without any one of them, the rest can. After a stop
   * they still cannot, but some may be needless; or there are none, if no conflict was proved by then.
   */
  readonly conflict: readonly Culprit[];
}

type Doubt = Exclude<SubsetVerdict, "solution" | "conflict">;

/** A subset may be far harder than the whole, so each is given an allowance of slices, which grows with every pass. */
const LEAST_ALLOWANCE = 500;
const ALLOWANCE_GROWTH = 8;

/** The problem with a condition for each thing that must be defined because it is shown or is the objective. */
function* withDefinedness(compiling: Steps<Compiled>): Steps<Problem> {
  const { problem } = yield* compiling;
  const mayBeUndefined = new Uint8Array(problem.nodes.length);
  for (const [id, { kind, operands }] of problem.nodes.entries()) {
    if (isPausePoint(id)) yield;
    mayBeUndefined[id] = Number(isPartial(kind) || operands.some((operand) => mayBeUndefined[operand] === 1));
  }
  const nodes = problem.nodes.slice();
  const constraints = problem.constraints.slice();
  for (const id of new Set(problem.objective ? [...problem.shown, problem.objective.node] : problem.shown)) {
    if (mayBeUndefined[id] === 0) continue;
    const role = id === problem.objective?.node ? "the objective" : "the shown value";
    const node = nodes.push(definednessOf(id)) - 1;
    constraints.push({ node, name: `${role} ${printNode(problem, id)} is defined` });
  }
  return { ...problem, nodes, constraints };
}

/** Junker's QuickXplain, written as deletion so that there is a proved conflict to report at every moment. */
class ConflictSearch {
  /** The smallest set that is proved to have no solution. */
  conflict: readonly Constraint[] = [];
  private readonly problem: Problem;
  private readonly judge: SubsetJudge;
  /** Those of the conflict that the current pass could neither drop nor prove needed. */
  private doubts = new Map<Constraint, Doubt>();

  constructor(problem: Problem, judge: SubsetJudge) {
    this.problem = problem;
    this.judge = judge;
  }

  /** Throws `SearchStopped` if an answer is out of reach. */
  *run(): Steps<"satisfied" | "unsatisfiable"> {
    const { problem, judge } = this;
    const conflict = yield* judge.findConflict();
    if (!conflict) return "satisfied";
    this.conflict = conflict;
    yield* judge.narrowTo(conflict);
    let suspects = this.conflict;
    for (let allowance = Math.max(LEAST_ALLOWANCE, 4 * judge.slices); ; allowance *= ALLOWANCE_GROWTH) {
      const before = this.conflict;
      this.doubts = new Map();
      yield* this.drop(suspects, allowance);
      suspects = this.conflict.filter((constraint) => this.doubts.has(constraint));
      if (suspects.length === 0) return "unsatisfiable";
      if (this.conflict === before && ![...this.doubts.values()].includes("unfinished")) {
        throw new SearchStopped(
          `it is not proved that "${constraintName(suspects[0], problem)}" is needed: without it, ` +
            "the search has no end, passes the limit of exact arithmetic, or is declined by the engine",
        );
      }
    }
  }

  /** Drops what it can of `suspects`, and says whether that was all. `known` is the verdict without them, if there is one. */
  private *drop(suspects: readonly Constraint[], allowance: number, known?: Doubt | "solution"): Steps<boolean> {
    const members = new Set(suspects);
    const group = this.conflict.filter((constraint) => members.has(constraint));
    if (group.length === 0) return true;
    const rest = this.conflict.filter((constraint) => !members.has(constraint));
    const verdict = known ?? (yield* this.judge.verdictOn(rest, allowance));
    if (Array.isArray(verdict)) {
      this.conflict = verdict;
      yield* this.judge.narrowTo(verdict);
      return true;
    }
    if (group.length > 1) {
      // Later conditions go first, so that of several conflicts the earliest is kept.
      const half = group.length >> 1;
      const isLaterHalfGone = yield* this.drop(group.slice(half), allowance);
      yield* this.drop(group.slice(0, half), allowance, isLaterHalfGone ? verdict : undefined);
    } else if (verdict !== "solution") this.doubts.set(group[0], verdict);
    return false;
  }
}

/** What answers call a condition: its name, or else its text. */
export function constraintName({ name, node }: Constraint, problem: Problem): string {
  return name ?? printNode(problem, node);
}

function* whySteps(model: Model, options: AllOptions): Steps<WhyResult> {
  checkOptions(options);
  refuseLimit(options);
  return yield* explainConflict(compile(model, options.show), options);
}

/** @internal The options are already checked. */
export function* explainConflict(compiling: Steps<Compiled>, options: AllOptions): Steps<WhyResult> {
  const pacer = new Pacer(options);
  const { engine = "auto", seed = 0 } = options;
  let judge: SubsetJudge | undefined;
  const stats = (): Stats => ({
    engine: judge?.engine ?? engineBeforeSearch(engine),
    nodes: judge?.nodes ?? 0,
    seconds: pacer.seconds,
  });
  const report = (): void => options.onProgress?.({ ...stats(), solutions: 0n });
  const problem = yield* pacer.run(withDefinedness(compiling), report);
  if (!problem) return { status: "stopped", reason: pacer.reasonToStop, conflict: [], stats: stats() };
  const empty = problem.variables.find((variable) => variable.domain.length === 0);
  if (empty) return { status: "unsatisfiable", conflict: [`${empty.name} is in its empty range`], stats: stats() };

  judge = new SubsetJudge(problem, { engine, seed });
  const search = new ConflictSearch(problem, judge);
  const findings = (): Omit<WhyResult, "status"> => ({
    conflict: search.conflict.map((constraint) => constraintName(constraint, problem)),
    stats: stats(),
  });
  try {
    const status = yield* pacer.run(search.run(), report);
    return status ? { status, ...findings() } : { status: "stopped", reason: pacer.reasonToStop, ...findings() };
  } catch (error) {
    if (error instanceof SearchStopped) return { status: "stopped", reason: error.message, ...findings() };
    throw error;
  }
}

/** Why a model has no solution: a minimal set of its conditions that cannot hold together, by name or else by text. */
export function why(model: Model, options: Options = {}): WhyResult {
  return finish(whySteps(model, options));
}

/** Like `why`, but lets the event loop run meanwhile. */
export function whyAsync(model: Model, options: Options & AsyncOptions = {}): Promise<WhyResult> {
  return finishAsync(whySteps(model, options));
}
