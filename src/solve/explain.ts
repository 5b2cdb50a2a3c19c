import { Backtracker } from "../engines/backtrack/backtrack.js";
import { FilteredSearch } from "../engines/loops/filtered.js";
import { LoopSearch, refuseWithoutCodeGeneration } from "../engines/loops/loops.js";
import type { Nest } from "../engines/loops/nests.js";
import type { Reduction } from "../engines/loops/plan.js";
import { planLoops } from "../engines/loops/planning/planner.js";
import { Wording } from "../engines/loops/planning/wording.js";
import type { Search } from "../engines/search.js";
import { describeSymmetry, findSymmetry } from "../engines/symmetry/cases.js";
import { describeCover, listingWay } from "../engines/tightest/chosen.js";
import { TightestSearch } from "../engines/tightest/tightest.js";
import { printDomain } from "../evaluation/print.js";
import { type Compiled, compile } from "../model/compile.js";
import { exactSizeOf, isBounded, sizeOf } from "../model/domain.js";
import type { Model } from "../model/model.js";
import type { Problem } from "../model/problem.js";
import { finish, type Steps } from "../model/steps.js";
import type { Presolved } from "../presolve/presolve.js";
import { ifFinished, shortcutFor } from "./counting/shortcuts.js";
import { countByCases } from "./counting/symmetry.js";
import { describeFindings } from "./findings.js";
import { lessonOn } from "./lesson.js";
import { type AllOptions, checkOptions, refuseLimit } from "./options.js";
import { finishAsync, Pacer } from "./pacer.js";
import type { AsyncOptions, Explanation, Options, Visits } from "./types.js";

/** The work after which each search is cut short: about a second's worth. */
const BACKTRACKING_WORK = 160_000_000;
const LOOPS_WORK = 250_000_000;
const WORK_PER_STEP = 1_000_000;
/** Symmetry is not worth naming in a search of fewer states. */
const LEAST_SYMMETRIC_STATES = 1000;
const MOST_RANGES_NAMED = 8;

type Findings = Pick<Explanation, "reductions" | "visits" | "count" | "notes">;
type Draft = { -readonly [Key in keyof Findings]: Findings[Key] };

/** What presolve learnt about single variables. */
function narrowedRanges(stated: Problem, presolved: Problem): Reduction[] {
  const narrowed = stated.variables.flatMap(({ name, domain }, index) => {
    const left = presolved.variables[index].domain;
    if (sizeOf(left) === sizeOf(domain)) return [];
    return [sizeOf(left) === 1 ? `${name} = ${left[0]}` : `${name} in ${printDomain(left)}`];
  });
  if (narrowed.length === 0) return [];
  const fixed = stated.variables.filter(
    ({ domain }, index) => sizeOf(domain) > 1 && sizeOf(presolved.variables[index].domain) === 1,
  ).length;
  const effect =
    narrowed.length > MOST_RANGES_NAMED
      ? `narrow ${narrowed.length} ranges${fixed > 0 ? `, ${fixed} of them to one value` : ""}`
      : `leave ${narrowed.join(", ")}`;
  return [{ rule: "narrow", text: `before any search, the conditions ${effect}` }];
}

/** Runs a count for at most `work`, and reports its state after every step. */
function* measure(search: Search, work: number, report: (visits: Visits) => void): Steps<void> {
  for (let isExact = false; !isExact && search.work < work; yield) {
    isExact = search.run(WORK_PER_STEP) === "finished";
    report({ states: BigInt(search.nodes), isExact });
  }
}

/** Counts a nest's solutions by going through them all. */
function countingSearch({ plan, shown, mayRepeat }: Nest): Search {
  if (!mayRepeat) return new LoopSearch(plan, true);
  return new FilteredSearch(new LoopSearch({ ...plan, values: shown }, false), [...shown.keys()], 1n);
}

/** A nest's own reductions, and those that a count or an objective would add. */
function* describeNest({ problem }: Presolved, nest: Nest): Steps<Reduction[]> {
  const counting = nest.mayRepeat ? undefined : yield* planLoops(problem, "count", Wording);
  const optimizing = problem.objective && (yield* planLoops(problem, "optimize", Wording));
  return [
    ...nest.plan.reductions,
    ...(counting?.plan.reductions.filter(({ rule }) => rule === "tally") ?? []),
    ...(optimizing?.plan.reductions.filter(({ rule }) => rule === "best first") ?? []),
  ];
}

/** Fills in `draft` as it goes, so that a stop leaves what is known by then. */
function* investigate(compiling: Steps<Compiled>, draft: Draft): Steps<"complete"> {
  const { problem: stated } = yield* compiling;
  const { problem, presolved, notes } = yield* lessonOn(stated);
  draft.notes = stated.objective
    ? [...notes, "The objective is left aside: these figures are for finding every solution."]
    : notes;
  const written = presolved?.written ?? problem;
  const hasEnds = written.variables.every((variable) => isBounded(variable.domain));
  const states = hasEnds ? written.variables.reduce((size, { domain }) => size * exactSizeOf(domain), 1n) : 0n;
  draft.visits = { ...draft.visits, exhaustive: { states, isExact: hasEnds } };

  const { nest, cover } = presolved ? yield* listingWay(presolved) : {};
  if (presolved && (nest || cover)) {
    draft.reductions = [
      ...describeFindings(presolved),
      ...narrowedRanges(problem, presolved.problem),
      ...(cover ? describeCover(cover) : yield* describeNest(presolved, nest as Nest)),
    ];
    const search = cover ? yield* TightestSearch.of(cover) : countingSearch(nest as Nest);
    yield* measure(search, LOOPS_WORK, (loops) => {
      draft.visits = { ...draft.visits, loops };
      draft.count = search.count;
    });
    const shortcut = yield* shortcutFor(presolved, nest, draft.visits.loops);
    const symmetry = search.nodes < LEAST_SYMMETRIC_STATES ? undefined : yield* findSymmetry(presolved);
    draft.reductions = [
      ...draft.reductions,
      ...(shortcut ? [shortcut.reduction] : []),
      ...(symmetry ? describeSymmetry(symmetry) : []),
    ];
    let finished = shortcut?.finished;
    if (symmetry && !draft.visits.loops.isExact)
      finished ??= yield* ifFinished(countByCases(presolved, symmetry, !!cover), Infinity);
    if (finished) {
      draft.visits = { ...draft.visits, loops: { states: BigInt(finished.nodes), isExact: true } };
      draft.count = finished.count;
    }
  } else {
    draft.reductions = [
      { rule: "narrow", text: "the conditions rule out every value before any search, so no loop is needed" },
    ];
    draft.visits = { ...draft.visits, loops: { states: 0n, isExact: true } };
  }
  if (!hasEnds) return "complete";
  yield* measure(new Backtracker(written, "count", "backtrack"), BACKTRACKING_WORK, (backtrack) => {
    draft.visits = { ...draft.visits, backtrack };
  });
  return "complete";
}

function* explainSteps(model: Model, options: AllOptions): Steps<Explanation> {
  checkOptions(options);
  refuseLimit(options);
  refuseWithoutCodeGeneration();
  const pacer = new Pacer(options);
  const unknown = { states: 0n, isExact: false };
  const draft: Draft = {
    reductions: [],
    visits: { exhaustive: unknown, backtrack: unknown, loops: unknown },
    count: 0n,
    notes: [],
  };
  const stats = (): Explanation["stats"] => ({
    engine: "loops",
    nodes: Number(draft.visits.loops.states),
    seconds: pacer.seconds,
  });
  const report = (): void => options.onProgress?.({ ...stats(), solutions: draft.count });
  const status = yield* pacer.run(investigate(compile(model, options.show), draft), report);
  if (status) return { status, stats: stats(), ...draft };
  return { status: "stopped", reason: pacer.reasonToStop, stats: stats(), ...draft };
}

/** How the search for every solution is made smaller, and how many states each way of searching visits. */
export function explain(model: Model, options: Pick<Options, "show" | "timeLimit"> = {}): Explanation {
  return finish(explainSteps(model, options));
}

/** Like `explain`, but lets the event loop run meanwhile. */
export function explainAsync(
  model: Model,
  options: Pick<Options, "show" | "timeLimit"> & AsyncOptions = {},
): Promise<Explanation> {
  return finishAsync(explainSteps(model, options));
}
