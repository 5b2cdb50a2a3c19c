import type { Comparison } from "../../model/node-builder.js";
import {
  type Constraint,
  isGlobal,
  type Kind,
  movedTo,
  type Node,
  type NodeId,
  type Problem,
  renumbered,
} from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import { dropUnused } from "../prune.js";
import { Builder, MOST_TERMS_OPENED } from "./builder.js";
import { decompose } from "./decompose.js";
import { LinearCollector } from "./linear.js";
import { palindrome } from "./number-functions.js";

/** Marks a node that its only user takes apart, so that a long chain is flattened once and not at every link. */
const DEFERRED = -1;

function isComparison(kind: Kind): kind is Comparison {
  return kind === "equal" || kind === "notEqual" || kind === "less" || kind === "lessEqual";
}

function doubled(marks: Uint8Array, length: number): Uint8Array {
  const larger = new Uint8Array(2 * length);
  larger.set(marks);
  return larger;
}

/** Each constraint's conjuncts, once each. `negate` lets the conjuncts of a negated disjunction be found too. */
function conjunctsOf(
  constraints: readonly Constraint[],
  nodes: readonly Node[],
  negate?: (id: NodeId) => NodeId,
): Constraint[] {
  const conjuncts: Constraint[] = [];
  let isSeen: Uint8Array = new Uint8Array(nodes.length);
  const pending: NodeId[] = [];
  for (let position = 0; position < constraints.length; position++) {
    const constraint = constraints[position];
    for (let id: NodeId | undefined = constraint.node; id !== undefined; id = pending.pop()) {
      // Negating adds nodes.
      if (id >= isSeen.length) isSeen = doubled(isSeen, nodes.length);
      if (isSeen[id] === 1) continue;
      isSeen[id] = 1;
      const { kind, operands }: Node = nodes[id];
      const isNeither = negate && kind === "not" && nodes[operands[0]].kind === "or";
      const parts = isNeither ? nodes[operands[0]].operands.map(negate) : operands;
      if (kind === "and" || isNeither)
        for (let index = parts.length - 1; index >= 0; index--) pending.push(parts[index]);
      else conjuncts.push(movedTo(constraint, id));
    }
  }
  return conjuncts;
}

/** The kind of operand that a node takes apart, if any. */
function kindOpenedBy(kind: Kind): Kind | undefined {
  if (kind === "sum" || isComparison(kind)) return "sum";
  if (kind === "not") return "member";
  return kind === "and" || kind === "or" ? kind : undefined;
}

/** By node: 1 if `roots` depend on it, unless its only user takes it apart. */
function markRebuilt(nodes: readonly Node[], roots: readonly NodeId[]): Uint8Array {
  const isUsed = new Uint8Array(nodes.length);
  const isRebuilt = new Uint8Array(nodes.length);
  for (let index = 0; index < roots.length; index++) isUsed[roots[index]] = isRebuilt[roots[index]] = 1;
  for (let id = nodes.length - 1; id >= 0; id--) {
    if (isUsed[id] === 0) continue;
    const { kind, operands } = nodes[id];
    const opens = kindOpenedBy(kind);
    for (let index = 0; index < operands.length; index++) {
      const operand = operands[index];
      if (isUsed[operand] === 1 || nodes[operand].kind !== opens) isRebuilt[operand] = 1;
      isUsed[operand] = 1;
    }
  }
  return isRebuilt;
}

/** Rebuilds one problem's nodes in a `Builder`. */
class Simplifier {
  readonly builder: Builder;
  /** For each old node, its new one. */
  readonly moved: Int32Array;
  private readonly nodes: readonly Node[];

  constructor(problem: Problem) {
    this.builder = new Builder(problem.variables);
    this.nodes = problem.nodes;
    this.moved = new Int32Array(problem.nodes.length).fill(DEFERRED);
  }

  /** Rebuilds all that `roots` depend on. Globals among it stand inside something, and are decomposed. */
  *rebuild(roots: readonly NodeId[]): Steps<void> {
    const { builder, nodes, moved } = this;
    const isRebuilt = markRebuilt(nodes, roots);
    for (let id = 0; id < nodes.length; id++) {
      if (isPausePoint(id)) yield;
      const node = nodes[id];
      if (isRebuilt[id] === 0) continue;
      if (node.kind === "variable") moved[id] = builder.isFixed(id) ? builder.constant(builder.min[id]) : id;
      else if (isGlobal(node)) moved[id] = yield* decompose(renumbered(node, moved), builder);
      else moved[id] = palindrome(node, nodes, moved, builder) ?? this.flatten(id);
    }
  }

  private flatten(id: NodeId): NodeId {
    const { builder, moved } = this;
    const node = this.nodes[id];
    const direct = renumbered(node, moved);
    if (!direct.operands.includes(DEFERRED)) return builder.rewrite(direct);
    const inner = this.nodes[node.operands[0]];
    if (node.kind === "not" && inner.kind === "member")
      return builder.member(moved[inner.operands[0]], inner.set, false);
    return node.kind === "and" || node.kind === "or"
      ? builder.junction(node.kind, this.partsOf(id))
      : this.openSums(id);
  }

  /** Rebuilds a sum or a comparison together with the deferred sums below it. */
  private openSums(id: NodeId): NodeId {
    const { builder, moved } = this;
    const node = this.nodes[id];
    const collector = new LinearCollector(builder.nodes, builder);
    const opened: NodeId[] = [];
    const parts = isComparison(node.kind) ? node.operands.slice() : [id];
    const weights = isComparison(node.kind) ? [1, -1] : [1];
    for (let position = 0; position < parts.length; position++) {
      const part = parts[position];
      const weight = weights[position];
      const inner = this.nodes[part];
      if (moved[part] !== DEFERRED) collector.add(weight, moved[part], MOST_TERMS_OPENED);
      else if (inner.kind === "sum") {
        opened.push(part);
        collector.addConstant(weight * inner.offset);
        for (let index = 0; index < inner.operands.length; index++) {
          parts.push(inner.operands[index]);
          weights.push(weight * inner.weights[index]);
        }
      }
    }
    const linear = collector.result();
    if (linear) return isComparison(node.kind) ? builder.compareToZero(node.kind, linear) : builder.sum(linear);
    // Flattening could overflow, so the sums are built from the inside out, as they were written.
    for (const part of opened.reverse()) moved[part] = builder.rewrite(renumbered(this.nodes[part], moved));
    return builder.rewrite(renumbered(node, moved));
  }

  /** The new nodes at the ends of a nest of deferred junctions, from left to right. */
  private partsOf(id: NodeId): NodeId[] {
    const parts: NodeId[] = [];
    const pending = [id];
    for (let part = pending.pop(); part !== undefined; part = pending.pop()) {
      if (this.moved[part] !== DEFERRED) parts.push(this.moved[part]);
      else for (const operand of this.nodes[part].operands) pending.push(operand);
    }
    return parts.reverse();
  }
}

/** What must be rebuilt. A global that is a whole constraint is not among it, so that it stays whole. */
function neededBy({ nodes, shown, objective }: Problem, constraints: readonly Constraint[]): NodeId[] {
  const roots = objective ? [...shown, objective.node] : shown.slice();
  for (let index = 0; index < constraints.length; index++) {
    const { node } = constraints[index];
    if (!isGlobal(nodes[node])) roots.push(node);
    else for (const operand of nodes[node].operands) roots.push(operand);
  }
  return roots;
}

/**
 * Puts a total problem into the `Builder`'s normal form, with one constraint for each conjunct and globals only as whole
 * constraints. Undefined if a constraint turns out false.
 */
export function* simplify(problem: Problem): Steps<Problem | undefined> {
  const { nodes, objective } = problem;
  const simplifier = new Simplifier(problem);
  const { builder, moved } = simplifier;
  const written = conjunctsOf(problem.constraints, nodes);
  yield* simplifier.rebuild(neededBy(problem, written));

  const rebuilt: Constraint[] = [];
  for (let index = 0; index < written.length; index++) {
    const constraint = written[index];
    const node = nodes[constraint.node];
    const id = isGlobal(node) ? builder.rewrite(renumbered(node, moved)) : moved[constraint.node];
    if (isPausePoint(rebuilt.push(movedTo(constraint, id)))) yield;
  }
  const conjuncts = conjunctsOf(rebuilt, builder.nodes, (id) => builder.not(id));
  if (conjuncts.some((constraint) => builder.max[constraint.node] === 0)) return undefined;
  return yield* dropUnused({
    ...problem,
    nodes: builder.nodes,
    constraints: conjuncts.filter((constraint) => builder.min[constraint.node] === 0),
    shown: problem.shown.map((id) => moved[id]),
    objective: objective && { ...objective, node: moved[objective.node] },
  });
}
