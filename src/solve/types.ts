import type { Hint } from "../model/hint.js";
import type { Shown } from "../model/shown.js";

/** @internal */
export const ENGINE_NAMES = ["auto", "exhaustive", "backtrack", "loops", "learning", "components"] as const;

/**
 * How to search. `auto` chooses for itself; an engine that is named is used, or declines with a `ModelError`.
 * `components` only counts and samples.
 */
export type EngineName = "auto" | "exhaustive" | "backtrack" | "loops" | "learning" | "components";

/** @internal What `stats.engine` says until a search has begun. */
export function engineBeforeSearch(engine: EngineName): string {
  return engine === "auto" ? "presolve" : engine;
}

/**
 * How a question ended.
 * - `satisfied`: as many solutions were found as were asked for, or one within the option `gap` of the best.
 * - `complete`: all solutions were listed (at least one), or counted (perhaps none).
 * - `optimal`: the last solution is proved best.
 * - `unsatisfiable`: there is no solution.
 * - `stopped`: a limit or a signal came first. What was found is valid, and a count is a lower bound.
 */
export type Status = "satisfied" | "complete" | "optimal" | "unsatisfiable" | "stopped";

/** What a question cost. */
export interface Stats {
  /** The engine that answered, or `presolve` or `hint` if none was needed. Later versions may add names. */
  readonly engine: string;
  /** The values that loops and decisions tried. A value computed from others is not one. */
  readonly nodes: number;
  /** The time since the question began. */
  readonly seconds: number;
}

/** How good the latest solution is, in a model with objectives or preferences. What is not known is absent. */
export interface Score {
  /** The value of the first objective. */
  readonly objective?: number;
  /** The value of each objective, in order, if there are several. */
  readonly objectives?: readonly number[];
  /** No solution has a better first objective than this. */
  readonly bound?: number;
  /** `|objective − bound| / max(|objective|, |bound|)`, and 0 when they are equal. */
  readonly gap?: number;
  /** The names of the preferences that do not hold, if the model has any. */
  readonly broken?: readonly string[];
}

/** How far a running question has come. */
export interface Progress extends Stats, Score {
  /** The solutions found or counted so far. */
  readonly solutions: bigint;
  /** The best objective value so far. */
  readonly objective?: number;
  /** The share of the search that is done, from 0 to 1, where it can be estimated. */
  readonly share?: number;
}

/** The options of every question. */
export interface Options<Show extends Shown | undefined = Shown | undefined> {
  /** What makes up a solution. Assignments that agree on it are one solution. By default, every declared unknown. */
  readonly show?: Show;
  /** By default, `auto`. */
  readonly engine?: EngineName | undefined;
  /** Seconds after which the question ends as `stopped`. */
  readonly timeLimit?: number | undefined;
  /** Varies the choices of the `learning` engine. In one version, a seed gives the same answers in the same order. */
  readonly seed?: number | undefined;
}

/** The further options of a search for solutions. */
export interface SolveOptions<Show extends Shown | undefined = undefined> {
  /** A share from 0 to 1. The search for the best ends as `satisfied` once its `gap` is no larger. */
  readonly gap?: number | undefined;
  /** Values to start from. If they make a solution, it is the first; a wrong one costs only time. */
  readonly hint?: Hint<Show> | undefined;
}

/** The further option of a count or a listing. */
export interface OptimalOptions {
  /** Take the solutions that are as good as the best, and only those. */
  readonly allOptimal?: boolean | undefined;
}

/** The further option of a listing. */
export interface ListOptions {
  /** End as `satisfied` after this many solutions. */
  readonly limit?: number | undefined;
}

/** The further options of the async questions. */
export interface AsyncOptions {
  /** Aborting it ends the question as `stopped`, with what was found. The promise is not rejected. */
  readonly signal?: AbortSignal | undefined;
  /** Called about ten times a second. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

/** What every answer carries. */
export interface Result {
  readonly status: Status;
  /** Why the status is `stopped`. */
  readonly reason?: string;
  readonly stats: Stats;
}

/** The answer of `solve`. */
export interface SolveResult<Found> extends Result, Score {
  /** A solution; with an objective, the best that was found. */
  readonly solution: Found | undefined;
  /** The objective's value in that solution. */
  readonly objective?: number;
}

/** The answer of `count`. It has a score only under the option `allOptimal`. */
export interface CountResult extends Result, Omit<Score, "broken"> {
  /** The number of solutions; a lower bound if the status is `stopped`. */
  readonly count: bigint;
}

/** The state of a listing, which changes as it is iterated. */
export interface Listing extends Omit<Result, "status">, Score {
  /** Undefined until the listing ends. Leaving the loop early ends it as `stopped`. */
  readonly status: Status | undefined;
  /** The objective's value in the latest solution. */
  readonly objective?: number;
}

/** Solutions, found as they are asked for. They can be iterated once. */
export interface Solutions<Found> extends Listing, Iterable<Found> {}

/** Solutions for `for await`, found as they are asked for. They can be iterated once. */
export interface AsyncSolutions<Found> extends Listing, AsyncIterable<Found> {}

/** The options of `explain`. */
export interface ExplainOptions extends Pick<Options, "show" | "timeLimit"> {
  /** The reductions to do without, each named as its `rule`. The solutions stay the same, and the work grows. */
  readonly without?: readonly string[] | undefined;
}

/** The states that one way of searching visits. */
export interface Visits {
  readonly states: bigint;
  /** False if the search was cut short, so that `states` is a lower bound. */
  readonly isExact: boolean;
  /** For a search that was cut short: about how many states it has in all, where random probes can tell. */
  readonly estimate?: bigint;
}

/** The answer of `explain`. */
export interface Explanation extends Result {
  /** Each reduction that the planned searches make, as a sentence in the model's own names. */
  readonly reductions: readonly { readonly rule: string; readonly text: string }[];
  /** What plain enumeration, backtracking and the planned loops each visit to find every solution. */
  readonly visits: { readonly exhaustive: Visits; readonly backtrack: Visits; readonly loops: Visits };
  /** What is visited only to count the solutions, if tally, symmetry or remembering makes that less. */
  readonly counting?: Visits;
  /** What the planned loops visit only to find the best solution, if there is one objective. */
  readonly optimizing?: Visits;
  /** The number of solutions that were found or counted. */
  readonly count: bigint;
  /** False if a search was cut short or an open range cut off, so that `count` is a lower bound. */
  readonly isCountExact: boolean;
  /** What finds the answer of `solve`, and what proves it. Empty if there is no objective and the loops come to an end. */
  readonly solving: readonly string[];
  /** What a reader should know about these figures, such as the window to which an open range was cut. */
  readonly notes: readonly string[];
}
