import type { Encoder } from "../../encoding/encoder.js";
import { boundLiteral, channelValues, opposite, postAtMost, postEqual, postNotEqual } from "../../encoding/linear.js";
import { BOOLEAN, complement } from "../../model/domain.js";
import type { Node, NodeId, Problem } from "../../model/problem.js";
import { type Literal, not, TRUE } from "../../propagation/literals.js";
import { check, tabulate } from "./evaluated.js";
import { IMPLIED, IMPLIES, type Roles } from "./roles.js";
import { SumComparisons } from "./sum-comparisons.js";
import type { Views } from "./views.js";

/** A variable gets no flags for the sake of fewer than one in so many of its values. */
const RARE = 4;

/** Ties literals to the conditions that they stand for. */
export class Conditions {
  private readonly encoder: Encoder;
  private readonly views: Views;
  private readonly nodes: readonly Node[];
  private readonly roles: Roles;
  private readonly comparisons: SumComparisons;

  constructor(problem: Problem, roles: Roles, views: Views, encoder: Encoder) {
    this.comparisons = new SumComparisons(problem, views, encoder);
    this.encoder = encoder;
    this.views = views;
    this.nodes = problem.nodes;
    this.roles = roles;
  }

  /** A literal for a condition: an existing one where that says the same, else a new one, tied as `need` asks. */
  reify(id: NodeId): Literal {
    const node = this.nodes[id];
    const need = this.roles.needs[id];
    const { encoder, views } = this;
    const left = node.operands[0];
    const right = node.operands[1];
    const alias = views.aliasOf(id);
    if (alias) {
      encoder.keepWithin(alias, BOOLEAN, TRUE);
      return this.tie(encoder.atLeast(alias, 1), node, need);
    }
    if (node.kind === "not") return not(views.literalOf(left));
    if (node.kind === "lessEqual") {
      const literal = boundLiteral(views.sidesOf(node), 0, encoder);
      if (literal) return literal;
    }
    if (
      (node.kind === "equal" || node.kind === "notEqual") &&
      this.nodes[left].kind !== "sum" &&
      encoder.span(views.viewOf(right)) === 1
    ) {
      const [view, value] = [views.viewOf(left), encoder.min(views.viewOf(right))];
      const isRare = this.roles.askedValues[left] * RARE < encoder.span(view);
      const literal = isRare ? encoder.equalsAlone(view, value) : encoder.equals(view, value);
      return node.kind === "equal" ? literal : not(literal);
    }
    return this.comparisons.literalOf(node, need) ?? this.tie(encoder.newLiteral(), node, need);
  }

  private tie(literal: Literal, node: Node, need: number): Literal {
    if (isOpaque(node)) this.imply(literal, node, true);
    else {
      if (need & IMPLIES) this.imply(literal, node, true);
      if (need & IMPLIED) this.imply(not(literal), node, false);
    }
    return literal;
  }

  /** `condition` implies that the node has the truth value `holds`. For an opaque node, it is that value. */
  imply(condition: Literal, node: Node, holds: boolean): void {
    const { encoder, views } = this;
    switch (node.kind) {
      case "not":
        encoder.clause(not(condition), this.literalFor(node.operands[0], !holds));
        break;
      case "and":
      case "or":
        if ((node.kind === "or") === holds) {
          const literals = [not(condition)];
          for (let index = 0; index < node.operands.length; index++)
            literals.push(this.literalFor(node.operands[index], holds));
          encoder.network.addClause(literals);
        } else for (const operand of node.operands) encoder.clause(not(condition), this.literalFor(operand, holds));
        break;
      case "lessEqual":
        postAtMost(holds ? views.sidesOf(node) : opposite(views.sidesOf(node)), holds ? 0 : -1, condition, encoder);
        break;
      case "equal":
      case "notEqual": {
        const sides = views.sidesOf(node);
        const isEqual = (node.kind === "equal") === holds;
        (isEqual ? postEqual : postNotEqual)(sides, 0, condition, encoder);
        if (isEqual && sides.length <= 4) encoder.defer(() => channelValues(sides, 0, condition, encoder));
        break;
      }
      case "member":
        encoder.keepWithin(views.viewOf(node.operands[0]), holds ? node.set : complement(node.set), condition);
        break;
      default: {
        const operands = views.operandsOf(node);
        const result = encoder.indicator(condition);
        if (node.kind === "satisfies" || !tabulate(result, node, operands, encoder))
          check(result, node, operands, encoder);
      }
    }
  }

  /** The literal that says a condition has the truth value `holds`. */
  private literalFor(id: NodeId, holds: boolean): Literal {
    return holds ? this.views.literalOf(id) : not(this.views.literalOf(id));
  }
}

/** Whether a condition can only be tested, not reasoned about. */
function isOpaque({ kind }: Node): boolean {
  return kind === "isPrime" || kind === "isSquare" || kind === "satisfies";
}
