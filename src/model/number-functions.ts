// The library's functions of number theory.

import { arrayArgument, ModelError, wholeNumber } from "./errors.js";
import { Expression, type Operand, toExpression } from "./expression.js";
import { constant, expressions, type Nested } from "./functions.js";
import { LIMIT } from "./numbers/arithmetic.js";
import type { NumberOperation } from "./problem.js";

const MOST_DIGITS = 10_000;

function applied(operation: NumberOperation, value: Operand, call = `${operation.kind}()`): Expression {
  return new Expression(operation, [toExpression(value, call)]);
}

/** @internal */
export function baseArgument(base: number, call: string): number {
  if (wholeNumber(base, call) < 2) throw new ModelError(`${call} needs a base of at least 2, but got ${base}`);
  return base;
}

/** @internal */
export function lengthArgument(length: number, call: string): number {
  if (wholeNumber(length, call) >= 0 && length <= MOST_DIGITS) return length;
  throw new ModelError(`${call} gives from 0 to 10,000 digits, but was asked for ${length}`);
}

/** The greatest common divisor. It is never negative, and is 0 only if every item is. */
export function gcd(...items: Nested<Operand>[]): Expression {
  return new Expression({ kind: "gcd" }, expressions(items, "gcd()"));
}

/** The least common multiple. It is never negative, and is 0 only if some item is. */
export function lcm(...items: Nested<Operand>[]): Expression {
  return new Expression({ kind: "lcm" }, expressions(items, "lcm()"));
}

/** `1 * 2 * … * value`. Undefined below 0. */
export function factorial(value: Operand): Expression {
  return applied({ kind: "factorial" }, value);
}

/** The last `length` digits, most significant first, with leading zeros. Each is undefined below 0. */
export function digits(value: Operand, length: number, base = 10): Expression[] {
  const whole = applied({ kind: "natural" }, value, "digits()");
  const result: Expression[] = [];
  baseArgument(base, "digits()");
  lengthArgument(length, "digits()");
  for (let place = 1; result.length < length; place *= base)
    result.push(place > LIMIT ? whole.times(0) : (place === 1 ? whole : whole.div(place)).mod(base));
  return result.reverse();
}

/** The number that has these digits, most significant first. They are not checked to be less than the base. */
export function fromDigits(items: readonly Nested<Operand>[], base = 10): Expression {
  const [first = constant(0), ...rest] = expressions(arrayArgument(items, "fromDigits()"), "fromDigits()");
  baseArgument(base, "fromDigits()");
  return rest.reduce((total, digit) => total.times(base).plus(digit), first.plus(0));
}

/** The sum of the digits. Undefined below 0. */
export function digitSum(value: Operand, base = 10): Expression {
  return applied({ kind: "digitSum", base: baseArgument(base, "digitSum()") }, value);
}

/** The number read backwards: 21 for 120. Undefined below 0. */
export function reverseDigits(value: Operand, base = 10): Expression {
  return applied({ kind: "reverseDigits", base: baseArgument(base, "reverseDigits()") }, value);
}

/** How many positive divisors there are, `value` included. Undefined below 1. */
export function divisorCount(value: Operand): Expression {
  return applied({ kind: "divisorCount" }, value);
}

/** The sum of the positive divisors, `value` included. Undefined below 1. */
export function divisorSum(value: Operand): Expression {
  return applied({ kind: "divisorSum" }, value);
}
