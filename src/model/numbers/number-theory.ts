// Number theory on plain numbers. As with `power`, a result is exact if it is within LIMIT, and beyond LIMIT otherwise.

import { LEAST_OPERANDS, type NumberOperation } from "../problem.js";
import { greatestCommonDivisor, isPrime, LIMIT } from "./arithmetic.js";

/** Past this, a test for a prime is far quicker than trial division. */
const LEAST_TESTED = 2 ** 32;

export function leastCommonMultiple(left: number, right: number): number {
  if (left === 0 || right === 0) return 0;
  return Math.abs((left / greatestCommonDivisor(left, right)) * right);
}

export function factorialOf(value: number): number {
  let product = 1;
  for (let factor = 2; factor <= value && product <= LIMIT; factor++) product *= factor;
  return product;
}

/** The digits of a number that is not negative, least significant first. Zero has none. */
export function digitsOf(value: number, base: number): number[] {
  const digits: number[] = [];
  for (let rest = value; rest > 0; rest = Math.floor(rest / base)) digits.push(rest % base);
  return digits;
}

/** The sum of a positive number's divisors, or else how many there are. Either is a product over its prime powers. */
export function divisorTotal(value: number, isSum: boolean): number {
  let total = 1;
  for (let rest = value, prime = 2; rest > 1; ) {
    if (rest > LEAST_TESTED && isPrime(rest)) prime = rest;
    while (Math.trunc(rest / prime) * prime !== rest) prime = prime * prime > rest ? rest : prime + 1 + (prime & 1);
    let factor = 1;
    for (; rest % prime === 0; rest /= prime) factor = (isSum ? factor * prime : factor) + 1;
    total *= factor;
  }
  return total;
}

/** NaN where it is undefined, as it is if an operand is. */
export function numberFunction(operation: NumberOperation, operands: readonly number[]): number {
  const [value] = operands;
  if (operands.some(Number.isNaN) || value < (LEAST_OPERANDS.get(operation.kind) ?? -Infinity)) return Number.NaN;
  switch (operation.kind) {
    case "gcd":
      return operands.reduce(greatestCommonDivisor, 0);
    case "lcm":
      return operands.includes(0)
        ? 0
        : operands.reduce((multiple, next) => (multiple > LIMIT ? multiple : leastCommonMultiple(multiple, next)), 1);
    case "natural":
      return value;
    case "factorial":
      return factorialOf(value);
    case "digitSum":
      return digitsOf(value, operation.base).reduce((total, digit) => total + digit, 0);
    case "reverseDigits":
      return digitsOf(value, operation.base).reduce((reversed, digit) => reversed * operation.base + digit, 0);
    default:
      return divisorTotal(value, operation.kind === "divisorSum");
  }
}
