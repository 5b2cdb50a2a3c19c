// Integer arithmetic. Constants are folded exactly; an expression is never dropped, because it may be undefined.

import { Expression, weightedSum } from "../../model/expression.js";
import { power } from "../../model/numbers/arithmetic.js";
import { Fault, UndefinedFault } from "../fault.js";
import { expressionOf } from "./nodes.js";
import type { Integer } from "./values.js";

/** The result of one operation on exact numbers, which is itself exact if it is within the limit. */
export function exact(value: number, offset: number): number {
  if (Number.isSafeInteger(value)) return value + 0;
  throw new Fault(
    offset,
    "this result is too large: arithmetic is exact up to ±(2^53 − 1), in both parts of a fraction too",
  );
}

export function addTerms(terms: readonly Integer[], weights: readonly number[], offset: number): Integer {
  const operands: Expression[] = [];
  const operandWeights: number[] = [];
  let constant = 0;
  for (let index = 0; index < terms.length; index++) {
    const term = terms[index];
    const weight = weights[index];
    if (typeof term === "number") {
      constant = exact(constant + exact(term * weight, offset), offset);
      continue;
    }
    // `5*cock` joins the sum as `cock` with a weight.
    const { operation } = term;
    const isMultiple = operation.kind === "sum" && operation.weights.length === 1 && operation.offset === 0;
    const joined = isMultiple ? operation.weights[0] * weight + 0 : Number.NaN;
    operands.push(Number.isSafeInteger(joined) ? term.operands[0] : term);
    operandWeights.push(Number.isSafeInteger(joined) ? joined : weight);
  }
  // A slice gives back the room that a growing array keeps.
  return operands.length === 0 ? constant : weightedSum(operands.slice(), operandWeights.slice(), constant);
}

export function multiplyTerms(left: Integer, right: Integer, offset: number): Integer {
  if (typeof left === "number") {
    return typeof right === "number" ? exact(left * right, offset) : multiplyTerms(right, left, offset);
  }
  if (typeof right !== "number") return left.times(right);
  // A condition or a value of an enum must become a plain number, even when it is multiplied by 1.
  return right === 1 && left.constructor === Expression ? left : addTerms([left], [right], offset);
}

export function checkDivisor(divisor: Integer, offset: number): void {
  if (divisor === 0) throw new UndefinedFault(offset, "division by zero");
}

export function quotient(dividend: Integer, divisor: Integer, offset: number): Integer {
  checkDivisor(divisor, offset);
  if (typeof dividend === "number" && typeof divisor === "number") return Math.trunc(dividend / divisor) + 0;
  return expressionOf(dividend).div(expressionOf(divisor));
}

export function remainder(dividend: Integer, divisor: Integer, offset: number): Integer {
  checkDivisor(divisor, offset);
  if (typeof dividend === "number" && typeof divisor === "number") return (dividend % divisor) + 0;
  return expressionOf(dividend).mod(expressionOf(divisor));
}

export function raise(base: Integer, exponent: Integer, offset: number): Integer {
  const isFoldable = typeof base === "number" && typeof exponent === "number" && exponent >= 0;
  return isFoldable ? exact(power(base, exponent), offset) : expressionOf(base).pow(expressionOf(exponent));
}
