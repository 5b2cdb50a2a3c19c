// `unriddle/parallel`: the async questions, on several threads or machines.
import type { Model } from "../model/model.js";
import type { Shown, Solution } from "../model/shown.js";
import { AsyncListing } from "../solve/iterables.js";
import { countResultOf, runToEndAsync, solveResultOf } from "../solve/questions.js";
import type {
  AsyncOptions,
  AsyncSolutions,
  CountResult,
  ListOptions,
  OptimalOptions,
  Options,
  SolveOptions,
  SolveResult,
} from "../solve/types.js";
import { inquire } from "./inquire.js";
import type { CheckpointOptions, ParallelOptions } from "./options.js";

export type { CheckpointOptions, ParallelOptions } from "./options.js";
export { runWorker, type WorkerOptions } from "./queue/worker.js";

/** Finds one solution; with an objective, the best. Threads try different strategies, and share the best so far. */
export async function solveAsync<const Show extends Shown | undefined = undefined>(
  model: Model,
  options: Options<Show> & SolveOptions<Show> & AsyncOptions & ParallelOptions = {},
): Promise<SolveResult<Solution<Show>>> {
  return solveResultOf(await runToEndAsync(inquire(model, "first", options)));
}

/** Lists every solution once, in no fixed order; with an objective, each improvement up to the best. */
export function solutionsAsync<const Show extends Shown | undefined = undefined>(
  model: Model,
  options: Options<Show> & SolveOptions<Show> & ListOptions & OptimalOptions & AsyncOptions & ParallelOptions = {},
): AsyncSolutions<Solution<Show>> {
  return new AsyncListing(inquire(model, "list", options));
}

/**
 * The exact number of solutions. Threads start only once the count proves long. An objective is ignored, unless
 * `allOptimal` is set.
 */
export async function countAsync(
  model: Model,
  options: Options & OptimalOptions & AsyncOptions & ParallelOptions & CheckpointOptions = {},
): Promise<CountResult> {
  return countResultOf(await runToEndAsync(inquire(model, "count", options)));
}
