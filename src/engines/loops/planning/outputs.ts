import { type Problem, withDomains } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { rangesOf } from "../../../presolve/bounds/ranges.js";
import { simplify } from "../../../presolve/normal-form/simplify.js";
import { totalise } from "../../../presolve/normal-form/totalise.js";
import { refuseOverflow } from "../../../presolve/overflow/overflow.js";
import type { Presolved } from "../../../presolve/presolve.js";
import type { Formula } from "../plan.js";
import type { Planned } from "./planner.js";
import { translate } from "./translate.js";

/** What the user asked to see, computed from a plan's variables. */
export interface Outputs {
  readonly shown: readonly Formula[];
  readonly objective: Formula | undefined;
}

/**
 * Presolve keeps only what tells solutions apart, so the values themselves come from the user's own expressions. They
 * take no part in the search: that they are defined is among the presolved conditions already.
 */
export function* outputsOf({ written, problem }: Presolved, { plan, formulas }: Planned): Steps<Outputs> {
  const domains = written.variables.map((_, id) => problem.variables[id].domain);
  const narrowed = withDomains(written, domains);
  const total = yield* totalise(narrowed, yield* rangesOf(narrowed));
  // With no constraint there is nothing to refute.
  const table = (yield* simplify({ ...total, constraints: [] })) as Problem;
  refuseOverflow(table, yield* rangesOf(table));
  const values = plan.values.slice(0, domains.length);
  for (const node of table.nodes.slice(domains.length)) {
    const operands = node.operands.map((operand) => values[operand]);
    values.push(translate(node, operands, formulas));
  }
  return { shown: table.shown.map((id) => values[id]), objective: table.objective && values[table.objective.node] };
}
