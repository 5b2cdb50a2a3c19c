// The brackets after an array. Each pair applies to one dimension, so `g[0..2][3..5]` is a block and `g[0..2][c]` a column.
import type { Context, Thunk } from "../context.js";
import type { SyntaxOf } from "../reading/syntax.js";
import { Enum } from "../values/enums.js";
import { constantItem, type Index, slice, variableItem } from "../values/indexing.js";
import { within } from "../values/mixing.js";
import { Interval, isLogical, isSequence, List, namesOf, toInteger, type Value } from "../values/values.js";

export function translateIndices({ target, indices }: SyntaxOf<"index">, context: Context): Thunk {
  const array = context.translate(target);
  const thunks = indices.map(context.translate);
  const subject = target.kind === "name" ? `\`${target.text}\`` : "the array";

  /** `start` with the indices from `first` on. */
  const apply = (start: Value, given: readonly Value[], first: number): Value => {
    let value = start;
    // Past a variable index, one row speaks for the axes of all.
    let row: Value | undefined = start;
    let pending: Index[] | undefined;
    for (let position = first; position < given.length; position++) {
      const offset = indices[position].start;
      const index = alongAxis(row, given[position], subject, offset, context);
      if (index instanceof Interval) {
        const part = slice(pending ? variableItem(value, pending, context) : value, index, offset, context);
        if (position === given.length - 1) return part;
        if (part.length > 0 && !isSequence(part.at(0))) return apply(part, given, position + 1);
        return new List(
          part.items.map((item) => apply(item, given, position + 1)),
          part.base,
          undefined,
          part.indices,
        );
      }
      const term = toInteger(index, offset);
      if (!pending && typeof term === "number") row = value = constantItem(value, term, offset);
      else {
        pending ??= [];
        pending.push({ term, offset });
        row = row instanceof List ? row.items[0] : undefined;
      }
    }
    return pending ? variableItem(value, pending, context) : value;
  };
  return () =>
    apply(
      array(),
      thunks.map((thunk) => thunk()),
      0,
    );
}

/** The index as a member of the enum that `array` is indexed by, if any. One of another enum, or a condition, draws a warning. */
function alongAxis(array: Value | undefined, index: Value, subject: string, offset: number, context: Context): Value {
  const wanted = typeof index !== "number" && array instanceof List ? array.indices?.names : undefined;
  if (!wanted) return index;
  const found = index instanceof Interval ? index.names : namesOf(index);
  if (found ? found !== wanted : isLogical(index)) {
    const kind = found ? `a member of \`${Enum.of(found).name}\`` : "a condition";
    context.warn(offset, `this index is ${kind}, but ${subject} is indexed by \`${Enum.of(wanted).name}\` here`);
  }
  return within(index, wanted);
}
