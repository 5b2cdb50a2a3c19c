import { SearchStopped } from "../../engines/search.js";
import { isBounded } from "../../model/domain.js";
import { Choice, Condition } from "../../model/expression.js";
import type { Model } from "../../model/model.js";
import { LIMIT } from "../../model/numbers/arithmetic.js";
import type { Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { sieved } from "../../presolve/bounds/sieve.js";
import { type Presolved, type PresolveResult, presolve, presolveSafely } from "../../presolve/presolve.js";
import { firstWindow, leastReachOf, openEndsOf } from "../open-ranges/reach.js";
import { WindowSearch } from "../open-ranges/windows.js";

/** A finite problem to show the search of: the user's own, or the beginning of one whose ranges have no end. */
export interface Lesson {
  readonly problem: Problem;
  /** Undefined if presolve alone shows that there is no solution. */
  readonly presolved: Presolved | undefined;
  readonly notes: readonly string[];
  /** There if open ranges were cut off. */
  readonly cut?: CutOff;
}

/** What `solve` makes of a problem with open ranges. */
interface CutOff {
  /** How wide a first window must be to hold the answer; undefined if none was found. */
  readonly width: number | undefined;
  /** Why the search ended with neither the answer nor a proof that there is none. */
  readonly doubt: string | undefined;
}

/** The answer that a cut must keep, and the most work to spend on finding it. */
interface CutOffEffort {
  readonly goal: "first" | "optimize";
  readonly work: number;
}

const A_SOLUTION_SOON: CutOffEffort = { goal: "first", work: 60_000_000 };
const FIRST_WIDTH = 16;
const WORK_PER_STEP = 1_000_000;
/** Presolving a window is not counted as the search's work, and yet must use up the allowance. */
const LEAST_WORK_PER_STEP = 5000;

function* seek(problem: Problem, name: string, { goal, work }: CutOffEffort): Steps<CutOff> {
  const ends = openEndsOf(problem);
  const least = leastReachOf(problem, ends);
  const search = new WindowSearch(problem, goal, { engine: "auto", seed: 0 });
  let width: number | undefined;
  try {
    for (let steps = 0; search.work + steps * LEAST_WORK_PER_STEP < work; steps++, yield) {
      const outcome = search.run(WORK_PER_STEP);
      if (outcome === "paused") continue;
      if (outcome === "solution")
        width = ends.reduce((most, end) => Math.max(most, end.sign * search.values[end.variable] - least + 1), 1);
      if (outcome === "finished" || goal === "first") return { width, doubt: undefined };
    }
  } catch (error) {
    if (error instanceof SearchStopped) return { width, doubt: error.message };
    throw error;
  }
  const lack = width === undefined ? "found no solution" : "did not prove a solution the best";
  return { width, doubt: `the range of ${name} has no end, and a short search ${lack}` };
}

/** The same problem, whose sentences give the values of enums and conditions by name. */
export function withMembers(problem: Problem, model: Model): Problem {
  const unknowns = [...model.unknowns.keys()];
  const variables = problem.variables.map((variable, id) => {
    const unknown = unknowns[id];
    if (unknown instanceof Choice) return { ...variable, members: unknown.names };
    return unknown instanceof Condition ? { ...variable, members: ["false", "true"] } : variable;
  });
  return { ...problem, variables };
}

/** Only a presolve with every reduction can be relied on to find ends, and exact arithmetic, so that one comes first. */
function* readyOf(whole: PresolveResult, without: ReadonlySet<string> | undefined): Steps<Presolved | undefined> {
  const result = whole.kind === "ready" && without ? yield* presolve(whole.written, without) : whole;
  return result.kind === "ready" ? yield* sieved(result) : undefined;
}

/** Open ranges are cut to the first window that holds what `solve` finds, or to the very first if it finds nothing. */
export function* lessonOn(
  stated: Problem,
  effort: CutOffEffort = A_SOLUTION_SOON,
  without?: ReadonlySet<string>,
): Steps<Lesson> {
  const whole = yield* presolve(stated);
  if (whole.kind !== "open") return { problem: stated, presolved: yield* readyOf(whole, without), notes: [] };
  const open = whole.written;
  const { name } = open.variables.filter((variable) => !isBounded(variable.domain))[0];
  const cut = yield* seek(open, name, effort);

  const needed = cut.width ?? 1;
  let roomy = FIRST_WIDTH;
  while (roomy < needed) roomy *= 2;
  // Arithmetic may be exact only as far as the answer itself.
  const spacious = yield* presolveSafely(firstWindow(open, roomy));
  const width = spacious ? roomy : needed;
  const problem = firstWindow(open, width);
  const presolved = yield* readyOf(spacious ?? (yield* presolve(problem)), without);

  const ends = openEndsOf(open);
  const reach = Math.min(leastReachOf(open, ends) + width - 1, LIMIT);
  const limit = ends.every(({ sign }) => sign === ends[0].sign) ? ends[0].sign * reach : `±${reach}`;
  const notes = [`The range of ${name} has no end; here, open ranges are cut off at ${limit}.`];
  if (cut.doubt !== undefined) notes.push("There may be solutions beyond that, though a short search found none.");
  return { problem, presolved, notes, cut };
}
