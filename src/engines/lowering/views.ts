import { postTable } from "../../constraints/table/encoding.js";
import {
  postDivision,
  postElement,
  postMaximum,
  postMinimum,
  postPower,
  postProduct,
  postSameSign,
  postSelection,
} from "../../encoding/arithmetic.js";
import type { Encoder } from "../../encoding/encoder.js";
import { channelValues, difference, isPositional, postEqual } from "../../encoding/linear.js";
import { type Domain, highest, interval, lowest } from "../../model/domain.js";
import { LARGEST_ADDEND, residue } from "../../model/numbers/arithmetic.js";
import { isNumberFunction, type Node, type NodeId } from "../../model/problem.js";
import { finish } from "../../model/steps.js";
import { type Range, rangeOf } from "../../presolve/bounds/ranges.js";
import type { Presolved } from "../../presolve/presolve.js";
import { polynomialOf } from "../../presolve/refuting/residues.js";
import { impliedDistances } from "../../presolve/structure/distances.js";
import {
  constantView,
  type Literal,
  negated,
  not,
  shifted,
  type Term,
  TRUE,
  times,
  type View,
} from "../../propagation/literals.js";
import { check, tabulate } from "./evaluated.js";
import { NO_NODE, type Roles } from "./roles.js";

/** What stands for each node in the network, and the constraints that tie a number's view to those of its operands. */
export class Views {
  readonly byNode: (View | undefined)[];
  readonly literals: (Literal | undefined)[];
  readonly roles: Roles;
  private readonly encoder: Encoder;
  private readonly presolved: Presolved;
  private readonly nodes: readonly Node[];
  private readonly distances: ReadonlyMap<NodeId, Range>;
  private readonly divisions: Map<string, readonly [quotient: View, remainder: View]> = new Map();
  private readonly residues: Map<string, View> = new Map();

  constructor(presolved: Presolved, roles: Roles, encoder: Encoder) {
    this.encoder = encoder;
    this.presolved = presolved;
    this.nodes = presolved.problem.nodes;
    this.roles = roles;
    this.distances = impliedDistances(presolved.problem, presolved.ranges);
    this.byNode = new Array(this.nodes.length).fill(undefined);
    this.literals = new Array(this.nodes.length).fill(undefined);
  }

  /** Gives a variable of the problem its view. */
  declare(id: NodeId, domain: Domain): void {
    const alias = this.aliasOf(id);
    const view = alias ?? this.encoder.newView(lowest(domain), highest(domain));
    this.byNode[id] = view;
    if (alias || domain.length > 2) this.encoder.keepWithin(view, domain, TRUE);
  }

  operandsOf({ operands }: Node): View[] {
    const views: View[] = [];
    for (let index = 0; index < operands.length; index++) views.push(this.viewOf(operands[index]));
    return views;
  }

  viewOf(id: NodeId): View {
    this.byNode[id] ??= this.literals[id] ? this.encoder.indicator(this.literals[id]) : this.compute(id);
    return this.byNode[id];
  }

  literalOf(id: NodeId): Literal {
    return this.literals[id] ?? this.encoder.atLeast(this.viewOf(id), 1);
  }

  aliasOf(id: NodeId): View | undefined {
    const alias = this.roles.aliases.get(id);
    if (!alias || alias.other === NO_NODE) return alias && constantView(alias.offset);
    const other = this.viewOf(alias.other);
    return shifted(alias.sign > 0 ? other : negated(other), alias.offset);
  }

  /** Appends `sign` times a node, term by term if it is a sum. */
  private withAddends(terms: Term[], id: NodeId, sign: number): Term[] {
    const node = this.nodes[id];
    if (node.kind !== "sum" || this.byNode[id]) terms.push(times(sign, this.viewOf(id)));
    else {
      for (let index = 0; index < node.operands.length; index++)
        terms.push(times(sign * node.weights[index], this.viewOf(node.operands[index])));
      if (node.offset !== 0) terms.push(times(sign, constantView(node.offset)));
    }
    return terms;
  }

  addendsOf(id: NodeId): Term[] {
    return this.withAddends([], id, 1);
  }

  sidesOf({ operands }: Node): Term[] {
    return this.withAddends(this.withAddends([], operands[0], 1), operands[1], -1);
  }

  /** The view of a node that is a number. */
  compute(id: NodeId): View {
    const { encoder } = this;
    const node = this.nodes[id];
    const { min, max } = this.presolved.ranges;
    if (node.kind === "constant") return constantView(node.value);
    const operands = this.operandsOf(node);
    const [first, second, third] = operands;
    const isShift = node.kind === "sum" && operands.length === 1 && Math.abs(node.weights[0]) === 1;
    if (isShift && Math.abs(node.offset) + Math.abs(first.offset) < LARGEST_ADDEND)
      return shifted(node.weights[0] > 0 ? first : negated(first), node.offset);

    const alias = this.aliasOf(id);
    if (alias) encoder.keepWithin(alias, interval(min[id], max[id]), TRUE);
    const result = alias ?? encoder.newView(min[id], max[id]);
    const distance = this.distances.get(id);
    if (distance) encoder.keepWithin(result, interval(...distance), TRUE);
    switch (node.kind) {
      case "sum": {
        const terms = [...this.addendsOf(id), times(-1, result)];
        postEqual(terms, 0, TRUE, encoder);
        if (operands.length <= 2) encoder.defer(() => channelValues(terms, 0, TRUE, encoder));
        if (!alias && operands.length > 1 && !isPositional(terms.slice(0, operands.length), encoder))
          encoder.markTotal(result);
        break;
      }
      case "multiply":
        postProduct(result, first, second, encoder);
        break;
      case "divide":
      case "remainder":
        if (
          node.kind === "divide" ||
          !(this.tabulateResidues(result, node) || tabulate(result, node, operands, encoder))
        )
          this.divide(result, node, first, second);
        break;
      case "power":
        if (encoder.span(second) === 1 && encoder.min(second) > 1)
          postPower(result, first, encoder.min(second), encoder);
        else if (!tabulate(result, node, operands, encoder)) check(result, node, operands, encoder);
        break;
      case "abs":
        postMaximum(result, [first, negated(first)], encoder);
        break;
      case "min":
        postMinimum(result, operands, encoder);
        break;
      case "max":
        postMaximum(result, operands, encoder);
        break;
      case "element":
        postElement(result, operands.slice(1), shifted(first, -node.base), encoder);
        break;
      case "choose":
        postSelection(
          result,
          [second, third],
          [this.literalOf(node.operands[0]), not(this.literalOf(node.operands[0]))],
          encoder,
        );
        break;
      default:
        if (!isNumberFunction(node)) throw new Error(`a ${node.kind} node has no view`);
        if (!tabulate(result, node, operands, encoder)) check(result, node, operands, encoder);
    }
    return result;
  }

  /** A view of a node's residue. */
  residueOf(id: NodeId, modulus: number): View {
    const { encoder } = this;
    const view = this.viewOf(id);
    const least = encoder.min(view) - residue(encoder.min(view), modulus);
    const key = `${id} ${modulus}`;
    if (encoder.max(view) - least < modulus) return shifted(view, -least);
    let rest = this.residues.get(key);
    if (!rest) {
      rest = encoder.newView(0, modulus - 1);
      const quotient = encoder.newView(least / modulus, Math.floor(encoder.max(view) / modulus));
      postEqual([times(modulus, quotient), ...difference(rest, view)], 0, TRUE, encoder);
      this.residues.set(key, rest);
    }
    return rest;
  }

  /** Makes the remainder of a polynomial a table over the residues of its unknowns, if that is small. Says whether it did. */
  private tabulateResidues(result: View, { operands: [dividend, divisor] }: Node): boolean {
    const { encoder } = this;
    const { min, max } = this.presolved.ranges;
    const modulus = min[divisor];
    const polynomial = modulus === max[divisor] && polynomialOf(dividend, modulus, this.nodes, this.presolved.ranges);
    if (!polynomial || polynomial.unknowns.some((id) => Math.max(-min[id], max[id]) > LARGEST_ADDEND)) return false;
    const rows: number[][] = [];
    polynomial.some((own, byNode) => {
      const residues = polynomial.unknowns.map((id) => byNode[id]);
      rows.push([...residues, own]);
      if (own > 0 && min[dividend] < 0) rows.push([...residues, own - modulus]);
      return false;
    });
    finish(postTable([...polynomial.unknowns.map((id) => this.residueOf(id, modulus)), result], rows, encoder));
    postSameSign(result, this.viewOf(dividend), encoder);
    return true;
  }

  /** A quotient and a remainder of the same operands are one division. */
  private divide(result: View, node: Node, dividend: View, divisor: View): void {
    const { encoder } = this;
    const known = this.divisions.get(String(node.operands));
    if (known) {
      postEqual(difference(result, known[node.kind === "divide" ? 0 : 1]), 0, TRUE, encoder);
      return;
    }
    const ranges = {
      min: [dividend, divisor].map((view) => encoder.min(view)),
      max: [dividend, divisor].map((view) => encoder.max(view)),
    };
    const viewFor = (kind: "divide" | "remainder"): View =>
      kind === node.kind ? result : encoder.newView(...rangeOf({ kind, operands: [0, 1] }, ranges));
    const parts = [viewFor("divide"), viewFor("remainder")] as const;
    this.divisions.set(String(node.operands), parts);
    postDivision(dividend, divisor, ...parts, encoder);
  }
}
