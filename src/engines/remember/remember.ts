import type { Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { planStages } from "./planning/planner.js";
import { ProjectedSweep } from "./projected.js";
import { type Limits, PlainSweep, type Sweep } from "./sweep.js";

/** Begins the count of a presolved problem. */
export function* startRemembering(problem: Problem, limits: Limits = {}): Steps<Sweep> {
  const plan = yield* planStages(problem);
  return plan.mayRepeat ? new ProjectedSweep(plan, limits) : new PlainSweep(plan, limits);
}
