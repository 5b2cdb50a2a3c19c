import { highest, lowest } from "../../../model/domain.js";
import type { NodeId } from "../../../model/problem.js";
import type { Range } from "../../../presolve/bounds/ranges.js";
import { Formulas, isConstant } from "../../loops/formulas.js";
import type { Formula } from "../../loops/plan.js";
import type { Summary } from "../plan.js";
import type { Recoding } from "../recodings/recoding.js";
import { type Conditions, decline, stagesOf } from "./conditions.js";

/** What is gathered for one stage while the conditions are translated. */
export interface Draft {
  readonly value: Formula;
  readonly lower: Formula[];
  readonly upper: Formula[];
  readonly checks: Formula[];
  /** Whether an equation leaves its variable at most one value. */
  isSolved: boolean;
}

/** What the parts of the translation share while one order of variables is planned. */
export class Workspace {
  readonly conditions: Conditions;
  readonly predecessors: Recoding["predecessors"];
  readonly formulas: Formulas = new Formulas();
  /** By node. */
  readonly stages: Int32Array;
  /** By stage, from 0. */
  readonly drafts: readonly Draft[];
  /** Ranges that hold once a formula's stage has been passed, where they are narrower than its own. */
  readonly narrowed: Map<Formula, Range> = new Map();
  readonly summaries: Map<Formula, Summary> = new Map();

  constructor(conditions: Conditions, order: readonly NodeId[], { predecessors }: Recoding) {
    const { formulas } = this;
    const values = order.map((variable, index) => {
      const { name, domain } = conditions.problem.variables[variable];
      const value = formulas.make("cursor", "number", [], [lowest(domain), highest(domain)], { stage: index + 1 });
      value.name = name;
      return value;
    });
    this.conditions = conditions;
    this.predecessors = predecessors;
    this.stages = stagesOf(conditions, order);
    this.drafts = [formulas.constant(0), ...values].map((value) => ({
      value,
      lower: [],
      upper: [],
      checks: [],
      isSolved: false,
    }));
  }

  /** Tests a condition as soon as it is known. */
  check(condition: Formula): void {
    if (condition.stage === 0 && !isConstant(condition)) decline("a condition on no variable is left");
    if (!isConstant(condition, 1)) this.drafts[condition.stage].checks.push(condition);
  }

  /** The positions of some nodes, in the order in which they become known. */
  inOrder(ids: readonly NodeId[]): number[] {
    return [...ids.keys()].sort((left, right) => this.stages[ids[left]] - this.stages[ids[right]]);
  }

  /** Records what a formula keeps track of, unless it is just a variable. */
  describe(formula: Formula, kind: Summary["kind"], node: NodeId): Formula {
    if (formula.operands.length === 0 || this.summaries.has(formula)) return formula;
    this.summaries.set(formula, { kind, node });
    formula.name = kind;
    return formula;
  }
}
