import { type Condition, type Expression, weightedSum } from "./expression.js";
import { exactProduct, type Ratio } from "./numbers/decimal.js";

/** A condition that a solution may break, at a price. */
export interface Preference {
  readonly condition: Condition;
  readonly name: string | undefined;
  readonly weight: Ratio;
}

/** The total weight of those that are broken, as its numerator over the denominator of `penalty`. */
export function totalOf(preferences: readonly Preference[], penalty: Expression): Expression {
  const priced = preferences.filter(({ weight }) => weight[0] > 0);
  return weightedSum(
    priced.map(({ condition }) => condition.not()),
    priced.map(({ weight }) => exactProduct(weight[0], penalty.denominator / weight[1])),
    0,
  );
}

export function isUsedBy(part: Expression, roots: readonly Expression[]): boolean {
  const reached = new Set(roots);
  // A set's iterator also visits what is added on the way.
  for (const { operands } of reached) for (const operand of operands) reached.add(operand);
  return reached.has(part);
}
