// A problem as it was stated may take the remainder of a sum, product or power that is past the exact integers.
import { LIMIT } from "../model/numbers/arithmetic.js";
import { type Node, type NodeId, nodesBelow } from "../model/problem.js";
import { evaluate } from "./evaluate.js";

/** The operations whose remainder follows from those of their operands. */
export function isModular({ kind }: Node): boolean {
  return kind === "sum" || kind === "multiply" || kind === "power";
}

/** Of a dividend that may have been rounded, only the sign is used. */
function exactRemainder([dividend, divisor]: readonly NodeId[], nodes: readonly Node[], values: Float64Array): number {
  const parts = nodesBelow(nodes, [dividend], (id) => !isModular(nodes[id]));
  const isDefined = (id: NodeId): boolean => isModular(nodes[id]) || Number.isFinite(values[id]);
  const isFit = ({ kind, operands }: Node): boolean =>
    operands.every(isDefined) && (kind !== "power" || (values[operands[1]] >= 0 && values[operands[1]] <= LIMIT));
  if (!Number.isFinite(values[divisor]) || values[divisor] === 0 || !parts.every((id) => isFit(nodes[id])))
    return Number.NaN;
  const modulus = BigInt(Math.abs(values[divisor]));
  const residues = new Map<NodeId, bigint>();
  const of = (id: NodeId): bigint => residues.get(id) ?? BigInt(values[id]);
  for (const id of parts) {
    const node = nodes[id];
    const [first, second] = node.operands;
    let result = 1n;
    if (node.kind === "sum")
      result = node.operands.reduce(
        (total, term, at) => total + BigInt(node.weights[at]) * of(term),
        BigInt(node.offset),
      );
    else if (node.kind === "multiply") result = of(first) * of(second);
    else for (const bit of values[second].toString(2)) result = (result * result * of(first) ** BigInt(bit)) % modulus;
    residues.set(id, result % modulus);
  }
  return Number((of(dividend) + (values[dividend] < 0 ? -modulus : modulus)) % modulus);
}

/** Like `evaluateNodes`, for a problem that has not been through presolve. `order` has all that its nodes depend on. */
export function evaluateStated(nodes: readonly Node[], order: Iterable<NodeId>, values: Float64Array): void {
  let mayBeRounded = false;
  for (const id of order) {
    const node = nodes[id];
    const { operands } = node;
    if (node.kind === "variable") continue;
    const isDoubtful = mayBeRounded && node.kind === "remainder" && isModular(nodes[operands[0]]);
    values[id] = isDoubtful ? exactRemainder(operands, nodes, values) : evaluate(node, values);
    let size = Math.abs(values[id]);
    if (node.kind === "sum")
      for (let at = 0; at < operands.length; at++) size += Math.abs(node.weights[at] * values[operands[at]]);
    mayBeRounded ||= size > LIMIT;
  }
}
