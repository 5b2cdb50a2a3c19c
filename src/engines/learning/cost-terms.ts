// The cost as a sum of terms of the network, which several strategies reason about one by one.
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import type { NodeId } from "../../model/problem.js";
import { differenceOf, type Linear } from "../../presolve/normal-form/linear.js";
import { negated, type Term, times } from "../../propagation/literals.js";
import type { Lowered } from "../lowering/lower.js";

/** Its weight is positive. Its view is that of `node`, times `sign`. */
export interface CostTerm extends Term {
  readonly node: NodeId;
  readonly sign: 1 | -1;
}

/** The cost is exactly the terms plus the constant, and no sum of them passes `LARGEST_ADDEND`. */
interface CostTerms {
  readonly terms: readonly CostTerm[];
  readonly constant: number;
}

const NO_TERMS: CostTerms = { terms: [], constant: 0 };
/** Sums are opened this deep at most. */
const MOST_ROUNDS = 8;

/** For each variable that a required equation gives as the total of several others: that total. */
function definitionsIn({ problem, presolved: { ranges } }: Lowered): Map<NodeId, Linear> {
  const { nodes, variables } = problem;
  const definitions = new Map<NodeId, Linear>();
  for (const { node } of problem.constraints) {
    const isStated = node < ranges.min.length && nodes[node].kind === "equal";
    const linear = isStated ? differenceOf(nodes[node], nodes, ranges) : undefined;
    if (!linear || linear.operands.length < 2) continue;
    const { operands, weights, offset } = linear;
    // A total is the one term whose sign differs from the others'.
    const position = weights.findIndex(
      (weight, index) =>
        Math.abs(weight) === 1 &&
        operands[index] < variables.length &&
        weights.every((other, at) => at === index || other * weight < 0),
    );
    if (
      position < 0 ||
      definitions.has(operands[position]) ||
      (operands[1 - position] < variables.length && operands.length === 2)
    )
      continue;
    const factor = -weights[position];
    definitions.set(operands[position], {
      operands: operands.toSpliced(position, 1),
      weights: weights.toSpliced(position, 1).map((weight) => factor * weight),
      offset: factor * offset,
    });
  }
  return definitions;
}

/** Opens the objective's sums, and its variables that stand for one. There are no terms if that would not be exact. */
export function costTermsOf(lowered: Lowered): CostTerms {
  const { problem, views, network } = lowered;
  const { objective, nodes } = problem;
  if (!objective) return NO_TERMS;
  const definitions = definitionsIn(lowered);
  let weights = new Map([[objective.node, objective.sense === "maximize" ? -1 : 1]]);
  let constant = 0;
  let magnitude = 0;
  for (let round = 0, isOpening = true; isOpening && round < MOST_ROUNDS; round++) {
    const opened = new Map<NodeId, number>();
    const add = (id: NodeId, weight: number): void => {
      opened.set(id, (opened.get(id) ?? 0) + weight);
      magnitude = Math.max(magnitude, Math.abs(weight), Math.abs(opened.get(id) as number));
    };
    isOpening = false;
    for (const [id, weight] of weights) {
      const node = nodes[id];
      const linear = node.kind === "sum" ? node : definitions.get(id);
      definitions.delete(id);
      if (linear?.operands.every((operand) => views.byNode[operand] || nodes[operand].kind === "sum")) {
        for (const [index, operand] of linear.operands.entries()) add(operand, weight * linear.weights[index]);
        constant += weight * linear.offset;
        magnitude += Math.abs(weight * linear.offset);
        isOpening = true;
      } else add(id, weight);
    }
    weights = opened;
  }
  const { declaredLower } = network.trail;
  const terms: CostTerm[] = [];
  for (const [node, weight] of weights) {
    const view = views.byNode[node];
    if (!view) return NO_TERMS;
    const { signed, offset } = view;
    magnitude += Math.abs(weight) * (Math.abs(offset) + Math.max(-declaredLower[signed], -declaredLower[signed ^ 1]));
    if (weight !== 0)
      terms.push({ ...times(Math.abs(weight), weight > 0 ? view : negated(view)), node, sign: weight > 0 ? 1 : -1 });
  }
  return magnitude > LARGEST_ADDEND ? NO_TERMS : { terms, constant };
}
