import { definitionOf, named } from "../../constraints/registry.js";
import { printNode } from "../../evaluation/print.js";
import { ModelError } from "../../model/errors.js";
import { LIMIT } from "../../model/numbers/arithmetic.js";
import { isGlobal, type Node, type NodeId, type Problem } from "../../model/problem.js";
import { magnitudeOf, type Ranges, rangeAt } from "../bounds/ranges.js";

/** A model whose arithmetic could leave the exact integers. */
export class OverflowError extends ModelError {}

/** The greatest magnitude among the sums that a global forms from its operands. */
export function largestInnerSum(node: Node, ranges: Ranges): number {
  if (!isGlobal(node)) return 0;
  const { largestSum } = definitionOf(node.kind);
  if (!largestSum) return 0;
  const magnitudes = node.operands.map((id) => magnitudeOf(rangeAt(ranges, id)));
  return largestSum(named(node, magnitudes));
}

/** The first node whose value, or a step towards it, could pass the limit; -1 if there is none. */
export function findOverflow(problem: Problem, ranges: Ranges): NodeId {
  return problem.nodes.findIndex(
    (node, id) => ranges.min[id] < -LIMIT || ranges.max[id] > LIMIT || largestInnerSum(node, ranges) > LIMIT,
  );
}

export function refuseOverflow(problem: Problem, ranges: Ranges): void {
  const culprit = findOverflow(problem, ranges);
  if (culprit < 0) return;
  const usesCulprit = new Uint8Array(problem.nodes.length);
  for (const [id, node] of problem.nodes.entries()) {
    usesCulprit[id] = Number(id === culprit || node.operands.some((operand) => usesCulprit[operand] === 1));
  }
  const place = problem.constraints.find((constraint) => usesCulprit[constraint.node] === 1)?.place;
  throw new OverflowError(
    `${place === undefined ? "" : `${place}: `}${printNode(problem, culprit)} could pass ±(2^53 − 1), the limit of ` +
      "exact arithmetic; narrow the ranges of its variables",
  );
}
