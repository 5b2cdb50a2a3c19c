// What presolve offers to the rules of a node, so that they need not know it.
import type { Domain } from "./domain.js";
import type { Node, NodeId } from "./problem.js";

export type Comparison = "equal" | "notEqual" | "less" | "lessEqual";

/** Bounds on each node's value, wherever it is defined. */
export interface Ranges {
  readonly min: number[];
  readonly max: number[];
}

/** A table of nodes in normal form. Each method gives the simplest node that it knows to mean what is asked. */
export interface NodeBuilder extends Ranges {
  readonly nodes: readonly Node[];
  isFixed(id: NodeId): boolean;
  allows(id: NodeId, value: number): boolean;
  constant(value: number): NodeId;
  weightedSum(operands: readonly NodeId[], weights: readonly number[], offset: number): NodeId;
  compare(kind: Comparison, left: NodeId, right: NodeId): NodeId;
  member(id: NodeId, set: Domain): NodeId;
  not(id: NodeId): NodeId;
  junction(kind: "and" | "or", conditions: readonly NodeId[]): NodeId;
  /** Any node, by the rules of its kind. */
  rewrite(node: Node): NodeId;
  /** A node as it is, unless its value is known or the table has it already. */
  add(node: Node): NodeId;
}

/** Ranges that are being tightened. */
export interface Narrowing extends Ranges {
  /** Keeps a node within `min..max`. */
  narrow(id: NodeId, min: number, max: number): void;
  /** Keeps a node within a set, as far as it can hold one. */
  restrict(id: NodeId, set: Domain): void;
  allows(id: NodeId, value: number): boolean;
}
