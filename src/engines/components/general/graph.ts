import type { Node, NodeId } from "../../../model/problem.js";

/** A list for each node, all in one array: that of node `id` is `items` from `starts[id]` to `starts[id + 1]`. */
export interface Adjacency {
  readonly starts: Int32Array;
  readonly items: Int32Array;
}

function flatten(lists: readonly (readonly NodeId[])[]): Adjacency {
  const starts = new Int32Array(lists.length + 1);
  for (let id = 0; id < lists.length; id++) starts[id + 1] = starts[id] + lists[id].length;
  const items = new Int32Array(starts[lists.length]);
  for (let id = 0; id < lists.length; id++) items.set(lists[id], starts[id]);
  return { starts, items };
}

/** Each node's operands, less the constants. */
export function inputsOf(nodes: readonly Node[]): Adjacency {
  return flatten(nodes.map(({ operands }) => operands.filter((operand) => nodes[operand].kind !== "constant")));
}

/** The nodes that have each node among their inputs. */
export function usersOf(inputs: Adjacency): Adjacency {
  const lists = Array.from({ length: inputs.starts.length - 1 }, (): NodeId[] => []);
  for (let id = 0; id < lists.length; id++) {
    for (let index = inputs.starts[id]; index < inputs.starts[id + 1]; index++) lists[inputs.items[index]].push(id);
  }
  return flatten(lists);
}

/** For each node, a number above that of each of its inputs. */
export function heightsOf({ starts, items }: Adjacency): Int32Array {
  const heights = new Int32Array(starts.length - 1);
  for (let id = 0; id < heights.length; id++) {
    for (let index = starts[id]; index < starts[id + 1]; index++)
      heights[id] = Math.max(heights[id], heights[items[index]] + 1);
  }
  return heights;
}
