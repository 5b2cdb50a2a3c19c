import { complement, domainOf } from "../../model/domain.js";
import type { NodeBuilder } from "../../model/node-builder.js";
import type { NodeId } from "../../model/problem.js";
import { define } from "../definition.js";

declare module "../../model/problem.js" {
  interface Signatures {
    allDifferent: { items: "items" };
  }
}

/** Past this many pairs of a constant and another item, constants are kept without asking whether they matter. */
const MOST_PAIRS_COMPARED = 1_000_000;

export const definition = define({
  kind: "allDifferent",
  signature: { items: "items" },
  units: [["items"]],
  holds: ({ items }) => new Set(items).size === items.length,
  decomposition: {
    junction: "and",
    size: ({ items }) => items.length ** 2 / 2,
    *parts({ items }, builder) {
      for (const [index, item] of items.entries()) {
        for (const earlier of items.slice(0, index)) yield builder.compare("notEqual", earlier, item);
      }
    },
  },

  /** Drops the constants that no other item can equal. */
  simplify({ items }, builder) {
    if (new Set(items).size < items.length) return builder.constant(0);
    const operands = withoutIdleConstants(items, builder);
    if (operands.length < 2) return builder.constant(1);
    return operands.length === 2
      ? builder.compare("notEqual", operands[0], operands[1])
      : builder.add({ operands, kind: "allDifferent" });
  },

  narrow({ items }, ranges) {
    const { min, max } = ranges;
    const taken: number[] = [];
    for (let index = 0; index < items.length; index++)
      if (min[items[index]] === max[items[index]]) taken.push(min[items[index]]);
    if (taken.length === 0) return;
    const free = complement(domainOf(taken));
    for (let index = 0; index < items.length; index++)
      if (min[items[index]] < max[items[index]]) ranges.restrict(items[index], free);
  },
});

function withoutIdleConstants(items: readonly NodeId[], builder: NodeBuilder): readonly NodeId[] {
  const open: NodeId[] = [];
  for (let index = 0; index < items.length; index++) if (!builder.isFixed(items[index])) open.push(items[index]);
  if (open.length === items.length || open.length * (items.length - open.length) > MOST_PAIRS_COMPARED) return items;
  return items.filter((id) => !builder.isFixed(id) || canAnyEqual(open, builder.min[id], builder));
}

function canAnyEqual(items: readonly NodeId[], value: number, builder: NodeBuilder): boolean {
  for (let index = 0; index < items.length; index++) if (builder.allows(items[index], value)) return true;
  return false;
}
