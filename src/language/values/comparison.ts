import { Condition } from "../../model/expression.js";
import type { BoundsFinder } from "./bounds.js";
import { denominatorOf, leastCommonMultiple, numeratorOf, type Rational } from "./fractions.js";
import { allOf, anyOf } from "./logic.js";
import { expressionOf } from "./nodes.js";
import { multiplyTerms } from "./terms.js";
import { Fraction, type Integer, type Logical } from "./values.js";

const EQUAL = { kind: "equal" } as const;
const NOT_EQUAL = { kind: "notEqual" } as const;
const LESS = { kind: "less" } as const;
const LESS_EQUAL = { kind: "lessEqual" } as const;

/** `symbol` is one of `== != < <= > >=`. */
export function compareTerms(symbol: string, left: Integer, right: Integer): Logical {
  if (typeof left === "number" && typeof right === "number") return compareNumbers(symbol, left, right);
  const operands = [expressionOf(left), expressionOf(right)];
  if (symbol === "==" || symbol === "!=") return new Condition(symbol === "==" ? EQUAL : NOT_EQUAL, operands);
  if (symbol === ">" || symbol === ">=") operands.reverse();
  return new Condition(symbol === "<" || symbol === ">" ? LESS : LESS_EQUAL, operands);
}

function compareNumbers(symbol: string, left: number, right: number): boolean {
  if (left === right) return symbol === "==" || symbol === "<=" || symbol === ">=";
  return symbol === "!=" || (left < right ? symbol === "<" || symbol === "<=" : symbol === ">" || symbol === ">=");
}

/** Compares as mathematics does, by multiplying both sides by their denominators. */
export function compare(
  symbol: string,
  left: Rational,
  right: Rational,
  offset: number,
  bounds: BoundsFinder,
): Logical {
  if (!(left instanceof Fraction || right instanceof Fraction)) return compareTerms(symbol, left, right);
  const denominators = [denominatorOf(left), denominatorOf(right)];
  const [leftFactor, rightFactor] = clearingFactors(denominators[0], denominators[1], offset);
  const scaledLeft = multiplyTerms(numeratorOf(left), leftFactor, offset);
  const scaledRight = multiplyTerms(numeratorOf(right), rightFactor, offset);
  const asWritten = compareTerms(symbol, scaledLeft, scaledRight);

  const doubtful = denominators.filter((denominator) => (bounds.of(denominator)?.[0] ?? 0) <= 0);
  const guards = doubtful.map((denominator) => compareTerms("!=", denominator, 0));
  if (doubtful.length === 0 || symbol === "==" || symbol === "!=") return allOf([...guards, asWritten]);
  // Multiplying by a negative number turns an inequality round.
  const sign = doubtful.reduce((product, denominator) => multiplyTerms(product, denominator, offset));
  return anyOf([
    allOf([compareTerms(">", sign, 0), asWritten]),
    allOf([compareTerms("<", sign, 0), compareTerms(symbol, scaledRight, scaledLeft)]),
  ]);
}

/** What each numerator is multiplied by to put both over one denominator. */
function clearingFactors(left: Integer, right: Integer, offset: number): [Integer, Integer] {
  if (typeof left !== "number" || typeof right !== "number") return [right, left];
  const common = leastCommonMultiple(left, right, offset);
  return [common / left, common / right];
}
