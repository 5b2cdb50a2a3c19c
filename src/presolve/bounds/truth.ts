import { contains, containsAll, type Domain, interval, isSubset, overlaps } from "../../model/domain.js";
import type { Node, NodeId } from "../../model/problem.js";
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

/** Whether `holder` is a variable with a hole at the one value of `fixed`. */
function lacks(holder: NodeId, fixed: NodeId, { min, max }: Ranges, domains: readonly Domain[]): boolean {
  return holder < domains.length && min[fixed] === max[fixed] && !contains(domains[holder], min[fixed]);
}

/** The truth of a junction, which one operand with the value `decisive` settles: 0 for `and`, 1 for `or`. */
function junctionRange(operands: readonly NodeId[], decisive: number, { min, max }: Ranges): Range {
  let isOpen = false;
  for (let index = 0; index < operands.length; index++) {
    const id = operands[index];
    if (min[id] !== max[id]) isOpen = true;
    else if (min[id] === decisive) return decisive === 1 ? TRUE : FALSE;
  }
  if (isOpen) return UNKNOWN;
  return decisive === 1 ? FALSE : TRUE;
}

/** Like `rangeOf`, but also decides conditions where it can. That is only valid where no operand can be undefined. */
export function totalRangeOf(node: Node, ranges: Ranges, domains: readonly Domain[]): Range {
  const { min, max } = ranges;
  const { operands } = node;
  const left = operands[0];
  const right = operands[1];
  switch (node.kind) {
    case "equal":
    case "notEqual": {
      const isSame = left === right || (min[left] === max[right] && max[left] === min[right]);
      const isApart =
        max[left] < min[right] ||
        max[right] < min[left] ||
        lacks(left, right, ranges, domains) ||
        lacks(right, left, ranges, domains);
      return node.kind === "equal" ? verdict(isSame, isApart) : verdict(isApart, isSame);
    }
    case "less":
      return verdict(max[left] < min[right], min[left] >= max[right]);
    case "lessEqual":
      return verdict(max[left] <= min[right], min[left] > max[right]);
    case "not":
      return verdict(max[left] === 0, min[left] === 1);
    case "and":
      return junctionRange(operands, 0, ranges);
    case "or":
      return junctionRange(operands, 1, ranges);
    case "member": {
      const possible = possibleValues(left, ranges, domains);
      const isInside = isSubset(possible, node.set) || containsAll(node.set, min[left], max[left]);
      return verdict(isInside, !overlaps(possible, node.set));
    }
    default:
      return rangeOf(node, ranges);
  }
}
