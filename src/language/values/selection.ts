// Operations whose result is one of several values, which may be fractions or shared members.
import { Expression } from "../../model/expression.js";
import type { Operation } from "../../model/problem.js";
import { denominatorOf, fractionOf, numeratorOf, overCommonDenominator, toRational } from "./fractions.js";
import { settled } from "./mixing.js";
import { conditionOf, expressionOf, oneOf } from "./nodes.js";
import { Fraction, type Integer, type Logical, toInteger, type Value } from "./values.js";

export const CHOOSE: Operation = { kind: "choose" };

/** A term that is never defined. */
export const MISSING: Expression = expressionOf(1).div(0);

/** A number that has no value unless `isDefined` holds. */
export function whereDefined(number: Value, isDefined: Logical, offset: number): Value {
  if (isDefined === true) return number;
  return selected(CHOOSE, conditionOf(isDefined), [toRational(number, offset), MISSING], () => offset);
}

/** The one of `options` that a `choose` or an `element` picks by `selector`. Only that one needs to be defined. */
export function selected(
  operation: Operation,
  selector: Integer,
  options: readonly Value[],
  offsetOf: (position: number) => number,
): Value {
  const values = settled(options);
  const fraction = values.find((value) => value instanceof Fraction);
  if (!fraction) {
    const terms = values.map((value, position) => toInteger(value, offsetOf(position)));
    return oneOf(
      values.filter((value) => value !== MISSING),
      operation,
      [selector, ...terms],
    );
  }
  const rationals = values.map((value, position) => toRational(value, offsetOf(position)));
  const pick = (terms: readonly Integer[]): Expression =>
    new Expression(operation, [selector, ...terms].map(expressionOf));
  const denominators = rationals.map(denominatorOf);
  if (denominators.some((denominator) => typeof denominator !== "number")) {
    return fractionOf(pick(rationals.map(numeratorOf)), pick(denominators), fraction.slash);
  }
  const [numerators, denominator] = overCommonDenominator(rationals, offsetOf(0));
  return fractionOf(pick(numerators), denominator, fraction.slash);
}
