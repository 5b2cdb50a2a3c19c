// What a param's value must be, whether it is written or given.
import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import { SharedMember } from "../values/enums.js";
import { describe, Fraction, Interval, isSequence, itemsOf, List, toConstant, type Value } from "../values/values.js";
import { itemName } from "./dimensions.js";

export function checkConstant(value: Value, offset: number, context: Context): void {
  if (value instanceof List) {
    context.budget.step(value.depth > 1 ? value.length : 0, offset);
    for (const item of value.items) checkConstant(item, offset, context);
  } else if (value instanceof Fraction) {
    checkConstant(value.numerator, offset, context);
    checkConstant(value.denominator, offset, context);
  } else if (!(value instanceof Interval || value instanceof SharedMember)) {
    toConstant(value, offset, "a param, unlike a `let`,");
  }
}

/** `value` with the declared indices, once it is known to have their lengths. */
export function shaped(
  value: Value,
  name: string,
  dimensions: readonly Interval[],
  offset: number,
  context: Context,
): Value {
  if (dimensions.length === 0)
    return value instanceof List ? new List(value.items, value.base, name, value.indices) : value;
  const [indices, ...rest] = dimensions;
  if (!isSequence(value) || value.length !== indices.length) {
    throw new Fault(
      offset,
      wrongLength(name, indices, isSequence(value) ? `has ${value.length}` : `is ${describe(value)}`),
    );
  }
  const items = itemsOf(value, offset, context.budget);
  const shapeRow = (row: Value, position: number): Value =>
    shaped(row, itemName(name, indices, position), rest, offset, context);
  return new List(rest.length === 0 ? items : items.map(shapeRow), indices.min, name, indices);
}

export function wrongLength(name: string, { length }: Interval, found: string): string {
  return `\`${name}\` is declared with ${length} item${length === 1 ? "" : "s"}, but its value ${found}`;
}
