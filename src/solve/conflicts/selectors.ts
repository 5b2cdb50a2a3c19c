import { Alternation } from "../../engines/learning/branching/alternation.js";
import type { Core, Literal } from "../../engines/learning/core/core.js";
import { BOOLEAN } from "../../model/domain.js";
import { type Constraint, isGlobal, type NodeId, type Problem } from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import { dropUnused } from "../../presolve/prune.js";
import { Prepared } from "../asking/prepared.js";

/** By node: whether there is a global in it. */
function* markGlobals({ nodes }: Problem): Steps<Uint8Array> {
  const hasGlobal = new Uint8Array(nodes.length);
  for (const [id, node] of nodes.entries()) {
    if (isPausePoint(id)) yield;
    hasGlobal[id] = Number(isGlobal(node) || node.operands.some((operand) => hasGlobal[operand] === 1));
  }
  return hasGlobal;
}

/** The problem with a new Boolean variable for each of the constraints at `positions`, which it switches on. */
function* withSelectors(problem: Problem, positions: readonly number[]): Steps<Problem> {
  const widened = yield* dropUnused(
    problem,
    positions.map(() => ({ name: "selector", domain: BOOLEAN })),
  );
  const nodes = widened.nodes.slice();
  const constraints = widened.constraints.slice();
  const one = nodes.push({ operands: [], kind: "constant", value: 1 }) - 1;
  for (const [index, position] of positions.entries()) {
    const isOff = nodes.push({ operands: [problem.variables.length + index, one], kind: "less" }) - 1;
    constraints[position] = { node: nodes.push({ operands: [isOff, constraints[position].node], kind: "or" }) - 1 };
  }
  return { ...widened, nodes, constraints };
}

/**
 * Judges subsets of some conditions on one core. Each condition is switched by a selector, a subset is a set of assumed
 * selectors, and a refutation names those that it used. What is learnt about one subset serves the next.
 *
 * A global that could be switched off would have to be decomposed, and would lose its propagator. So a condition that has
 * one is always on, and subsets without it are for others to judge.
 */
export class Selectors {
  readonly core: Core;
  /** Those that are always on. */
  private readonly fixed: readonly Constraint[];
  private readonly selectors: ReadonlyMap<Constraint, NodeId>;
  private readonly brancher: Alternation;
  private readonly patience: number;

  private constructor(
    core: Core,
    conditions: readonly Constraint[],
    selectors: ReadonlyMap<Constraint, NodeId>,
    patience: number,
  ) {
    const variableCount = core.lowered.variables.length - selectors.size;
    this.core = core;
    this.fixed = conditions.filter((condition) => !selectors.has(condition));
    this.selectors = selectors;
    this.brancher = new Alternation(core, [...Array(variableCount).keys()]);
    this.patience = patience;
  }

  /**
   * `problem` has `conditions` as its constraints, in order. Undefined if fewer than `least` can be switched, or if without them a
   * range has no end or arithmetic is not exact.
   */
  static *of(
    problem: Problem,
    conditions: readonly Constraint[],
    least: number,
    seed: number,
  ): Steps<Selectors | undefined> {
    const hasGlobal = yield* markGlobals(problem);
    const positions = [...conditions.keys()].filter((position) => hasGlobal[problem.constraints[position].node] === 0);
    if (positions.length < least) return undefined;
    const prepared = new Prepared(yield* withSelectors(problem, positions));
    const core = yield* prepared.lend({ isDone: false }, seed);
    const selectors = new Map(
      positions.map((position, index) => [conditions[position], problem.variables.length + index]),
    );
    return core && new Selectors(core, conditions, selectors, prepared.patience);
  }

  canJudge(subset: ReadonlySet<Constraint>): boolean {
    return this.fixed.every((condition) => subset.has(condition));
  }

  /** For a conflict, the part of the subset that its proof used. It may take `extraWork` beyond its usual patience. */
  *judge(subset: ReadonlySet<Constraint>, extraWork: number): Steps<"solution" | "unfinished" | Constraint[]> {
    const { core, selectors } = this;
    const { encoder, variables } = core.lowered;
    if (!(yield* core.propagateRoot())) return [...this.fixed];
    this.brancher.takeOver();
    // In the model's order, so that a proof rests on early conditions where it can.
    const assumptions = Array.from(selectors, ([condition, selector]) =>
      subset.has(condition) ? encoder.atLeast(variables[selector], 1) : encoder.atMost(variables[selector], 0),
    );
    const verdict = yield* core.solve(assumptions, this.patience + extraWork);
    if (verdict !== "unsatisfiable") return verdict === "satisfied" ? "solution" : "unfinished";
    const used = new Set(core.failedAssumptions().map(keyOf));
    const unused = new Set([...selectors.keys()].filter((_, index) => !used.has(keyOf(assumptions[index]))));
    return [...subset].filter((condition) => !unused.has(condition));
  }
}

function keyOf({ signed, bound }: Literal): string {
  return `${signed} ${bound}`;
}
