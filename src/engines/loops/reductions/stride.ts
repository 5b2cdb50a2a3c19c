// Stride: a congruence fixes a variable's remainder, so its loop steps over every other value.
import type { NodeId } from "../../../model/problem.js";
import type { Formula } from "../plan.js";
import type { Congruence } from "../planning/rows.js";
import type { Workspace } from "../planning/workspace.js";
import { solveFor } from "./eliminate.js";

/** The variable is congruent to `residue` modulo `step`. */
export interface Stride {
  readonly step: number;
  readonly residue: Formula;
}

export function strideOf(variable: NodeId, row: Congruence, workspace: Workspace): Stride {
  const { formulas } = workspace;
  const { dividend, divisor } = solveFor(row, variable);
  const residue = formulas.apply("divide", workspace.valueOf(dividend), formulas.constant(Number(divisor)));
  return { step: Number(row.modulus / divisor), residue };
}

export function noteStride(variable: NodeId, row: Congruence, workspace: Workspace): void {
  workspace.note("stride", variable, (name) => {
    const { dividend, divisor } = solveFor(row, variable);
    const step = row.modulus / divisor;
    if (dividend.terms.size > 0)
      return `${name} ≡ ${workspace.wording.row(dividend, divisor)} (mod ${step}), so its loop steps by ${step}`;
    const remainder = (((dividend.offset / divisor) % step) + step) % step;
    const fact = remainder === 0n ? `a multiple of ${step}` : `${remainder} more than a multiple of ${step}`;
    return `${name} must be ${fact}, so its loop steps by ${step}`;
  });
}
