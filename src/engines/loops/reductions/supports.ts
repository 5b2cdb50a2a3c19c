// Mask, for conditions on two small variables: a table gives the later one's allowed values as bits.

import { evaluateNodes } from "../../../evaluation/evaluate.js";
import { valuesOf } from "../../../model/domain.js";
import { appendTo } from "../../../model/multimap.js";
import { type NodeId, nodesBelow } from "../../../model/problem.js";
import { combine, isEmpty, word } from "../bits.js";
import { isConstant } from "../formulas.js";
import type { Formula } from "../plan.js";
import { listed } from "../planning/notes.js";
import type { Workspace } from "../planning/workspace.js";

const MOST_ROWS = 256;
/** The nodes that may be evaluated for all tables together; the conditions that come after are tested in the loops. */
const EVALUATIONS = 3_000_000;

export class Supports {
  private readonly workspace: Workspace;
  private readonly values: Float64Array;
  private evaluationsLeft = EVALUATIONS;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.values = new Float64Array(workspace.facts.table.nodes.length);
  }

  /** Whether a condition whose last variable is `variable` can be tabled. A user's test may be slow, and never is. */
  accepts(condition: NodeId, variable: NodeId): boolean {
    const { facts } = this.workspace;
    const others = facts.scopeOf(condition).filter((other) => other !== variable);
    if (others.length > 1 || this.evaluationsLeft < 0) return false;
    if (others.some((other) => facts.table.max[other] - facts.table.min[other] >= MOST_ROWS)) return false;
    return nodesBelow(facts.table.nodes, [condition]).every((id) => facts.table.nodes[id].kind !== "satisfies");
  }

  /** The values of `variable` that the conditions allow, within `domain`. An earlier stage fails once none is left. */
  allowed(variable: NodeId, conditions: readonly NodeId[], domain: number): Formula {
    const { workspace } = this;
    const { formulas, facts } = workspace;
    const byPartner = new Map<NodeId, NodeId[]>();
    for (const condition of conditions) {
      const partner = facts.scopeOf(condition).find((other) => other !== variable) ?? variable;
      appendTo(byPartner, partner, condition);
    }
    const own = byPartner.get(variable) ?? [];
    const start = this.maskOf(variable, own, nodesBelow(facts.table.nodes, own), domain);
    byPartner.delete(variable);
    let allowed = word(formulas, start);
    for (const [partner, shared] of [...byPartner].sort(
      ([left], [right]) => workspace.stageOf(left) - workspace.stageOf(right),
    )) {
      const [least, greatest] = facts.rangeOf(partner);
      const order = nodesBelow(facts.table.nodes, shared);
      const table = Array<number>(greatest - least + 1).fill(0);
      for (const value of valuesOf(workspace.domainOf(partner))) {
        this.values[partner] = value;
        table[value - least] = this.maskOf(variable, shared, order, start);
      }
      const row = formulas.lookup(table, formulas.plus(workspace.formulaOf(partner), -least), "bits");
      allowed = isConstant(allowed, start) ? row : combine(formulas, "bitAnd", [allowed, row]);
      const stage = workspace.stageOf(partner);
      if (stage < workspace.stageOf(variable) - 1)
        workspace.check(stage, formulas.apply("not", isEmpty(formulas, allowed)));
    }
    if (conditions.length > 0) {
      workspace.note("mask", variable, (name) => {
        const { wording } = workspace;
        const what = listed([...new Set(conditions.map((id) => wording.origin([id]) ?? wording.node(id)))]);
        return `the values of ${name} that fit ${what} are worked out beforehand, as bits`;
      });
    }
    return allowed;
  }

  private maskOf(variable: NodeId, conditions: readonly NodeId[], order: readonly NodeId[], within: number): number {
    const { table } = this.workspace.facts;
    let mask = 0;
    for (let rest = within; rest !== 0; rest &= rest - 1) {
      const bit = rest & -rest;
      this.values[variable] = table.min[variable] + (31 - Math.clz32(bit));
      evaluateNodes(table.nodes, order, this.values);
      this.evaluationsLeft -= order.length;
      if (conditions.every((condition) => this.values[condition] === 1)) mask |= bit;
    }
    return mask;
  }
}
