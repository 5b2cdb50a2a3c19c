// What threads are asked, and what they say meanwhile.
import type { Refusal, Report, Tally } from "../jobs/job.js";

/** A written question in shared memory, so that sending it with every task costs nothing. */
export interface SharedQuestion {
  readonly id: string;
  readonly text: SharedArrayBuffer;
}

interface JobTask {
  readonly question: SharedQuestion;
  /** It may come from a queue, and is checked. */
  readonly job: unknown;
}

interface RivalTask {
  readonly question: SharedQuestion;
  /** From 1. It decides the strategy. */
  readonly rival: number;
  /** The memory of a `Bulletin`, and of `ClauseRings`. */
  readonly bulletin: SharedArrayBuffer;
  readonly clauses: SharedArrayBuffer;
}

/** A rival's state. Each message holds its best solution, so it does not matter in which order they are read. */
export interface RivalNews extends Pick<Tally, "engine" | "nodes"> {
  readonly solution?: readonly number[];
  /** No solution costs less. */
  readonly bound: number;
}

export interface Tasks {
  job: { task: JobTask; news: Tally; result: Report | Refusal };
  /** The result is undefined if the rival's engine gave up. */
  rival: { task: RivalTask; news: RivalNews; result: RivalNews | undefined };
}

/** A task, and each message about it, carry the same ticket. */
export interface Ticketed<Content> {
  readonly ticket: number;
  readonly content: Content;
}
