// Globals as small conditions: for a global inside another condition, and for an engine with no better way.
import { definitionOf, named, nameOf } from "../../constraints/registry.js";
import { ModelError } from "../../model/errors.js";
import type { NodeBuilder } from "../../model/node-builder.js";
import type { GlobalNode, NodeId } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";

const MOST_PARTS = 1_000_000;

/** About how many small conditions a global becomes. */
export function sizeWhenDecomposed(node: GlobalNode): number {
  return definitionOf(node.kind).decomposition.size(named(node, node.operands));
}

/**
 * A condition without globals that means the same as `node`, whose operands are nodes of `builder`. `occasion` says why it
 * is needed, should it be too large.
 */
export function* decompose(
  node: GlobalNode,
  builder: NodeBuilder,
  occasion = "stand inside another condition",
): Steps<NodeId> {
  if (sizeWhenDecomposed(node) > MOST_PARTS) {
    throw new ModelError(
      `this ${nameOf(node.kind)} is too large to ${occasion}: the limit is 1,000,000 pairs or entries`,
    );
  }
  const { decomposition } = definitionOf(node.kind);
  const parts: NodeId[] = [];
  for (const part of decomposition.parts(named(node, node.operands), builder)) if (parts.push(part) % 64 === 0) yield;
  return builder.junction(decomposition.junction, parts);
}
