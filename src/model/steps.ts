/**
 * Long work that pauses every few milliseconds, so that whoever drives it can watch the clock or serve the event loop.
 * Where it pauses never affects its result.
 */
export type Steps<Result> = Generator<undefined, Result, undefined>;

/** Whether a loop over cheap items should pause at this one. */
export function isPausePoint(index: number): boolean {
  return (index & 2047) === 2047;
}

/** The same work, with a call before each pause and at the end, in which it can be accounted for. */
export function* metered<Result>(steps: Steps<Result>, account: () => void): Steps<Result> {
  for (;;) {
    const step = steps.next();
    account();
    if (step.done) return step.value;
    yield;
  }
}

/** Runs work to its end without pausing. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
