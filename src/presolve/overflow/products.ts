// A product that could overflow need not be computed in order to be compared: the other side is divided by its factors.
import { type NodeId, type Problem, renumbered } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { factorsOf } from "../bounds/divisors.js";
import type { Ranges } from "../bounds/ranges.js";
import { type Add, rebuilt } from "../prune.js";

type Relation = "equal" | "lessEqual";
type Plain = Relation | "less" | "not" | "and" | "or" | "divide" | "remainder" | "multiply" | "min" | "choose";

/** A constraint holds a product of variables to `limit`, which is not 0; or else they are positive, and it is at most that. */
interface Bound {
  readonly factors: readonly NodeId[];
  readonly limit: number;
  readonly isEquation: boolean;
}

/** Each product that is used as a value is tried against every bound. */
const MOST_BOUNDS = 100;
/** Products within sums within products are opened by recursion, and only this deep. */
const MOST_DEPTH = 8;

function isExact(id: NodeId, { min, max }: Ranges): boolean {
  return min[id] > -Infinity && max[id] < Infinity;
}

function boundsOf({ nodes, constraints, variables }: Problem, ranges: Ranges): Bound[] {
  const { min, max } = ranges;
  const bounds: Bound[] = [];
  const conjuncts = new Set(constraints.map(({ node }) => node));
  for (const id of conjuncts) {
    const { kind, operands } = nodes[id];
    if (kind === "and") for (const operand of operands) conjuncts.add(operand);
    if (kind !== "equal" && kind !== "less" && kind !== "lessEqual") continue;
    const [product, other] = kind === "equal" && isExact(operands[0], ranges) ? operands.toReversed() : operands;
    const factors = factorsOf(product, nodes);
    const isEquation = kind === "equal" && min[other] === max[other] && max[other] !== 0;
    // With nothing but variables and constants in it, restating a constraint cannot come to rest on its own bound.
    const isPlain = nodes[other].operands.length === 0 && factors.every((factor) => factor < variables.length);
    if (isPlain && !isExact(product, ranges) && (isEquation || factors.every((factor) => min[factor] > 0)))
      bounds.push({ factors, limit: max[other], isEquation });
  }
  return bounds.slice(0, MOST_BOUNDS);
}

function restate(
  { nodes }: Problem,
  ranges: Ranges,
  bounds: readonly Bound[],
  id: NodeId,
  moved: readonly NodeId[],
  add: Add,
): NodeId {
  const apply = (kind: Plain, ...operands: NodeId[]): NodeId => add({ kind, operands });
  const sum = (operands: NodeId[], weights: number[], offset: number): NodeId =>
    add({ kind: "sum", operands, weights, offset });
  const constant = (value: number): NodeId => sum([], [], value);

  /** `side` times the `factors` against `limit`. Only `side` is a written node. An inequality has no negative factor. */
  function compare(
    kind: Relation,
    side: NodeId,
    factors: readonly NodeId[],
    limit: NodeId,
    isPositive = false,
  ): NodeId {
    if (factors.length > 0) {
      const zero = constant(0);
      const isZero = apply("equal", factors[0], zero);
      const divisor = apply("choose", isZero, constant(1), factors[0]);
      const remainder = apply("remainder", limit, divisor);
      const quotient = apply("divide", limit, divisor);
      const rounded = kind === "equal" ? quotient : sum([quotient, apply("less", remainder, zero)], [1, -1], 0);
      const rest = [apply("not", isZero), compare(kind, side, factors.slice(1), rounded, isPositive)];
      if (kind === "equal") rest.push(apply(kind, remainder, zero));
      // This follows from the rest, but bounds the factor before those after it are known.
      else if (isPositive) rest.push(apply(kind, factors[0], limit));
      return apply("or", apply("and", isZero, apply(kind, zero, limit)), apply("and", ...rest));
    }
    const node = nodes[side];
    if (node.kind === "sum" && !isExact(side, ranges)) {
      const { operands, weights, offset } = node;
      const at = operands.findIndex(
        (term) => nodes[term].kind === "multiply" && (operands.length === 1 || !isExact(term, ranges)),
      );
      if (at >= 0 && (kind === "equal" || weights[at] > 0)) {
        const others = operands.toSpliced(at, 1).map((term) => moved[term]);
        const rest = sum([limit, ...others], [1, ...weights.toSpliced(at, 1).map((weight) => -weight)], -offset);
        return compareProduct(kind, operands[at], rest, constant(weights[at]));
      }
    }
    return apply(kind, moved[side], limit);
  }

  /** One factor is kept and compared: the one that is unfit to divide by, or else the last. */
  function compareProduct(kind: Relation, product: NodeId, limit: NodeId, ...weight: NodeId[]): NodeId {
    const factors = factorsOf(product, nodes);
    const isUnfit = (factor: NodeId): boolean =>
      !isExact(factor, ranges) || (kind !== "equal" && ranges.min[factor] < 0);
    const isPositive = factors.every((factor) => ranges.min[factor] > 0);
    const [kept] = factors.splice(factors.findIndex(isUnfit), 1);
    if (factors.some(isUnfit) || ++depth > MOST_DEPTH) return compare(kind, product, weight, limit);
    return compare(kind, kept, [...weight, ...factors.map((factor) => moved[factor])], limit, isPositive);
  }

  let depth = 0;
  const node = nodes[id];
  const { kind, operands } = node;
  if (kind === "multiply" && !isExact(id, ranges)) {
    const own = factorsOf(id, nodes);
    for (const { factors, limit, isEquation } of bounds) {
      const rest = factors.slice();
      if (!own.every((factor) => rest.includes(factor) && rest.splice(rest.indexOf(factor), 1))) continue;
      // As a value, a part of a bounded product is what the rest leaves, or is cut off at the bound. No solution notices.
      if (isEquation) return rest.reduce((left, factor) => apply("divide", left, factor), constant(limit));
      return own.reduce((product, factor) => apply("min", apply("multiply", product, factor), constant(limit)));
    }
  }
  const isComparison = kind === "equal" || kind === "less" || kind === "lessEqual";
  if (!isComparison || isExact(operands[0], ranges) === isExact(operands[1], ranges))
    return add(renumbered(node, moved));
  const isOnLeft = isExact(operands[1], ranges);
  const [side, other] = isOnLeft ? operands : operands.toReversed();
  if (kind === "equal") return compareProduct(kind, side, moved[other]);
  const atMost = compareProduct("lessEqual", side, sum([moved[other]], [1], isOnLeft === (kind === "less") ? -1 : 0));
  return isOnLeft ? atMost : apply("not", atMost);
}

/** The same solutions of a total problem. What could overflow and cannot be put in another way is still there. */
export function withoutLargeProducts(problem: Problem, ranges: Ranges): Steps<Problem> {
  const bounds = boundsOf(problem, ranges);
  return rebuilt(problem, (id, moved, add) => restate(problem, ranges, bounds, id, moved, add));
}
