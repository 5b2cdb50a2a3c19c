import { interval } from "../../model/domain.js";
import { stepFrom } from "../circuit/definition.js";
import { define } from "../definition.js";

declare module "../../model/problem.js" {
  interface Signatures {
    subcircuit: { next: "items"; base: "base" };
  }
}

/** The visited places that the walk from the first one misses, and one more if it does not come back. */
export function straysOf(count: number, after: (place: number) => number): number {
  let first = 0;
  let missed = 0;
  for (let place = count - 1; place >= 0; place--) {
    if (after(place) === place) continue;
    first = place;
    missed++;
  }
  const isSeen = new Uint8Array(count);
  let place = first;
  for (; place >= 0 && place < count && isSeen[place] === 0 && after(place) !== place; place = after(place)) {
    isSeen[place] = 1;
    missed--;
  }
  return missed + (place === first ? 0 : 1);
}

export const definition = define({
  kind: "subcircuit",
  signature: { next: "items", base: "base" },
  areOperandsDistinct: true,
  tour: (nodes) => nodes,
  holds: ({ next, base }) => straysOf(next.length, (place) => next[place] - base) === 0,

  /** The walk from the first visited place comes back after as many steps as there are such places, and no sooner. */
  decomposition: {
    junction: "and",
    size: ({ next }) => next.length ** 2,
    *parts(nodes, builder) {
      const { next, base } = nodes;
      const isVisited = next.map((id, place) => builder.compare("notEqual", id, builder.constant(base + place)));
      const count = builder.weightedSum(isVisited, Array(next.length).fill(1), 0);
      let first = builder.constant(base);
      for (let place = next.length - 1; place >= 0; place--) {
        yield builder.member(next[place], interval(base, base + next.length - 1));
        first = builder.rewrite({
          operands: [isVisited[place], builder.constant(base + place), first],
          kind: "choose",
        });
      }
      let place = first;
      for (let step = 1; step <= next.length; step++) {
        place = stepFrom(place, nodes, builder);
        const steps = builder.constant(step);
        const isOnTime = builder.compare(
          "equal",
          builder.compare("equal", place, first),
          builder.compare("equal", count, steps),
        );
        yield builder.junction("or", [builder.compare("less", count, steps), isOnTime]);
      }
    },
  },

  narrow({ next, base }, ranges) {
    for (const id of next) ranges.narrow(id, base, base + next.length - 1);
  },
});
