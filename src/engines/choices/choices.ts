// A choice gives one variable one value. Where domains are small, a condition says which choices go together, whatever
// arithmetic it was written in. Symmetry and tightest first both read a problem that way.
import { evaluateNodes } from "../../evaluation/evaluate.js";
import { lowest, sizeOf, valuesOf } from "../../model/domain.js";
import { type NodeId, nodesBelow, type Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Linear } from "../../presolve/normal-form/linear.js";
import { WORK_PER_STEP } from "../staged.js";

/** A variable with more values than this has no choices, nor has any once there are so many in all. */
const MOST_VALUES = 1024;
const MOST_CHOICES = 16_384;
/** The nodes that may be evaluated for all tables of pairs together. */
const PAIR_EVALUATIONS = 4_000_000;
const WORK_PER_EVALUATION = 10;
/** Sums of this size can be regrouped in any way, and stay exact. */
const LARGEST_TOTAL = 2 ** 50;

export type Choice = number;

/** A sum in which each variable's own terms are one table. It is `offset`, plus the costs of the choices made, plus the others. */
export interface Costs {
  readonly offset: number;
  /** All are positive: each variable's cheapest choice costs nothing. */
  readonly costs: readonly (readonly [choice: Choice, cost: number])[];
  readonly others: readonly (readonly [node: NodeId, weight: number])[];
}

/** The choices of a presolved problem, and its small nodes as tables over them. */
export class Choices {
  readonly problem: Problem;
  /** By variable, in the order of their values. A variable that is fixed or wide has none. */
  readonly of: Choice[][] = [];
  readonly variableAt: NodeId[] = [];
  readonly valueAt: number[] = [];
  /** By node: the open variables that it depends on, if it has at most two and they have choices. */
  readonly scopes: (readonly NodeId[] | undefined)[] = [];
  private readonly values: Float64Array;
  private readonly tables: Map<NodeId, number[]> = new Map();
  private pairEvaluationsLeft: number = PAIR_EVALUATIONS;
  private unpaidWork = 0;

  constructor(problem: Problem) {
    const { variables, nodes } = problem;
    this.problem = problem;
    this.values = new Float64Array(nodes.length);
    for (const [id, { domain }] of variables.entries()) {
      const size = sizeOf(domain);
      const values = size > 1 && size <= MOST_VALUES && this.count + size <= MOST_CHOICES ? valuesOf(domain) : [];
      this.of.push(values.map((value) => this.valueAt.push(value) - 1));
      for (const _ of values) this.variableAt.push(id);
      this.values[id] = lowest(domain);
      this.scopes.push(size === 1 ? [] : values.length > 0 ? [id] : undefined);
    }
    for (const { kind, operands } of nodes.slice(variables.length)) {
      // A user's test may be slow, and is never tabled.
      const isSmall = kind !== "satisfies" && operands.every((operand) => this.scopes[operand]);
      const scope = isSmall ? [...new Set(operands.flatMap((operand) => this.scopes[operand] ?? []))] : undefined;
      this.scopes.push(scope && scope.length <= 2 ? scope : undefined);
    }
  }

  get count(): number {
    return this.valueAt.length;
  }

  /** Whether a node depends on at most one variable, and so has a table. */
  isUnary(id: NodeId): boolean {
    return (this.scopes[id]?.length ?? 2) < 2;
  }

  /** The choices that a unary node depends on. A constant has none. */
  under(id: NodeId): readonly Choice[] {
    const variable = this.scopes[id]?.at(0);
    return variable === undefined ? [] : this.of[variable];
  }

  /** A unary node's value for each choice under it, or a constant's one value. */
  tableOf(id: NodeId): readonly number[] {
    let table = this.tables.get(id);
    if (!table) {
      const order = nodesBelow(this.problem.nodes, [id]);
      const choices = this.under(id);
      table = choices.length > 0 ? choices.map((choice) => this.at(order, choice)) : [this.at(order)];
      this.tables.set(id, table);
    }
    return table;
  }

  /** The pairs of choices that fail a condition on two variables, unless there are too many to try. */
  failingPairs(id: NodeId): [Choice, Choice][] | undefined {
    const scope = this.scopes[id];
    if (scope?.length !== 2) return undefined;
    const order = nodesBelow(this.problem.nodes, [id]);
    const [ones, others] = scope.map((variable) => this.of[variable]);
    const evaluations = ones.length * others.length * order.length;
    if (evaluations > this.pairEvaluationsLeft / 4) return undefined;
    this.pairEvaluationsLeft -= evaluations;
    const pairs: [Choice, Choice][] = [];
    for (const one of ones) {
      this.values[scope[0]] = this.valueAt[one];
      for (const other of others) if (this.at(order, other) === 0) pairs.push([one, other]);
    }
    return pairs;
  }

  /** Undefined if regrouping could overflow. */
  costsOf(linear: Linear): Costs | undefined {
    const totals = new Map<readonly Choice[], number[]>();
    const others: [NodeId, number][] = [];
    let { offset } = linear;
    let magnitude = Math.abs(offset);
    for (const [index, id] of linear.operands.entries()) {
      const weight = linear.weights[index];
      if (!this.isUnary(id)) {
        others.push([id, weight]);
        continue;
      }
      const [choices, table] = [this.under(id), this.tableOf(id)];
      magnitude += Math.abs(weight) * Math.max(...table.map(Math.abs));
      const earlier = totals.get(choices);
      const total = table.map((value, position) => weight * value + (earlier?.[position] ?? 0));
      if (choices.length > 0) totals.set(choices, total);
      else offset += total[0];
      this.unpaidWork += table.length;
    }
    const costs: [Choice, number][] = [];
    for (const [choices, total] of totals) {
      const least = Math.min(...total);
      offset += least;
      for (const [position, choice] of choices.entries())
        if (total[position] > least) costs.push([choice, total[position] - least]);
    }
    return magnitude <= LARGEST_TOTAL ? { offset, costs, others } : undefined;
  }

  /** Pauses for the tables made since the last call, and for `work` besides. */
  *pay(work: number): Steps<void> {
    for (this.unpaidWork += work; this.unpaidWork >= WORK_PER_STEP; this.unpaidWork -= WORK_PER_STEP) yield;
  }

  /** The value of the last node of `order`, with one more choice made. */
  private at(order: readonly NodeId[], choice?: Choice): number {
    if (choice !== undefined) this.values[this.variableAt[choice]] = this.valueAt[choice];
    evaluateNodes(this.problem.nodes, order, this.values);
    this.unpaidWork += WORK_PER_EVALUATION * order.length;
    return this.values[order[order.length - 1]];
  }
}
