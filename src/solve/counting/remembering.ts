// How `remember` takes part in the race for a count.
import { startSortedSweep } from "../../engines/remember/lines/sorted-sweep.js";
import { planStages } from "../../engines/remember/planning/planner.js";
import { asSubset } from "../../engines/remember/recodings/subset.js";
import { dealOf } from "../../engines/remember/recodings/values.js";
import { sweepOf } from "../../engines/remember/remember.js";
import type { Sweep } from "../../engines/remember/sweep.js";
import { SymmetricSweep } from "../../engines/remember/symmetric-sweep.js";
import { Declined, type Search } from "../../engines/search.js";
import { StagedSearch } from "../../engines/staged.js";
import type { SymmetryFinder } from "../../engines/symmetry/cases.js";
import type { Steps } from "../../model/steps.js";
import { type Presolved, presolve } from "../../presolve/presolve.js";
import { forecast, SOON } from "../choosing/forecast.js";
import type { Entrant } from "../choosing/race.js";

const HANDICAP = 600_000;
/** A step costs about as much as this many iterations of a loop, so it pays once a state stands for more. */
export const PAYING_MERGING = 16;
/** Where a state stands for this many partial solutions, no lister has a chance, and even full tables are worth going on with. */
const DECISIVE_MERGING = 10_000;
/** States often begin to merge only after the first row or so. Up to this many are cheap, unless stages are many too. */
const FEW_STATES = 20_000;
const LITTLE_WORK = 15_000_000;
/** With this many states, and none merged, it leaves the race and frees its memory, unless keys are so short that they must. */
const MANY_STATES = 400_000;
const SHORT_KEY = 23;
/** Listers that have found this many solutions have shown that there is something to gain. */
const MANY_SOLUTIONS = 16n;
/** Its lead fades as its tables grow past this, since they may never stop growing. */
const LEADING = { favour: 10, states: 100_000 };
const RESHAPED_FAVOUR = 4;

export function isHopeless({ merging, states, bits, hasSpilled }: Sweep): boolean {
  if (hasSpilled) return merging < DECISIVE_MERGING;
  return states > MANY_STATES && merging < 2 && bits > SHORT_KEY;
}

/** How much work it should get for each unit of the most favoured of the listers. */
function favourOf(sweep: Sweep | undefined, listers: readonly Search[]): number {
  const hasManySolutions = listers.some(({ count }) => count >= MANY_SOLUTIONS);
  const areListersNear = listers.some((lister) => forecast(lister) < SOON);
  if (!sweep) return areListersNear ? 0.1 : hasManySolutions ? 2 : 0.25;
  const { merging, states, bits, hasSpilled, work, nodes } = sweep;
  if (hasSpilled) return 0.5;
  // It is going through the values of one wide unknown, which the loops do far more quickly.
  if (states <= 1 && nodes > FEW_STATES && merging < DECISIVE_MERGING) return 0.02;
  const isCheap = states < FEW_STATES && work < LITTLE_WORK;
  if (merging < PAYING_MERGING && bits > SHORT_KEY) return isCheap && !areListersNear ? 0.5 : 0.02;
  // Propagation may well be quicker where solutions are few.
  if (!hasManySolutions) return states < FEW_STATES ? 2 : 0.5;
  if (merging < PAYING_MERGING) return areListersNear ? 0.1 : 1;
  return Math.max(LEADING.favour * Math.min(LEADING.states / states, 1), 1);
}

export function enterRemembering(
  finder: SymmetryFinder,
  listers: readonly Entrant[],
): Entrant & { readonly search: SymmetricSweep } {
  const search = new SymmetricSweep(finder, { isHopeless });
  const searches = listers.map((lister) => lister.search);
  // Dealing out values is so much the best way that it goes first, and the loops are seldom even planned.
  const isDeal = dealOf(finder.presolved.problem) !== undefined;
  function ownFavour(): number {
    const { sweep, isTurning } = search;
    if (isDeal && (sweep?.states ?? 0) < FEW_STATES) return LEADING.favour;
    return Math.max(favourOf(sweep, searches), Number(isTurning));
  }
  return {
    search,
    handicap: isDeal ? -HANDICAP : HANDICAP,
    favour: () => ownFavour() * Math.max(...listers.map((lister) => lister.favour())),
    isLeading: () => search.sweep?.hasSpilled === false && search.sweep.merging >= PAYING_MERGING,
  };
}

/** A list as a set, if it is one, and otherwise the problem as lines. */
function* startReshaped(presolved: Presolved): Steps<Sweep> {
  try {
    const subset = yield* presolve(yield* asSubset(presolved.written));
    if (subset.kind === "ready") return sweepOf(yield* planStages(subset.problem), { isHopeless });
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
  }
  return yield* startSortedSweep(presolved);
}

/** A second sweep, for the shapes of problem that have a far smaller state than their own variables show. */
export function enterReshaped(presolved: Presolved, listers: readonly Entrant[]): Entrant {
  let sweep: Sweep | undefined;
  function* start(): Steps<Search> {
    sweep = yield* startReshaped(presolved);
    return sweep;
  }
  const searches = listers.map((lister) => lister.search);
  return {
    search: new StagedSearch("remember", start()),
    handicap: HANDICAP,
    favour: () =>
      (sweep ? RESHAPED_FAVOUR : 1) * favourOf(sweep, searches) * Math.max(...listers.map((lister) => lister.favour())),
    isLeading: () => sweep !== undefined && sweep.merging >= PAYING_MERGING,
  };
}
