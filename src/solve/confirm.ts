import { isSolution } from "../evaluation/solution.js";
import type { Problem } from "../model/problem.js";

/** Of many solutions, the evaluator confirms this many. It confirms every improvement of an objective. */
export const SOLUTIONS_CONFIRMED = 8;

/**
 * Has the evaluator confirm an engine's solution, so that a fault in the engine is an error and not a wrong answer. This
 * costs a pass over the problem, which a flood of solutions could not afford.
 */
export function confirm(problem: Problem, solution: ArrayLike<number>): void {
  if (!isSolution(problem, solution))
    throw new Error("an engine gave a solution that breaks a condition; please report this model");
}
