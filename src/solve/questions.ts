// The questions that can be put to a model. Each is written once, as steps, and has a sync and an async driver.

import type { Model } from "../model/model.js";
import type { Shown, Solution } from "../model/shown.js";
import { finish, type Steps } from "../model/steps.js";
import { Inquiry } from "./inquiry.js";
import { AsyncListing, SyncListing } from "./iterables.js";
import type {
  AsyncOptions,
  AsyncSolutions,
  CountResult,
  ListOptions,
  OptimalOptions,
  Options,
  Result,
  Solutions,
  SolveOptions,
  SolveResult,
  Status,
} from "./types.js";

export function resultOf({ status, reason, stats }: Inquiry): Result {
  return { status: status as Status, ...(reason === undefined ? {} : { reason }), stats };
}

/** Runs an inquiry to its end, pausing when it does. */
export function* runToEnd(inquiry: Inquiry): Steps<Inquiry> {
  for (let event = inquiry.step(); event !== "ended"; event = inquiry.step()) if (event === "paused") yield;
  return inquiry;
}

export async function runToEndAsync(inquiry: Inquiry): Promise<Inquiry> {
  try {
    for (const _ of runToEnd(inquiry)) await inquiry.pause();
    return inquiry;
  } finally {
    await inquiry.close();
  }
}

export function solveResultOf<Found>(inquiry: Inquiry): SolveResult<Found> {
  const solution = inquiry.count > 0n ? (inquiry.solution() as Found) : undefined;
  return { ...resultOf(inquiry), solution, ...inquiry.score };
}

export function countResultOf(inquiry: Inquiry): CountResult {
  const { broken: _, ...score } = inquiry.score;
  return { ...resultOf(inquiry), count: inquiry.count, ...score };
}

/** Finds one solution; with an objective, the best. */
export function solve<const Show extends Shown | undefined = undefined>(
  model: Model,
  options: Options<Show> & SolveOptions<Show> = {},
): SolveResult<Solution<Show>> {
  return solveResultOf(finish(runToEnd(new Inquiry(model, "first", options))));
}

/** Like `solve`, but lets the event loop run meanwhile. */
export async function solveAsync<const Show extends Shown | undefined = undefined>(
  model: Model,
  options: Options<Show> & SolveOptions<Show> & AsyncOptions = {},
): Promise<SolveResult<Solution<Show>>> {
  return solveResultOf(await runToEndAsync(new Inquiry(model, "first", options)));
}

/** Lists every solution once, as it is asked for; with an objective, each improvement up to the best. */
export function solutions<const Show extends Shown | undefined = undefined>(
  model: Model,
  options: Options<Show> & SolveOptions<Show> & ListOptions & OptimalOptions = {},
): Solutions<Solution<Show>> {
  return new SyncListing(new Inquiry(model, "list", options));
}

/** Like `solutions`, but lets the event loop run meanwhile. */
export function solutionsAsync<const Show extends Shown | undefined = undefined>(
  model: Model,
  options: Options<Show> & SolveOptions<Show> & ListOptions & OptimalOptions & AsyncOptions = {},
): AsyncSolutions<Solution<Show>> {
  return new AsyncListing(new Inquiry(model, "list", options));
}
