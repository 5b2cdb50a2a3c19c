import { complement } from "../../model/domain.js";
import type { Node, NodeId } from "../../model/problem.js";
import { type Literal, not } from "../../propagation/literals.js";
import { check, tabulate } from "./evaluated.js";
import { type Addend, boundLiteral, channelValues, opposite, postAtMost, postEqual, postNotEqual } from "./linear.js";
import { IMPLIED, IMPLIES, NO_NODE, type Roles } from "./roles.js";
import type { Views } from "./views.js";
import type { Vocabulary } from "./vocabulary.js";

/** Ties literals to the conditions that they stand for. */
export class Conditions {
  private readonly vocabulary: Vocabulary;
  private readonly views: Views;
  private readonly nodes: readonly Node[];
  private readonly roles: Roles;
  /** Equations of two terms, to be revisited once it is known which variables have flags. */
  private readonly pairings: (readonly [addends: Addend[], condition: Literal])[] = [];

  constructor(nodes: readonly Node[], roles: Roles, views: Views, vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
    this.views = views;
    this.nodes = nodes;
    this.roles = roles;
  }

  /** Once everything else is posted. */
  channelPairings(): void {
    for (const [addends, condition] of this.pairings) channelValues(addends, 0, condition, this.vocabulary);
  }

  /** A literal for a condition: an existing one where that says the same, else a new one, tied as `need` asks. */
  reify(id: NodeId): Literal {
    const node = this.nodes[id];
    const need = this.roles.needs[id];
    const { vocabulary, views } = this;
    const [left, right] = node.operands;
    if (node.kind === "not") return not(views.literalOf(left));
    if (node.kind === "lessEqual") {
      const literal = boundLiteral(views.sidesOf(node), 0, vocabulary);
      if (literal) return literal;
    }
    if (
      (node.kind === "equal" || node.kind === "notEqual") &&
      this.nodes[left].kind !== "sum" &&
      vocabulary.span(views.viewOf(right)) === 1
    ) {
      const literal = vocabulary.equals(views.viewOf(left), vocabulary.min(views.viewOf(right)));
      return node.kind === "equal" ? literal : not(literal);
    }
    const rival = views.literals[this.roles.rivals.get(id) ?? NO_NODE];
    const literal = rival ? not(rival) : vocabulary.newLiteral();
    if (isOpaque(node)) this.imply(literal, node, true);
    else {
      if (need & IMPLIES) this.imply(literal, node, true);
      if (need & IMPLIED) this.imply(not(literal), node, false);
    }
    return literal;
  }

  /** `condition` implies that the node has the truth value `holds`. For an opaque node, it is that value. */
  imply(condition: Literal, node: Node, holds: boolean): void {
    const { vocabulary, views } = this;
    const partOf = (id: NodeId): Literal => (holds ? views.literalOf(id) : not(views.literalOf(id)));
    switch (node.kind) {
      case "not":
        vocabulary.clause(not(condition), not(partOf(node.operands[0])));
        break;
      case "and":
      case "or":
        if ((node.kind === "or") === holds) {
          const literals = [not(condition), ...node.operands.map(partOf)];
          vocabulary.inequalities.addClause(literals);
          vocabulary.network.addClause(literals);
        } else for (const operand of node.operands) vocabulary.clause(not(condition), partOf(operand));
        break;
      case "lessEqual":
        postAtMost(holds ? views.sidesOf(node) : opposite(views.sidesOf(node)), holds ? 0 : -1, condition, vocabulary);
        break;
      case "equal":
      case "notEqual": {
        const sides = views.sidesOf(node);
        const isEqual = (node.kind === "equal") === holds;
        (isEqual ? postEqual : postNotEqual)(sides, 0, condition, vocabulary);
        if (isEqual && sides.length <= 3) this.pairings.push([sides, condition]);
        break;
      }
      case "member":
        vocabulary.keepWithin(views.viewOf(node.operands[0]), holds ? node.set : complement(node.set), condition);
        break;
      default: {
        const operands = node.operands.map((operand) => views.viewOf(operand));
        const result = vocabulary.indicator(condition);
        if (node.kind === "satisfies" || !tabulate(result, node, operands, vocabulary))
          check(result, node, operands, vocabulary);
      }
    }
  }
}

/** Whether a condition can only be tested, not reasoned about. */
function isOpaque({ kind }: Node): boolean {
  return kind === "isPrime" || kind === "isSquare" || kind === "satisfies";
}
