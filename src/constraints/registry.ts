import type { GlobalKind, GlobalNode } from "../model/problem.js";
import { argumentsOf } from "../model/signature.js";
import { type ArgumentsOf, DEFINITIONS, type Definition } from "./definition.js";
import * as globals from "./globals.js";

/** A kind that is declared but not listed in `globals.ts` fails to compile here. */
export const GLOBAL_KINDS = Object.keys(globals satisfies Record<GlobalKind, unknown>) as readonly GlobalKind[];

export function definitionOf(kind: GlobalKind): Definition<GlobalKind> {
  return DEFINITIONS.get(kind) as Definition<GlobalKind>;
}

/** A node's arguments by name, given an item for each of its operands. */
export function named<Item>(node: GlobalNode, items: readonly Item[]): ArgumentsOf<GlobalKind, Item> {
  return argumentsOf(definitionOf(node.kind).signature, node, items);
}
