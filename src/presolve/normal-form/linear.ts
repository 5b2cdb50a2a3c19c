import { LARGEST_ADDEND, LIMIT } from "../../model/numbers/arithmetic.js";
import { TermTotals } from "../../model/numbers/term-totals.js";
import type { Node, NodeId } from "../../model/problem.js";
import type { Ranges } from "../bounds/ranges.js";

/** Weighted nodes plus a constant. */
export interface Linear {
  readonly operands: readonly NodeId[];
  readonly weights: readonly number[];
  readonly offset: number;
}

/** Collects the terms of a sum, and keeps track of whether they can be added up in any order without overflow. */
export class LinearCollector {
  private readonly nodes: readonly Node[];
  private readonly ranges: Ranges;
  private readonly totals: TermTotals = new TermTotals();
  private offset = 0;
  private positivePart = 0;
  private negativePart = 0;

  constructor(nodes: readonly Node[], ranges: Ranges) {
    this.nodes = nodes;
    this.ranges = ranges;
  }

  addConstant(value: number): this {
    this.offset += value;
    this.weigh(value, value);
    return this;
  }

  /** Adds `weight` times a node; term by term, if it is a sum of at most `mostTerms`. */
  add(weight: number, id: NodeId, mostTerms = 0): this {
    const node = this.nodes[id];
    const min = this.ranges.min[id];
    const max = this.ranges.max[id];
    if (min === max) return this.addConstant(weight * min);
    if (node.kind === "sum" && node.operands.length <= mostTerms) {
      for (let index = 0; index < node.operands.length; index++)
        this.add(weight * node.weights[index], node.operands[index]);
      return this.addConstant(weight * node.offset);
    }
    this.totals.add(id, weight);
    // A problem with an infinite range is never searched, so there only the weights have to stay exact.
    if (min === -Infinity || max === Infinity) this.weigh(-weight, weight);
    else this.weigh(weight * min, weight * max);
    return this;
  }

  /** The terms by ascending node, like terms joined. Undefined if some order of adding them could overflow. */
  result(): Linear | undefined {
    if (!(this.positivePart <= LIMIT && this.negativePart <= LIMIT)) return undefined;
    const { keys, weights } = this.totals;
    if (!weights.every(Number.isSafeInteger)) return undefined;
    const offset = this.offset + 0;
    const isInOrder = keys.every((key, index) => weights[index] !== 0 && (index === 0 || keys[index - 1] < key));
    // A copy has no spare room, which counts when there are millions.
    if (isInOrder) return { operands: keys.slice(), weights: weights.slice(), offset };
    const order = keys.map((_, index) => index).filter((index) => weights[index] !== 0);
    order.sort((left, right) => keys[left] - keys[right]);
    return { operands: order.map((index) => keys[index]), weights: order.map((index) => weights[index]), offset };
  }

  private weigh(oneEnd: number, otherEnd: number): void {
    this.positivePart += Math.max(oneEnd, otherEnd, 0);
    this.negativePart -= Math.min(oneEnd, otherEnd, 0);
  }
}

// The commonest weights are shared, since a problem may have millions of such sums.
const PLUS: readonly number[] = [1];
const MINUS: readonly number[] = [-1];
const PLUS_MINUS: readonly number[] = [1, -1];
const MINUS_PLUS: readonly number[] = [-1, 1];

function isPlainTerm(id: NodeId, nodes: readonly Node[], { min, max }: Ranges): boolean {
  return nodes[id].kind !== "sum" && min[id] >= -LARGEST_ADDEND && max[id] <= LARGEST_ADDEND;
}

/** One node less another, with each opened if it is a sum of at most `mostTerms`. */
export function subtractNodes(
  left: NodeId,
  right: NodeId,
  mostTerms: number,
  nodes: readonly Node[],
  ranges: Ranges,
): Linear | undefined {
  // Most comparisons are of two plain terms, which need no collecting.
  if (left !== right && isPlainTerm(left, nodes, ranges) && isPlainTerm(right, nodes, ranges)) {
    const isLeftOpen = ranges.min[left] < ranges.max[left];
    const isRightOpen = ranges.min[right] < ranges.max[right];
    if (isLeftOpen && isRightOpen) {
      if (left < right) return { operands: [left, right], weights: PLUS_MINUS, offset: 0 };
      return { operands: [right, left], weights: MINUS_PLUS, offset: 0 };
    }
    if (isLeftOpen) return { operands: [left], weights: PLUS, offset: 0 - ranges.min[right] };
    if (isRightOpen) return { operands: [right], weights: MINUS, offset: ranges.min[left] };
  }
  return new LinearCollector(nodes, ranges).add(1, left, mostTerms).add(-1, right, mostTerms).result();
}

/** The left side of a comparison less its right side, with the sums on either side opened. */
export function differenceOf({ operands }: Node, nodes: readonly Node[], ranges: Ranges): Linear | undefined {
  return subtractNodes(operands[0], operands[1], Infinity, nodes, ranges);
}

/** Weights over a number that divides them all. */
export function dividedBy(weights: readonly number[], divisor: number): readonly number[] {
  if (divisor === 1) return weights;
  if (divisor === -1 && weights === MINUS) return PLUS;
  if (divisor === -1 && weights === MINUS_PLUS) return PLUS_MINUS;
  return weights.map((weight) => weight / divisor);
}

export function negate({ operands, weights, offset }: Linear): Linear {
  return { operands, weights: weights.map((weight) => -weight), offset: 0 - offset };
}
