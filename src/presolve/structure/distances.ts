import { isGlobal, type NodeId, type Problem } from "../../model/problem.js";
import { magnitudeOf, type Range, type Ranges, rangeAt } from "../bounds/ranges.js";
import { differenceOf, type Linear } from "../normal-form/linear.js";

/** Closing a graph takes cubic time. */
const MOST_NODES = 120;
const LARGEST_VALUE = 2 ** 40;

function isDifference({ operands, weights }: Linear): boolean {
  return operands.length === 2 && weights[0] * weights[1] === -1;
}

function differencesUnderGlobals({ nodes, constraints }: Problem): { id: NodeId; linear: Linear }[] {
  const differences: { id: NodeId; linear: Linear }[] = [];
  for (let position = 0; position < constraints.length; position++) {
    const global = nodes[constraints[position].node];
    if (!isGlobal(global)) continue;
    for (let index = 0; index < global.operands.length; index++) {
      const id = global.operands[index];
      const node = nodes[id];
      if (node.kind === "sum" && isDifference(node)) differences.push({ id, linear: node });
    }
  }
  return differences;
}

/**
 * Bounds on differences that ranges alone do not show: `a < b < c` makes `c - a` at least 2.  Returns them for the
 * operands of globals that are the difference of two nodes; they hold in every solution, but not in every assignment.
 */
export function impliedDistances(problem: Problem, ranges: Ranges): Map<NodeId, Range> {
  const { nodes } = problem;
  const places = new Map<NodeId, number>();
  const differences = differencesUnderGlobals(problem);
  const distances = new Map<NodeId, Range>();
  for (const { linear } of differences)
    for (const operand of linear.operands) places.set(operand, places.get(operand) ?? places.size);
  if (
    places.size === 0 ||
    places.size > MOST_NODES ||
    [...places.keys()].some((id) => magnitudeOf(rangeAt(ranges, id)) > LARGEST_VALUE)
  )
    return distances;

  // `most[i][j]` is the greatest value of node `i` less node `j`.
  const most = [...places.keys()].map(() => Array<number>(places.size).fill(Infinity));
  const endsOf = ({ operands, weights }: Linear): (number | undefined)[] =>
    (weights[0] > 0 ? operands : operands.toReversed()).map((id) => places.get(id));
  for (const { node } of problem.constraints) {
    const linear = nodes[node].kind === "lessEqual" ? differenceOf(nodes[node], nodes, ranges) : undefined;
    const [from, to] = linear && isDifference(linear) ? endsOf(linear) : [];
    if (linear && from !== undefined && to !== undefined) most[from][to] = Math.min(most[from][to], 0 - linear.offset);
  }
  for (const [via, onward] of most.entries()) {
    for (const row of most) {
      if (row[via] < Infinity)
        for (let to = 0; to < row.length; to++)
          row[to] = Math.max(Math.min(row[to], row[via] + onward[to]), -4 * LARGEST_VALUE);
    }
  }
  for (const { id, linear } of differences) {
    const [from, to] = endsOf(linear) as number[];
    const min = Math.max(linear.offset - most[to][from], ranges.min[id]);
    const max = Math.min(linear.offset + most[from][to], ranges.max[id]);
    if (min <= max) distances.set(id, [min, max]);
  }
  return distances;
}
