import { startLoops } from "../engines/loops/loops.js";
import { highest, isBounded } from "../model/domain.js";
import type { Problem } from "../model/problem.js";
import type { Steps } from "../model/steps.js";
import { type Presolved, presolve } from "../presolve/presolve.js";
import { firstWindow } from "./reach.js";

/** A finite problem to show the search of: the user's own, or the beginning of one whose ranges have no end. */
export interface Lesson {
  readonly problem: Problem;
  /** Undefined if presolve alone shows that there is no solution. */
  readonly presolved: Presolved | undefined;
  readonly notes: readonly string[];
}

const FIRST_WIDTH = 16;
const MOST_WIDTH = 2 ** 24;
const WORK_PER_WINDOW = 3_000_000;

/** Open ranges are cut to the first window that holds a solution, if one is found soon. */
export function* lessonOn(stated: Problem): Steps<Lesson> {
  const whole = yield* presolve(stated);
  if (whole.kind !== "open")
    return { problem: stated, presolved: whole.kind === "ready" ? whole : undefined, notes: [] };
  const open = whole.written.variables.findIndex((variable) => !isBounded(variable.domain));
  for (let width = FIRST_WIDTH; ; width *= 2) {
    const problem = firstWindow(whole.written, width);
    const result = yield* presolve(problem);
    const presolved = result.kind === "ready" ? result : undefined;
    const outcome = presolved ? (yield* startLoops(presolved.problem, "first")).run(WORK_PER_WINDOW) : "finished";
    if (outcome === "finished" && width < MOST_WIDTH) continue;
    const { name, domain } = problem.variables[open];
    return {
      problem,
      presolved,
      notes: [`The range of ${name} has no end; here, open ranges are cut off at ${highest(domain)}.`],
    };
  }
}
