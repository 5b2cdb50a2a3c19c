import type { Comparison } from "../model/node-builder.js";
import {
  type Constraint,
  isGlobal,
  type Kind,
  movedTo,
  type Node,
  type NodeId,
  nodeOf,
  type Problem,
} from "../model/problem.js";
import { isPausePoint, type Steps } from "../model/steps.js";
import { Builder, MOST_TERMS_OPENED } from "./builder.js";
import { decompose } from "./decompose.js";
import { LinearCollector } from "./linear.js";
import { dropUnused } from "./prune.js";

/** Marks a node that its only user takes apart, so that a long chain is flattened once and not at every link. */
const DEFERRED = -1;

function isComparison(kind: Kind): kind is Comparison {
  return kind === "equal" || kind === "notEqual" || kind === "less" || kind === "lessEqual";
}

/** Each constraint's conjuncts, once each. `negate` lets the conjuncts of a negated disjunction be found too. */
function conjunctsOf(
  constraints: readonly Constraint[],
  nodes: readonly Node[],
  negate?: (id: NodeId) => NodeId,
): Constraint[] {
  const conjuncts: Constraint[] = [];
  let isSeen = new Uint8Array(nodes.length);
  const pending: NodeId[] = [];
  for (const constraint of constraints) {
    for (let id: NodeId | undefined = constraint.node; id !== undefined; id = pending.pop()) {
      // Negating adds nodes.
      if (id >= isSeen.length) isSeen = Uint8Array.from({ length: 2 * nodes.length }, (_, known) => isSeen[known] ?? 0);
      if (isSeen[id] === 1) continue;
      isSeen[id] = 1;
      const { kind, operands }: Node = nodes[id];
      const isNeither = negate && kind === "not" && nodes[operands[0]].kind === "or";
      const parts = isNeither ? nodes[operands[0]].operands.map(negate) : operands;
      if (kind === "and" || isNeither)
        for (let index = parts.length - 1; index >= 0; index--) pending.push(parts[index]);
      else conjuncts.push(id === constraint.node ? constraint : movedTo(constraint, id));
    }
  }
  return conjuncts;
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
    const uses = new Int32Array(nodes.length);
    const isOpenedByUser = new Uint8Array(nodes.length);
    for (const root of roots) uses[root] = 2;
    for (let id = nodes.length - 1; id >= 0; id--) {
      if (uses[id] === 0) continue;
      const { kind, operands } = nodes[id];
      const opens = isComparison(kind) ? "sum" : kind;
      for (const operand of operands) {
        uses[operand]++;
        if (nodes[operand].kind === opens && (opens === "sum" || opens === "and" || opens === "or"))
          isOpenedByUser[operand] = 1;
      }
    }
    for (let id = 0; id < nodes.length; id++) {
      if (isPausePoint(id)) yield;
      const node = nodes[id];
      if (uses[id] === 0 || (uses[id] === 1 && isOpenedByUser[id] === 1)) continue;
      if (node.kind === "variable") moved[id] = builder.isFixed(id) ? builder.constant(builder.min[id]) : id;
      else if (isGlobal(node)) moved[id] = yield* decompose(this.withNewOperands(node), builder);
      else moved[id] = this.flatten(id);
    }
  }

  withNewOperands<Any extends Node>(node: Any): Any {
    return nodeOf(
      node,
      node.operands.map((operand) => this.moved[operand]),
    ) as Any;
  }

  private flatten(id: NodeId): NodeId {
    const { builder, moved } = this;
    const node = this.nodes[id];
    if (node.operands.every((operand) => moved[operand] !== DEFERRED))
      return builder.rewrite(this.withNewOperands(node));
    if (node.kind === "and" || node.kind === "or") return builder.junction(node.kind, this.partsOf(id));
    const collector = new LinearCollector(builder.nodes, builder);
    const opened: NodeId[] = [];
    const pending: [NodeId, number][] = isComparison(node.kind)
      ? [
          [node.operands[0], 1],
          [node.operands[1], -1],
        ]
      : [[id, 1]];
    for (const [part, weight] of pending) {
      const inner = this.nodes[part];
      if (moved[part] !== DEFERRED) collector.add(weight, moved[part], MOST_TERMS_OPENED);
      else if (inner.kind === "sum") {
        opened.push(part);
        collector.addConstant(weight * inner.offset);
        for (const [index, operand] of inner.operands.entries()) pending.push([operand, weight * inner.weights[index]]);
      }
    }
    const linear = collector.result();
    if (linear) return isComparison(node.kind) ? builder.compareToZero(node.kind, linear) : builder.sum(linear);
    // Flattening could overflow, so the sums are built from the inside out, as they were written.
    for (const part of opened.reverse()) moved[part] = builder.rewrite(this.withNewOperands(this.nodes[part]));
    return builder.rewrite(this.withNewOperands(node));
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

/**
 * Puts a total problem into the `Builder`'s normal form, with one constraint for each conjunct and globals only as whole
 * constraints. Undefined if a constraint turns out false.
 */
export function* simplify(problem: Problem): Steps<Problem | undefined> {
  const { nodes, objective } = problem;
  const simplifier = new Simplifier(problem);
  const { builder, moved } = simplifier;
  const written = conjunctsOf(problem.constraints, nodes);
  const roots: NodeId[] = [];
  for (const { node } of written) {
    if (!isGlobal(nodes[node])) roots.push(node);
    else for (const operand of nodes[node].operands) roots.push(operand);
  }
  yield* simplifier.rebuild(roots.concat(problem.shown, objective ? [objective.node] : []));

  const rebuilt: Constraint[] = [];
  for (const constraint of written) {
    const node = nodes[constraint.node];
    const id = isGlobal(node) ? builder.rewrite(simplifier.withNewOperands(node)) : moved[constraint.node];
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
