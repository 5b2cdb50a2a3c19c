import type { LocalForm } from "../local.js";
import { layersOf } from "./layers.js";

export const local: LocalForm<"automaton"> = {
  /** The fewest items that would have to change: a shortest path through the layers. */
  measure(cells, { values, min, max }) {
    const { items, moves, start } = cells;
    const layers = layersOf(cells, (cell, value) => value >= min[cell] && value <= max[cell]);
    if (!layers[0]?.length) return undefined;
    const numbers = new Map(
      [...new Set([start, ...moves.map((move) => move[2])])].map((state, number) => [state, number]),
    );
    const steps = layers.map((layer) =>
      layer.flatMap(([from, value, to]) => [numbers.get(from), value, numbers.get(to)] as number[]),
    );
    let changes = new Int32Array(numbers.size);
    let spare = new Int32Array(numbers.size);
    return {
      work: layers.reduce((total, layer) => total + 4 + layer.length, 0),
      violation() {
        changes[0] = 0;
        for (let position = 0; position < items.length; position++) {
          const own = steps[position];
          spare.fill(items.length);
          for (let index = 0; index < own.length; index += 3) {
            const total = changes[own[index]] + Number(own[index + 1] !== values[items[position]]);
            if (total < spare[own[index + 2]]) spare[own[index + 2]] = total;
          }
          [changes, spare] = [spare, changes];
        }
        return changes.reduce((fewest, total) => Math.min(fewest, total));
      },
    };
  },
};
