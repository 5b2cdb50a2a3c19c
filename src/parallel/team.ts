import type { Assignment, Incumbent } from "../engines/incumbent.js";
import type { Search } from "../engines/search.js";
import type { Question } from "../solve/start.js";

/** Those who work on a question away from the calling thread. */
export interface Team {
  /** What it answers, where a checkpoint may have put its own form of the problem in place of the one asked. */
  readonly question?: Question;
  /** If it searches the whole problem: the memory of its `ClauseRings`, of which the first is the calling thread's. */
  readonly clauses?: SharedArrayBuffer;
  /** The engine that answered, or that has done the most. */
  readonly engine: string | undefined;
  readonly nodes: number;
  /** For a count: the solutions proved so far. */
  readonly count: bigint;
  readonly share: number | undefined;
  /** Whether the team has searched everything. Its solutions may still be waiting in `nextSolution`. */
  readonly isFinished: boolean;
  /** Hands out what work it can, and throws if the team cannot go on. Says whether the calling thread should search. */
  direct(own: Search): boolean;
  /** A solution that has not been taken yet. In an optimisation it may be no better than the last. */
  nextSolution(): Assignment | undefined;
  /** Hears of a better solution, whoever found it. */
  demandBetter(best: Incumbent): void;
  /** Tells an incumbent the team's bound, and hears its own. A team that searches parts has no bound on the whole. */
  exchangeBounds?(best: Incumbent): void;
  /** Ends all work. `answer` is the search that settled the question, if it was settled. */
  close(answer: Pick<Search, "engine" | "count"> | undefined): Promise<void>;
}

/** How a team reaches the one who asked. */
export interface Asker {
  /** Whether the question has ended. */
  hasLeft(): boolean;
  /** There is something new to look at. */
  wake(): void;
  notice(text: string): void;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
