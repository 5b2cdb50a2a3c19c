import { Backtracker } from "../engines/backtrack/backtrack.js";
import type { Goal, Search } from "../engines/search.js";
import type { Steps } from "../model/steps.js";
import type { Presolved } from "../presolve/presolve.js";
import type { EngineName } from "./types.js";

/** The options that decide how a problem is searched. */
export interface Strategy {
  readonly engine: EngineName;
  readonly seed: number;
}

export function* startEngine(presolved: Presolved, goal: Goal, { engine }: Strategy): Steps<Search> {
  yield;
  return new Backtracker(presolved.written, goal, engine === "exhaustive" ? engine : "backtrack");
}
