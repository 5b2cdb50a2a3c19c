import { domainOf } from "../../model/domain.js";
import { appendTo } from "../../model/multimap.js";
import type { NodeId } from "../../model/problem.js";
import { type ArgumentsOf, define } from "../definition.js";
import { layersOf, movesFrom, statesOf } from "./layers.js";

declare module "../../model/problem.js" {
  interface Signatures {
    automaton: { items: "column"; moves: "triples"; start: "constant"; accepting: "constants" };
  }
}

/** The states that the first so many items can lead to. */
function statesAfter(count: number, { items, moves, start }: ArgumentsOf<"automaton", number>): number[] {
  let states = new Set([start]);
  for (let position = 0; position < count; position++)
    states = statesOf(
      movesFrom(states, moves).filter((move) => move[1] === items[position]),
      2,
    );
  return [...states];
}

export const definition = define({
  kind: "automaton",
  signature: { items: "column", moves: "triples", start: "constant", accepting: "constants" },
  holds: (values) => statesAfter(values.items.length, values).some((last) => values.accepting.includes(last)),

  /** A condition for each state of each layer says whether it is reached. Some state of every layer is. */
  decomposition: {
    junction: "and",
    size: ({ items, moves }) => items.length * moves.length,
    *parts(nodes, builder) {
      const { items, start, accepting } = nodes;
      if (items.length === 0) yield builder.constant(Number(accepting.includes(start)));
      let reached = new Map([[start, builder.constant(1)]]);
      for (const [position, layer] of layersOf(nodes, (id, value) => builder.allows(id, value)).entries()) {
        const ways = new Map<number, NodeId[]>();
        for (const [from, value, to] of layer) {
          const isRead = builder.compare("equal", items[position], builder.constant(value));
          const way = builder.junction("and", [reached.get(from) as NodeId, isRead]);
          appendTo(ways, to, way);
        }
        reached = new Map(Array.from(ways, ([to, own]) => [to, builder.junction("or", own)]));
        yield builder.junction("or", [...reached.values()]);
      }
    },
  },

  /** The items before the first open one matter only by the states that they lead to. */
  summary(values) {
    const count = values.items.findIndex(Number.isNaN);
    const states = statesAfter(count, values).sort((left, right) => left - right);
    return states.concat(values.items.slice(Math.max(count, 0)).filter((value) => !Number.isNaN(value)));
  },

  narrow({ items, moves }, ranges) {
    const alphabet = domainOf(new Set(moves.map((move) => move[1])));
    for (const id of items) ranges.restrict(id, alphabet);
  },
});
