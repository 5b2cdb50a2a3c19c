import { named } from "../../../constraints/registry.js";
import { opposite } from "../../../encoding/linear.js";
import { complemented, constantTerm, type Rows, scaled } from "../../../encoding/rows.js";
import { contains } from "../../../model/domain.js";
import { isCondition, isGlobal, type Node, type NodeId } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { type Term, times, type View, viewOf } from "../../../propagation/literals.js";
import { encodingOf } from "../../lowering/globals.js";
import type { Lowered } from "../../lowering/lower.js";
import { IMPLIED, IMPLIES } from "../../lowering/roles.js";
import { relaxOperation, selectionOf } from "./arithmetic.js";
import { splitAtGate } from "./gates.js";

const ALWAYS = [constantTerm(1)];
/** Terms are written out in place of their total unless that would copy more than this many. */
const MOST_COPIED_TERMS = 100;
const MOST_VALUES_PAIRED = 32;
const LINEAR_KINDS: ReadonlySet<string> = new Set(["sum", "lessEqual", "equal", "notEqual"]);

/** States a problem in rows over the variables of its network. */
export class Formulation {
  private readonly lowered: Lowered;
  private readonly nodes: readonly Node[];
  private readonly rows: Rows;
  /** By node: terms that add up to its value, where they are better than its view. */
  private readonly expansions: Map<NodeId, readonly Term[]> = new Map();

  constructor(lowered: Lowered, rows: Rows) {
    this.lowered = lowered;
    this.nodes = lowered.problem.nodes;
    this.rows = rows;
  }

  /** Adds the rows, and returns terms that add up to the cost. */
  *build(): Steps<readonly Term[]> {
    const { nodes, rows } = this;
    const { objective } = this.lowered.problem;
    const { needs, constraints, aliases } = this.lowered.views.roles;
    const isRequired = new Set(constraints);
    const isUsed = needs.map((need, id) => Number(need !== 0 || isRequired.has(id)));
    // Only sums and comparisons can take terms in place of a view.
    const uses = new Float64Array(nodes.length);
    for (const id of aliases.keys()) uses[id] = Infinity;
    for (const [id, { kind, operands }] of nodes.entries())
      if (isUsed[id] === 1) for (const operand of operands) uses[operand] += LINEAR_KINDS.has(kind) ? 1 : Infinity;
    for (let id = 0; id < nodes.length; id++) {
      if (isUsed[id] === 0) continue;
      if (rows.isFull) return [];
      const node = nodes[id];
      if (isGlobal(node)) {
        const operands = node.operands.map((operand) => this.viewOf(operand));
        yield* encodingOf(node.kind).relax(named(node, operands), rows) ?? [];
      } else if (isCondition(node.kind)) this.relaxCondition(id, isRequired.has(id));
      else this.relaxNumber(id, uses[id]);
      if (rows.isPauseDue()) yield;
    }
    const cost = objective ? scaled(objective.sense === "maximize" ? -1 : 1, this.termsOf(objective.node)) : [];
    for (const row of rows.all.slice()) {
      if (!rows.isHalfFull) splitAtGate(row, rows);
      if (rows.isPauseDue()) yield;
    }
    yield* this.tieFlags(cost);
    return cost;
  }

  private termsOf(id: NodeId): readonly Term[] {
    return this.expansions.get(id) ?? [times(1, this.viewOf(id))];
  }

  private viewOf(id: NodeId): View {
    const { views } = this.lowered;
    const literal = views.literals[id];
    return literal ? this.rows.truthOf(literal) : views.viewOf(id);
  }

  /** For an operand that stands as a condition. */
  private truthOf(id: NodeId): readonly Term[] {
    return [times(1, this.rows.truthOf(this.lowered.views.literalOf(id)))];
  }

  private relaxNumber(id: NodeId, uses: number): void {
    const { rows } = this;
    const node = this.nodes[id];
    const view = this.lowered.views.byNode[id];
    let terms: readonly Term[] | undefined;
    if (node.kind === "constant") terms = [constantTerm(node.value)];
    else if (node.kind === "sum") {
      const addends = node.operands.flatMap((operand, index) => scaled(node.weights[index], this.termsOf(operand)));
      terms = [...addends, constantTerm(node.offset)];
    } else if (view && node.kind !== "variable") {
      const operands = node.operands.map((operand) => this.viewOf(operand));
      terms = selectionOf(node, operands, rows);
      if (!terms) relaxOperation(node, view, operands, rows);
    }
    if (!terms) return;
    rows.work += terms.length;
    if (!view || (uses - 1) * terms.length <= MOST_COPIED_TERMS) this.expansions.set(id, terms);
    else rows.between([...terms, times(-1, view)], 0, 0);
  }

  private relaxCondition(id: NodeId, isRequired: boolean): void {
    const { rows } = this;
    const { views } = this.lowered;
    const node = this.nodes[id];
    if (isRequired) this.imply(ALWAYS, node, true);
    const literal = views.literals[id];
    if (!literal) return;
    const [first, second] = node.operands;
    const subject = this.nodes[first].kind === "variable" ? this.viewOf(first) : undefined;
    // A comparison of one variable with a constant is said in full by its flag, or by its bound.
    if (subject && node.operands.length === 2 && this.nodes[second].kind === "constant")
      if (node.kind === "lessEqual" || rows.isByValue(subject)) return;
    const truth = [times(1, rows.truthOf(literal))];
    const need = views.roles.needs[id];
    if (need & IMPLIES) this.imply(truth, node, true);
    if (need & IMPLIED) this.imply(complemented(truth), node, false);
  }

  /** Where `truth` is 1, the node has the truth value `holds`. */
  private imply(truth: readonly Term[], node: Node, holds: boolean): void {
    const { rows } = this;
    const partOf = (id: NodeId): readonly Term[] => (holds ? this.truthOf(id) : complemented(this.truthOf(id)));
    const impliesAny = (parts: readonly Term[]): void => rows.atMost([...truth, ...opposite(parts)], 0);
    const [left, right] = node.operands;
    switch (node.kind) {
      case "not":
        impliesAny(complemented(partOf(left)));
        break;
      case "and":
      case "or":
        if ((node.kind === "or") === holds) impliesAny(node.operands.flatMap(partOf));
        else for (const operand of node.operands) impliesAny(partOf(operand));
        break;
      case "lessEqual":
      case "equal":
      case "notEqual": {
        const sides = [...this.termsOf(left), ...opposite(this.termsOf(right))];
        if (node.kind === "lessEqual") rows.atMostIf(truth, holds ? sides : opposite(sides), holds ? 0 : -1);
        else this.implyEquation(truth, sides, (node.kind === "equal") === holds);
        break;
      }
      case "member": {
        const view = this.viewOf(left);
        if (!rows.isByValue(view)) break;
        const allowed = [...rows.valuesOf(view)].filter(([value]) => contains(node.set, value) === holds);
        impliesAny(allowed.map(([, flag]) => times(1, flag)));
      }
    }
  }

  /** Where `truth` is 1, the terms add up to 0, or do not. */
  private implyEquation(truth: readonly Term[], terms: readonly Term[], isEqual: boolean): void {
    const { rows } = this;
    const { encoder } = rows;
    if (isEqual && truth === ALWAYS) rows.between(terms, 0, 0);
    else {
      const sides = [terms, opposite(terms)];
      // A sum that can only miss 0 on one side is unequal to it by an inequality.
      for (const [index, side] of sides.entries())
        if (isEqual || rows.max(sides[index]) === 0) rows.atMostIf(truth, side, isEqual ? 0 : -1);
    }
    const open = terms.filter((term) => encoder.span(term) > 1);
    const isPaired = (term: Term): boolean =>
      Math.abs(term.weight) === 1 && rows.isByValue(term) && encoder.span(term) <= MOST_VALUES_PAIRED;
    if (open.length !== 2 || !open.every(isPaired) || !rows.rowOf(terms, 0, 0)) return;
    const rest = rows.max(terms.filter((term) => !open.includes(term)));
    for (const [one, other] of isEqual ? [open, open.toReversed()] : [open]) {
      const partners = rows.valuesOf(other);
      for (const [value, flag] of rows.valuesOf(one)) {
        const partner = partners.get(0 - (rest + one.weight * value) * other.weight);
        const matched = partner ? [times(isEqual ? -1 : 1, partner)] : [];
        rows.atMost([...truth, times(1, flag), ...matched], isEqual ? 1 : 2);
      }
    }
  }

  /** A variable has exactly one flag set, and is the sum of their values. What no row mentions is left out of that. */
  private *tieFlags(cost: readonly Term[]): Steps<void> {
    const { rows } = this;
    const { trail, equalities } = this.lowered.network;
    const isUsed = new Uint8Array(trail.signedCount >> 1);
    for (const { columns } of rows.all) for (const column of columns) isUsed[column] = 1;
    for (const { signed } of cost) isUsed[signed >> 1] = 1;
    // A flag can have no flags, and comes after its variable.
    for (let variable = 1; variable < isUsed.length && !rows.isFull; variable++) {
      if (!equalities.hasFlags(2 * variable) || trail.isFixed(2 * variable)) continue;
      const flags = [...rows.valuesOf(viewOf(2 * variable))];
      const used = flags.filter(([, flag]) => isUsed[flag.signed >> 1] === 1);
      if (used.length === 0) continue;
      const counted = (isUsed[variable] === 1 ? flags : used).map(([, flag]) => times(1, flag));
      rows.between(counted, Number(counted.length === flags.length), 1);
      const least = trail.lower[2 * variable];
      const steps = flags.map(([value, flag]) => times(least - value, flag));
      if (isUsed[variable] === 1) rows.between([times(1, viewOf(2 * variable)), ...steps], least, least);
      if (rows.isPauseDue()) yield;
    }
  }
}
