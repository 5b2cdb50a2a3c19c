// A model that is one list of like items, read from the conditions as they were written: presolve would give each item a
// range of its own, and hide that the same is asked of all.
import { evaluateNodes } from "../../evaluation/evaluate.js";
import { haveSameItems, sizeOf, valuesOf } from "../../model/domain.js";
import { type NodeId, nodesBelow, type Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";

const MOST_VALUES = 400;
const MOST_NODES = 50_000;
const NODES_PER_PAUSE = 2000;
/** Evaluating a node is this much quicker than reading it. */
const EVALUATIONS_PER_NODE = 8;

/** A node that must have a truth value. */
export interface Demand {
  readonly id: NodeId;
  readonly truth: number;
  /** The nodes that it depends on, of which the items come first, and it last. */
  readonly order: readonly NodeId[];
  readonly items: readonly NodeId[];
}

export class List {
  readonly problem: Problem;
  readonly length: number;
  /** What each item may be. */
  readonly members: readonly number[];
  private readonly values: Float64Array;
  private unpaidNodes = 0;

  private constructor(problem: Problem) {
    this.problem = problem;
    this.length = problem.variables.length;
    this.members = valuesOf(problem.variables[0].domain);
    this.values = new Float64Array(problem.nodes.length);
  }

  /** Undefined unless there are so many variables, all shown and with one short range. */
  static of(problem: Problem, leastLength: number): List | undefined {
    const { variables, nodes, shown, objective } = problem;
    const isList =
      variables.length >= leastLength &&
      sizeOf(variables[0].domain) <= MOST_VALUES &&
      variables.every(({ domain }) => haveSameItems(domain, variables[0].domain)) &&
      new Set(shown).size === variables.length &&
      shown.every((id) => id < variables.length);
    const isPlain = !objective && nodes.length <= MOST_NODES && nodes.every(({ kind }) => kind !== "satisfies");
    return isList && isPlain ? new List(problem) : undefined;
  }

  /** The smallest demands that together say what the constraints do. */
  *demands(): Steps<Demand[]> {
    const { nodes, constraints } = this.problem;
    const demands: Demand[] = [];
    const pending = new Set(constraints.map(({ node }) => 2 * node + 1));
    for (const entry of pending) {
      const [id, truth] = [entry >> 1, entry & 1];
      const { kind, operands } = nodes[id];
      if (kind === "not") pending.add(2 * operands[0] + 1 - truth);
      else if (kind === (truth ? "and" : "or")) for (const operand of operands) pending.add(2 * operand + truth);
      else {
        const order = nodesBelow(nodes, [id]);
        demands.push({ id, truth, order, items: order.filter((part) => part < this.length) });
        yield* this.pay(order.length);
      }
    }
    return demands;
  }

  /** Whether a demand is that a node of this kind holds of some items, each once, and of nothing else. */
  isPlain({ id, truth, order, items }: Demand, kind: "less" | "allDifferent"): boolean {
    const node = this.problem.nodes[id];
    return (
      truth === 1 && node.kind === kind && order.length === items.length + 1 && node.operands.length === items.length
    );
  }

  /** Groups the demands that differ only in which items they are about. No two in a family have the same items. */
  *familiesOf(demands: readonly Demand[]): Steps<Demand[][]> {
    const shapes = new Map<string, number>();
    const families = new Map<string, Map<string, Demand>>();
    for (const demand of demands) {
      const { id, truth, order, items } = demand;
      const names = new Map(items.map((item, position) => [item, -1 - position]));
      for (const part of order.slice(items.length)) {
        const node = this.problem.nodes[part];
        const shape = JSON.stringify({ ...node, operands: node.operands.map((operand) => names.get(operand)) });
        if (!shapes.has(shape)) shapes.set(shape, shapes.size);
        names.set(part, shapes.get(shape) as number);
      }
      const key = `${names.get(id)} ${truth}`;
      families.set(key, (families.get(key) ?? new Map<string, Demand>()).set(items.join(), demand));
      yield* this.pay(order.length);
    }
    return [...families.values()].map((family) => [...family.values()]);
  }

  /** The value of the last node of `order`, if its items are the members at these positions. NaN if it has none. */
  valueOf(order: readonly NodeId[], positions: readonly number[]): number {
    const { values } = this;
    for (const [index, position] of positions.entries()) values[order[index]] = this.members[position];
    evaluateNodes(this.problem.nodes, order, values);
    this.unpaidNodes += order.length / EVALUATIONS_PER_NODE;
    return values[order[order.length - 1]];
  }

  /** Pauses for the values since the last call, and for so many `nodes` besides. */
  *pay(nodes = 0): Steps<void> {
    for (this.unpaidNodes += nodes; this.unpaidNodes > NODES_PER_PAUSE; this.unpaidNodes -= NODES_PER_PAUSE) yield;
  }
}
