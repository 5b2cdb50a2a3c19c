// `+ - * /` on values that may be fractions. The model has only integers, so a fraction is a pair of them.
import { greatestCommonDivisor } from "../../model/numbers/arithmetic.js";
import { decimalOf } from "../../model/numbers/decimal.js";
import { Fault } from "../fault.js";
import { addTerms, checkDivisor, exact, multiplyTerms, quotient, raise, remainder } from "./terms.js";
import { Fraction, type Integer, toInteger, type Value } from "./values.js";

export type Rational = Integer | Fraction;

export function toRational(value: Value, offset: number): Rational {
  return value instanceof Fraction ? value : toInteger(value, offset);
}

/** The exact value of a number such as `2.35`. */
export function decimal(text: string, offset: number): Rational {
  const parts = decimalOf(text.replace(/(\.\d+?)0+$/, "$1"));
  if (parts) return fractionOf(...parts);
  throw new Fault(offset, `${text.slice(0, 60)} has too many digits for exact arithmetic; round it`);
}

export function numeratorOf(value: Rational): Integer {
  return value instanceof Fraction ? value.numerator : value;
}

export function denominatorOf(value: Rational): Integer {
  return value instanceof Fraction ? value.denominator : 1;
}

export function leastCommonMultiple(left: number, right: number, offset: number): number {
  return exact((left / greatestCommonDivisor(left, right)) * right, offset);
}

/** The values' numerators over their least common denominator, and that denominator. Theirs must be constant. */
export function overCommonDenominator(values: readonly Rational[], offset: number): [Integer[], number] {
  const denominators = values.map(denominatorOf) as number[];
  const common = denominators.reduce((least, next) => leastCommonMultiple(least, next, offset), 1);
  return [
    values.map((value, index) => multiplyTerms(numeratorOf(value), common / denominators[index], offset)),
    common,
  ];
}

/** The sum of the values, each times its sign. It is linear if they are, and their denominators are constant. */
export function add(values: readonly Rational[], signs: readonly number[], offset: number): Rational {
  const fraction = values.find((value) => value instanceof Fraction);
  if (!fraction) return addTerms(values as readonly Integer[], signs, offset);

  // The values over each denominator that is not constant form a group, and all the others form one more.
  const groups = new Map<Integer, { numerators: Integer[]; weights: number[] }>();
  const common = values
    .map(denominatorOf)
    .reduce((least: number, next) => (typeof next === "number" ? leastCommonMultiple(least, next, offset) : least), 1);
  for (const [index, value] of values.entries()) {
    const own = denominatorOf(value);
    const denominator = typeof own === "number" ? common : own;
    const group = groups.get(denominator) ?? { numerators: [], weights: [] };
    groups.set(denominator, group);
    group.numerators.push(numeratorOf(value));
    group.weights.push(typeof own === "number" ? signs[index] * (common / own) : signs[index]);
  }

  let [numerator, denominator]: Integer[] = [0, 1];
  for (const [divisor, { numerators, weights }] of groups) {
    const added = multiplyTerms(addTerms(numerators, weights, offset), denominator, offset);
    numerator = numerator === 0 ? added : addTerms([multiplyTerms(numerator, divisor, offset), added], [1, 1], offset);
    denominator = multiplyTerms(denominator, divisor, offset);
  }
  return fractionOf(numerator, denominator, fraction.slash);
}

export function multiply(left: Rational, right: Rational, offset: number): Rational {
  const numerator = multiplyTerms(numeratorOf(left), numeratorOf(right), offset);
  const fraction = left instanceof Fraction ? left : right;
  if (!(fraction instanceof Fraction)) return numerator;
  return fractionOf(numerator, multiplyTerms(denominatorOf(left), denominatorOf(right), offset), fraction.slash);
}

export function divide(left: Rational, right: Rational, slash: number): Rational {
  checkDivisor(numeratorOf(right), slash);
  const [outer, inner] = cancelled(left, right);
  const denominator = multiplyTerms(outer, numeratorOf(right), slash);
  // `a / (b/c)` is `a*c / b`, which would forget that `c` must not be 0. So the denominator is made 0 where `c` is.
  const guarded = typeof inner === "number" ? denominator : multiplyTerms(denominator, inner.notEquals(0), slash);
  return fractionOf(multiplyTerms(numeratorOf(left), inner, slash), guarded, slash);
}

/**
 * The two denominators without their common factor, so that a ratio of prices is one of cents. That is only done beside a
 * decimal: what version 0.1.0 could read must keep its nodes.
 */
function cancelled(left: Rational, right: Rational): [Integer, Integer] {
  const [outer, inner] = [denominatorOf(left), denominatorOf(right)];
  const hasDecimal = [left, right].some((side) => side instanceof Fraction && side.slash === undefined);
  if (!hasDecimal || typeof outer !== "number" || typeof inner !== "number") return [outer, inner];
  const common = greatestCommonDivisor(outer, inner);
  return [outer / common, inner / common];
}

/** `left div right`, or `left % right`. Between whole numbers each is one operation. */
export function divideWhole(
  left: Rational,
  right: Rational,
  wanted: "quotient" | "remainder",
  offset: number,
): Rational {
  if (!(left instanceof Fraction || right instanceof Fraction)) {
    return (wanted === "quotient" ? quotient : remainder)(left, right, offset);
  }
  const ratio = divide(left, right, offset);
  const times = quotient(numeratorOf(ratio), denominatorOf(ratio), offset);
  return wanted === "quotient" ? times : add([left, multiply(times, right, offset)], [1, -1], offset);
}

export function raiseFraction(
  { numerator, denominator, slash }: Fraction,
  exponent: Integer,
  offset: number,
): Rational {
  const raised = raise(denominator, exponent, offset);
  // To the power 0, the denominator would forget that it must not be 0.
  const mayForget = typeof denominator !== "number" && (exponent === 0 || typeof exponent !== "number");
  const divisor = mayForget ? multiplyTerms(raised, denominator.notEquals(0), offset) : raised;
  return fractionOf(raise(numerator, exponent, offset), divisor, slash);
}

/** A constant is put in its lowest terms, and is no fraction if it is whole. */
export function fractionOf(numerator: Integer, denominator: Integer, slash?: number): Rational {
  if (typeof denominator !== "number") return new Fraction(numerator, denominator, slash);
  if (denominator < 0) return fractionOf(multiplyTerms(numerator, -1, 0), -denominator, slash);
  if (typeof numerator !== "number") return new Fraction(numerator, denominator, slash);
  const common = greatestCommonDivisor(numerator, denominator);
  return common === denominator ? numerator / common : new Fraction(numerator / common, denominator / common, slash);
}
