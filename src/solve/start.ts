import type { Incumbent } from "../engines/incumbent.js";
import type { ClauseExchange } from "../engines/learning/core/exchange.js";
import type { Goal, Search } from "../engines/search.js";
import { emptySearch, StagedSearch } from "../engines/staged.js";
import { isBounded } from "../model/domain.js";
import { ModelError } from "../model/errors.js";
import type { Problem } from "../model/problem.js";
import type { Steps } from "../model/steps.js";
import { presolve } from "../presolve/presolve.js";
import { type EngineSettings, type EngineStarter, startEngine } from "./choosing/engine.js";
import { WindowSearch } from "./open-ranges/windows.js";
import { engineBeforeSearch } from "./types.js";

/** @internal What is asked of a search, as plain data. */
export interface Question extends Omit<EngineSettings, "incumbent" | "exchange"> {
  readonly problem: Problem;
  readonly goal: Goal;
  /** The most solutions that are wanted. */
  readonly limit: number;
}

/** Presolves a problem, and begins the search that suits what is left of it. */
export function* startSearch(
  problem: Problem,
  goal: Goal,
  settings: EngineSettings,
  start: EngineStarter = startEngine,
): Steps<Search> {
  const result = yield* presolve(problem);
  if (result.kind === "ready") return yield* start(result, goal, settings);
  if (result.kind === "refuted") return emptySearch(engineBeforeSearch(settings.engine));
  // Each window is another problem.
  if (goal !== "count") return new WindowSearch(result.written, goal, { ...settings, exchange: undefined });
  const open = result.written.variables.find((variable) => !isBounded(variable.domain));
  throw new ModelError(
    `cannot count while the range of ${open?.name} has no end, and the conditions give it none; bound it`,
  );
}

/** @internal The search for a question. Presolving is its first stage, and so comes under the same limits. */
export function searchFor(
  question: Question,
  start: EngineStarter,
  incumbent?: Incumbent,
  exchange?: ClauseExchange,
): Search {
  const { problem, goal, engine, seed, tuning } = question;
  return new StagedSearch(
    engineBeforeSearch(engine),
    startSearch(problem, goal, { engine, seed, tuning, incumbent, exchange }, start),
  );
}
