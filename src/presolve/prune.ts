import {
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
  const { objective } = problem;
  const isUsed = markUsed(problem.nodes, rootsOf(problem));
  if (added.length === 0 && !isUsed.includes(0, problem.variables.length)) return problem;
  const variables = added.length === 0 ? problem.variables : problem.variables.concat(added);
  const nodes: Node[] = problem.nodes.slice(0, problem.variables.length).concat(added.map(() => VARIABLE_NODE));
  const moved = new Int32Array(problem.nodes.length);
  const move = (id: NodeId): NodeId => moved[id];
  for (let id = 0; id < problem.nodes.length; id++) {
    if (isPausePoint(id)) yield;
    const node = problem.nodes[id];
    if (node.kind === "variable") moved[id] = id;
    else if (isUsed[id] === 1) moved[id] = nodes.push(renumbered(node, moved)) - 1;
  }
  return {
    ...problem,
    variables,
    nodes,
    constraints: problem.constraints.map((constraint) => movedTo(constraint, move(constraint.node))),
    shown: problem.shown.map(move),
    objective: objective && { ...objective, node: move(objective.node) },
  };
}
