// `distinctCount` as a sum of conditions, which is all that the engines after presolve see of it.
import { ModelError } from "../../model/errors.js";
import { appendTo } from "../../model/multimap.js";
import type { NodeBuilder } from "../../model/node-builder.js";
import type { NodeId } from "../../model/problem.js";

const MOST_PARTS = 1_000_000;
/** With more values than this for each item, pairs of items make the smaller sum. */
const MOST_VALUES_PER_ITEM = 4;

/** Counts the values that some item has; or, if the values are many, the items that no earlier one equals. */
export function countDistinct(operands: readonly NodeId[], builder: NodeBuilder): NodeId {
  const items = [...new Set(operands)];
  const entries = items.reduce((total, id) => total + builder.max[id] - builder.min[id] + 1, 0);
  const pairs = items.length ** 2 / 2;
  const takers = new Map<number, NodeId[]>();
  if (entries <= Math.min(MOST_PARTS, MOST_VALUES_PER_ITEM * items.length ** 2)) {
    for (const id of items) {
      for (let value = builder.min[id]; value <= builder.max[id]; value++)
        if (builder.allows(id, value)) appendTo(takers, value, id);
    }
  } else if (pairs > MOST_PARTS)
    throw new ModelError(
      "this distinctCount is too large: the limit is 1,000,000 pairs of items, or of an item and a value",
    );
  const isByValue = takers.size > 0 && (takers.size <= MOST_VALUES_PER_ITEM * items.length || pairs > MOST_PARTS);
  const isTaken = ([value, ids]: [number, NodeId[]]): NodeId =>
    builder.junction(
      "or",
      ids.map((id) => builder.compare("equal", id, builder.constant(value))),
    );
  const isNew = (id: NodeId, index: number): NodeId =>
    builder.junction(
      "and",
      items.slice(0, index).map((earlier) => builder.compare("notEqual", earlier, id)),
    );
  const terms = isByValue ? Array.from(takers, isTaken) : items.map(isNew);
  const total = builder.weightedSum(terms, Array(terms.length).fill(1), 0);
  // Without this, that the items cannot have more values than their number would take a pigeonhole proof.
  return builder.rewrite({ operands: [total, builder.constant(items.length)], kind: "min" });
}
