// The orders of variables that are worth comparing. Each keeps the state small on some common shape of problem.

import { appendTo } from "../../../model/multimap.js";
import type { NodeId } from "../../../model/problem.js";
import type { Recoding } from "../recodings/recoding.js";
import type { Conditions } from "./conditions.js";

/** A condition on more than this share of the variables says nothing about which are near each other. */
const LOCAL = { share: 1 / 3, least: 4, most: 300 };

/** The variables of each of the largest expressions that are still local, in the order in which they were written. */
function neighbourhoodsOf({ nodes, roots, open, variables }: Conditions): NodeId[][] {
  const most = Math.min(Math.max(LOCAL.share * variables.length, LOCAL.least), LOCAL.most);
  const scopes = new Map<NodeId, NodeId[] | "wide">();
  for (const id of open) {
    const { kind, operands } = nodes[id];
    const parts = operands.map((operand) => scopes.get(operand) ?? []);
    const scope = kind === "variable" ? [id] : parts.includes("wide") ? "wide" : [...new Set(parts.flat() as NodeId[])];
    scopes.set(id, scope.length > most ? "wide" : scope);
  }
  const found: NodeId[][] = [];
  const pending = new Set(roots);
  for (const id of pending) {
    const scope = scopes.get(id) ?? [];
    if (scope === "wide") for (const operand of nodes[id].operands) pending.add(operand);
    else if (scope.length > 1) found.push(scope);
  }
  return found;
}

/** Breadth first from `start`, and then from whatever is not reached: a front that moves along a strip or a band. */
function outwardFrom(start: NodeId, variables: readonly NodeId[], around: Map<NodeId, NodeId[][]>): NodeId[] {
  const reached = new Set<NodeId>();
  const taken = new Set<NodeId[]>();
  for (const seed of [start, ...variables]) {
    const queue = reached.has(seed) ? [] : [seed];
    reached.add(seed);
    for (const variable of queue) {
      for (const scope of around.get(variable) ?? []) {
        if (taken.has(scope)) continue;
        taken.add(scope);
        for (const other of scope) if (!reached.has(other) && reached.add(other)) queue.push(other);
      }
    }
  }
  return [...reached];
}

function byNeighbourhood(conditions: Conditions): NodeId[][] {
  const { variables } = conditions;
  const neighbourhoods = neighbourhoodsOf(conditions);
  const around = new Map<NodeId, NodeId[][]>();
  for (const scope of neighbourhoods) {
    for (const variable of scope) appendTo(around, variable, scope);
  }
  const outward = outwardFrom(variables[0], variables, around);
  const asMentioned = [...new Set([...neighbourhoods.flat(), ...variables])];
  return [asMentioned, outward, outwardFrom(outward[outward.length - 1], variables, around)];
}

/** Arrays are interleaved, with each index in turn as the slowest: row by row, and column by column. */
function byIndices({ problem, variables }: Conditions): NodeId[][] {
  const indices = variables.map((id) => problem.variables[id].name.match(/(?<=\[)-?\d+(?=\])/g)?.map(Number) ?? []);
  const dimensions = Math.min(
    indices.reduce((most, { length }) => Math.max(most, length), 0),
    3,
  );
  return Array.from({ length: dimensions }, (_, slowest) => {
    const compare = (left: number, right: number): number => {
      for (let place = 0; place < dimensions; place++) {
        const dimension = (slowest + place) % dimensions;
        const difference = (indices[left][dimension] ?? Infinity) - (indices[right][dimension] ?? Infinity);
        if (difference) return difference;
      }
      return 0;
    };
    return [...variables.keys()].sort(compare).map((position) => variables[position]);
  });
}

/** No two are the same, and the one that is easiest to read comes first. */
export function candidateOrders(conditions: Conditions, { way, places }: Recoding): (readonly NodeId[])[] {
  const { variables } = conditions;
  if (way === "values" || variables.length < 2) return [variables];
  const orders = [variables, variables.toReversed(), ...byIndices(conditions), ...byNeighbourhood(conditions)];
  // The digits of all numbers, interleaved from the most significant down.
  if (places) orders.push(variables.toSorted((left, right) => (places.get(right) ?? 0) - (places.get(left) ?? 0)));
  return [...new Map(orders.map((order) => [order.join(), order])).values()];
}
