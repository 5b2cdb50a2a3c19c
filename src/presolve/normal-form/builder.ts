import { evaluate } from "../../evaluation/evaluate.js";
import { contains, type Domain, highest, intersect, lowest, subtract } from "../../model/domain.js";
import type { Comparison, NodeBuilder } from "../../model/node-builder.js";
import { greatestCommonDivisor } from "../../model/numbers/arithmetic.js";
import { type Node, type NodeId, nodeOf, type Problem, VARIABLE_NODE, type Variable } from "../../model/problem.js";
import { rangeOf } from "../bounds/ranges.js";
import { possibleValues, totalRangeOf } from "../bounds/truth.js";
import { dividedBy, type Linear, LinearCollector, subtractNodes } from "./linear.js";
import { NodeIndex } from "./node-index.js";
import { rewrite } from "./rewrite.js";

/** A shared sum longer than this stays one term of the sums that use it, so that flattening is never quadratic. */
export const MOST_TERMS_OPENED = 32;
/** Up to this many items, looking through them is quicker than making a `Set`. */
const MOST_SCANNED = 16;

function withoutRepeats(ids: readonly NodeId[]): NodeId[] {
  if (ids.length > MOST_SCANNED) return [...new Set(ids)];
  // A copy has no spare room, which counts when there are millions.
  const distinct = ids.slice();
  for (let index = ids.length - 1; index > 0; index--) if (ids.indexOf(ids[index]) < index) distinct.splice(index, 1);
  return distinct;
}

/**
 * A growing table of total nodes in normal form: constants are folded, equal nodes are one, and a comparison has a sum
 * with coprime weights, the first positive, on one side and a constant on the other (unless that could overflow).
 * Only `x != y`, for two variables, stays as it is: large models have millions. There is no `less`, and `not` never stands over a comparison in that form.
 */
export class Builder implements NodeBuilder {
  readonly nodes: Node[] = [];
  readonly min: number[] = [];
  readonly max: number[] = [];
  readonly domains: Domain[] = [];
  private readonly index: NodeIndex = new NodeIndex(this.nodes);
  private readonly constants: Map<number, NodeId> = new Map();
  private readonly negations: Map<NodeId, NodeId> = new Map();

  constructor(variables: readonly Variable[]) {
    for (let id = 0; id < variables.length; id++) {
      const { domain } = variables[id];
      this.domains.push(domain);
      this.append(VARIABLE_NODE, lowest(domain), highest(domain));
    }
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
    return node.kind === "notEqual" && this.areTwoVariables(node.operands) ? this.apart(node) : rewrite(node, this);
  }

  add(node: Node): NodeId {
    const known = this.index.find(node);
    if (known !== undefined) return known;
    const range = totalRangeOf(node, this, this.domains);
    if (range[0] === range[1]) return this.constant(range[0]);
    if (this.areFixed(node.operands) && Number.isFinite(range[1] - range[0]))
      return this.constant(evaluate(node, this.min));
    const id = this.append(node, range[0], range[1]);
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
    const difference = subtractNodes(left, right, MOST_TERMS_OPENED, this.nodes, this);
    if (difference) return this.compareToZero(kind, difference);
    if (kind !== "less") return this.add({ operands: [left, right], kind });
    return this.add({ operands: [this.add({ operands: [right, left], kind: "lessEqual" })], kind: "not" });
  }

  compareToZero(kind: Comparison, { operands, weights, offset }: Linear): NodeId {
    if (kind === "notEqual" && offset === 0 && weights[0] === -weights[1] && this.areTwoVariables(operands))
      return this.apart({ operands, kind });
    const isInequality = kind === "less" || kind === "lessEqual";
    const limit = kind === "less" ? -1 - offset : 0 - offset;
    const divisor = weights[0] === 1 ? 1 : weights.reduce(greatestCommonDivisor, 0) || 1;
    if (!isInequality && limit % divisor !== 0) return this.constant(kind === "notEqual" ? 1 : 0);
    const sign = weights[0] < 0 ? -1 : 1;
    const side = this.sum({ operands, weights: dividedBy(weights, sign * divisor), offset: 0 });
    const bound = this.constant(sign * Math.floor(limit / divisor));
    const sides = isInequality && sign < 0 ? [bound, side] : [side, bound];
    const comparison: Node = { operands: sides, kind: isInequality ? "lessEqual" : kind };
    return this.min[side] === 0 && this.max[side] === 1 ? this.testOfTruth(comparison, side) : this.add(comparison);
  }

  /** With `holds` false, its negation. */
  member(id: NodeId, set: Domain, holds = true): NodeId {
    const possible = possibleValues(id, this, this.domains);
    const common = intersect(possible, set);
    const rest = subtract(possible, set);
    const inside = holds ? common : rest;
    const outside = holds ? rest : common;
    if (inside.length === 0 || outside.length === 0) return this.constant(inside.length === 0 ? 0 : 1);
    if (lowest(inside) === highest(inside)) return this.compare("equal", id, this.constant(inside[0]));
    if (lowest(outside) === highest(outside)) return this.compare("notEqual", id, this.constant(outside[0]));
    if (highest(inside) < lowest(outside)) return this.compare("lessEqual", id, this.constant(highest(inside)));
    if (highest(outside) < lowest(inside)) return this.compare("lessEqual", this.constant(lowest(inside)), id);
    return this.add({ operands: [id], kind: "member", set: inside });
  }

  not(id: NodeId): NodeId {
    let negation = this.negations.get(id);
    if (negation === undefined) {
      negation = this.negate(id);
      this.negations.set(id, negation);
    }
    return negation;
  }

  junction(kind: "and" | "or", conditions: readonly NodeId[]): NodeId {
    const neutral = kind === "and" ? 1 : 0;
    const kept: NodeId[] = [];
    for (let index = 0; index < conditions.length; index++) {
      const id = conditions[index];
      const node = this.nodes[id];
      if (node.kind === kind && node.operands.length <= MOST_TERMS_OPENED) kept.push(...node.operands);
      else if (!this.isFixed(id)) kept.push(id);
      else if (this.min[id] !== neutral) return this.constant(1 - neutral);
    }
    const operands = withoutRepeats(kept);
    return operands.length === 1 ? operands[0] : this.add({ operands, kind });
  }

  /** A comparison of a truth value with a constant is that value, its negation, or a constant. */
  private testOfTruth(comparison: Node, truth: NodeId): NodeId {
    const holdsFor = (value: number): number =>
      evaluate(
        nodeOf(comparison, [0, 1]),
        comparison.operands.map((id) => (id === truth ? value : this.min[id])),
      );
    const ifTrue = holdsFor(1);
    if (holdsFor(0) === ifTrue) return this.constant(ifTrue);
    return ifTrue === 1 ? truth : this.not(truth);
  }

  private negate(id: NodeId): NodeId {
    const node = this.nodes[id];
    const left = node.operands[0];
    const right = node.operands[1];
    switch (node.kind) {
      case "not":
        return left;
      case "equal":
      case "notEqual":
        return this.compare(node.kind === "equal" ? "notEqual" : "equal", left, right);
      case "lessEqual":
        if (this.isFixed(right))
          return this.add({ operands: [this.constant(this.min[right] + 1), left], kind: "lessEqual" });
        if (this.isFixed(left))
          return this.add({ operands: [right, this.constant(this.min[left] - 1)], kind: "lessEqual" });
        break;
      case "member":
        return this.member(left, node.set, false);
    }
    return this.add({ operands: [id], kind: "not" });
  }

  /** Whether these are two different variables, both open. */
  private areTwoVariables(ids: readonly NodeId[]): boolean {
    if (ids.length !== 2 || ids[0] === ids[1] || Math.max(ids[0], ids[1]) >= this.domains.length) return false;
    return !this.isFixed(ids[0]) && !this.isFixed(ids[1]);
  }

  /** `x != y`, unless the table has `y != x`. */
  private apart(node: Node): NodeId {
    return this.index.find({ operands: [node.operands[1], node.operands[0]], kind: "notEqual" }) ?? this.add(node);
  }

  private areFixed(ids: readonly NodeId[]): boolean {
    for (let index = 0; index < ids.length; index++) if (!this.isFixed(ids[index])) return false;
    return true;
  }

  private append(node: Node, min: number, max: number): NodeId {
    this.min.push(min);
    this.max.push(max);
    return this.nodes.push(node) - 1;
  }
}
