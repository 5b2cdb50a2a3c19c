// What the constraints say modulo 2.
import type { Node, NodeId, Problem } from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import type { Ranges } from "../bounds/ranges.js";

/** Shared nodes are opened again for each constraint, up to this many times the whole table. */
const MOST_OPENINGS_PER_NODE = 20;

/** The total of some nodes, plus one if `isOdd`. */
interface Parity {
  readonly operands: readonly NodeId[];
  readonly isOdd: boolean;
}

/** A parity that must be even. */
interface ParityEquation extends Parity {
  readonly constraint: NodeId;
  /** Whether it says all that its constraint does. */
  readonly isExact: boolean;
}

function isOdd(value: number): boolean {
  return value % 2 !== 0;
}

/** A node's parity by that of its operands, if it follows from them. */
function parityOf(node: Node, nodes: readonly Node[], { min, max }: Ranges): Parity | undefined {
  const { operands } = node;
  const first = operands[0];
  const second = operands[1];
  switch (node.kind) {
    case "constant":
      return { operands, isOdd: isOdd(node.value) };
    case "sum":
      return { operands: operands.filter((_, index) => isOdd(node.weights[index])), isOdd: isOdd(node.offset) };
    case "abs":
    case "not":
      return { operands, isOdd: node.kind === "not" };
    case "remainder":
      return min[second] === max[second] && !isOdd(min[second]) ? { operands: [first], isOdd: false } : undefined;
    case "member": {
      // A set that has every other value of its operand's range.
      const { set } = node;
      const isAlternate = set.every((value, index) => value === set[0] + index - (index & 1));
      const isWhole = set[0] - min[first] <= 1 && max[first] - set[set.length - 1] <= 1;
      return isAlternate && isWhole && nodes[first].kind === "sum" ? { operands, isOdd: !isOdd(set[0]) } : undefined;
    }
    case "equal":
    case "notEqual": {
      // Numbers that differ by at most one are equal just when their parities are.
      const isNear = max[first] - min[second] <= 1 && max[second] - min[first] <= 1;
      const isPlain = nodes[first].kind === "variable" && max[first] - min[first] > 1;
      return isNear && !isPlain ? { operands, isOdd: node.kind === "equal" } : undefined;
    }
    default:
      return undefined;
  }
}

/**
 * The equations modulo 2 that follow from exclusive ors, from remainders, and from equations that have an even weight and
 * only truth values at the odd ones. None, unless there is something to eliminate: two of them with three operands or more.
 */
export function* parityEquationsOf({ nodes, constraints }: Problem, ranges: Ranges): Steps<ParityEquation[]> {
  const { min, max } = ranges;
  const equations: ParityEquation[] = [];
  let openingsLeft = MOST_OPENINGS_PER_NODE * nodes.length + 100_000;
  for (let position = 0; position < constraints.length && openingsLeft > 0; position++) {
    if (isPausePoint(8 * position + 7)) yield;
    const constraint = constraints[position].node;
    const { kind, operands } = nodes[constraint];
    const isExact = parityOf(nodes[constraint], nodes, ranges) !== undefined;
    if (!isExact) {
      const side = kind === "equal" ? nodes[operands[0]] : undefined;
      if (side?.kind !== "remainder" && (side?.kind !== "sum" || side.weights.every(isOdd))) continue;
    }
    const roots = isExact ? [constraint] : operands;
    const opened = new Map(roots.map((id) => [id, parityOf(nodes[id], nodes, ranges)]));
    for (const parity of opened.values())
      for (const id of parity?.operands ?? []) if (!opened.has(id)) opened.set(id, parityOf(nodes[id], nodes, ranges));
    openingsLeft -= opened.size;
    // Users come before their operands, so each node is replaced once, after all that could cancel it.
    const odd = new Set(roots);
    let hasOne = isExact;
    let hasRemainder = false;
    for (const [id, parity] of [...opened].sort(([left], [right]) => right - left)) {
      if (!parity || !odd.delete(id)) continue;
      hasOne = hasOne !== parity.isOdd;
      hasRemainder ||= nodes[id].kind === "remainder";
      for (const operand of parity.operands) if (!odd.delete(operand)) odd.add(operand);
    }
    if (odd.size > 1 && (hasRemainder || [...odd].every((id) => max[id] - min[id] <= 1)))
      equations.push({ operands: [...odd], isOdd: hasOne, constraint, isExact });
  }
  return equations.filter(({ operands }) => operands.length > 2).length > 1 ? equations : [];
}
