import { lastAtMost, sortByKey } from "../../propagation/sorting.js";
import type { Filter } from "./filter.js";

/** Wherever it starts, a task runs from its latest start to its earliest end. This is the sum of those compulsory parts. */
export class LoadProfile {
  /** Step `i` has the height `heights[i]` from `times[i]` until the next step. The last has height 0. */
  readonly times: Float64Array;
  readonly heights: Float64Array;
  count = 0;
  /** By step: the area before it. */
  private readonly areas: Float64Array;
  /** Event `2 * task` is the start of a compulsory part, and the next its end. */
  private readonly events: Float64Array;
  private readonly order: Int32Array;

  constructor(taskCount: number) {
    this.times = new Float64Array(2 * taskCount);
    this.heights = new Float64Array(2 * taskCount);
    this.areas = new Float64Array(2 * taskCount);
    this.events = new Float64Array(2 * taskCount);
    this.order = Int32Array.from(this.events.keys());
  }

  build({ earliest, latest, lengths, loads }: Filter): void {
    const { times, heights, areas, events, order } = this;
    // The events of a task with no such part stay where they were, which spares the sorting.
    for (let task = 0; task < loads.length; task++) {
      if (latest[task] >= earliest[task] + lengths[task]) continue;
      events[2 * task] = latest[task];
      events[2 * task + 1] = earliest[task] + lengths[task];
    }
    sortByKey(order, events);
    let count = 0;
    let height = 0;
    for (let position = 0; position < order.length; position++) {
      const event = order[position];
      const task = event >> 1;
      if (latest[task] >= earliest[task] + lengths[task] || loads[task] === 0) continue;
      if (count === 0 || times[count - 1] < events[event]) {
        if (count > 0) areas[count] = areas[count - 1] + height * (events[event] - times[count - 1]);
        times[count++] = events[event];
      }
      height += event & 1 ? -loads[task] : loads[task];
      heights[count - 1] = height;
    }
    this.count = count;
  }

  /** -1 before the first step. */
  stepAt(time: number): number {
    return lastAtMost(this.times, this.count, time);
  }

  areaBefore(time: number): number {
    const step = this.stepAt(time);
    return step < 0 ? 0 : this.areas[step] + this.heights[step] * (time - this.times[step]);
  }
}
