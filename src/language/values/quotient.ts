import { ModelError } from "../../model/errors.js";
import { type Expression, Fractional } from "../../model/expression.js";
import { convergents } from "../../model/numbers/number-text.js";
import { magnitudeOf } from "../../presolve/bounds/ranges.js";
import { expressionOf } from "./nodes.js";
import type { RangeFinder } from "./ranges.js";
import type { Fraction } from "./values.js";

/**
 * A fraction with an unknown denominator, as one whole number: the fraction times `steps`, truncated. Two fractions whose
 * denominators are at most D differ by at least 1/D², so with 2·D² steps or more, those numbers are equal and ordered
 * exactly as the fractions are. That is all that an objective, or a shown value, needs.
 */
export class Quotient extends Fractional {
  private constructor(
    numerator: Expression,
    denominator: Expression,
    private readonly steps: number,
  ) {
    super({ kind: "divide" }, [numerator.times(steps), denominator], steps);
  }

  /** Undefined if the whole number could pass 2^53 − 1. */
  static of({ numerator, denominator }: Fraction, ranges: RangeFinder): Quotient | undefined {
    const [top, bottom] = [numerator, denominator].map((part) =>
      Math.max(1, magnitudeOf(ranges.of(part) ?? [0, Infinity])),
    );
    // With a power of two, multiplying a number by it is exact.
    const steps = 2 ** Math.ceil(Math.log2(2 * bottom * bottom));
    return Number.isSafeInteger(top * steps)
      ? new Quotient(expressionOf(numerator), expressionOf(denominator), steps)
      : undefined;
  }

  override get denominator(): number {
    throw new ModelError(
      "a fraction with an unknown denominator can be shown or optimised, but not computed with or emitted",
    );
  }

  /** The fraction is so near the middle of its step that it is a convergent of that middle, and the first one within the step. */
  override valueAt(result: number): number {
    if (result < 0) return -this.valueAt(-result);
    if (result === Infinity) return result;
    const [step, steps] = [BigInt(result), BigInt(this.steps)];
    const [numerator, denominator] = [...convergents(2n * step + 1n, 2n * steps)].find(
      ([top, bottom]) => (top * steps) / bottom === step,
    ) as [bigint, bigint];
    return Number(numerator) / Number(denominator);
  }

  override resultFor(value: number): number {
    return Math.trunc(value * this.steps);
  }
}
