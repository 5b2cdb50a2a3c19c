import type { Narrowing, NodeBuilder } from "../model/node-builder.js";
import type { GlobalKind, NodeId, Signatures } from "../model/problem.js";
import type { Arguments } from "../model/signature.js";

export type ArgumentsOf<Name extends GlobalKind, Item> = Arguments<Signatures[Name], Item>;

/** Tasks that share a resource. Without demands and a capacity, each needs all of it. */
export interface Resource<Item> {
  readonly starts: readonly Item[];
  readonly durations: readonly Item[];
  readonly demands?: readonly Item[];
  readonly capacity?: Item;
  /** Which tasks take part. By default, all. */
  readonly present?: readonly Item[];
  /** Set if these are only the shadows of rectangles on an axis, which may well overlap. */
  readonly isShadow?: true;
}

/** What a global means. This alone lets every engine answer it; its `Encoding` only makes one of them quicker. */
export interface Definition<Name extends GlobalKind> {
  readonly kind: Name;
  /** The function that states it, if that is not its kind. The forms of one function differ in their numbers of arguments. */
  readonly name?: string;
  readonly signature: Signatures[Name];
  /** Groups of operands that may be fractions, because multiplying a whole group by a positive number keeps the meaning. */
  readonly units?: readonly (readonly string[])[];
  /** What is wrong with its constants, if anything, in words that follow its name: "needs …, but got …". */
  complaint?(given: ArgumentsOf<Name, unknown>): string | undefined;
  /** The specification, which the evaluator calls. */
  holds(values: ArgumentsOf<Name, number>): boolean;
  /** The same in small conditions, for a global inside another condition and for an engine with no better way. */
  readonly decomposition: {
    readonly junction: "and" | "or";
    /** About how many pairs or entries the parts come to. */
    size(nodes: ArgumentsOf<Name, NodeId>): number;
    parts(nodes: ArgumentsOf<Name, NodeId>, builder: NodeBuilder): Iterable<NodeId>;
  };
  /** Set if it implies that its operands all differ. */
  readonly areOperandsDistinct?: true;
  /** If it schedules tasks, or makes a tour: which operands are what. Strategies shape their guesses by these. */
  resource?<Item>(items: ArgumentsOf<Name, Item>): Resource<Item> | Resource<Item>[];
  tour?(nodes: ArgumentsOf<Name, NodeId>): { readonly next: readonly NodeId[]; readonly base: number };
  /** The greatest magnitude among the sums that it forms, if it forms any. A model in which that can overflow is refused. */
  largestSum?(magnitudes: ArgumentsOf<Name, number>): number;
  /**
   * What still matters of the fixed operands, given NaN for each open one. Where the same operands are open, equal summaries
   * must leave them the same solutions. Counting caches by it; without one, by all the fixed values.
   */
  summary?(values: ArgumentsOf<Name, number>): readonly number[];
  /** A simpler condition that means the same, if there is one. */
  simplify?(nodes: ArgumentsOf<Name, NodeId>, builder: NodeBuilder): NodeId | undefined;
  /** Where it must hold, removes values that no solution has. */
  narrow?(nodes: ArgumentsOf<Name, NodeId>, state: Narrowing): void;
}

/** The definitions that have been loaded. A node of a kind is only made by code that has loaded it. */
export const DEFINITIONS: Map<GlobalKind, Definition<GlobalKind>> = new Map();

/** Checks a definition against the signature that is declared for its kind, and makes it known. */
export function define<Name extends GlobalKind>(definition: Definition<Name>): Definition<Name> {
  DEFINITIONS.set(definition.kind, definition);
  return definition;
}
