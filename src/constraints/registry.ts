import type { GlobalKind, GlobalNode } from "../model/problem.js";
import { argumentsOf } from "../model/signature.js";
import { type ArgumentsOf, DEFINITIONS, type Definition } from "./definition.js";
import * as globals from "./globals.js";
import * as variants from "./variants.js";

/** A kind that is declared but listed in neither `globals.ts` nor `variants.ts` fails to compile here. */
export const GLOBAL_KINDS = Object.keys({ ...globals, ...variants } satisfies Record<
  GlobalKind,
  unknown
>) as readonly GlobalKind[];

export function definitionOf(kind: GlobalKind): Definition<GlobalKind> {
  return DEFINITIONS.get(kind) as Definition<GlobalKind>;
}

/** What a global is called in a model and in messages. */
export function nameOf(kind: GlobalKind): string {
  return definitionOf(kind).name ?? kind;
}

/** Each public function, with the kinds that it can state. */
export const FORMS: ReadonlyMap<string, readonly GlobalKind[]> = new Map(
  Object.keys(globals).map((name) => [name, GLOBAL_KINDS.filter((kind) => nameOf(kind) === name)]),
);

/** A node's arguments by name, given an item for each of its operands. */
export function named<Item>(node: GlobalNode, items: readonly Item[]): ArgumentsOf<GlobalKind, Item> {
  return argumentsOf(definitionOf(node.kind).signature, node, items);
}
