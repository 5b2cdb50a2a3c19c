import {
  type Constraint,
  markUsed,
  movedTo,
  type Node,
  type NodeId,
  type Problem,
  renumbered,
  rootsOf,
  VARIABLE_NODE,
  type Variable,
} from "../model/problem.js";
import { isPausePoint, type Steps } from "../model/steps.js";

/** Renumbers the nodes, without those that nothing uses. `added` variables come after the problem's own. */
export function* dropUnused(problem: Problem, added: readonly Variable[] = []): Steps<Problem> {
  const isUsed = markUsed(problem.nodes, rootsOf(problem));
  if (added.length === 0 && !isUsed.includes(0, problem.variables.length)) return problem;
  const variables = added.length === 0 ? problem.variables : problem.variables.concat(added);
  const nodes: Node[] = problem.nodes.slice(0, problem.variables.length).concat(added.map(() => VARIABLE_NODE));
  const moved = new Int32Array(problem.nodes.length);
  for (let id = 0; id < problem.nodes.length; id++) {
    if (isPausePoint(id)) yield;
    const node = problem.nodes[id];
    if (node.kind === "variable") moved[id] = id;
    else if (isUsed[id] === 1) moved[id] = nodes.push(renumbered(node, moved)) - 1;
  }
  return withRootsMoved({ ...problem, variables, nodes }, moved);
}

/** Appends a node to a table, and gives its position. */
export type Add = (node: Node) => NodeId;

/**
 * A problem with each operation replaced, in order, by the node that `replace` makes for it from the earlier ones. That
 * may also `require` new nodes.
 */
export function* rebuilt(
  problem: Problem,
  replace: (id: NodeId, moved: readonly NodeId[], add: Add, require: (node: NodeId) => void) => NodeId,
): Steps<Problem> {
  const nodes = problem.nodes.slice(0, problem.variables.length);
  const moved = [...nodes.keys()];
  const add: Add = (node) => nodes.push(node) - 1;
  const required: Constraint[] = [];
  const require = (node: NodeId): number => required.push({ node });
  for (let id = moved.length; id < problem.nodes.length; id++) {
    if (isPausePoint(id)) yield;
    moved.push(replace(id, moved, add, require));
  }
  const result = withRootsMoved({ ...problem, nodes }, moved);
  return yield* dropUnused({ ...result, constraints: result.constraints.concat(required) });
}

function withRootsMoved(problem: Problem, moved: ArrayLike<NodeId>): Problem {
  const { constraints, shown, objective } = problem;
  return {
    ...problem,
    constraints: constraints.map((constraint) => movedTo(constraint, moved[constraint.node])),
    shown: shown.map((id) => moved[id]),
    objective: objective && { ...objective, node: moved[objective.node] },
  };
}
