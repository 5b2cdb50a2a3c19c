import { complement, highest, interval, lowest } from "../../model/domain.js";
import { evaluate } from "../../model/evaluate.js";
import { isCondition, isGlobal, type Node, type NodeId } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { impliedDistances } from "../../presolve/distances.js";
import type { Presolved } from "../../presolve/presolve.js";
import { type Range, rangeOf } from "../../presolve/ranges.js";
import { type Literal, not, type Signed, TRUE } from "../../propagation/literals.js";
import { Network } from "../../propagation/network.js";
import { Check } from "../../propagation/propagators/check.js";
import type { View } from "../../propagation/propagators/one-of.js";
import {
  postDivision,
  postElement,
  postMaximum,
  postMinimum,
  postPower,
  postProduct,
  postSelection,
} from "./arithmetic.js";
import { postGlobal } from "./globals.js";
import { type Addend, boundLiteral, channelValues, opposite, postAtMost, postEqual, postNotEqual } from "./linear.js";
import { withoutAwkwardGlobals } from "./prepare.js";
import { assignRoles, IMPLIED, IMPLIES, NO_NODE, type Roles } from "./roles.js";
import { Tables } from "./table.js";
import { constantView, negated, shifted, Vocabulary } from "./vocabulary.js";

/** Below this magnitude, bounds and the sums of a few of them fit 32 bits. */
const LARGEST_SMALL = 2 ** 28;
/** A function of one operand with at most this many values is tabled. */
const MOST_TABLED_VALUES = 64;
const NODES_PER_PAUSE = 512;

/** A problem as a network. */
export interface Lowered {
  readonly network: Network;
  /** Each of the problem's variables. */
  readonly variables: readonly View[];
  /** What an optimising search makes small. */
  readonly cost: View | undefined;
  /** The signed variables that are better replaced, in a learnt clause, by what raised them. */
  readonly transparent: readonly Signed[];
}

/** Gives each node that is needed a view or a literal, operands first, and posts what ties them together. */
class Lowering {
  readonly vocabulary: Vocabulary;
  private readonly presolved: Presolved;
  private readonly nodes: readonly Node[];
  private readonly roles: Roles;
  private readonly distances: ReadonlyMap<NodeId, Range>;
  private readonly views: (View | undefined)[];
  private readonly literals: (Literal | undefined)[];
  private readonly divisions: Map<string, readonly [quotient: View, remainder: View]> = new Map();
  /** Equations of two terms, to be revisited once it is known which variables have flags. */
  private readonly pairings: (readonly [addends: Addend[], condition: Literal])[] = [];

  constructor(presolved: Presolved) {
    const { min, max } = presolved.ranges;
    const isSmall = min.every((value, id) => value > -LARGEST_SMALL && max[id] < LARGEST_SMALL);
    this.vocabulary = new Vocabulary(new Network(isSmall ? Int32Array : Float64Array));
    this.presolved = presolved;
    this.nodes = presolved.problem.nodes;
    this.roles = assignRoles(presolved);
    this.distances = impliedDistances(presolved.problem, presolved.ranges);
    this.views = this.nodes.map(() => undefined);
    this.literals = this.nodes.map(() => undefined);
  }

  *run(): Steps<void> {
    const { vocabulary, nodes, roles } = this;
    const { variables } = this.presolved.problem;
    for (const [id, { domain }] of variables.entries()) {
      if (id % NODES_PER_PAUSE === NODES_PER_PAUSE - 1) yield;
      this.views[id] = this.aliasOf(id) ?? vocabulary.newView(lowest(domain), highest(domain));
      if (domain.length > 2 || roles.aliases.has(id)) vocabulary.keepWithin(this.viewOf(id), domain, TRUE);
    }
    for (let id = variables.length; id < nodes.length; id++) {
      if (id % NODES_PER_PAUSE === 0) yield;
      if (roles.needs[id] === 0) continue;
      if (isCondition(nodes[id].kind)) this.literals[id] = this.reify(id);
      // A sum is usually opened by the comparison above it, and only gets a variable if something asks for one.
      else if (nodes[id].kind === "sum") for (const operand of nodes[id].operands) this.viewOf(operand);
      else this.views[id] = this.compute(id);
    }
    const tables = new Tables(vocabulary);
    for (const [index, id] of roles.constraints.entries()) {
      if (index % NODES_PER_PAUSE === NODES_PER_PAUSE - 1) yield;
      const node = nodes[id];
      if (node.kind === "table")
        yield* tables.post(
          node.operands.map((operand) => this.viewOf(operand)),
          node.rows,
        );
      else if (isGlobal(node.kind))
        yield* postGlobal(
          node,
          node.operands.map((operand) => nodes[operand]),
          node.operands.map((operand) => this.viewOf(operand)),
          vocabulary,
        );
      else if (isCondition(node.kind)) this.imply(TRUE, node, true);
      else vocabulary.clause(this.literalOf(id));
    }
    for (const [addends, condition] of this.pairings) channelValues(addends, 0, condition, vocabulary);
  }

  viewOf(id: NodeId): View {
    this.views[id] ??= this.literals[id] ? this.vocabulary.indicator(this.literals[id]) : this.compute(id);
    return this.views[id];
  }

  private literalOf(id: NodeId): Literal {
    return this.literals[id] ?? this.vocabulary.atLeast(this.viewOf(id), 1);
  }

  private aliasOf(id: NodeId): View | undefined {
    const alias = this.roles.aliases.get(id);
    if (!alias || alias.other === NO_NODE) return alias && constantView(alias.offset);
    const other = this.viewOf(alias.other);
    return shifted(alias.sign > 0 ? other : negated(other), alias.offset);
  }

  /** `sign` times a node, term by term if it is a sum. */
  private addendsOf(id: NodeId, sign: number): Addend[] {
    const node = this.nodes[id];
    if (node.kind !== "sum" || this.views[id]) return [[sign, this.viewOf(id)]];
    const addends = node.operands.map((operand, index): Addend => [sign * node.weights[index], this.viewOf(operand)]);
    return node.offset === 0 ? addends : [...addends, [sign, constantView(node.offset)]];
  }

  private sidesOf({ operands }: Node): Addend[] {
    return this.addendsOf(operands[0], 1).concat(this.addendsOf(operands[1], -1));
  }

  /** The view of a node that is a number. */
  private compute(id: NodeId): View {
    const { vocabulary } = this;
    const node = this.nodes[id];
    const { min, max } = this.presolved.ranges;
    if (node.kind === "constant") return constantView(node.value);
    const operands = node.operands.map((operand) => this.viewOf(operand));
    const [first, second, third] = operands;
    const isShift = node.kind === "sum" && operands.length === 1 && Math.abs(node.weights[0]) === 1;
    if (isShift && Math.abs(node.offset) + Math.abs(first.offset) < 2 ** 50)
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
        if (node.kind === "divide" || !this.tabulate(result, node, operands)) this.divide(result, node, first, second);
        break;
      case "power":
        if (vocabulary.span(second) === 1 && vocabulary.min(second) > 1)
          postPower(result, first, vocabulary.min(second), vocabulary);
        else if (!this.tabulate(result, node, operands)) this.check(result, node, operands);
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

  /** Lists the values of a function of one small operand. Says whether it is one. */
  private tabulate(result: View, node: Node, operands: readonly View[]): boolean {
    const { vocabulary } = this;
    const open = operands.filter((view) => vocabulary.span(view) > 1);
    if (
      open.length !== 1 ||
      vocabulary.span(open[0]) > MOST_TABLED_VALUES ||
      Math.abs(vocabulary.min(open[0])) > 2 ** 50
    )
      return false;
    const least = vocabulary.min(open[0]);
    const items = Array.from({ length: vocabulary.span(open[0]) }, (_, step) =>
      constantView(
        evaluate(
          { ...node, operands: [...operands.keys()] },
          operands.map((view) => (view === open[0] ? least + step : vocabulary.min(view))),
        ) || 0,
      ),
    );
    postElement(result, items, shifted(open[0], -least), vocabulary);
    return true;
  }

  private check(result: View, node: Node, operands: readonly View[]): void {
    const { vocabulary } = this;
    const local = { ...node, operands: [...operands.keys()] };
    const plain = operands.map((view) => vocabulary.plain(view));
    vocabulary.network.agenda.add(
      new Check(vocabulary.trail, plain, (values) => evaluate(local, values), vocabulary.plain(result)),
    );
  }

  /** A literal for a condition: an existing one where that says the same, else a new one, tied as `need` asks. */
  private reify(id: NodeId): Literal {
    const node = this.nodes[id];
    const need = this.roles.needs[id];
    const { vocabulary } = this;
    const [left, right] = node.operands;
    if (node.kind === "not") return not(this.literalOf(left));
    if (node.kind === "lessEqual") {
      const literal = boundLiteral(this.sidesOf(node), 0, vocabulary);
      if (literal) return literal;
    }
    if (
      (node.kind === "equal" || node.kind === "notEqual") &&
      this.nodes[left].kind !== "sum" &&
      vocabulary.span(this.viewOf(right)) === 1
    ) {
      const literal = vocabulary.equals(this.viewOf(left), vocabulary.min(this.viewOf(right)));
      return node.kind === "equal" ? literal : not(literal);
    }
    const rival = this.literals[this.roles.rivals.get(id) ?? NO_NODE];
    const literal = rival ? not(rival) : vocabulary.newLiteral();
    if (isOpaque(node)) this.imply(literal, node, true);
    else {
      if (need & IMPLIES) this.imply(literal, node, true);
      if (need & IMPLIED) this.imply(not(literal), node, false);
    }
    return literal;
  }

  /** `condition` implies that the node has the truth value `holds`. For an opaque node, it is that value. */
  private imply(condition: Literal, node: Node, holds: boolean): void {
    const { vocabulary } = this;
    const partOf = (id: NodeId): Literal => (holds ? this.literalOf(id) : not(this.literalOf(id)));
    switch (node.kind) {
      case "not":
        vocabulary.clause(not(condition), not(partOf(node.operands[0])));
        break;
      case "and":
      case "or":
        if ((node.kind === "or") === holds)
          vocabulary.network.addClause([not(condition), ...node.operands.map(partOf)]);
        else for (const operand of node.operands) vocabulary.clause(not(condition), partOf(operand));
        break;
      case "lessEqual":
        postAtMost(holds ? this.sidesOf(node) : opposite(this.sidesOf(node)), holds ? 0 : -1, condition, vocabulary);
        break;
      case "equal":
      case "notEqual": {
        const sides = this.sidesOf(node);
        const isEqual = (node.kind === "equal") === holds;
        (isEqual ? postEqual : postNotEqual)(sides, 0, condition, vocabulary);
        if (isEqual && sides.length <= 3) this.pairings.push([sides, condition]);
        break;
      }
      case "member":
        vocabulary.keepWithin(this.viewOf(node.operands[0]), holds ? node.set : complement(node.set), condition);
        break;
      default: {
        const operands = node.operands.map((operand) => this.viewOf(operand));
        const result = vocabulary.indicator(condition);
        if (node.kind === "satisfies" || !this.tabulate(result, node, operands)) this.check(result, node, operands);
      }
    }
  }
}

/** Whether a condition can only be tested, not reasoned about. */
function isOpaque({ kind }: Node): boolean {
  return kind === "isPrime" || kind === "isSquare" || kind === "satisfies";
}

/** Builds the network for a presolved problem. Its helper variables need not be determined by the problem's own. */
export function* lower(presolved: Presolved): Steps<Lowered> {
  const lowering = new Lowering(yield* withoutAwkwardGlobals(presolved));
  yield* lowering.run();
  const { variables, objective } = presolved.problem;
  const value = objective && lowering.viewOf(objective.node);
  const { network } = lowering.vocabulary;
  yield;
  network.start();
  return {
    network,
    transparent: lowering.vocabulary.transparent,
    variables: variables.map((_, id) => lowering.viewOf(id)),
    cost: value && objective.sense === "maximize" ? negated(value) : value,
  };
}
