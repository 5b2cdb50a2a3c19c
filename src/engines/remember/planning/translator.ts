// Conditions as formulas that are computed a step at a time, so that little has to be carried from stage to stage.
import type { Node, NodeId } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import type { Addend } from "../../loops/formulas.js";
import type { Formula } from "../../loops/plan.js";
import { translate } from "../../loops/planning/translate.js";
import { requireAccepted } from "./automata.js";
import { requireDifferent } from "./taken.js";
import { Totals } from "./totals.js";
import type { Workspace } from "./workspace.js";

/** Up to this, the product of two remainders is exact. */
const LARGEST_MODULUS = 2 ** 26;
const FORMULAS_PER_PAUSE = 700;
const NODES_PER_PAUSE = 500;

export class Translator {
  private readonly workspace: Workspace;
  private readonly totals: Totals;
  private readonly values: Map<NodeId, Formula> = new Map();
  private readonly residues: Map<string, Formula> = new Map();

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.totals = new Totals(workspace, this.formulaOf);
  }

  /** Puts every condition among the workspace's checks and bounds. */
  *requireAll(): Steps<void> {
    const { workspace, formulaOf } = this;
    const { nodes, roots, open } = workspace.conditions;
    const required = new Set(roots);
    for (const [index, id] of open.entries()) {
      if ((index + 1) % NODES_PER_PAUSE === 0) yield;
      this.totals.consider(id, required.has(id));
    }
    let pauses = 1;
    for (const id of roots) {
      const { kind } = nodes[id];
      if (kind === "allDifferent") requireDifferent(id, workspace, formulaOf);
      else if (kind === "automaton" || kind === "table") yield* requireAccepted(id, workspace, formulaOf);
      else workspace.check(formulaOf(id));
      for (; pauses * FORMULAS_PER_PAUSE < workspace.formulas.requests; pauses++) yield;
    }
  }

  private readonly formulaOf = (id: NodeId): Formula => {
    let formula = this.values.get(id);
    if (!formula) {
      formula = this.totals.truthOf(id) ?? this.translate(id);
      this.values.set(id, formula);
    }
    return formula;
  };

  private translate(id: NodeId): Formula {
    const { workspace } = this;
    const { formulas } = workspace;
    const { nodes, table } = workspace.conditions;
    const node = nodes[id];
    if (table.isFixed(id)) return formulas.constant(table.min[id]);
    if (node.kind === "variable") return workspace.drafts[workspace.stages[id]].value;
    const modulus = this.modulusOf(node);
    if (modulus && table.min[node.operands[0]] >= 0) return this.residueOf(id, modulus);

    // Whether a remainder is 0 does not depend on its sign.
    const [first, second] = node.operands;
    const isAgainstZero = table.isFixed(second) && table.min[second] === 0;
    const isZeroTest = node.kind === "not" || ((node.kind === "equal" || node.kind === "notEqual") && isAgainstZero);
    const divisor = isZeroTest ? this.modulusOf(nodes[first]) : undefined;
    const operands = node.operands.map((operand) =>
      divisor && operand === first ? this.residueOf(first, divisor) : this.formulaOf(operand),
    );
    if (node.kind === "sum") return this.describeTotals(translate(node, operands, formulas), id);
    if (node.kind !== "and" && node.kind !== "or") return translate(node, operands, formulas);
    const { kind } = node;
    operands.sort((left, right) => left.stage - right.stage);
    return operands.reduce((earlier, operand) => formulas.junction(kind, [earlier, operand]));
  }

  /** The running totals of a sum are each the first operand of the next. */
  private describeTotals(sum: Formula, id: NodeId): Formula {
    for (let total = sum; total.operator === "sum" && total.operands.length > 1; total = total.operands[0])
      this.workspace.describe(total, "total", id);
    return sum;
  }

  /** What a node is the remainder by, if that is a small constant. */
  private modulusOf({ kind, operands }: Node): number | undefined {
    const { table } = this.workspace.conditions;
    if (kind !== "remainder" || !table.isFixed(operands[1])) return undefined;
    const modulus = Math.abs(table.min[operands[1]]);
    return modulus <= LARGEST_MODULUS ? modulus : undefined;
  }

  /** A node modulo a number, from 0 up. Sums and products are reduced at every step. */
  private residueOf(id: NodeId, modulus: number): Formula {
    const key = `${id} ${modulus}`;
    let residue = this.residues.get(key);
    if (!residue) {
      residue = this.reduce(id, modulus);
      this.residues.set(key, residue);
    }
    return residue;
  }

  private reduce(id: NodeId, modulus: number): Formula {
    const { workspace } = this;
    const { formulas } = workspace;
    const { nodes, table } = workspace.conditions;
    const node = nodes[id];
    const residueOf = (operand: NodeId): Formula => this.residueOf(operand, modulus);
    const least = (value: number): number => ((value % modulus) + modulus) % modulus;
    const reduced = (value: Formula): Formula =>
      value.min >= 0 && value.max < modulus
        ? value
        : workspace.describe(formulas.modulo(value, modulus), "remainder", id);
    if (node.kind === "multiply") return reduced(formulas.apply("multiply", ...node.operands.map(residueOf)));
    if ((this.modulusOf(node) ?? Number.NaN) % modulus === 0) return residueOf(node.operands[0]);
    if (node.kind !== "sum") return reduced(this.formulaOf(id));
    let total = formulas.constant(least(node.offset));
    for (const position of workspace.inOrder(node.operands)) {
      const operand = node.operands[position];
      const isSmall = operand < table.domains.length && table.min[operand] >= 0 && table.max[operand] < LARGEST_MODULUS;
      const term: Addend = [least(node.weights[position]), isSmall ? this.formulaOf(operand) : residueOf(operand)];
      if (term[0] !== 0) total = reduced(formulas.sumInOrder(total.max === 0 ? [term] : [[1, total], term], 0));
    }
    return total;
  }
}
