import type { Plan } from "./plan.js";
import { ProjectedSweep } from "./projected.js";
import { type Limits, PlainSweep, type Sweep } from "./sweep.js";

export function sweepOf(plan: Plan, limits: Limits = {}): Sweep {
  return plan.mayRepeat ? new ProjectedSweep(plan, limits) : new PlainSweep(plan, limits);
}
