import { Backtracker } from "../engines/backtrack/backtrack.js";
import { startLoops } from "../engines/loops/loops.js";
import { Declined, type Goal, type Search } from "../engines/search.js";
import type { Steps } from "../model/steps.js";
import type { Presolved } from "../presolve/presolve.js";
import type { EngineName } from "./types.js";

/** The options that decide how a problem is searched. */
export interface Strategy {
  readonly engine: EngineName;
  readonly seed: number;
}

export function* startEngine(presolved: Presolved, goal: Goal, { engine }: Strategy): Steps<Search> {
  if (engine === "exhaustive" || engine === "backtrack") return new Backtracker(presolved.written, goal, engine);
  try {
    return yield* startLoops(presolved.problem, goal);
  } catch (error) {
    if (engine !== "auto" || !(error instanceof Declined)) throw error;
    return new Backtracker(presolved.problem, goal, "backtrack");
  }
}
