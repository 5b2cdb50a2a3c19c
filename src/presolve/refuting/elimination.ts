// Fourier–Motzkin elimination, for ranges with no end. There, tightening would creep for ever, and no window is the last.
import type { NodeId, Problem } from "../../model/problem.js";
import type { Ranges } from "../bounds/ranges.js";
import { differenceOf, type Linear, negate } from "../normal-form/linear.js";

/** The weighted nodes add up to at most the limit. No weight is 0. */
interface Row {
  readonly weights: ReadonlyMap<NodeId, bigint>;
  readonly limit: bigint;
}

/** Each step can square the number of rows. Any that are left out only weaken what follows. */
const MOST_ROWS = 200;
const MOST_NODES = 40;

function divisorOf(left: bigint, right: bigint): bigint {
  let [larger, smaller] = [left < 0n ? -left : left, right < 0n ? -right : right];
  while (smaller > 0n) [larger, smaller] = [smaller, larger % smaller];
  return larger;
}

/** Divides out the common factor; the nodes are whole numbers, so the limit rounds down. */
function rowOf(terms: Iterable<readonly [NodeId, bigint]>, limit: bigint): Row {
  const kept = [...terms].filter(([, weight]) => weight !== 0n);
  const divisor = kept.reduce((common, [, weight]) => divisorOf(common, weight), 0n) || 1n;
  return {
    weights: new Map(kept.map(([id, weight]) => [id, weight / divisor])),
    limit: limit / divisor - (limit % divisor < 0n ? 1n : 0n),
  };
}

function atMostZero({ operands, weights, offset }: Linear): Row {
  return rowOf(
    operands.map((id, index) => [id, BigInt(weights[index])]),
    -BigInt(offset),
  );
}

/** The sum of multiples of two rows, in which `id` cancels. */
function combine(above: Row, below: Row, id: NodeId): Row {
  const [first, second] = [-(below.weights.get(id) as bigint), above.weights.get(id) as bigint];
  const weights = new Map([...above.weights].map(([node, weight]) => [node, first * weight]));
  for (const [node, weight] of below.weights) weights.set(node, (weights.get(node) ?? 0n) + second * weight);
  return rowOf(weights, first * above.limit + second * below.limit);
}

/** Whether some sum of the linear conditions and the ranges of a simplified problem is impossible. */
export function isRefutedByElimination({ nodes, constraints }: Problem, ranges: Ranges): boolean {
  let rows: Row[] = [];
  for (const constraint of constraints) {
    const node = nodes[constraint.node];
    const linear = node.kind === "lessEqual" || node.kind === "equal" ? differenceOf(node, nodes, ranges) : undefined;
    if (linear) rows.push(atMostZero(linear), ...(node.kind === "equal" ? [atMostZero(negate(linear))] : []));
    if (rows.length > MOST_ROWS) return false;
  }
  const ids = new Set(rows.flatMap((row) => [...row.weights.keys()]));
  if (ids.size > MOST_NODES) return false;
  for (const id of ids) {
    if (ranges.min[id] > -Infinity) rows.push(rowOf([[id, -1n]], -BigInt(ranges.min[id])));
    if (ranges.max[id] < Infinity) rows.push(rowOf([[id, 1n]], BigInt(ranges.max[id])));
  }
  for (const id of ids) {
    const withSign = (sign: number): Row[] =>
      rows.filter((row) => Math.sign(Number(row.weights.get(id) ?? 0n)) === sign);
    const below = withSign(-1);
    const sums = withSign(1).flatMap((above) => below.map((other) => combine(above, other, id)));
    if (sums.some((row) => row.weights.size === 0 && row.limit < 0n)) return true;
    rows = withSign(0)
      .concat(sums.filter((row) => row.weights.size > 0))
      .slice(0, MOST_ROWS);
  }
  return false;
}
