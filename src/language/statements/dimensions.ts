import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import type { Syntax } from "../reading/syntax.js";
import { Interval, List, toConstant, toSequence } from "../values/values.js";

/** The indices that each pair of brackets in a declaration gives: `[5]` is 0..4, and a range is as written. */
export function dimensionsOf(dimensions: readonly Syntax[], context: Context): Interval[] {
  return dimensions.map((dimension) => {
    const value = context.translate(dimension)();
    const { start } = dimension;
    if (value instanceof Interval) return toSequence(value, start) as Interval;
    if (value instanceof List) throw new Fault(start, "an array is indexed by a length or a range, not by an array");
    const length = toConstant(value, start, "an array's length");
    if (length < 0) throw new Fault(start, `an array's length cannot be negative, but this is ${length}`);
    return new Interval(0, length - 1);
  });
}

/** The name of the item at `position`, from 0, in the array `name`. */
export function itemName(name: string, indices: Interval, position: number): string {
  const index = indices.min + position;
  return `${name}[${indices.names?.[index] ?? index}]`;
}
