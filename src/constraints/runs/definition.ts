import { haveSameItems } from "../../model/domain.js";
import { definition as automaton } from "../automaton/definition.js";
import { type ArgumentsOf, define } from "../definition.js";

declare module "../../model/problem.js" {
  interface Signatures {
    runs: { row: "conditions"; lengths: "constants" };
  }
}

/** A state is a position in the shortest row that fits. Before, between and after the runs, a gap may go on. */
export function automatonOf<Item>({ row, lengths }: ArgumentsOf<"runs", Item>): ArgumentsOf<"automaton", Item> {
  const moves = [[0, 0, 0]];
  let last = 0;
  for (const length of lengths) {
    if (length === 0) continue;
    if (last + length > row.length) return { items: row, moves: [], start: 0, accepting: [] };
    for (let step = 0; step < length; step++) moves.push([last, 1, ++last]);
    moves.push([last, 0, ++last], [last, 0, last]);
  }
  return { items: row, moves, start: 0, accepting: [last - 1, last] };
}

export const definition = define({
  kind: "runs",
  signature: { row: "conditions", lengths: "constants" },
  complaint({ lengths }) {
    const negative = lengths.find((length) => length < 0);
    return negative ? `needs lengths that are not negative, but got ${negative}` : undefined;
  },
  holds({ row, lengths }) {
    const found = row
      .join("")
      .split("0")
      .map((run) => run.length);
    return haveSameItems(found.filter(Boolean), lengths.filter(Boolean));
  },
  decomposition: {
    junction: "and",
    size: (nodes) => automaton.decomposition.size(automatonOf(nodes)),
    parts: (nodes, builder) => automaton.decomposition.parts(automatonOf(nodes), builder),
  },
  simplify(nodes, builder) {
    const { items, ...data } = automatonOf(nodes);
    return builder.add({ kind: "automaton", ...data, operands: items });
  },
});
