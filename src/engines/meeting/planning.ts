import { type Node, type NodeId, nodesBelow } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Formulas } from "../loops/formulas.js";
import type { Formula } from "../loops/plan.js";
import { type Planned, planLoops } from "../loops/planning/planner.js";
import { translate } from "../loops/planning/translate.js";
import type { Wording } from "../loops/planning/wording.js";
import type { Half } from "./halves.js";

/** The loops over one half, which keep its keys as running totals. */
export interface PlannedHalf extends Planned {
  readonly keys: readonly Formula[];
  /** The values of the half's own variables. */
  readonly row: readonly Formula[];
}

/** The formulas of some nodes, given those of the variables. */
export function formulasOf(
  ids: readonly NodeId[],
  nodes: readonly Node[],
  variables: readonly Formula[],
  formulas: Formulas,
): Formula[] {
  const made: Formula[] = [];
  for (const id of nodesBelow(nodes, ids)) {
    const node = nodes[id];
    const operands = node.operands.map((operand) => made[operand]);
    made[id] = node.kind === "variable" ? variables[id] : translate(node, operands, formulas);
  }
  return ids.map((id) => made[id]);
}

export function* planHalf(half: Half, wording?: typeof Wording): Steps<PlannedHalf> {
  const planned = yield* planLoops(half.problem, "list", wording);
  const { plan, formulas } = planned;
  const keys = half.keys.map(({ operands, weights, offset }) => {
    const terms = formulasOf(operands, half.problem.nodes, plan.values, formulas);
    return formulas.sum(
      terms.map((term, index) => [weights[index], term]),
      offset,
    );
  });
  return { ...planned, keys, row: half.problem.shown.map((id) => plan.values[id]) };
}
