// Interval arithmetic that never rounds inwards. A bound beyond the exact integers becomes infinite, so a node whose
// range is finite cannot overflow, and neither can any step on the way to it.

import { highest, lowest } from "../../model/domain.js";
import type { Ranges } from "../../model/node-builder.js";
import { floorRoot, LIMIT, power } from "../../model/numbers/arithmetic.js";
import { digitsOf, factorialOf, leastCommonMultiple } from "../../model/numbers/number-theory.js";
import {
  isCondition,
  isNumberFunction,
  LEAST_OPERANDS,
  type Node,
  type NodeId,
  type NumberNode,
  type Problem,
} from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";

export type Range = readonly [min: number, max: number];

export type { Ranges };

const TRUTH_VALUES: Range = [0, 1];

/** A safe lower bound, given the result of one operation on exact bounds. */
export function roundDown(value: number): number {
  return value >= -LIMIT ? Math.min(value, LIMIT) + 0 : -Infinity;
}

/** A safe upper bound, given the result of one operation on exact bounds. */
export function roundUp(value: number): number {
  return value <= LIMIT ? Math.max(value, -LIMIT) + 0 : Infinity;
}

/** A product of bounds, in which zero times an infinite bound is zero. */
export function times(left: number, right: number): number {
  return left === 0 || right === 0 ? 0 : left * right;
}

export function hull(values: readonly number[]): Range {
  return [roundDown(Math.min(...values)), roundUp(Math.max(...values))];
}

export function rangeAt(ranges: Ranges, id: NodeId): Range {
  return [ranges.min[id], ranges.max[id]];
}

export function magnitudeOf(range: Range): number {
  return Math.max(0 - range[0], range[1], 0);
}

function productRange(left: Range, right: Range): Range {
  return hull([times(left[0], right[0]), times(left[0], right[1]), times(left[1], right[0]), times(left[1], right[1])]);
}

export function absoluteRange(range: Range): Range {
  return [Math.max(range[0], -range[1], 0), magnitudeOf(range)];
}

/** Bounds on the real quotients over every divisor but zero. */
export function quotientsOf(dividend: Range, divisors: Range): number[] {
  const quotients: number[] = [];
  for (const divisor of [divisors[0], divisors[1], -1, 1]) {
    if (divisor === 0 || divisor < divisors[0] || divisor > divisors[1]) continue;
    if (Number.isFinite(divisor)) quotients.push(dividend[0] / divisor, dividend[1] / divisor);
    else quotients.push(0);
  }
  return quotients;
}

function remainderRange(dividend: Range, divisor: Range): Range {
  if (magnitudeOf(dividend) < absoluteRange(divisor)[0]) return dividend;
  const largest = Math.max(magnitudeOf(divisor) - 1, 0);
  return [Math.max(Math.min(dividend[0], 0), -largest) + 0, Math.min(Math.max(dividend[1], 0), largest)];
}

function powerRange([baseMin, baseMax]: Range, [exponentMin, exponentMax]: Range): Range {
  if (exponentMax < 0) return [0, 0];
  // The extremes lie at the extreme or smallest bases, and at the extreme exponents of either parity.
  const least = Math.max(exponentMin, 0);
  const most = Math.min(exponentMax, Math.max(least, 64) + 1);
  const exponents = [least, Math.min(least + 1, most), Math.max(most - 1, least), most];
  const bases = [baseMin, baseMax, -1, 0, 1].filter((base) => base >= baseMin && base <= baseMax);
  return hull(bases.flatMap((base) => exponents.map((exponent) => power(base, exponent))));
}

function unionRange(ids: readonly NodeId[], ranges: Ranges): Range {
  if (ids.length === 0) return [0, 0];
  let min = Infinity;
  let max = -Infinity;
  for (const id of ids) {
    min = Math.min(min, ranges.min[id]);
    max = Math.max(max, ranges.max[id]);
  }
  return [min, max];
}

/** No sum of divisors within the exact integers is more than this many times its number. */
const MOST_ABUNDANCE = 7;
/** The least common multiple of the numbers up to this is exact. */
const MOST_LISTED_FACTOR = 40;

function commonRange(kind: "gcd" | "lcm", sizes: readonly Range[]): Range {
  const greatest = sizes.reduce((most, [, max]) => Math.max(most, max), 0);
  const nonzero = sizes.filter(([min]) => min > 0);
  if (kind === "gcd")
    return [Math.min(nonzero.length, 1), nonzero.reduce((most, [, max]) => Math.min(most, max), greatest)];
  let ofAll = greatest > MOST_LISTED_FACTOR ? Infinity : 1;
  for (let factor = 2; factor <= greatest && ofAll < Infinity; factor++) ofAll = leastCommonMultiple(ofAll, factor);
  const product = sizes.reduce((total, [, max]) => total * Math.max(max, 1), 1);
  const least = nonzero.length < sizes.length ? 0 : sizes.reduce((most, [min]) => Math.max(most, min), 1);
  return [least, roundUp(Math.min(product, ofAll))];
}

function numberFunctionRange(node: NumberNode, ranges: Ranges): Range {
  const { kind, operands } = node;
  if (kind === "gcd" || kind === "lcm")
    return commonRange(
      kind,
      operands.map((id) => absoluteRange(rangeAt(ranges, id))),
    );
  const [min, max] = rangeAt(ranges, operands[0]).map((end) => Math.max(end, LEAST_OPERANDS.get(kind) as number));
  if (kind === "natural") return [min, max];
  if (kind === "factorial") return hull([factorialOf(min), factorialOf(max)]);
  if (kind === "divisorSum") return hull([min, MOST_ABUNDANCE * max]);
  if (!("base" in node) || max === Infinity) return [Math.min(min, 1), 2 * floorRoot(max, 2)];
  const { length } = digitsOf(max, node.base);
  return hull([Math.min(min, 1), kind === "digitSum" ? (node.base - 1) * length : power(node.base, length) - 1]);
}

/** The least value of `weight` times a node. */
export function leastTerm(weight: number, id: NodeId, ranges: Ranges): number {
  return roundDown(times(weight, weight > 0 ? ranges.min[id] : ranges.max[id]));
}

/** The greatest value of `weight` times a node. */
export function greatestTerm(weight: number, id: NodeId, ranges: Ranges): number {
  return roundUp(times(weight, weight > 0 ? ranges.max[id] : ranges.min[id]));
}

/** The range of any node but a variable, from those of its operands. A node that is never defined gets 0..0. */
export function rangeOf(node: Node, ranges: Ranges): Range {
  const { operands } = node;
  if (isCondition(node.kind)) return TRUTH_VALUES;
  if (node.kind === "constant") return [node.value, node.value];
  if (node.kind === "distinctCount") return [Math.min(operands.length, 1), operands.length];
  if (node.kind === "sum") {
    let min = 0;
    let max = 0;
    for (let index = 0; index < operands.length; index++) {
      min = roundDown(min + leastTerm(node.weights[index], operands[index], ranges));
      max = roundUp(max + greatestTerm(node.weights[index], operands[index], ranges));
    }
    return [roundDown(min + node.offset), roundUp(max + node.offset)];
  }
  if (isNumberFunction(node)) return numberFunctionRange(node, ranges);
  const first = rangeAt(ranges, operands[0]);
  switch (node.kind) {
    case "multiply":
      if (operands[0] === operands[1]) return powerRange(first, [2, 2]);
      return productRange(first, rangeAt(ranges, operands[1]));
    case "divide": {
      const quotients = quotientsOf(first, rangeAt(ranges, operands[1]));
      return quotients.length === 0 ? [0, 0] : hull(quotients.map(Math.trunc));
    }
    case "remainder":
      return remainderRange(first, rangeAt(ranges, operands[1]));
    case "power":
      return powerRange(first, rangeAt(ranges, operands[1]));
    case "abs":
      return absoluteRange(first);
    case "min":
      return [unionRange(operands, ranges)[0], operands.reduce((max, id) => Math.min(max, ranges.max[id]), Infinity)];
    case "max":
      return [operands.reduce((min, id) => Math.max(min, ranges.min[id]), -Infinity), unionRange(operands, ranges)[1]];
    case "element": {
      const [from, to] = [first[0] - node.base + 1, first[1] - node.base + 2];
      return unionRange(operands.slice(Math.max(from, 1), Math.max(to, 1)), ranges);
    }
    case "choose":
      return first[0] === first[1] ? rangeAt(ranges, operands[2 - first[0]]) : unionRange(operands.slice(1), ranges);
    default:
      throw new Error(`a ${node.kind} node has no operands to take a range from`);
  }
}

/** The range of every node, as the domains alone imply it. No domain may be empty. */
export function* rangesOf(problem: Problem): Steps<Ranges> {
  const ranges: Ranges = { min: [], max: [] };
  for (let id = 0; id < problem.nodes.length; id++) {
    if (isPausePoint(id)) yield;
    appendRange(problem, id, ranges);
  }
  return ranges;
}

function appendRange({ variables, nodes }: Problem, id: NodeId, ranges: Ranges): void {
  const range = id < variables.length ? variables[id].domain : rangeOf(nodes[id], ranges);
  ranges.min.push(lowest(range));
  ranges.max.push(highest(range));
}

/** The bound that ranges give on the objective, which is negated if it is maximised. */
export function leastCostOf({ objective }: Problem, { min, max }: Ranges): number {
  if (!objective) return 0;
  return objective.sense === "minimize" ? min[objective.node] : 0 - max[objective.node];
}
