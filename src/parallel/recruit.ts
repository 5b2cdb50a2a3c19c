// Which team a question gets.
import { ModelError } from "../model/errors.js";
import type { Steps } from "../model/steps.js";
import { finishAsync } from "../solve/pacer.js";
import type { Question } from "../solve/start.js";
import { coreCount } from "./installation.js";
import { findCases, findSplit } from "./jobs/split.js";
import type { AllParallelOptions } from "./options.js";
import { isDurable } from "./options.js";
import { QueueRunner } from "./queue/runner.js";
import { CheckpointFile } from "./saving/checkpoint.js";
import { Keeper } from "./saving/keeper.js";
import type { ModelSource } from "./saving/source.js";
import { Coordinator } from "./splitting/coordinator.js";
import { Ledger } from "./splitting/ledger.js";
import type { Asker, Team } from "./team.js";
import { ThreadPortfolio } from "./threads/portfolio.js";
import { ThreadRunner } from "./threads/runner.js";

/** `forecast` is the work of the whole search, if it is known. Gives no team where the calling thread is best alone. */
export async function recruit(
  asked: Question,
  options: AllParallelOptions,
  asker: Asker,
  forecast: number | undefined,
  source: ModelSource | undefined,
): Promise<Team | undefined> {
  const { goal, engine } = asked;
  const { threads = coreCount(), queue, checkpoint } = options;
  if (!isDurable(options) && threads === 1) return undefined;
  const wantsOne = goal === "first" || goal === "optimize";
  // The other engines make no choices, so their rivals would all do the same.
  if (!isDurable(options) && wantsOne && (engine === "auto" || engine === "learning")) {
    return new ThreadPortfolio(asked, threads - 1, asker);
  }

  // This also refuses a faulty model here, where its names are known.
  const split = await finishAsync(whileWanted(findSplit(asked, forecast !== undefined), asker));
  if (asker.hasLeft()) return undefined;
  if (split === "open") {
    if (queue !== undefined && goal !== "count") {
      throw new ModelError("a range with no end cannot be split among workers; bound it, or leave out the queue");
    }
    if (goal !== "count") asker.notice("a range with no end cannot be split, so this search uses one thread");
    return undefined;
  }
  if (split === undefined && !isDurable(options)) return undefined;

  const file = checkpoint === undefined ? undefined : new CheckpointFile(checkpoint);
  let keeper = file && (await Keeper.open(file, asked.problem, asker, source));
  const question = keeper ? { ...asked, problem: keeper.problem } : asked;
  const isFresh = goal === "count" && split !== undefined && (keeper?.ledger.isUntouched ?? true);
  const cases = isFresh ? await finishAsync(whileWanted(findCases(question), asker)) : undefined;
  const runner =
    queue === undefined ? new ThreadRunner(question, threads) : await QueueRunner.open(queue, question, asker);
  try {
    // What a listing printed before it was interrupted is gone, so it cannot carry on.
    if (runner instanceof QueueRunner && goal !== "list")
      keeper ??= await Keeper.open(runner.store, question.problem, asker);
  } catch (error) {
    await runner.close(true);
    throw error;
  }
  const head = split && forecast !== undefined ? { split, forecast } : undefined;
  return new Coordinator(question, keeper?.ledger ?? new Ledger(), runner, keeper, asker, cases, head);
}

/** Presolving a large model takes seconds, for which a time limit should not wait. */
function* whileWanted<Result>(steps: Steps<Result>, asker: Asker): Steps<Result | undefined> {
  while (!asker.hasLeft()) {
    const step = steps.next();
    if (step.done) return step.value;
    yield;
  }
  return undefined;
}
