// Other variables for the same problem, over which the state is far smaller.
import type { Domain } from "../../../model/domain.js";
import { type Node, type NodeId, type Problem, renumbered } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { rangesOf } from "../../../presolve/bounds/ranges.js";
import type { Linear } from "../../../presolve/normal-form/linear.js";
import { simplify } from "../../../presolve/normal-form/simplify.js";
import { findOverflow } from "../../../presolve/overflow/overflow.js";

/** The most variables that a recoding adds. */
export const MOST_ADDED = 20_000;
const COMPARISONS: ReadonlySet<string> = new Set(["equal", "notEqual", "lessEqual", "member"]);

/** A problem with as many solutions as another, in which further variables stand for some of that one's. */
export interface Recoding {
  readonly problem: Problem;
  readonly way?: "digits" | "bits" | "sums" | "values";
  /** The variables that were replaced. They are still there, but fixed. */
  readonly replaced: readonly NodeId[];
  /** Gives those their values, from the values of the further ones. */
  restore(values: Float64Array): void;
  /** By each variable that is a digit: its place value. */
  readonly places?: ReadonlyMap<NodeId, number>;
  /** If the problem is one permutation of 0, 1, 2, …: for each value, those that must come before it. */
  readonly predecessors?: readonly (readonly number[])[];
}

/** By variable: the weighted further variables that it equals. */
export type Numbers = ReadonlyMap<NodeId, Linear>;

export function recodingBySums(problem: Problem, numbers: Numbers, way?: Recoding["way"]): Recoding {
  const sums = [...numbers.values()];
  return {
    problem,
    way,
    replaced: [...numbers.keys()],
    places: new Map(sums.flatMap(({ operands, weights }) => operands.map((digit, index) => [digit, weights[index]]))),
    restore(values: Float64Array): void {
      for (const [id, { operands, weights, offset }] of numbers)
        values[id] = operands.reduce((total, digit, index) => total + weights[index] * values[digit], offset);
    },
  };
}

/**
 * By node: 1 if more is asked of it than to be added up, compared, or divided by a constant for the remainder. Only
 * the others can be given values beyond their ranges without making any operation undefined.
 */
export function markRigid({ nodes }: Problem): Uint8Array {
  const isRigid = new Uint8Array(nodes.length);
  for (let id = nodes.length - 1; id >= 0; id--) {
    const { kind, operands } = nodes[id];
    const isLinear = kind === "sum" || (kind === "remainder" && nodes[operands[1]].kind === "constant");
    if (isLinear ? isRigid[id] === 1 : !COMPARISONS.has(kind)) for (const operand of operands) isRigid[operand] = 1;
  }
  return isRigid;
}

/** A problem's table with a sum in place of each of some variables. The problem already has the variables of those sums. */
export class Substitution {
  private readonly problem: Problem;
  private readonly numbers: Numbers;
  private readonly nodes: Node[];
  private readonly moved: NodeId[] = [];

  constructor(problem: Problem, numbers: Numbers) {
    this.problem = problem;
    this.numbers = numbers;
    this.nodes = problem.nodes.slice(0, problem.variables.length);
    for (const [id, node] of problem.nodes.entries()) {
      const number = numbers.get(id);
      if (number) this.moved.push(this.add({ kind: "sum", ...number }));
      else this.moved.push(node.kind === "variable" ? id : this.add(renumbered(node, this.moved)));
    }
  }

  add(node: Node): NodeId {
    return this.nodes.push(node) - 1;
  }

  /** The condition that the sum for a variable lies in a set. */
  isIn(variable: NodeId, set: Domain): NodeId {
    return this.add({ kind: "member", operands: [this.moved[variable]], set });
  }

  /** With the problem's constraints at the positions `kept`, and `more`. Undefined if it could overflow, or is refuted. */
  *finish(way: Recoding["way"], kept: readonly number[], more: readonly NodeId[]): Steps<Recoding | undefined> {
    const { problem, numbers, nodes, moved } = this;
    const rewritten: Problem = {
      variables: problem.variables.map((variable, id) =>
        numbers.has(id) ? { ...variable, domain: [0, 0] } : variable,
      ),
      nodes,
      constraints: [...kept.map((index) => moved[problem.constraints[index].node]), ...more].map((node) => ({ node })),
      shown: [...new Set(problem.shown.flatMap((id) => numbers.get(id)?.operands ?? id))],
    };
    if (findOverflow(rewritten, yield* rangesOf(rewritten)) >= 0) return undefined;
    const simplified = yield* simplify(rewritten);
    return simplified && recodingBySums(simplified, numbers, way);
  }
}
