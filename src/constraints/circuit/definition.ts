import { complement, interval } from "../../model/domain.js";
import type { NodeBuilder } from "../../model/node-builder.js";
import type { NodeId } from "../../model/problem.js";
import { type ArgumentsOf, define } from "../definition.js";

declare module "../../model/problem.js" {
  interface Signatures {
    circuit: { next: "items"; base: "base" };
  }
}

/** The successor of a place, which is brought into range first so that it always has one. */
export function stepFrom(place: NodeId, { next, base }: ArgumentsOf<"circuit", NodeId>, builder: NodeBuilder): NodeId {
  const capped = builder.rewrite({ operands: [place, builder.constant(base + next.length - 1)], kind: "min" });
  const index = builder.rewrite({ operands: [capped, builder.constant(base)], kind: "max" });
  return builder.rewrite({ operands: [index, ...next], kind: "element", base });
}

export const definition = define({
  kind: "circuit",
  signature: { next: "items", base: "base" },
  areOperandsDistinct: true,
  tour: (nodes) => nodes,

  holds({ next, base }) {
    let place = 0;
    for (let step = 1; step <= next.length; step++) {
      place = next[place] - base;
      if (place < 0 || place >= next.length || (place === 0) !== (step === next.length)) return false;
    }
    return true;
  },

  /** The walk from the first place comes back at its last step, and no sooner. */
  decomposition: {
    junction: "and",
    size: ({ next }) => next.length ** 2 / 2,
    *parts({ next, base }, builder) {
      const first = builder.constant(base);
      for (const successor of next) yield builder.member(successor, interval(base, base + next.length - 1));
      let place = first;
      for (let step = 1; step <= next.length; step++) {
        place = stepFrom(place, { next, base }, builder);
        yield builder.compare(step === next.length ? "equal" : "notEqual", place, first);
      }
    },
  },

  narrow({ next, base }, ranges) {
    for (const [place, id] of next.entries()) {
      ranges.narrow(id, base, base + next.length - 1);
      if (next.length > 1) ranges.restrict(id, complement([base + place, base + place]));
    }
  },
});
