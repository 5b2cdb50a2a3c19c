import { haveSameItems } from "../../model/domain.js";
import { greatestCommonDivisor } from "../../model/numbers/arithmetic.js";
import type { Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { dropUnused } from "../prune.js";

/**
 * States a linear objective as a multiple of a sum in normal form, plus a constant. Its bounds then move in whole steps of
 * the common factor, and a condition on the same sum is seen to bound it. The problem must be simplified.
 */
export function* factorObjective(problem: Problem): Steps<Problem> {
  const { objective } = problem;
  const node = objective && problem.nodes[objective.node];
  if (!objective || node?.kind !== "sum" || node.operands.length < 2) return problem;
  const { operands, weights, offset } = node;
  const factor = Math.sign(weights[0]) * weights.reduce(greatestCommonDivisor, 0);
  if (factor === 0 || (factor === 1 && offset === 0)) return problem;
  const reduced = weights.map((weight) => weight / factor + 0);
  const nodes = problem.nodes.slice();
  let inner = nodes.findIndex(
    (other) =>
      other.kind === "sum" &&
      other.offset === 0 &&
      haveSameItems(other.operands, operands) &&
      haveSameItems(other.weights, reduced),
  );
  if (inner < 0 && Math.abs(factor) === 1) return problem;
  if (inner < 0) inner = nodes.push({ operands, kind: "sum", weights: reduced, offset: 0 }) - 1;
  const whole = nodes.push({ operands: [inner], kind: "sum", weights: [factor], offset }) - 1;
  return yield* dropUnused({ ...problem, nodes, objective: { ...objective, node: whole } });
}
