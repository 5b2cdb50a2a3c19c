// Which nodes depend on only one or two variables, and which variables are functions of another.
import { evaluateNodes } from "../../evaluation/evaluate.js";
import { highest, lowest, valuesOf } from "../../model/domain.js";
import { appendTo } from "../../model/multimap.js";
import { type Constraint, isGlobal, type NodeId, nodesBelow, type Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";

export const NONE: NodeId = -1;
export const MANY: NodeId = -2;
const WIDEST = 128;
const MOST_EVALUATIONS = 2_000_000;

/** By node: the variables that it depends on, as `first` and `second`. Either may be NONE; with more, `second` is MANY. */
export interface Inputs {
  readonly first: Int32Array;
  readonly second: Int32Array;
}

/** A variable whose value follows from that of its `source`, by the constraints on just those two. */
export interface Dependence {
  readonly source: NodeId;
  /** By the source's value. One that is missing is in no solution. */
  readonly values: ReadonlyMap<number, number>;
  readonly constraints: readonly Constraint[];
}

/** The variable if its range is narrow enough to be tabled, and else MANY. */
export function ifNarrow({ variables }: Problem, variable: NodeId): NodeId {
  const { domain } = variables[variable];
  return highest(domain) - lowest(domain) < WIDEST ? variable : MANY;
}

/** `sourceOf` gives what stands for each variable. */
export function inputsOf({ nodes, variables }: Problem, sourceOf: (variable: NodeId) => NodeId): Inputs {
  const first = new Int32Array(nodes.length).fill(NONE);
  const second = new Int32Array(nodes.length).fill(NONE);
  const include = (id: NodeId, input: NodeId): void => {
    if (input === NONE || input === first[id] || input === second[id]) return;
    if (first[id] === NONE && input !== MANY) first[id] = input;
    else second[id] = second[id] === NONE ? input : MANY;
  };
  for (let id = 0; id < nodes.length; id++) {
    const node = nodes[id];
    if (id < variables.length) include(id, sourceOf(id));
    else if (node.kind === "satisfies" || isGlobal(node)) second[id] = MANY;
    for (let index = 0; index < node.operands.length && second[id] !== MANY; index++) {
      include(id, first[node.operands[index]]);
      include(id, second[node.operands[index]]);
    }
  }
  return { first, second };
}

/**
 * The indices of arrays that follow from a variable with not many more values. No source is itself dependent. Such
 * indices are how a compiler makes `array[i]` safe where `i` may be out of range: one for every access.
 */
export function* dependentIndices(problem: Problem): Steps<Map<NodeId, Dependence>> {
  const { nodes, variables, constraints } = problem;
  const { first, second } = inputsOf(problem, (variable) => ifNarrow(problem, variable));
  const indices = new Set<NodeId>();
  for (const { kind, operands } of nodes)
    if (kind === "element" && second[operands[0]] === NONE) indices.add(first[operands[0]]);
  const pairs = new Map<number, Constraint[]>();
  for (const constraint of constraints) {
    const { node } = constraint;
    if (second[node] < 0 || (nodes[node].kind !== "or" && nodes[node].kind !== "equal")) continue;
    const index = Math.max(first[node], second[node]);
    const key = index * variables.length + Math.min(first[node], second[node]);
    if (indices.has(index)) appendTo(pairs, key, constraint);
  }

  const found = new Map<NodeId, Dependence>();
  const values = new Float64Array(nodes.length);
  let evaluations = 0;
  // The source is the earlier variable, so in this order it is already known whether that is dependent.
  for (const [key, between] of [...pairs].sort(([left], [right]) => left - right)) {
    const [index, source] = [Math.floor(key / variables.length), key % variables.length];
    const [sources, candidates] = [source, index].map((variable) => valuesOf(variables[variable].domain));
    if (found.has(index) || found.has(source) || sources.length > 2 * candidates.length) continue;
    const roots = between.map(({ node }) => node);
    const below = nodesBelow(nodes, roots);
    const partnerOf = new Map<number, number>();
    const isFunction = sources.every((value) => {
      values[source] = value;
      const partners = candidates.filter((candidate) => {
        values[index] = candidate;
        evaluateNodes(nodes, below, values);
        return roots.every((root) => values[root] === 1);
      });
      evaluations += candidates.length * below.length;
      if (partners.length === 1) partnerOf.set(value, partners[0]);
      return partners.length <= 1;
    });
    if (isFunction && partnerOf.size > 0) found.set(index, { source, values: partnerOf, constraints: between });
    if (evaluations > MOST_EVALUATIONS) break;
    yield;
  }
  return found;
}
