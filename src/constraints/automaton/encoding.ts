import type { Rows } from "../../model/signature.js";
import { constantView } from "../../propagation/literals.js";
import type { Encoding } from "../encoding.js";
import { table } from "../table/encoding.js";
import { definition } from "./definition.js";
import { layersOf, statesOf } from "./layers.js";
import { local } from "./local.js";

/**
 * A variable for the state after each item, and a table of the moves between each two. The tables form a chain, so as each
 * keeps its values consistent, the whole does.
 */
export const automaton: Encoding<"automaton"> = {
  definitions: [definition],
  largestValue: Infinity,
  local,
  *post(views, encoder) {
    const { items, start, accepting } = views;
    const layers = layersOf(views, (item, value) => encoder.allows(item, value));
    if (items.length === 0 ? !accepting.includes(start) : layers[0].length === 0) return encoder.clause();
    // Each layer numbers its own states from 0, in their order.
    let numbers = new Map([[start, 0]]);
    let rows: Rows = [];
    let before = constantView(0);
    for (const [position, layer] of layers.entries()) {
      const states = [...statesOf(layer, 2)].sort((left, right) => left - right);
      const nextNumbers = new Map(states.map((state, number) => [state, number]));
      // In a long word most layers are alike, and tables that share their rows prepare them once.
      const previous = layers[position - 1];
      if (previous?.length !== layer.length || layer.some((move, index) => move !== previous[index]))
        rows = layer.map(([from, value, to]) => [numbers.get(from), value, nextNumbers.get(to)] as number[]);
      const after = encoder.newView(0, states.length - 1);
      yield* table.post({ array: [before, items[position], after], rows }, encoder) ?? [];
      if (position % 16 === 15) yield;
      numbers = nextNumbers;
      before = after;
    }
  },
  relax: () => undefined,
};
