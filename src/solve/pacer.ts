import type { Steps } from "../model/steps.js";
import type { AsyncOptions, Options } from "./types.js";

const SLICE_MILLISECONDS = 10;
const PROGRESS_MILLISECONDS = 100;
const FIRST_BUDGET = 2000;
/** Generated code counts its budget in 32 bits. */
const MOST_BUDGET = 2 ** 26;

/** The only part of a question that looks at the clock. It decides when work pauses or stops, never what the work does. */
export class Pacer {
  /** How much work to ask for next: about a quarter of a slice, going by how long the last took. */
  budget: number = FIRST_BUDGET;
  private readonly options: Options & AsyncOptions;
  private readonly began: number = now();
  private lastLook: number = this.began;
  private sliceBegan: number = this.began;
  private lastProgress: number = this.began;

  constructor(options: Options & AsyncOptions) {
    this.options = options;
  }

  get seconds(): number {
    return (now() - this.began) / 1000;
  }

  /** Why the question must stop now, if it must. */
  get reasonToStop(): string | undefined {
    const { signal, timeLimit } = this.options;
    if (signal?.aborted) return "it was interrupted";
    return this.lastLook - this.began >= (timeLimit ?? Infinity) * 1000
      ? `the time limit of ${timeLimit} s was reached`
      : undefined;
  }

  /** Looks at the clock after `work` units were done, and says whether the slice is over. */
  look(work: number): boolean {
    const time = now();
    const elapsed = time - this.lastLook;
    this.lastLook = time;
    if (elapsed > SLICE_MILLISECONDS / 2) this.budget = Math.ceil(this.budget / 2);
    else if (elapsed < SLICE_MILLISECONDS / 5 && work >= this.budget)
      this.budget = Math.min(2 * this.budget, MOST_BUDGET);
    if (time - this.sliceBegan < SLICE_MILLISECONDS) return false;
    this.sliceBegan = time;
    return true;
  }

  /** Runs `steps` in slices, with a `report` whenever progress is due. Undefined if the question must stop first. */
  *run<Result extends NonNullable<unknown>>(steps: Steps<Result>, report: () => void): Steps<Result | undefined> {
    while (this.reasonToStop === undefined) {
      const step = steps.next();
      if (step.done) return step.value;
      if (this.look(0)) yield;
      if (this.isProgressDue()) report();
    }
    return undefined;
  }

  /** True about ten times a second. */
  isProgressDue(): boolean {
    if (this.lastLook - this.lastProgress < PROGRESS_MILLISECONDS) return false;
    this.lastProgress = this.lastLook;
    return true;
  }
}

function now(): number {
  return performance.now();
}

/** Lets timers and I/O run. A message is the one task that browsers neither delay nor throttle. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { setImmediate } = globalThis as { setImmediate?: (callback: () => void) => void };
    if (setImmediate) return setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    return port2.postMessage(undefined);
  });
}

/** Runs work to its end, giving the event loop a turn wherever it pauses. */
export async function finishAsync<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await nextTurn();
  }
}
