import { contains } from "../model/domain.js";
import { type Problem, rootsOf } from "../model/problem.js";
import { evaluateStated } from "./stated.js";

/** Whether the variables' values meet every condition, and define all that must be. */
export function isSolution(problem: Problem, candidate: ArrayLike<number>): boolean {
  const { variables, nodes, constraints } = problem;
  if (!variables.every(({ domain }, id) => Number.isInteger(candidate[id]) && contains(domain, candidate[id])))
    return false;
  const values = new Float64Array(nodes.length);
  for (let id = 0; id < variables.length; id++) values[id] = candidate[id];
  evaluateStated(nodes, nodes.keys(), values);
  return (
    constraints.every(({ node }) => values[node] === 1) && !rootsOf(problem).some((id) => Number.isNaN(values[id]))
  );
}
