import { contains, containsAll, type Domain, haveSameItems, intersect, interval } from "../model/domain.js";
import type { Node, NodeId } from "../model/problem.js";
import { type Range, type Ranges, rangeOf } from "./ranges.js";

const TRUE: Range = [1, 1];
const FALSE: Range = [0, 0];
const UNKNOWN: Range = [0, 1];

function verdict(isTrue: boolean, isFalse: boolean): Range {
  if (isTrue) return TRUE;
  return isFalse ? FALSE : UNKNOWN;
}

/** The values that a node may take: its range, less the holes in its domain if it is a variable. */
export function possibleValues(id: NodeId, ranges: Ranges, domains: readonly Domain[]): Domain {
  return id < domains.length ? domains[id] : interval(ranges.min[id], ranges.max[id]);
}

/** Like `rangeOf`, but also decides conditions where it can. That is only valid where no operand can be undefined. */
export function totalRangeOf(node: Node, ranges: Ranges, domains: readonly Domain[]): Range {
  const { min, max } = ranges;
  const { operands } = node;
  const left = operands[0];
  const right = operands[1];
  const lacks = (holder: NodeId, fixed: NodeId): boolean =>
    holder < domains.length && min[fixed] === max[fixed] && !contains(domains[holder], min[fixed]);
  switch (node.kind) {
    case "equal":
    case "notEqual": {
      const isSame = left === right || (min[left] === max[right] && max[left] === min[right]);
      const isApart = max[left] < min[right] || max[right] < min[left] || lacks(left, right) || lacks(right, left);
      return node.kind === "equal" ? verdict(isSame, isApart) : verdict(isApart, isSame);
    }
    case "less":
      return verdict(max[left] < min[right], min[left] >= max[right]);
    case "lessEqual":
      return verdict(max[left] <= min[right], min[left] > max[right]);
    case "not":
      return verdict(max[left] === 0, min[left] === 1);
    case "and":
      return verdict(
        operands.every((id) => min[id] === 1),
        operands.some((id) => max[id] === 0),
      );
    case "or":
      return verdict(
        operands.some((id) => min[id] === 1),
        operands.every((id) => max[id] === 0),
      );
    case "member": {
      const possible = possibleValues(left, ranges, domains);
      const common = intersect(possible, node.set);

      return verdict(
        haveSameItems(common, possible) || containsAll(node.set, min[left], max[left]),
        common.length === 0,
      );
    }
    default:
      return rangeOf(node, ranges);
  }
}
