import { interval } from "../../model/domain.js";
import { type ArgumentsOf, define } from "../definition.js";

declare module "../../model/problem.js" {
  interface Signatures {
    inverse: { f: "column"; firstOfF: "base"; g: "column"; firstOfG: "base" };
  }
}

/** The constraint as it is given, and with its arrays exchanged. */
export function sidesOf<Item>(given: ArgumentsOf<"inverse", Item>): ArgumentsOf<"inverse", Item>[] {
  return [given, { f: given.g, firstOfF: given.firstOfG, g: given.f, firstOfG: given.firstOfF }];
}

export const definition = define({
  kind: "inverse",
  signature: { f: "column", firstOfF: "base", g: "column", firstOfG: "base" },
  holds: ({ f, firstOfF, g, firstOfG }) => f.every((value, index) => g[value - firstOfG] === firstOfF + index),
  decomposition: {
    junction: "and",
    size: ({ f }) => 3 * f.length ** 2,
    *parts(nodes, builder) {
      const is = (id: number, value: number): number => builder.compare("equal", id, builder.constant(value));
      for (const { f, firstOfG } of sidesOf(nodes))
        for (const id of f) yield builder.member(id, interval(firstOfG, firstOfG + f.length - 1));
      const { f, firstOfF, g, firstOfG } = nodes;
      for (const [index, one] of f.entries()) {
        for (const [otherIndex, other] of g.entries())
          yield builder.compare("equal", is(one, firstOfG + otherIndex), is(other, firstOfF + index));
      }
    },
  },

  /** Which of the fixed items are paired off with which does not matter. */
  summary: (values) =>
    sidesOf(values).flatMap(({ f, firstOfF, g, firstOfG }, side) =>
      f.flatMap((value, index) =>
        Number.isNaN(value) || g[value - firstOfG] === firstOfF + index ? [] : [side, index, value],
      ),
    ),

  narrow(nodes, ranges) {
    for (const { f, firstOfG } of sidesOf(nodes))
      for (const id of f) ranges.narrow(id, firstOfG, firstOfG + f.length - 1);
  },
});
