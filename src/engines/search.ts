import { ModelError } from "../model/errors.js";
import type { Incumbent } from "./incumbent.js";
import type { ClauseExchange } from "./learning/core/exchange.js";
import type { Parameters } from "./learning/parameters.js";

/** What a search is for. */
export type Goal =
  /** One solution; the search is not run again after it. */
  | "first"
  /** Every solution, once each. */
  | "list"
  /** The number of solutions; none is reported. */
  | "count"
  /** Solutions that each beat the last, until none does. */
  | "optimize";

/** What a search is told besides its problem and its goal. */
export interface SearchSettings {
  readonly seed: number;
  /** Where the `learning` engine departs from its defaults. */
  readonly tuning?: Partial<Parameters> | undefined;
  /** For a first or a best solution: the way to other searches of the very same problem. */
  readonly exchange?: ClauseExchange | undefined;
  /** For the goal "optimize": a search reports the solutions that this takes, and heeds what others put in it. */
  readonly incumbent?: Incumbent | undefined;
}

export type Outcome = "solution" | "paused" | "finished";

/**
 * A search that can be run a little at a time. What it finds, and in which order, does not depend on how its budget is
 * sliced. A unit of work is about one iteration of a tight generated loop, some 7 ns, so that engines can be given equal
 * shares.
 */
export interface Search {
  /** The name that `stats.engine` reports. */
  readonly engine: string;
  /** After a "solution": each variable's value, by its index. Valid until the next `run`. */
  readonly values: ArrayLike<number>;
  /** The values that loops and decisions have tried. */
  readonly nodes: number;
  /** The units of work done. */
  readonly work: number;
  /** For the goal "count": the solutions proved so far. */
  readonly count: bigint;
  /** The share of the search that is done, from 0 to 1, where it can be estimated. */
  readonly share: number | undefined;
  /** Searches on until a solution, the end, or about `budget` more units of work. Always makes some progress. */
  run(budget: number): Outcome;
}

/** An engine's refusal of a problem that is beyond its means. `auto` turns to another engine. */
export class Declined extends ModelError {
  constructor(engine: string, reason: string) {
    super(`the ${engine} engine declines this model: ${reason}`);
  }
}

/** Ends a question as `stopped`: what was found is valid, and the message says why nothing more can be. */
export class SearchStopped extends Error {}
