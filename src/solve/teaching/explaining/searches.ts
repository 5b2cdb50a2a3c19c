// The three searches that are planned: for every solution, for their number alone, and for the best alone. Each is given
// with the very reductions that it makes, so that its figure grows when one of them is switched off.
import { FilteredSearch } from "../../../engines/loops/filtered.js";
import { LoopSearch } from "../../../engines/loops/loops.js";
import { type Nest, optimizingNest } from "../../../engines/loops/nests.js";
import type { Reduction } from "../../../engines/loops/plan.js";
import { planLoops } from "../../../engines/loops/planning/planner.js";
import { Wording } from "../../../engines/loops/planning/wording.js";
import { startMeeting } from "../../../engines/meeting/meeting.js";
import { describeHalves, halvesBeating } from "../../../engines/meeting/program.js";
import { planStages } from "../../../engines/remember/planning/planner.js";
import { sweepOf } from "../../../engines/remember/remember.js";
import { describeStages } from "../../../engines/remember/wording.js";
import { Declined, type Search } from "../../../engines/search.js";
import { emptySearch } from "../../../engines/staged.js";
import { describeSymmetry, findSymmetry } from "../../../engines/symmetry/cases.js";
import { CaseSearch } from "../../../engines/symmetry/symmetric-search.js";
import { describeCover, listingWay } from "../../../engines/tightest/chosen.js";
import { coverOf } from "../../../engines/tightest/cover.js";
import { TightestSearch } from "../../../engines/tightest/tightest.js";
import type { Steps } from "../../../model/steps.js";
import { type Presolved, presolve } from "../../../presolve/presolve.js";
import { isHopeless } from "../../counting/remembering.js";
import { Measurement } from "./measure.js";

/** About a second's worth. */
const REMEMBERING_WORK = 150_000_000;
/** Remembering is only named if it saves this factor of the states. */
const LEAST_GAIN = 4;
/** Symmetry is not worth naming in a search of fewer states. */
const LEAST_SYMMETRIC_STATES = 1000;

export class Planned extends Measurement {
  readonly reductions: readonly Reduction[];

  constructor(search: Search, reductions: readonly Reduction[]) {
    super(search);
    this.reductions = reductions;
  }

  makes(rule: Reduction["rule"]): boolean {
    return this.reductions.some((reduction) => reduction.rule === rule);
  }
}

/** Undefined if an engine declines the problem. */
export function* unlessDeclined<Result>(steps: Steps<Result>): Steps<Result | undefined> {
  try {
    return yield* steps;
  } catch (error) {
    if (error instanceof Declined) return undefined;
    throw error;
  }
}

function countOneByOne({ plan, shown, mayRepeat }: Nest): Search {
  if (!mayRepeat) return new LoopSearch(plan, true);
  return new FilteredSearch(new LoopSearch({ ...plan, values: shown }, false), [...shown.keys()], 1n);
}

/** The search that `emit` prints, counting as it goes. Undefined if planning shows that there is no solution. */
export function* planListing(presolved: Presolved): Steps<Planned | undefined> {
  const { nest, cover } = yield* listingWay(presolved);
  if (cover) return new Planned(yield* TightestSearch.of(cover), describeCover(cover));
  if (!nest) return undefined;
  const halves = halvesBeating(nest, presolved);
  const meeting = halves && (yield* unlessDeclined(startMeeting(presolved.problem, halves, "count")));
  if (halves && meeting) return new Planned(meeting, [describeHalves(halves)]);
  return new Planned(countOneByOne(nest), nest.plan.reductions);
}

/** A count by tally and by symmetry, of which `listing` has had its trial. Undefined if neither applies. */
export function* planCounting(presolved: Presolved, listing: Planned): Steps<Planned | undefined> {
  const { without } = presolved;
  const isNested = listing.search instanceof LoopSearch;
  if (!isNested && !listing.makes("tightest")) return undefined;
  const goal = without?.has("tally") ? "list" : "count";
  const whole = isNested ? yield* planLoops(presolved.problem, goal, Wording, true, without) : undefined;
  const tallies = whole?.plan.reductions.filter(({ rule }) => rule === "tally") ?? [];
  const isWorthy = listing.search.nodes >= LEAST_SYMMETRIC_STATES && !without?.has("symmetry");
  const symmetry = isWorthy ? yield* findSymmetry(presolved) : undefined;
  if (!symmetry)
    return whole && tallies.length > 0 ? new Planned(new LoopSearch(whole.plan, true), tallies) : undefined;

  function* startCase(reduced: Presolved): Steps<Search> {
    const part = without ? yield* presolve(reduced.written, without) : reduced;
    if (part.kind !== "ready") return emptySearch("loops");
    const cover = isNested ? undefined : yield* coverOf(part);
    if (cover) return yield* TightestSearch.of(cover);
    return new LoopSearch((yield* planLoops(part.problem, goal, undefined, true, without)).plan, true);
  }
  const search = new CaseSearch(presolved.written, symmetry.cases, "loops", startCase);
  return new Planned(search, [...tallies, ...describeSymmetry(symmetry)]);
}

/** A finished count by remembering, if that takes far fewer than `statesToBeat`. */
export function* tryRemembering({ problem, without }: Presolved, statesToBeat: number): Steps<Planned | undefined> {
  if (without?.has("remember")) return undefined;
  const plan = yield* planStages(problem);
  const sweep = sweepOf(plan, { isHopeless });
  const planned = new Planned(sweep, [describeStages(plan)]);
  yield* planned.runTo(REMEMBERING_WORK, statesToBeat / LEAST_GAIN);
  return planned.isFinished && sweep.merging > 1 && sweep.nodes * LEAST_GAIN < statesToBeat ? planned : undefined;
}

/** The loops that `emit` prints for an objective. */
export function* planOptimizing(presolved: Presolved): Steps<Planned | undefined> {
  const nest = yield* optimizingNest(presolved);
  if (!nest) return undefined;
  const text = "each solution becomes the one to beat, so the loops skip what cannot do better";
  const bounding: Reduction[] = presolved.without?.has("best first") ? [] : [{ rule: "best first", text }];
  const own = nest.plan.reductions.filter(({ rule }) => rule === "best first");
  return new Planned(new LoopSearch(nest.plan, false), [...bounding, ...own]);
}
