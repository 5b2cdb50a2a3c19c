import { describeValue, ModelError } from "../errors.js";
import { greatestCommonDivisor } from "./arithmetic.js";

/** In its lowest terms, with a positive denominator. */
export type Ratio = readonly [numerator: number, denominator: number];

/** The value of a number as JavaScript prints one; undefined if its digits, or its power of ten, pass 2^53 − 1. */
export function decimalOf(text: string): Ratio | undefined {
  const [digits, exponent = 0] = text.split("e");
  const [whole, places = ""] = digits.split(".");
  const parts = [Number(whole + places), Number(`1e${places.length - Number(exponent)}`)];
  if (!parts.every(Number.isSafeInteger)) return undefined;
  const common = greatestCommonDivisor(parts[0], parts[1]);
  return [parts[0] / common + 0, parts[1] / common];
}

/** `value` as the decimal that it prints as. `call` names the function that it was passed to. */
export function exactNumber(value: unknown, call: string): Ratio {
  if (Number.isSafeInteger(value)) return [(value as number) + 0, 1];
  const isNumber = Number.isFinite(value);
  const ratio = isNumber && decimalOf(String(value));
  if (ratio) return ratio;
  const wanted = Number.isInteger(value) ? " within ±(2^53 − 1)" : isNumber ? " rounded to 15 digits or fewer" : "";
  throw new ModelError(`${call} needs a number${wanted}, but got ${describeValue(value)}`);
}

/** A product on the way to a fraction's numerator or denominator. */
export function exactProduct(left: number, right: number): number {
  if (Number.isSafeInteger(left * right)) return left * right + 0;
  throw new ModelError("over a common denominator, these fractions pass 2^53 − 1; round them to fewer digits");
}

export function commonDenominator(left: number, right: number): number {
  return exactProduct(left / greatestCommonDivisor(left, right), right);
}
