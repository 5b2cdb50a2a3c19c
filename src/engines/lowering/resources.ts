import type { Resource } from "../../constraints/definition.js";
import { definitionOf, named } from "../../constraints/registry.js";
import { isGlobal, type NodeId, type Problem } from "../../model/problem.js";

/** The resources of the scheduling globals that a problem requires, with an item for each operand. */
export function resourcesOf<Item>({ nodes, constraints }: Problem, itemOf: (id: NodeId) => Item): Resource<Item>[] {
  return constraints.flatMap((constraint) => {
    const node = nodes[constraint.node];
    return (isGlobal(node) && definitionOf(node.kind).resource?.(named(node, node.operands.map(itemOf)))) || [];
  });
}
