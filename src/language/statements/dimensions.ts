import type { Axis } from "../../model/axis.js";
import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import type { Syntax, Word } from "../reading/syntax.js";
import type { Binding } from "../scope.js";
import { Enum } from "../values/enums.js";
import { Interval, List, toConstant, toSequence, type Value } from "../values/values.js";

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

/** Gives a value its name. The model remembers an array's axes, and a range its name, for labelling answers. */
export function declareValue(name: Word, kind: Binding["kind"], value: Value, { scope, model }: Context): void {
  const named = value instanceof Interval ? new Interval(value.min, value.max, value.names, name.text) : value;
  scope.declare(name, kind, named);
  if (value instanceof List) model.axes.set(name.text, axesOf(value));
}

function axesOf(array: List): Axis[] {
  const axes: Axis[] = [];
  // A row may stand in many places, and is looked at once.
  for (let rows: Set<Value> = new Set([array]); rows.size > 0; ) {
    const [first] = rows;
    if (!(first instanceof List)) break;
    const { base: min, length, indices } = first;
    const lists = [...rows]
      .filter((row) => row instanceof List)
      .filter((row) => row.base === min && row.length === length);
    if (lists.length < rows.size) break;
    const members = lists.every((row) => row.indices?.names === indices?.names) ? indices?.names : undefined;
    axes.push({
      name: members ? Enum.of(members).name : indices?.names ? undefined : indices?.name,
      min,
      length,
      members,
    });
    if (first.depth === 1) break;
    rows = new Set(lists.flatMap(({ items }) => items));
  }
  if (axes.length === array.depth) return axes;
  const axesOfItem = (position: number): Axis[] => {
    const item = array.at(position);
    return item instanceof List ? axesOf(item) : [];
  };
  return axes.with(0, { ...axes[0], axesOfItem });
}

/** The name of the item at `position`, from 0, in the array `name`. */
export function itemName(name: string, indices: Interval, position: number): string {
  const index = indices.min + position;
  return `${name}[${indices.names?.[index] ?? index}]`;
}
