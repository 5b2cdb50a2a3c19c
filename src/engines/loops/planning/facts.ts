import { definitionOf } from "../../../constraints/registry.js";
import { isGlobal, type NodeId, type NodeOf, type Problem, variablesBelow } from "../../../model/problem.js";
import { isPausePoint, type Steps } from "../../../model/steps.js";
import { type Range, rangeAt } from "../../../presolve/bounds/ranges.js";
import { Builder } from "../../../presolve/normal-form/builder.js";
import { decompose, sizeWhenDecomposed } from "../../../presolve/normal-form/decompose.js";
import { differenceOf, LinearCollector } from "../../../presolve/normal-form/linear.js";
import { impliedDistances } from "../../../presolve/structure/distances.js";
import { Declined } from "../../search.js";
import { BITS_PER_WORD } from "../bits.js";
import type { Rule } from "../plan.js";
import { withoutQuotients } from "../reductions/quotients.js";
import { type Congruence, combineRows, congruence, isComputable, type Row, rowOf, without } from "./rows.js";

/** Past this much, generated code is slower to compile than other engines are to search. */
const MOST_NODES = 200_000;

/** A constraint, with the linear form that it has. */
export interface Stated<Form> {
  readonly node: NodeId;
  readonly form: Form;
}

/** A presolved problem's constraints, sorted by the reductions that can use them. None depends on the order of loops. */
export class Facts {
  readonly problem: Problem;
  /** The problem's nodes, and more for the globals that have no reduction of their own. */
  readonly table: Builder;
  readonly congruences: Stated<Congruence>[] = [];
  /** Each row is at most 0. */
  readonly inequalities: Stated<Row>[] = [];
  /** The `allDifferent` constraints whose values fit a few words. */
  readonly groups: NodeId[] = [];
  readonly tables: NodeOf<"table">[] = [];
  /** All the rest. */
  readonly conditions: NodeId[] = [];
  /** For each part of a global's decomposition, and each operand made for it, the global that the model states. */
  readonly origins: Map<NodeId, NodeId> = new Map();
  private readonly without: ReadonlySet<string> | undefined;
  private readonly distances: ReadonlyMap<NodeId, Range>;
  private readonly scopes: Map<NodeId, NodeId[]> = new Map();

  private constructor(problem: Problem, without: ReadonlySet<string> | undefined) {
    this.without = without;
    this.problem = problem;
    this.table = Builder.continuing(problem);
    this.distances = impliedDistances(problem, this.table);
  }

  static *of(problem: Problem, without?: ReadonlySet<string>): Steps<Facts> {
    const size = problem.constraints.reduce((total, { node }) => {
      const stated = problem.nodes[node];
      const isDecomposed = isGlobal(stated) && stated.kind !== "table" && stated.kind !== "allDifferent";
      return total + (isDecomposed ? sizeWhenDecomposed(stated) : 0);
    }, problem.nodes.length);
    refuseIfLarge(size);
    const facts = new Facts(problem, without);
    const pending = problem.constraints.map((constraint) => constraint.node);
    const follow = (part: NodeId, origin: NodeId | undefined): void => {
      pending.push(part);
      if (origin === undefined) return;
      facts.origins.set(part, origin);
      for (const operand of facts.table.nodes[part].operands)
        if (operand >= problem.nodes.length) facts.origins.set(operand, origin);
    };
    for (const [index, id] of pending.entries()) {
      if (isPausePoint(index)) yield;
      const node = facts.table.nodes[id];
      if (node.kind === "table") facts.tables.push(node);
      else if (node.kind === "allDifferent" && facts.allows("mask") && facts.fitsMask(node.operands))
        facts.groups.push(id);
      else if (node.kind === "and") for (const operand of node.operands) follow(operand, facts.origins.get(id));
      else if (!isGlobal(node)) facts.classify(id);
      else {
        refuseIfLarge(facts.table.nodes.length + sizeWhenDecomposed(node));
        follow(yield* decompose(node, facts.table), facts.origins.get(id) ?? id);
        // The steps of a tour, say, can only be followed once all of it is known, but a repeat shows at once.
        if (definitionOf(node.kind).areOperandsDistinct)
          pending.push(facts.table.add({ operands: node.operands, kind: "allDifferent" }));
      }
    }
    for (const [index, { node, form }] of facts.congruences.entries()) {
      if (isPausePoint(index)) yield;
      facts.congruences[index] = { node, form: withoutQuotients(form, facts) };
    }
    return facts;
  }

  readonly rangeOf = (id: NodeId): Range => rangeAt(this.table, id);

  /** False if a lesson has switched the reduction off. */
  allows(rule: Rule): boolean {
    return !this.without?.has(rule);
  }

  /** The variables that a node depends on. */
  scopeOf(id: NodeId): NodeId[] {
    if (!this.scopes.has(id)) this.scopes.set(id, variablesBelow(this.table.nodes, [id]));
    return this.scopes.get(id) as NodeId[];
  }

  /** A comparison's left side less its right, if that can be computed. */
  differenceOf(id: NodeId): Row | undefined {
    const linear = differenceOf(this.table.nodes[id], this.table.nodes, this.table);
    return linear && rowOf(linear);
  }

  /** Any node as a row. */
  rowOf(id: NodeId): Row | undefined {
    const linear = new LinearCollector(this.table.nodes, this.table).add(1, id, Infinity).result();
    return linear && rowOf(linear);
  }

  /** The least and greatest value that any item has in a solution. */
  spanOf(items: readonly NodeId[]): Range {
    return items.reduce<Range>(
      ([min, max], id) => {
        const [least, greatest] = this.distances.get(id) ?? this.rangeOf(id);
        return [Math.min(min, least), Math.max(max, greatest)];
      },
      [Infinity, -Infinity],
    );
  }

  /** A mask costs a few steps for each word, and plain comparison one for each item. */
  private fitsMask(items: readonly NodeId[]): boolean {
    const [min, max] = this.spanOf(items);
    return max - min < BITS_PER_WORD * Math.max(2, items.length / 3);
  }

  private classify(id: NodeId): void {
    const { kind } = this.table.nodes[id];
    const row = kind === "equal" || kind === "lessEqual" ? this.differenceOf(id) : undefined;
    if (!row) this.conditions.push(id);
    else if (kind === "lessEqual") this.inequalities.push({ node: id, form: row });
    else if (!this.takeRemainders(id, row)) this.congruences.push({ node: id, form: congruence(row, 0n) });
    if (kind === "equal") this.takeCommonDivisor(id);
  }

  /** A greatest common divisor that is known divides each of its operands. */
  private takeCommonDivisor(id: NodeId): void {
    const { nodes, min } = this.table;
    const [left, right] = nodes[id].operands;
    if (nodes[left].kind !== "gcd" || !this.table.isFixed(right) || min[right] < 2) return;
    for (const operand of nodes[left].operands) {
      const row = this.rowOf(operand);
      const form = row && congruence(row, BigInt(min[right]));
      if (form && isComputable(form, this.rangeOf)) this.congruences.push({ node: operand, form });
    }
  }

  /** `s % m` is congruent to `s`, so an equation with it implies a congruence. Says whether that is all it means. */
  private takeRemainders(id: NodeId, row: Row): boolean {
    const { nodes, min } = this.table;
    const moduli = new Set<NodeId>();
    for (const atom of row.terms.keys()) {
      if (nodes[atom].kind === "remainder" && this.table.isFixed(nodes[atom].operands[1]))
        moduli.add(nodes[atom].operands[1]);
    }
    for (const modulus of moduli) {
      let opened = row;
      let isEquivalent = row.terms.size === 1;
      for (const [atom, weight] of row.terms) {
        const [dividend, divisor] = nodes[atom].operands;
        const inner = nodes[atom].kind === "remainder" && divisor === modulus ? this.rowOf(dividend) : undefined;
        if (inner) opened = combineRows(1n, without(opened, atom), weight, inner);
        isEquivalent &&= inner !== undefined && weight === 1n && (min[dividend] >= 0 || row.offset === 0n);
      }
      const implied = congruence(opened, BigInt(Math.abs(min[modulus])));
      if (!isComputable(implied, this.rangeOf)) continue;
      this.congruences.push({ node: id, form: implied });
      if (isEquivalent) return true;
    }
    return false;
  }
}

export function refuseIfLarge(size: number): void {
  if (size > MOST_NODES) throw new Declined("loops", "it is too large to write out as loops (over 200,000 operations)");
}
