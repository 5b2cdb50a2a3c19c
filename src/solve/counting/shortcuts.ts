// The searches that `explain` tries beside the plain loops.
import type { Nest } from "../../engines/loops/nests.js";
import type { Reduction } from "../../engines/loops/plan.js";
import { startMeeting } from "../../engines/meeting/meeting.js";
import { describeHalves, halvesBeating } from "../../engines/meeting/program.js";
import { planStages } from "../../engines/remember/planning/planner.js";
import { sweepOf } from "../../engines/remember/remember.js";
import { describeStages } from "../../engines/remember/wording.js";
import { Declined, type Search } from "../../engines/search.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { Visits } from "../types.js";
import { isHopeless } from "./remembering.js";

const MOST_WORK = 150_000_000;
const WORK_PER_STEP = 1_000_000;
/** Remembering is only named if it saves this factor of the states. */
const LEAST_GAIN = 4n;

export interface Shortcut {
  readonly reduction: Reduction;
  /** Its count, if it came to an end. */
  readonly finished: Search | undefined;
}

/** The search, if it ends within about a second, and within `mostNodes`. */
export function* ifFinished(search: Search, mostNodes: number): Steps<Search | undefined> {
  for (let pauseAt = WORK_PER_STEP; search.work < MOST_WORK && search.nodes <= mostNodes; ) {
    if (search.run(WORK_PER_STEP) === "finished") return search.nodes <= mostNodes ? search : undefined;
    for (; pauseAt <= search.work; pauseAt += WORK_PER_STEP) yield;
  }
  return undefined;
}

/** A reduction that does far better than `nest`, whose count took `visits`. */
export function* shortcutFor(
  presolved: Presolved,
  nest: Nest | undefined,
  visits: Visits,
): Steps<Shortcut | undefined> {
  const { problem } = presolved;
  const halves = nest && halvesBeating(nest, presolved);
  const mostNodes = visits.isExact ? Number(visits.states / LEAST_GAIN) - 1 : Infinity;
  try {
    if (halves) {
      const search = yield* startMeeting(problem, halves, "count");
      return { reduction: describeHalves(halves), finished: yield* ifFinished(search, mostNodes) };
    }
    const plan = yield* planStages(problem);
    const sweep = sweepOf(plan, { isHopeless });
    const finished = yield* ifFinished(sweep, mostNodes);
    return finished && sweep.merging > 1 ? { reduction: describeStages(plan), finished } : undefined;
  } catch (error) {
    if (error instanceof Declined) return undefined;
    throw error;
  }
}
