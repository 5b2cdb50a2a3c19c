import { isGlobal, markUsed, type Node, type NodeId, type Problem } from "../../../model/problem.js";
import { isPausePoint, type Steps } from "../../../model/steps.js";
import { Builder } from "../../../presolve/normal-form/builder.js";
import { decompose, sizeWhenDecomposed } from "../../../presolve/normal-form/decompose.js";
import { LinearCollector } from "../../../presolve/normal-form/linear.js";
import { Declined } from "../../search.js";

const MOST_NODES = 200_000;
/** Nodes are translated by recursion. */
const MOST_DEPTH = 500;
const MOST_TERMS_OPENED = 1000;
/** An `allDifferent` over a wider span of values keeps its items, and not a mask. */
export const WIDEST_MASK = 256;

/** A presolved problem's constraints, in the form that planning reads. Nothing here depends on the order of stages. */
export interface Conditions {
  readonly problem: Problem;
  /** The ranges of `nodes`, and the variables' domains. */
  readonly table: Builder;
  /** No sum has a sum as a term, and the only globals are those with a state of their own. */
  readonly nodes: readonly Node[];
  /** What must hold. None is an `and`. */
  readonly roots: readonly NodeId[];
  /** The nodes that the roots depend on and that are not fixed, ascending; and the variables among them. */
  readonly open: readonly NodeId[];
  readonly variables: readonly NodeId[];
}

export function decline(reason: string): never {
  throw new Declined("remember", reason);
}

/** The least and the greatest value of any of the items. */
export function spanOf(items: readonly NodeId[], { min, max }: Builder): [min: number, max: number] {
  return [
    items.reduce((least, id) => Math.min(least, min[id]), Infinity),
    items.reduce((greatest, id) => Math.max(greatest, max[id]), -Infinity),
  ];
}

function hasOwnState({ kind, operands }: Node, table: Builder): boolean {
  if (kind !== "allDifferent") return kind === "automaton" || kind === "table";
  const [min, max] = spanOf(operands, table);
  return max - min < WIDEST_MASK;
}

function* rootsIn(problem: Problem, table: Builder): Steps<NodeId[]> {
  const roots: NodeId[] = [];
  const pending = new Set(problem.constraints.map(({ node }) => node));
  for (const id of pending) {
    const node = table.nodes[id];
    if (node.kind === "and") for (const operand of node.operands) pending.add(operand);
    else if (!isGlobal(node) || hasOwnState(node, table)) roots.push(id);
    else if (table.nodes.length + sizeWhenDecomposed(node) > MOST_NODES) decline("it is too large");
    else pending.add(yield* decompose(node, table));
  }
  return roots;
}

function* withSumsOpened(table: Builder): Steps<Node[]> {
  const nodes = table.nodes.slice();
  const depths = new Int32Array(nodes.length);
  for (let id = 0; id < nodes.length; id++) {
    if (isPausePoint(id)) yield;
    const node = nodes[id];
    if (node.kind === "sum" && node.operands.some((operand) => nodes[operand].kind === "sum")) {
      const collector = new LinearCollector(nodes, table).addConstant(node.offset);
      for (const [index, operand] of node.operands.entries())
        collector.add(node.weights[index], operand, MOST_TERMS_OPENED);
      nodes[id] = { ...node, ...collector.result() };
    }
    for (const operand of nodes[id].operands) depths[id] = Math.max(depths[id], depths[operand] + 1);
    if (depths[id] > MOST_DEPTH) decline("its expressions are nested too deeply");
  }
  return nodes;
}

export function* conditionsOf(problem: Problem): Steps<Conditions> {
  if (problem.nodes.length > MOST_NODES) decline("it is too large");
  const table = Builder.continuing(problem);
  const roots = yield* rootsIn(problem, table);
  const nodes = yield* withSumsOpened(table);
  const isUsed = markUsed(nodes, roots);
  const open = [...nodes.keys()].filter((id) => isUsed[id] === 1 && !table.isFixed(id));
  return { problem, table, nodes, roots, open, variables: open.filter((id) => id < problem.variables.length) };
}

/** The stage at which each node is known, if the variables come in this order; 0 is before any. */
export function stagesOf({ nodes, open }: Conditions, order: readonly NodeId[]): Int32Array {
  const stages = new Int32Array(nodes.length);
  for (let index = 0; index < order.length; index++) stages[order[index]] = index + 1;
  for (const id of open) for (const operand of nodes[id].operands) stages[id] = Math.max(stages[id], stages[operand]);
  return stages;
}
