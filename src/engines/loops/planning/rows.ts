// Linear relations over exact integers. An atom is any node that is not a sum: a variable, or something like `a*a`.
import { LIMIT } from "../../../model/numbers/arithmetic.js";
import type { NodeId } from "../../../model/problem.js";
import type { Range } from "../../../presolve/bounds/ranges.js";
import type { Linear } from "../../../presolve/normal-form/linear.js";

/** Weighted atoms plus an offset. No weight is zero. */
export interface Row {
  readonly terms: ReadonlyMap<NodeId, bigint>;
  readonly offset: bigint;
}

/** A row that is a multiple of `modulus`; with a modulus of 0, that is an equation. */
export interface Congruence extends Row {
  readonly modulus: bigint;
}

export const NOTHING: Row = { terms: new Map(), offset: 0n };

export function absolute(value: bigint): bigint {
  return value < 0n ? -value : value;
}

/** The greatest common divisor, and the factors that make it from the two numbers. */
export function bezout(left: bigint, right: bigint): [divisor: bigint, leftFactor: bigint, rightFactor: bigint] {
  let current = [left, 1n, 0n];
  let next = [right, 0n, 1n];
  while (next[0] !== 0n) {
    const quotient = current[0] / next[0];
    const following = current.map((value, index) => value - quotient * next[index]);
    current = next;
    next = following;
  }
  const sign = current[0] < 0n ? -1n : 1n;
  return [sign * current[0], sign * current[1], sign * current[2]];
}

function commonDivisor(values: Iterable<bigint>): bigint {
  let divisor = 0n;
  for (const value of values) {
    divisor = bezout(divisor, value)[0];
    if (divisor === 1n) break;
  }
  return divisor;
}

export function rowOf({ operands, weights, offset }: Linear): Row {
  return { terms: new Map(operands.map((atom, index) => [atom, BigInt(weights[index])])), offset: BigInt(offset) };
}

export function atomRow(atom: NodeId, offset = 0): Row {
  return { terms: new Map([[atom, 1n]]), offset: BigInt(offset) };
}

export function weightIn(row: Row, atom: NodeId): bigint {
  return row.terms.get(atom) ?? 0n;
}

export function combineRows(leftFactor: bigint, left: Row, rightFactor = 0n, right: Row = NOTHING): Row {
  const terms = new Map<NodeId, bigint>();
  for (const atom of [...left.terms.keys(), ...right.terms.keys()]) {
    const weight = leftFactor * weightIn(left, atom) + rightFactor * weightIn(right, atom);
    if (weight !== 0n) terms.set(atom, weight);
  }
  return { terms, offset: leftFactor * left.offset + rightFactor * right.offset };
}

export function without(row: Row, atom: NodeId): Row {
  return combineRows(1n, row, -weightIn(row, atom), atomRow(atom));
}

/** A positive multiple of `row`, less a multiple of the equation `pivot`, in which `atom` cancels. */
export function cancel(row: Row, pivot: Row, atom: NodeId): Row {
  const weight = weightIn(pivot, atom);
  return combineRows(absolute(weight), row, (weight < 0n ? 1n : -1n) * weightIn(row, atom), pivot);
}

function mapRow(row: Row, change: (value: bigint) => bigint): Row {
  const terms = [...row.terms].map(([atom, weight]) => [atom, change(weight)] as const);
  return { terms: new Map(terms.filter(([, weight]) => weight !== 0n)), offset: change(row.offset) };
}

/** The terms of `sign` times the row that are added rather than subtracted. */
export function positivePart(row: Row, sign: bigint): Row {
  return mapRow(row, (value) => (sign * value > 0n ? sign * value : 0n));
}

/** The row with each number replaced by the one nearest zero that is congruent to it. */
function reduceModulo(row: Row, modulus: bigint): Row {
  if (modulus === 0n) return row;
  return mapRow(row, (value) => {
    const remainder = ((value % modulus) + modulus) % modulus;
    return 2n * remainder > modulus ? remainder - modulus : remainder;
  });
}

/** The same congruence in the smallest numbers. */
export function congruence(row: Row, modulus: bigint): Congruence {
  const reduced = reduceModulo(row, modulus);
  const divisor = commonDivisor([modulus, reduced.offset, ...reduced.terms.values()]) || 1n;
  return { ...mapRow(reduced, (value) => value / divisor), modulus: modulus / divisor };
}

/** `row <= 0` in the smallest numbers. */
export function inequality(row: Row): Row {
  const divisor = commonDivisor(row.terms.values()) || 1n;
  return mapRow(row, (value) => value / divisor + (value % divisor > 0n ? 1n : 0n));
}

/** Whether the row can be computed in ordinary numbers, with its terms added in any order. */
export function isComputable(row: Row, rangeOf: (atom: NodeId) => Range): boolean {
  let positive = Math.max(Number(row.offset), 0);
  let negative = Math.max(-Number(row.offset), 0);
  for (const [atom, weight] of row.terms) {
    const ends = rangeOf(atom).map((end) => end * Number(weight));
    positive += Math.max(...ends, 0);
    negative -= Math.min(...ends, 0);
  }
  return positive <= LIMIT && negative <= LIMIT;
}
