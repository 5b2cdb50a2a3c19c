import { Backtracker } from "../engines/backtrack/backtrack.js";
import { startComponents } from "../engines/components/components.js";
import { startLearning } from "../engines/learning/learning.js";
import { startLoops } from "../engines/loops/loops.js";
import type { Goal, Search } from "../engines/search.js";
import type { Steps } from "../model/steps.js";
import type { Presolved } from "../presolve/presolve.js";
import { startAuto } from "./auto.js";
import type { EngineName } from "./types.js";

/** The options that decide how a problem is searched. */
export interface Strategy {
  readonly engine: EngineName;
  readonly seed: number;
}

export function* startEngine(presolved: Presolved, goal: Goal, { engine, seed }: Strategy): Steps<Search> {
  switch (engine) {
    case "auto":
      return startAuto(presolved, goal, seed);
    case "loops":
      return yield* startLoops(presolved.problem, goal);
    case "learning":
      return yield* startLearning(presolved, goal, seed);
    case "components":
      return yield* startComponents(presolved, goal);
    default:
      return new Backtracker(presolved.written, goal, engine);
  }
}
