import { type Domain, highest, lowest } from "../../../model/domain.js";
import { type NodeId, nodesBelow } from "../../../model/problem.js";
import type { Range } from "../../../presolve/bounds/ranges.js";
import { type Addend, Formulas, isConstant } from "../formulas.js";
import type { Formula, Rule } from "../plan.js";
import type { Facts } from "./facts.js";
import type { Note } from "./notes.js";
import { type Congruence, positivePart, type Row } from "./rows.js";
import { translate } from "./translate.js";
import type { Layout } from "./triangulate.js";
import type { Wording } from "./wording.js";

/** The atom that stands for the worst objective that a solution may still have. */
export const TARGET: NodeId = -1;

/** What the reductions share while one order of variables is planned. */
export class Workspace implements Layout {
  readonly facts: Facts;
  readonly order: readonly NodeId[];
  readonly formulas: Formulas = new Formulas();
  /** By stage. A reduction may add to an earlier stage, after that stage's own checks. */
  readonly checks: Formula[][];
  /** Left undefined when nobody will read them. */
  readonly notes: Note[] | undefined;
  /** Only there with the notes, and only to be used for them. */
  readonly wording: Wording;
  private readonly stages: Int32Array;
  private readonly translated: Map<NodeId, Formula> = new Map();

  constructor(facts: Facts, order: readonly NodeId[], words: typeof Wording | undefined) {
    const { nodes } = facts.table;
    this.facts = facts;
    this.order = order;
    this.checks = Array.from({ length: order.length + 1 }, () => []);
    this.notes = words && [];
    this.wording = (words && new words(facts)) as Wording;
    this.stages = new Int32Array(nodes.length);
    for (const [index, variable] of order.entries()) this.stages[variable] = index + 1;
    for (const [id, node] of nodes.entries()) {
      for (const operand of node.operands) this.stages[id] = Math.max(this.stages[id], this.stages[operand]);
      if (node.kind === "variable" && this.stages[id] === 0)
        this.translated.set(id, this.formulas.constant(facts.table.min[id]));
    }
  }

  readonly rangeOf = (atom: NodeId): Range => {
    const formula = this.translated.get(TARGET);
    return atom === TARGET && formula ? [formula.min, formula.max] : this.facts.rangeOf(atom);
  };

  stageOf(atom: NodeId): number {
    return atom === TARGET ? 0 : this.stages[atom];
  }

  /** Sorts items by stage. */
  byStage<Item>(items: Iterable<Item>, stageOf: (item: Item) => number): Item[][] {
    const sorted: Item[][] = this.checks.map(() => []);
    for (const item of items) sorted[stageOf(item)].push(item);
    return sorted;
  }

  domainOf(variable: NodeId): Domain {
    return this.facts.problem.variables[variable].domain;
  }

  /** `sign` makes a cost of the objective, whose `range` the target may pass by one. */
  setTarget(sign: number, [min, max]: Range): Formula {
    const target = this.formulas.make("target", "number", [], sign > 0 ? [min - 1, max] : [min, max + 1], {
      value: sign,
    });
    this.translated.set(TARGET, target);
    return target;
  }

  /** Gives a variable its formula. Whatever keeps that within the domain must already be among the checks. */
  define(variable: NodeId, value: Formula): void {
    const domain = this.domainOf(variable);
    const formula = this.formulas.make("variable", "number", [value], [lowest(domain), highest(domain)], {
      stage: this.stageOf(variable),
    });
    if (value.stage === formula.stage || value.operator !== "variable")
      value.name ??= this.facts.problem.variables[variable].name;
    this.translated.set(variable, formula);
  }

  /** A node's formula. Its variables must be defined. */
  formulaOf(id: NodeId): Formula {
    const { translated, facts } = this;
    if (!translated.has(id)) {
      for (const part of nodesBelow(facts.table.nodes, [id], (below) => translated.has(below))) {
        const node = facts.table.nodes[part];
        translated.set(
          part,
          translate(
            node,
            node.operands.map((operand) => translated.get(operand) as Formula),
            this.formulas,
          ),
        );
      }
    }
    return translated.get(id) as Formula;
  }

  termsOf(row: Row): Addend[] {
    return [...row.terms].map(([atom, weight]) => [Number(weight), this.formulaOf(atom)]);
  }

  valueOf(row: Row): Formula {
    return this.formulas.sum(this.termsOf(row), Number(row.offset));
  }

  check(stage: number, condition: Formula): void {
    if (!isConstant(condition, 1)) this.checks[stage].push(condition);
  }

  checkCongruence(stage: number, row: Congruence): void {
    const { formulas } = this;
    const side = (sign: bigint): Formula => this.valueOf(positivePart(row, sign));
    // An equation reads best with no minus sign, but is tested fastest against a running total.
    if (row.modulus === 0n && row.terms.size <= 3) {
      this.check(stage, formulas.apply("equal", side(1n), side(-1n)));
      return;
    }
    const value = this.valueOf(row);
    const remainder =
      row.modulus === 0n ? value : formulas.apply("remainder", value, formulas.constant(Number(row.modulus)));
    this.check(stage, formulas.apply("equal", remainder, formulas.constant(0)));
  }

  /** Records a reduction in words. `text` is given the name of `about`. */
  note(rule: Rule, about: NodeId, text: (name: string) => string, topic?: string): void {
    if (!this.notes) return;
    const subject = this.wording.node(about);
    this.notes.push({ rule, subject, topic, text: text(subject) });
  }
}
