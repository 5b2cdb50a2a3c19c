// A wide variable that an equation gives as a sum of others becomes that sum. What is asked of it, such as a remainder,
// can then be followed term by term, and the exact total need not be remembered.
import { highest, lowest, sizeOf } from "../../../model/domain.js";
import type { Node, NodeId, Problem } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import type { Linear } from "../../../presolve/normal-form/linear.js";
import { markRigid, type Recoding, Substitution } from "./recoding.js";

const LEAST_WIDE = 256;

/** An equation over variables, solved for its widest one, if that has a weight of 1 or -1. */
function definitionIn(equation: Node, { nodes, variables }: Problem): [variable: NodeId, value: Linear] | undefined {
  const [sum, bound] = equation.operands.map((id) => nodes[id]);
  if (equation.kind !== "equal" || sum.kind !== "sum" || bound.kind !== "constant") return undefined;
  if (sum.operands.some((id) => id >= variables.length)) return undefined;
  const sizes = sum.operands.map((id) => sizeOf(variables[id].domain));
  const widest = sizes.reduce((best, size, position) => (size > sizes[best] ? position : best), 0);
  const sign = sum.weights[widest];
  if (Math.abs(sign) !== 1 || sizes[widest] < LEAST_WIDE) return undefined;
  const value = {
    operands: sum.operands.toSpliced(widest, 1),
    weights: sum.weights.toSpliced(widest, 1).map((weight) => -sign * weight),
    offset: sign * (bound.value - sum.offset),
  };
  return [sum.operands[widest], value];
}

/** Whether a sum and its shown terms decide its hidden ones, as a number does its digits. */
function decidesHidden({ operands, weights }: Linear, { variables }: Problem, shown: ReadonlySet<NodeId>): boolean {
  const hidden = [...operands.keys()].filter((position) => !shown.has(operands[position]));
  let reach = 0;
  for (const position of hidden.sort((left, right) => Math.abs(weights[left]) - Math.abs(weights[right]))) {
    const { domain } = variables[operands[position]];
    if (Math.abs(weights[position]) <= reach) return false;
    reach += Math.abs(weights[position]) * (highest(domain) - lowest(domain));
  }
  return true;
}

export function* withoutDefined(problem: Problem): Steps<Recoding | undefined> {
  const { nodes, variables, constraints } = problem;
  const isRigid = markRigid(problem);
  const shown = new Set(problem.shown);
  const numbers = new Map<NodeId, Linear>();
  const terms = new Set<NodeId>();
  const kept = [...constraints.keys()].filter((position) => {
    const definition = definitionIn(nodes[constraints[position].node], problem);
    if (!definition) return true;
    const [variable, value] = definition;
    const isChained = terms.has(variable) || [variable, ...value.operands].some((id) => numbers.has(id));
    if (isChained || isRigid[variable] === 1) return true;
    if (shown.has(variable) && !decidesHidden(value, problem, shown)) return true;
    numbers.set(variable, value);
    for (const id of value.operands) terms.add(id);
    return false;
  });
  if (numbers.size === 0) return undefined;
  const substitution = new Substitution(problem, numbers);
  const inDomain = [...numbers.keys()].map((id) => substitution.isIn(id, variables[id].domain));
  return yield* substitution.finish("sums", kept, inDomain);
}
