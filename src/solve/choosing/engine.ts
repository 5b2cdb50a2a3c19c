import { Backtracker } from "../../engines/backtrack/backtrack.js";
import { Incumbent } from "../../engines/incumbent.js";
import { startLearning } from "../../engines/learning/learning.js";
import { startLoops } from "../../engines/loops/loops.js";
import { Declined, type Goal, type Search, type SearchSettings } from "../../engines/search.js";
import type { Steps } from "../../model/steps.js";
import { leastCostOf } from "../../presolve/bounds/ranges.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { EngineName } from "../types.js";
import { startAuto } from "./auto.js";

/** A search's settings, with the engine that is asked for. */
export interface EngineSettings extends SearchSettings {
  readonly engine: EngineName;
}

/** Begins the search of a presolved problem: `startEngine`, or `startAnyEngine` wherever the goal may be to count. */
export type EngineStarter = (presolved: Presolved, goal: Goal, settings: EngineSettings) => Steps<Search>;

/** Begins a search that goes through solutions one by one. */
export function* startEngine(presolved: Presolved, goal: Goal, settings: EngineSettings): Steps<Search> {
  const { engine } = settings;
  const incumbent = goal === "optimize" ? (settings.incumbent ?? new Incumbent(presolved.written)) : undefined;
  incumbent?.raiseBound(leastCostOf(presolved.problem, presolved.ranges));
  switch (engine) {
    case "auto":
      return startAuto(presolved, goal, { ...settings, incumbent });
    case "loops":
      return yield* startLoops(presolved.problem, goal, incumbent);
    case "learning":
      return yield* startLearning(presolved, goal, { ...settings, incumbent });
    case "components":
      throw new Declined("components", "it only counts solutions, and cannot produce one");
    default:
      return new Backtracker(presolved.written, goal, engine, incumbent);
  }
}
