import type { Backoff } from "../../propagation/backoff.js";
import type { View } from "../../propagation/literals.js";
import { type Propagator, SLOW, type Subscribe, subscribeToBounds } from "../../propagation/propagator.js";
import { lastAtMost, sortByKey } from "../../propagation/sorting.js";
import { applying, type Statement } from "../../propagation/statement.js";
import type { Trail } from "../../propagation/trail.js";

/** An optional sweep only looks for conflicts once the premises on the trail take this many cells. */
const MOST_PREMISES = 500_000;

/**
 * The lower bounds of items that are all different; negated items give the upper bounds. A Hall interval has as many
 * items inside it as it has values, so every other item must stay out.
 *
 * Taken by ascending upper bound, each item gets the least free value that it can have. The values given out form runs,
 * and a run that reaches the current item's upper bound is a Hall interval.
 */
export class HallIntervals implements Propagator {
  readonly priority = SLOW;
  work = 0;
  private readonly trail: Trail;
  private readonly items: readonly View[];
  private readonly backoff: Backoff | undefined;
  private readonly order: Int32Array;
  private readonly uppers: Float64Array;
  /** The runs and the Hall intervals, each ascending and apart. */
  private readonly runStarts: Float64Array;
  private readonly runEnds: Float64Array;
  private readonly hallStarts: Float64Array;
  private readonly hallEnds: Float64Array;
  private runCount = 0;

  /** It may back off if something else already keeps the values apart. */
  constructor(trail: Trail, items: readonly View[], backoff?: Backoff) {
    this.trail = trail;
    this.items = items;
    this.backoff = backoff;
    this.order = new Int32Array(items.map((_, index) => index));
    const size = items.length + 1;
    const scratch = new Float64Array(5 * size);
    this.uppers = scratch.subarray(0, size);
    this.runStarts = scratch.subarray(size, 2 * size);
    this.runEnds = scratch.subarray(2 * size, 3 * size);
    this.hallStarts = scratch.subarray(3 * size, 4 * size);
    this.hallEnds = scratch.subarray(4 * size);
  }

  statement(): Statement {
    return applying({ kind: "allDifferent" }, this.items);
  }

  subscribe(subscribe: Subscribe): void {
    subscribeToBounds(
      this.items.map((item) => item.signed),
      subscribe,
    );
  }

  propagate(): boolean {
    return this.backoff ? this.backoff.run(this) : this.filter();
  }

  filter(): boolean {
    const { trail, backoff } = this;
    const { size } = trail;
    this.work = 8 * this.items.length;
    const isConsistent = this.sweep();
    if (!isConsistent || trail.size > size) backoff?.reward();
    return isConsistent;
  }

  private sweep(): boolean {
    const { trail, items, order, uppers, hallStarts, hallEnds } = this;
    for (let index = 0; index < items.length; index++)
      uppers[index] = trail.upper(items[index].signed) + items[index].offset;
    sortByKey(order, uppers);
    this.runCount = 0;
    let hallCount = 0;
    for (let position = 0; position < order.length; position++) {
      const { signed, offset } = items[order[position]];
      const upper = uppers[order[position]];
      const hall = lastAtMost(hallStarts, hallCount, trail.lower[signed] + offset);
      const isInside = hall >= 0 && trail.lower[signed] + offset <= hallEnds[hall];
      if (isInside && (!this.backoff || trail.premises.size < MOST_PREMISES || upper <= hallEnds[hall])) {
        this.giveItemsWithin(hallStarts[hall], hallEnds[hall], position);
        trail.given(signed, hallStarts[hall] - offset);
        if (!trail.conclude(signed, hallEnds[hall] + 1 - offset)) return false;
      }
      const run = this.occupy(trail.lower[signed] + offset);
      if (this.runEnds[run] < upper) continue;
      while (hallCount > 0 && hallStarts[hallCount - 1] >= this.runStarts[run]) hallCount--;
      hallStarts[hallCount] = this.runStarts[run];
      hallEnds[hallCount++] = upper;
    }
    return true;
  }

  /** Gives out the least free value from `value` on, and returns the run that it is then in. */
  private occupy(value: number): number {
    const { runStarts, runEnds } = this;
    let run = lastAtMost(runStarts, this.runCount, value);
    if (run >= 0 && value <= runEnds[run] + 1) runEnds[run]++;
    else {
      run++;
      for (let index = this.runCount++; index > run; index--) {
        runStarts[index] = runStarts[index - 1];
        runEnds[index] = runEnds[index - 1];
      }
      runStarts[run] = runEnds[run] = value;
    }
    if (run + 1 < this.runCount && runStarts[run + 1] === runEnds[run] + 1) {
      runEnds[run] = runEnds[run + 1];
      this.runCount--;
      for (let index = run + 1; index < this.runCount; index++) {
        runStarts[index] = runStarts[index + 1];
        runEnds[index] = runEnds[index + 1];
      }
    }
    return run;
  }

  private giveItemsWithin(min: number, max: number, count: number): void {
    const { trail, order } = this;
    for (let position = 0; position < count && this.uppers[order[position]] <= max; position++) {
      const { signed, offset } = this.items[order[position]];
      this.work++;
      if (trail.lower[signed] + offset < min) continue;
      trail.given(signed, min - offset);
      trail.given(signed ^ 1, offset - max);
    }
  }
}
