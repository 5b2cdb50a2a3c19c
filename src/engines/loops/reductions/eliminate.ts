// Eliminate: a linear equation gives its last variable, which then needs no loop.
import type { NodeId } from "../../../model/problem.js";
import type { Formula } from "../plan.js";
import { absolute, combineRows, type Row, weightIn, without } from "../planning/rows.js";
import type { Workspace } from "../planning/workspace.js";

/** A row solved for one of its atoms: the atom is `dividend / divisor`, and the divisor is positive. */
export function solveFor(row: Row, atom: NodeId): { dividend: Row; divisor: bigint } {
  const weight = weightIn(row, atom);
  return { dividend: combineRows(weight < 0n ? 1n : -1n, without(row, atom)), divisor: absolute(weight) };
}

export function eliminate(variable: NodeId, pivot: Row, workspace: Workspace): Formula {
  const { formulas } = workspace;
  const { dividend, divisor } = solveFor(pivot, variable);
  workspace.note("eliminate", variable, (name) => {
    const value = workspace.wording.row(dividend, divisor);
    // The variable that stands for a shown expression is called by that expression.
    const isOwnName = name.replace(/[ ()]/g, "") === value.replace(/[ ()]/g, "");
    return `${name} ${isOwnName ? "is computed" : `= ${value}`}, so it needs no loop`;
  });
  return formulas.apply("divide", workspace.valueOf(dividend), formulas.constant(Number(divisor)));
}
