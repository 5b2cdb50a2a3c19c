import type { Node, NodeId } from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import type { Ranges } from "../../presolve/bounds/ranges.js";

/** The open variables that a node depends on; undefined if they are too many to list. */
export type Scope = readonly NodeId[] | undefined;

function unionOf(operands: readonly NodeId[], scopes: readonly Scope[], widest: number): Scope {
  const union: NodeId[] = [];
  for (const operand of operands) {
    const scope = scopes[operand];
    if (!scope) return undefined;
    for (const variable of scope) if (!union.includes(variable) && union.push(variable) > widest) return undefined;
  }
  return union;
}

/** Each node's scope, up to `widest` variables. A node with only one value in its range has an empty one. */
export function* scopesOf(nodes: readonly Node[], { min, max }: Ranges, widest: number): Steps<Scope[]> {
  const scopes: Scope[] = [];
  for (let id = 0; id < nodes.length; id++) {
    if (isPausePoint(id)) yield;
    const { kind, operands } = nodes[id];
    if (min[id] === max[id]) scopes.push([]);
    else scopes.push(kind === "variable" ? [id] : unionOf(operands, scopes, widest));
  }
  return scopes;
}
