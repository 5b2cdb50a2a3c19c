// The sum of a polynomial over a range is a polynomial in its ends: `sum(1..n)` is `n * (n + 1) div 2`.
import { Expression } from "../../../model/expression.js";
import { expressionOf } from "../../values/nodes.js";
import { addTerms, multiplyTerms, quotient } from "../../values/terms.js";
import type { Integer } from "../../values/values.js";
import type { WalkedRange } from "../comprehension.js";
import { Algebra } from "./algebra.js";
import type { Sample } from "./sample.js";

/** By degree: the sum of that power from 1 to `end`. The differences of these are right for negative ends too. */
const POWER_SUMS: readonly ((end: Integer, offset: number) => Integer)[] = [
  (end) => end,
  triangular,
  (end, offset) =>
    quotient(multiplyTerms(triangular(end, offset), addTerms([end, 1], [2, 1], offset), offset), 3, offset),
  (end, offset) => multiplyTerms(triangular(end, offset), triangular(end, offset), offset),
];

function triangular(end: Integer, offset: number): Integer {
  return quotient(multiplyTerms(end, addTerms([end, 1], [1, 1], offset), offset), 2, offset);
}

/** Undefined unless every item is there, and is a polynomial in the index of at most the third degree. */
export function seriesOver({ first, last, offset }: WalkedRange, { index, item, guard }: Sample): Integer | undefined {
  const algebra = new Algebra();
  const coefficients = guard === true && typeof item !== "boolean" && algebra.coefficientsOf(item, index);
  // Any other atom has cancelled out, but may be undefined.
  if (!coefficients || coefficients.length > POWER_SUMS.length || algebra.atoms.length > 1) return undefined;
  const before = addTerms([first, 1], [1, -1], offset);
  const end = new Expression({ kind: "max" }, [before, last].map(expressionOf));
  const degrees = [...coefficients.keys()].filter((degree) => coefficients[degree] !== 0);
  return addTerms(
    degrees.flatMap((degree) => [POWER_SUMS[degree](end, offset), POWER_SUMS[degree](before, offset)]),
    degrees.flatMap((degree) => [coefficients[degree], -coefficients[degree]]),
    offset,
  );
}
