import type { Rows } from "../../model/signature.js";
import type { ArgumentsOf } from "../definition.js";

/** By node, counting from 0: the other nodes that it touches. */
export type Neighbours = readonly (readonly number[])[];

/** A node is evaluated many times, and keeps its edges. */
const known: WeakMap<Rows, { readonly base: number; readonly neighbours: Neighbours }> = new WeakMap();

export function neighboursOf({ chosen, base, edges }: ArgumentsOf<"connected", unknown>): Neighbours {
  const last = known.get(edges);
  if (last?.base === base && last.neighbours.length === chosen.length) return last.neighbours;
  const sets = chosen.map(() => new Set<number>());
  for (const [one, other] of edges) {
    if (one === other) continue;
    sets[one - base].add(other - base);
    sets[other - base].add(one - base);
  }
  const neighbours = sets.map((set) => [...set]);
  known.set(edges, { base, neighbours });
  return neighbours;
}

/** Numbers the pieces that the chosen nodes form, from 1, and gives each node's number; 0 if it is not chosen. */
export function piecesOf(
  neighbours: Neighbours,
  isChosen: (node: number) => boolean,
): { count: number; labels: number[] } {
  const labels = neighbours.map(() => 0);
  const waiting: number[] = [];
  let count = 0;
  for (let first = 0; first < labels.length; first++) {
    if (labels[first] !== 0 || !isChosen(first)) continue;
    labels[first] = ++count;
    for (let node: number | undefined = first; node !== undefined; node = waiting.pop()) {
      for (const other of neighbours[node]) {
        if (labels[other] !== 0 || !isChosen(other)) continue;
        labels[other] = count;
        waiting.push(other);
      }
    }
  }
  return { count, labels };
}

/** A grid as a graph, in which cells touch by a side. */
export function graphOf<Item>({ grid }: ArgumentsOf<"connectedGrid", Item>): ArgumentsOf<"connected", Item> {
  const chosen = grid.flat();
  const width = grid[0]?.length;
  const edges: number[][] = [];
  for (let cell = 1; cell < chosen.length; cell++) {
    if (cell % width > 0) edges.push([cell - 1, cell]);
    if (cell >= width) edges.push([cell - width, cell]);
  }
  return { chosen, base: 0, edges };
}
