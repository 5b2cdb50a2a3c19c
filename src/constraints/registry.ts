import type { GlobalKind, GlobalNode } from "../model/problem.js";
import { argumentsOf } from "../model/signature.js";
import { type ArgumentsOf, DEFINITIONS, type Definition } from "./definition.js";

export function definitionOf(kind: GlobalKind): Definition<GlobalKind> {
  return DEFINITIONS.get(kind) as Definition<GlobalKind>;
}

/** What a global is called in a model and in messages. */
export function nameOf(kind: GlobalKind): string {
  return definitionOf(kind).name ?? kind;
}

/** A node's arguments by name, given an item for each of its operands. */
export function named<Item>(node: GlobalNode, items: readonly Item[]): ArgumentsOf<GlobalKind, Item> {
  return argumentsOf(definitionOf(node.kind).signature, node, items);
}
