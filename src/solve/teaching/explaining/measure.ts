import type { Search } from "../../../engines/search.js";
import type { Steps } from "../../../model/steps.js";
import type { Visits } from "../../types.js";

/** The turn of each task. */
export const WORK_PER_STEP = 1_000_000;

export const NOT_MEASURED: Visits = { states: 0n, isExact: false };

/** A search whose states are being counted. It can be taken up again, and read at any pause. */
export class Measurement {
  readonly search: Search;
  isFinished = false;

  constructor(search: Search) {
    this.search = search;
  }

  get visits(): Visits {
    return { states: BigInt(this.search.nodes), isExact: this.isFinished };
  }

  /** Goes on until the search ends, or has done `work` in all, or has passed `mostStates`. */
  *runTo(work: number, mostStates = Infinity): Steps<void> {
    const { search } = this;
    for (let pauseAt = search.work + WORK_PER_STEP; !this.isFinished; ) {
      if (search.work >= work || search.nodes > mostStates) return;
      this.isFinished = search.run(WORK_PER_STEP) === "finished";
      for (; pauseAt <= search.work; pauseAt += WORK_PER_STEP) yield;
    }
  }
}

/** Gives each task a step in turn, so that a stop finds them all under way, and none has had all of the time. */
export function* inTurns(tasks: readonly Steps<void>[]): Steps<void> {
  for (const waiting = [...tasks]; waiting.length > 0; yield) {
    const task = waiting.shift() as Steps<void>;
    if (!task.next().done) waiting.push(task);
  }
}
