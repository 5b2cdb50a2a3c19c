import { appendTo } from "../../model/multimap.js";
import type { Rows } from "../../model/signature.js";
import type { ArgumentsOf } from "../definition.js";

/** The moves from each state. */
const indexes: WeakMap<Rows, Map<number, (readonly number[])[]>> = new WeakMap();

/** The moves that leave some states. */
export function movesFrom(states: Iterable<number>, moves: Rows): Rows {
  let index = indexes.get(moves);
  if (!index) {
    index = new Map();
    for (const move of moves) appendTo(index, move[0], move);
    indexes.set(moves, index);
  }
  return [...states].flatMap((state) => index.get(state) ?? []);
}

/** The states that some moves leave, for `end` 0, or lead to, for `end` 2. */
export function statesOf(moves: Rows, end: 0 | 2): Set<number> {
  return new Set(moves.map((move) => move[end]));
}

/** The automaton unrolled: for each item, the moves that lie on a path from the start to an accepting state. */
export function layersOf<Item>(
  { items, moves, start, accepting }: ArgumentsOf<"automaton", Item>,
  allows: (item: Item, value: number) => boolean,
): Rows[] {
  let states = new Set([start]);
  const layers = items.map((item): Rows => {
    const inOrder = [...states].sort((left, right) => left - right);
    const layer = movesFrom(inOrder, moves).filter((move) => allows(item, move[1]));
    states = statesOf(layer, 2);
    return layer;
  });
  states = new Set(accepting);
  for (let position = layers.length - 1; position >= 0; position--) {
    layers[position] = layers[position].filter((move) => states.has(move[2]));
    states = statesOf(layers[position], 0);
  }
  return layers;
}
