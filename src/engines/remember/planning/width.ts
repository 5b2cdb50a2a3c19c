// A guess at the work of an order, from the bits of state that each stage would carry. It takes the parts of a state to
// be independent, so it is often far too high, but about equally so for every order.

import { sizeOf } from "../../../model/domain.js";
import { greatestCommonDivisor } from "../../../model/numbers/arithmetic.js";
import type { Node, NodeId } from "../../../model/problem.js";
import { type Conditions, spanOf, stagesOf } from "./conditions.js";

/** The operations that are computed a step at a time, in any order of their operands. */
const FOLDED: ReadonlySet<string> = new Set(["sum", "and", "or", "min", "max", "gcd", "lcm", "allDifferent", "table"]);

class Widths {
  /** By stage: by how many bits the state after it is wider than the state before. */
  readonly growth: Float64Array;
  private readonly conditions: Conditions;
  private readonly stages: Int32Array;
  private readonly lastUses: Int32Array;
  /** For a node of which only a remainder is wanted, or that is held to a bound: how many of its values matter. */
  private readonly relevant: Map<NodeId, number> = new Map();

  constructor(conditions: Conditions, stages: Int32Array) {
    const { nodes, open, roots, table, variables } = conditions;
    const required = new Set(roots);
    this.conditions = conditions;
    this.stages = stages;
    this.lastUses = stages.slice();
    this.growth = new Float64Array(variables.length + 1);
    // A node's users come after it, so its last use is known by the time that it is reached.
    for (const id of open.toReversed()) {
      const node = nodes[id];
      const [dividend, divisor] = node.operands;
      this.carry(this.bitsOf(id), stages[id], this.lastUses[id]);
      if (node.kind === "remainder" && table.isFixed(divisor))
        this.relevant.set(dividend, Math.abs(table.min[divisor]));
      if (required.has(id)) this.holdToBound(node);
      if (node.kind === "automaton") this.readInOrder(node.operands, Math.log2(node.moves.length + 1));
      else if (FOLDED.has(node.kind)) this.fold(id, node);
      else for (const operand of node.operands) this.use(operand, stages[id]);
    }
  }

  private holdToBound({ kind, operands }: Node): void {
    const { nodes, table } = this.conditions;
    if (kind !== "equal" && kind !== "lessEqual") return;
    const [sum, bound] = table.isFixed(operands[0]) ? operands.toReversed() : operands;
    if (nodes[sum].kind !== "sum" || !table.isFixed(bound)) return;
    const nearest = Math.min(table.min[bound] - table.min[sum], table.max[sum] - table.min[bound]);
    this.relevant.set(sum, Math.max(nearest, 0) + 2);
  }

  private bitsOf(id: NodeId): number {
    const { min, max, domains } = this.conditions.table;
    const size = id < domains.length ? sizeOf(domains[id]) : max[id] - min[id] + 1;
    return Math.log2(Math.min(size, this.relevant.get(id) ?? size));
  }

  private carry(bits: number, from: number, to: number): void {
    this.growth[from] += bits;
    this.growth[to] -= bits;
  }

  private use(id: NodeId, stage: number): void {
    this.lastUses[id] = Math.max(this.lastUses[id], stage);
  }

  private readInOrder(items: readonly NodeId[], bits: number): void {
    let stage = 0;
    for (const item of items) {
      stage = Math.max(stage, this.stages[item]);
      this.use(item, stage);
    }
    this.carry(bits, Math.min(this.stages[items[0]] ?? 0, stage), stage);
  }

  /** The first operand waits for the second. From then on, one value stands for all that have come. */
  private fold(id: NodeId, node: Node): void {
    const { stages } = this;
    const { operands } = node;
    const positions = [...operands.keys()].sort((left, right) => stages[operands[left]] - stages[operands[right]]);
    const limits = node.kind === "sum" ? this.totalBits(node.weights, operands, positions) : undefined;
    const limit = limits && !this.relevant.has(id) ? Infinity : this.foldedBits(id, node);
    let bits = 0;
    for (let step = 0; step + 1 < positions.length; step++) {
      const operand = operands[positions[step]];
      const next = stages[operands[positions[step + 1]]];
      bits += this.bitsOf(operand);
      if (step === 0) this.use(operand, next);
      else this.carry(Math.min(bits, limit, limits?.[step] ?? Infinity), stages[operand], next);
    }
  }

  private foldedBits(id: NodeId, node: Node): number {
    if (node.kind === "table") return Math.log2(node.rows.length + 1);
    if (node.kind !== "allDifferent") return this.bitsOf(id);
    const [min, max] = spanOf(node.operands, this.conditions.table);
    return max - min + 1;
  }

  /** A running total is a multiple of its weights' divisor, and only matters within the reach of the terms to come. */
  private totalBits(weights: readonly number[], operands: readonly NodeId[], positions: readonly number[]): number[] {
    const { min, max } = this.conditions.table;
    const spans = positions.map((at) => Math.abs(weights[at]) * (max[operands[at]] - min[operands[at]]));
    const whole = spans.reduce((total, span) => total + span, 0);
    let covered = 0;
    let divisor = 0;
    return positions.map((position, step) => {
      covered += spans[step];
      divisor = greatestCommonDivisor(divisor, weights[position]);
      return Math.log2(Math.max(Math.min(covered, whole - covered), 0) / (divisor || 1) + 1);
    });
  }
}

/** The logarithm, to base 2, of the steps that all stages take together. */
export function estimateSteps(conditions: Conditions, order: readonly NodeId[]): number {
  const { nodes, roots, table } = conditions;
  const stages = stagesOf(conditions, order);
  const { growth } = new Widths(conditions, stages);
  // An equation gives the value of a variable that is the last of its terms, and in no other.
  const solved = new Set<NodeId>();
  for (const id of roots.filter((root) => nodes[root].kind === "equal")) {
    const terms = nodes[id].operands.flatMap((side) => (nodes[side].kind === "sum" ? nodes[side].operands : side));
    const last = terms.filter((term) => stages[term] === stages[id]);
    if (last.length === 1) solved.add(last[0]);
  }
  let width = 0;
  let states = 0;
  let steps = 0;
  for (const [index, variable] of order.entries()) {
    const here = states + (solved.has(variable) ? 0 : Math.log2(sizeOf(table.domains[variable])));
    steps = Math.max(steps, here) + Math.log2(1 + 2 ** -Math.abs(steps - here));
    width += growth[index + 1];
    states = Math.min(width, here);
  }
  return steps;
}
