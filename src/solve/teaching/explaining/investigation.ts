import type { Reduction } from "../../../engines/loops/plan.js";
import { Declined } from "../../../engines/search.js";
import { emptySearch } from "../../../engines/staged.js";
import type { Compiled } from "../../../model/compile.js";
import { isBounded } from "../../../model/domain.js";
import type { Problem } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import type { Presolved } from "../../../presolve/presolve.js";
import type { Explanation, Result } from "../../types.js";
import { describeFindings, describeNarrowing } from "../findings.js";
import { type Lesson, lessonOn } from "../lesson.js";
import { Baselines } from "./baselines.js";
import { inTurns, NOT_MEASURED } from "./measure.js";
import { describeNumbers } from "./numbers.js";
import { Planned, planCounting, planListing, planOptimizing, tryRemembering, unlessDeclined } from "./searches.js";
import { Solving } from "./solving.js";

/** A planned search has a trial of about a fifth of a second, and is cut short after about two. */
const TRIAL_WORK = 25_000_000;
const MOST_WORK = 250_000_000;
/** It ends with its trial if the share done by then foretells this many times as much. Such forecasts are rough. */
const HOPELESS = 1000;

const REFUTED: Reduction = {
  rule: "narrow",
  text: "the conditions rule out every value before any search, so no loop is needed",
};

function* finishIfFeasible(planned: Planned | undefined): Steps<void> {
  if (!planned) return;
  yield* planned.runTo(TRIAL_WORK);
  const { share = 1, work } = planned.search;
  if (work < share * HOPELESS * MOST_WORK) yield* planned.runTo(MOST_WORK);
}

/** Like rules together, in the order in which each first acts. */
function byRule(reductions: readonly Reduction[]): Reduction[] {
  const rules = new Set(reductions.map(({ rule }) => rule));
  return [...rules].flatMap((rule) => reductions.filter((reduction) => reduction.rule === rule));
}

/** What a reader must know about ranges that were declared with no end. */
function notesOnEnds(stated: Problem, { presolved, cut, notes }: Lesson): string[] {
  if (cut?.width !== undefined)
    return [...notes, "The figures are for that part only; more solutions may lie beyond it."];
  if (cut) return cut.doubt === undefined ? [...notes, "No solution lies beyond that."] : [...notes];
  const open = stated.variables.find(({ domain }) => !isBounded(domain));
  if (open && !presolved)
    return [`The range of ${open.name} has no end, so enumeration and backtracking would have none.`];
  if (!presolved || presolved.written.variables === stated.variables) return [];
  const cause = open ? `The range of ${open.name} has no end` : "The ranges are too wide for exact arithmetic";
  return [`${cause}, so enumeration and backtracking are given the ranges that the conditions leave.`];
}

/** All that `explain` finds out. Its `findings` are true at any pause, so a stop leaves what is known by then. */
export class Investigation {
  private readonly baselines: Baselines = new Baselines();
  private readonly notes: string[] = [];
  private presolving: readonly Reduction[] = [];
  /** Whether there may be solutions outside the ranges that are searched. */
  private isPartial = false;
  private listing: Planned | undefined;
  private counting: Planned | undefined;
  private optimizing: Planned | undefined;
  private solving: Solving | undefined;

  get findings(): Omit<Explanation, keyof Result> {
    const { baselines, listing, optimizing } = this;
    const isFutile = listing?.isFinished && (this.counting?.search.nodes ?? 0) >= listing.search.nodes;
    const counting = isFutile ? undefined : this.counting;
    const [found, counted] = [listing, this.counting].map((planned) => planned?.search.count ?? 0n);
    const count = counted - found > 0n ? counted : found;
    const planned = [listing, counting, optimizing].flatMap((each) => each?.reductions ?? []);
    return {
      reductions: byRule([...this.presolving, ...planned]),
      visits: {
        exhaustive: baselines.exhaustive,
        backtrack: baselines.backtrack(count),
        loops: listing?.visits ?? NOT_MEASURED,
      },
      ...(counting && { counting: counting.visits }),
      ...(optimizing && { optimizing: optimizing.visits }),
      count,
      isCountExact: !this.isPartial && Boolean(listing?.isFinished || this.counting?.isFinished),
      solving: this.solving?.sentences ?? [],
      notes: [...this.notes],
    };
  }

  /** Plans first. Then the plan, the baselines and the search for the best are measured side by side. */
  *run(compiled: Compiled, without: ReadonlySet<string> | undefined): Steps<void> {
    const { problem: stated } = compiled;
    const lesson = yield* lessonOn(stated, undefined, without);
    const { problem, presolved, cut } = lesson;
    this.isPartial = cut !== undefined && (cut.width !== undefined || cut.doubt !== undefined);
    this.notes.push(...notesOnEnds(stated, lesson));
    if (stated.objective) this.notes.push("Solutions are counted whatever their objective.");
    yield* this.plan(lesson);

    const solving = this.solve(compiled, cut !== undefined);
    const isRanked = (compiled.tieBreakers?.length ?? 0) > 0;
    yield* inTurns([
      this.baselines.measure(presolved?.written ?? problem),
      this.measurePlan(presolved, stated.objective ? undefined : solving),
      ...(stated.objective ? [solving] : []),
      ...(presolved && stated.objective && !isRanked ? [this.measureOptimizing(presolved)] : []),
    ]);
  }

  private *plan(lesson: Lesson): Steps<void> {
    const { presolved } = lesson;
    try {
      if (presolved)
        this.presolving = [
          ...describeFindings(presolved),
          ...describeNumbers(presolved),
          ...describeNarrowing(lesson, presolved),
        ];
      this.listing = presolved && (yield* planListing(presolved));
      if (this.listing) return;
      this.presolving = [];
      this.listing = new Planned(emptySearch("loops"), [REFUTED]);
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      this.notes.push(`No loops are planned, since ${error.message}.`);
    }
  }

  /** `otherwise` is run if the loops do not come to an end. */
  private *measurePlan(presolved: Presolved | undefined, otherwise: Steps<void> | undefined): Steps<void> {
    const { listing } = this;
    if (listing) yield* listing.runTo(TRIAL_WORK);
    if (presolved && listing) {
      this.counting = yield* unlessDeclined(planCounting(presolved, listing));
      if (this.counting) yield* this.counting.runTo(TRIAL_WORK);
      const rivals = [listing, this.counting].map((each) => (each?.isFinished ? each.search.nodes : Infinity));
      this.counting = (yield* unlessDeclined(tryRemembering(presolved, Math.min(...rivals)))) ?? this.counting;
      yield* finishIfFeasible(this.counting);
      yield* finishIfFeasible(listing);
    }
    if (otherwise && !listing?.isFinished) yield* otherwise;
  }

  private *measureOptimizing(presolved: Presolved): Steps<void> {
    this.optimizing = yield* unlessDeclined(planOptimizing(presolved));
    yield* finishIfFeasible(this.optimizing);
  }

  private *solve(compiled: Compiled, isOpen: boolean): Steps<void> {
    this.solving = new Solving(compiled, isOpen);
    yield* unlessDeclined(this.solving.run());
  }
}
