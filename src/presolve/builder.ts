import { evaluate } from "../evaluation/evaluate.js";
import { greatestCommonDivisor } from "../model/arithmetic.js";
import { complement, contains, type Domain, highest, intersect, lowest } from "../model/domain.js";
import type { Comparison, NodeBuilder } from "../model/node-builder.js";
import { type Node, type NodeId, type Problem, VARIABLE_NODE, type Variable } from "../model/problem.js";
import { type Linear, LinearCollector } from "./linear.js";
import { NodeIndex } from "./node-index.js";
import { rangeOf } from "./ranges.js";
import { rewrite } from "./rewrite.js";
import { possibleValues, totalRangeOf } from "./truth.js";

/** A shared sum longer than this stays one term of the sums that use it, so that flattening is never quadratic. */
export const MOST_TERMS_OPENED = 32;

/**
 * A growing table of total nodes in normal form: constants are folded, equal nodes are one, and a comparison has a sum
 * with coprime weights, the first positive, on one side and a constant on the other (unless that could overflow).
 * There is no `less`, and `not` never stands over a comparison in that form.
 */
export class Builder implements NodeBuilder {
  readonly nodes: Node[];
  readonly min: number[];
  readonly max: number[];
  readonly domains: readonly Domain[];
  private readonly index: NodeIndex;
  private readonly constants: Map<number, NodeId> = new Map();

  constructor(variables: readonly Variable[]) {
    this.domains = variables.map((variable) => variable.domain);
    this.nodes = variables.map(() => VARIABLE_NODE);
    this.min = this.domains.map(lowest);
    this.max = this.domains.map(highest);
    this.index = new NodeIndex(this.nodes);
  }

  /** A builder that begins with a simplified problem's nodes, at the same positions. */
  static continuing({ variables, nodes }: Problem): Builder {
    const builder = new Builder(variables);
    for (const node of nodes.slice(variables.length)) {
      const id = builder.append(node, ...rangeOf(node, builder));
      if (node.kind === "constant") builder.constants.set(node.value, id);
    }
    return builder;
  }

  isFixed(id: NodeId): boolean {
    return this.min[id] === this.max[id];
  }

  allows(id: NodeId, value: number): boolean {
    return contains(possibleValues(id, this, this.domains), value);
  }

  constant(value: number): NodeId {
    let id = this.constants.get(value);
    if (id === undefined) {
      id = this.append({ operands: [], kind: "constant", value: value + 0 }, value + 0, value + 0);
      this.constants.set(value, id);
    }
    return id;
  }

  rewrite(node: Node): NodeId {
    return rewrite(node, this);
  }

  add(node: Node): NodeId {
    const known = this.index.find(node);
    if (known !== undefined) return known;
    const [min, max] = totalRangeOf(node, this, this.domains);
    if (min === max) return this.constant(min);
    if (Number.isFinite(max - min) && node.operands.every((operand) => this.isFixed(operand))) {
      return this.constant(evaluate(node, this.min));
    }
    const id = this.append(node, min, max);
    this.index.add(id);
    return id;
  }

  sum(linear: Linear): NodeId {
    const { operands, weights, offset } = linear;
    if (operands.length === 1 && weights[0] === 1 && offset === 0) return operands[0];
    return this.add({ operands, kind: "sum", weights, offset });
  }

  /** A weighted sum, flattened if that is safe, and else added in the order given. */
  weightedSum(operands: readonly NodeId[], weights: readonly number[], offset: number): NodeId {
    const collector = new LinearCollector(this.nodes, this).addConstant(offset);
    for (let index = 0; index < operands.length; index++)
      collector.add(weights[index], operands[index], MOST_TERMS_OPENED);
    return this.sum(collector.result() ?? { operands, weights, offset });
  }

  compare(kind: Comparison, left: NodeId, right: NodeId): NodeId {
    const collector = new LinearCollector(this.nodes, this);
    const difference = collector.add(1, left, MOST_TERMS_OPENED).add(-1, right, MOST_TERMS_OPENED).result();
    if (difference) return this.compareToZero(kind, difference);
    if (kind !== "less") return this.add({ operands: [left, right], kind });
    return this.add({ operands: [this.add({ operands: [right, left], kind: "lessEqual" })], kind: "not" });
  }

  compareToZero(kind: Comparison, { operands, weights, offset }: Linear): NodeId {
    const isInequality = kind === "less" || kind === "lessEqual";
    const limit = kind === "less" ? -offset - 1 : -offset;
    const divisor = weights.reduce(greatestCommonDivisor, 0) || 1;
    if (!isInequality && limit % divisor !== 0) return this.constant(kind === "notEqual" ? 1 : 0);
    const sign = weights[0] < 0 ? -1 : 1;
    const side = this.sum({ operands, weights: weights.map((weight) => (sign * weight) / divisor), offset: 0 });
    const bound = this.constant(sign * Math.floor(limit / divisor));
    const sides = isInequality && sign < 0 ? [bound, side] : [side, bound];
    const comparison: Node = { operands: sides, kind: isInequality ? "lessEqual" : kind };
    if (this.min[side] !== 0 || this.max[side] !== 1) return this.add(comparison);
    // A test on a truth value is that value, its negation, or a constant.
    const [ifFalse, ifTrue] = [0, 1].map((value) =>
      evaluate(
        { ...comparison, operands: [0, 1] },
        sides.map((id) => (id === side ? value : this.min[id])),
      ),
    );
    if (ifFalse === ifTrue) return this.constant(ifTrue);
    return ifTrue === 1 ? side : this.not(side);
  }

  member(id: NodeId, set: Domain): NodeId {
    const possible = possibleValues(id, this, this.domains);
    const inside = intersect(possible, set);
    const outside = intersect(possible, complement(set));
    if (inside.length === 0 || outside.length === 0) return this.constant(inside.length === 0 ? 0 : 1);
    if (lowest(inside) === highest(inside)) return this.compare("equal", id, this.constant(inside[0]));
    if (lowest(outside) === highest(outside)) return this.compare("notEqual", id, this.constant(outside[0]));
    if (highest(inside) < lowest(outside)) return this.compare("lessEqual", id, this.constant(highest(inside)));
    if (highest(outside) < lowest(inside)) return this.compare("lessEqual", this.constant(lowest(inside)), id);
    return this.add({ operands: [id], kind: "member", set: inside });
  }

  not(id: NodeId): NodeId {
    const node = this.nodes[id];
    const [left, right] = node.operands;
    switch (node.kind) {
      case "not":
        return left;
      case "equal":
      case "notEqual":
        return this.add({ operands: node.operands, kind: node.kind === "equal" ? "notEqual" : "equal" });
      case "lessEqual":
        if (this.isFixed(right))
          return this.add({ operands: [this.constant(this.min[right] + 1), left], kind: "lessEqual" });
        if (this.isFixed(left))
          return this.add({ operands: [right, this.constant(this.min[left] - 1)], kind: "lessEqual" });
        break;
      case "member":
        return this.member(left, complement(node.set));
    }
    return this.add({ operands: [id], kind: "not" });
  }

  junction(kind: "and" | "or", conditions: readonly NodeId[]): NodeId {
    const neutral = kind === "and" ? 1 : 0;
    const kept = new Set<NodeId>();
    for (const id of conditions) {
      const node = this.nodes[id];
      if (node.kind === kind && node.operands.length <= MOST_TERMS_OPENED)
        for (const part of node.operands) kept.add(part);
      else if (!this.isFixed(id)) kept.add(id);
      else if (this.min[id] !== neutral) return this.constant(1 - neutral);
    }
    const operands = [...kept];
    return operands.length === 1 ? operands[0] : this.add({ operands, kind });
  }

  private append(node: Node, min: number, max: number): NodeId {
    this.min.push(min);
    this.max.push(max);
    return this.nodes.push(node) - 1;
  }
}
