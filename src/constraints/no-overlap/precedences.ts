import { sortByKey } from "../../propagation/sorting.js";
import { Filter } from "../cumulative/filter.js";

/**
 * Detectable precedences (Vilím), for tasks of demand 1 and a capacity of 1. A task that must start before another can end
 * comes first, so each task waits until all such tasks can be done. On tens of tasks, a scan for each is quicker than a tree.
 */
export class DetectablePrecedences extends Filter {
  private readonly byStart: Int32Array = Int32Array.from(this.tasks.keys());

  run(): boolean {
    const { byStart, earliest, latest, lengths, loads } = this;
    this.read();
    sortByKey(byStart, earliest);
    for (let task = 0; task < byStart.length; task++) {
      if (loads[task] * lengths[task] === 0 || earliest[task] === latest[task]) continue;
      const end = earliest[task] + lengths[task];
      // The earlier tasks are done no sooner than `done`, and from `from` on they then run without a break.
      let done = -Infinity;
      let from = 0;
      let rank = 0;
      for (; rank < byStart.length && earliest[byStart[rank]] < end; rank++) {
        const other = byStart[rank];
        if (other === task || latest[other] >= end || loads[other] * lengths[other] === 0) continue;
        if (earliest[other] >= done) from = done = earliest[other];
        done += lengths[other];
      }
      this.work += 1 + (rank >> 1);
      if (done <= earliest[task]) continue;
      this.note(from, end, task);
      // The explanation counts on the bounds being those that were read, so the other tasks wait for the next run.
      return this.delay(task, done);
    }
    return true;
  }

  /** Tasks that start from `from` on, and before `end`, come before the task. They cannot all be done by its latest start. */
  protected explainNote(from: number, end: number, own: number): void {
    const { tasks, earliest, latest, lengths, loads, isMirrored } = this;
    let total = 0;
    let lastStart = -Infinity;
    for (let task = 0; task < tasks.length; task++) {
      const { start, duration, present } = tasks[task];
      const length = this.trail.lowerBefore(duration.signed, this.moment) + duration.offset;
      lengths[task] = length;
      earliest[task] = isMirrored ? -this.maxThen(start) - length : this.minThen(start);
      latest[task] = isMirrored ? -this.minThen(start) - length : this.maxThen(start);
      const isEarlier = task !== own && earliest[task] >= from && latest[task] < end && length > 0;
      loads[task] = isEarlier ? this.minThen(present) : 0;
      total += loads[task] * length;
      if (loads[task] > 0) lastStart = Math.max(lastStart, latest[task]);
    }
    for (let task = 0; task < tasks.length; task++)
      if (loads[task] > 0) this.giveStarts(task, latest[own] + 1 - total, lastStart);
    this.giveStarts(own, lastStart + 1 - lengths[own], latest[own]);
  }

  private giveStarts(task: number, first: number, last: number): void {
    const length = this.lengths[task];
    if (this.isMirrored) this.giveTask(this.tasks[task], -last - length, -first - length, length, 1);
    else this.giveTask(this.tasks[task], first, last, length, 1);
  }
}
