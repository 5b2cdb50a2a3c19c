import { LARGEST_ADDEND } from "../../model/arithmetic.js";
import { interval } from "../../model/domain.js";
import type { Node, NodeId } from "../../model/problem.js";
import { impliedDistances } from "../../presolve/distances.js";
import type { Presolved } from "../../presolve/presolve.js";
import { type Range, rangeOf } from "../../presolve/ranges.js";
import { type Literal, not, TRUE, type View } from "../../propagation/literals.js";
import {
  postDivision,
  postElement,
  postMaximum,
  postMinimum,
  postPower,
  postProduct,
  postSelection,
} from "./arithmetic.js";
import { check, tabulate } from "./evaluated.js";
import { type Addend, postEqual } from "./linear.js";
import { NO_NODE, type Roles } from "./roles.js";
import { constantView, negated, shifted, type Vocabulary } from "./vocabulary.js";

/** What stands for each node in the network, and the constraints that tie a number's view to those of its operands. */
export class Views {
  readonly byNode: (View | undefined)[];
  readonly literals: (Literal | undefined)[];
  private readonly vocabulary: Vocabulary;
  private readonly presolved: Presolved;
  private readonly nodes: readonly Node[];
  private readonly roles: Roles;
  private readonly distances: ReadonlyMap<NodeId, Range>;
  private readonly divisions: Map<string, readonly [quotient: View, remainder: View]> = new Map();

  constructor(presolved: Presolved, roles: Roles, vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
    this.presolved = presolved;
    this.nodes = presolved.problem.nodes;
    this.roles = roles;
    this.distances = impliedDistances(presolved.problem, presolved.ranges);
    this.byNode = this.nodes.map(() => undefined);
    this.literals = this.nodes.map(() => undefined);
  }

  viewOf(id: NodeId): View {
    this.byNode[id] ??= this.literals[id] ? this.vocabulary.indicator(this.literals[id]) : this.compute(id);
    return this.byNode[id];
  }

  literalOf(id: NodeId): Literal {
    return this.literals[id] ?? this.vocabulary.atLeast(this.viewOf(id), 1);
  }

  aliasOf(id: NodeId): View | undefined {
    const alias = this.roles.aliases.get(id);
    if (!alias || alias.other === NO_NODE) return alias && constantView(alias.offset);
    const other = this.viewOf(alias.other);
    return shifted(alias.sign > 0 ? other : negated(other), alias.offset);
  }

  /** `sign` times a node, term by term if it is a sum. */
  private addendsOf(id: NodeId, sign: number): Addend[] {
    const node = this.nodes[id];
    if (node.kind !== "sum" || this.byNode[id]) return [[sign, this.viewOf(id)]];
    const addends = node.operands.map((operand, index): Addend => [sign * node.weights[index], this.viewOf(operand)]);
    return node.offset === 0 ? addends : [...addends, [sign, constantView(node.offset)]];
  }

  sidesOf({ operands }: Node): Addend[] {
    return this.addendsOf(operands[0], 1).concat(this.addendsOf(operands[1], -1));
  }

  /** The view of a node that is a number. */
  compute(id: NodeId): View {
    const { vocabulary } = this;
    const node = this.nodes[id];
    const { min, max } = this.presolved.ranges;
    if (node.kind === "constant") return constantView(node.value);
    const operands = node.operands.map((operand) => this.viewOf(operand));
    const [first, second, third] = operands;
    const isShift = node.kind === "sum" && operands.length === 1 && Math.abs(node.weights[0]) === 1;
    if (isShift && Math.abs(node.offset) + Math.abs(first.offset) < LARGEST_ADDEND)
      return shifted(node.weights[0] > 0 ? first : negated(first), node.offset);

    const alias = this.aliasOf(id);
    if (alias) vocabulary.keepWithin(alias, interval(min[id], max[id]), TRUE);
    const result = alias ?? vocabulary.newView(min[id], max[id]);
    const distance = this.distances.get(id);
    if (distance) vocabulary.keepWithin(result, interval(...distance), TRUE);
    switch (node.kind) {
      case "sum":
        postEqual([...this.addendsOf(id, 1), [-1, result]], 0, TRUE, vocabulary);
        break;
      case "multiply":
        postProduct(result, first, second, vocabulary);
        break;
      case "divide":
      case "remainder":
        if (node.kind === "divide" || !tabulate(result, node, operands, vocabulary))
          this.divide(result, node, first, second);
        break;
      case "power":
        if (vocabulary.span(second) === 1 && vocabulary.min(second) > 1)
          postPower(result, first, vocabulary.min(second), vocabulary);
        else if (!tabulate(result, node, operands, vocabulary)) check(result, node, operands, vocabulary);
        break;
      case "abs":
        postMaximum(result, [first, negated(first)], vocabulary);
        break;
      case "min":
        postMinimum(result, operands, vocabulary);
        break;
      case "max":
        postMaximum(result, operands, vocabulary);
        break;
      case "element":
        postElement(result, operands.slice(1), shifted(first, -node.base), vocabulary);
        break;
      case "choose":
        postSelection(
          result,
          [second, third],
          [this.literalOf(node.operands[0]), not(this.literalOf(node.operands[0]))],
          vocabulary,
        );
        break;
      default:
        throw new Error(`a ${node.kind} node has no view`);
    }
    return result;
  }

  /** A quotient and a remainder of the same operands are one division. */
  private divide(result: View, node: Node, dividend: View, divisor: View): void {
    const { vocabulary } = this;
    const known = this.divisions.get(String(node.operands));
    if (known) {
      postEqual(
        [
          [1, result],
          [-1, known[node.kind === "divide" ? 0 : 1]],
        ],
        0,
        TRUE,
        vocabulary,
      );
      return;
    }
    const ranges = {
      min: [dividend, divisor].map((view) => vocabulary.min(view)),
      max: [dividend, divisor].map((view) => vocabulary.max(view)),
    };
    const viewFor = (kind: "divide" | "remainder"): View =>
      kind === node.kind ? result : vocabulary.newView(...rangeOf({ kind, operands: [0, 1] }, ranges));
    const parts = [viewFor("divide"), viewFor("remainder")] as const;
    this.divisions.set(String(node.operands), parts);
    postDivision(dividend, divisor, ...parts, vocabulary);
  }
}
