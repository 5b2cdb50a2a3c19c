import { sortByKey } from "../../propagation/sorting.js";
import { Filter, NO_TASK } from "./filter.js";
import { LoadProfile } from "./load-profile.js";

/** With many tasks, a run only gets as far as the windows that end last. They include the one that holds all tasks. */
const MOST_WORK_PER_RUN = 30_000;

/**
 * Overload checking and time-table edge finding (Vilím; Schutt, Feydy and Stuckey). In a window from an earliest start to a
 * latest end, the tasks need some area wherever they are placed: their compulsory parts, and as much as cannot leave it on
 * the right. That must fit. A task whose earliest start would add more than is left is delayed, or made absent.
 *
 * On a resource with room for one task, this and detectable precedences together infer all that classic edge finding does.
 */
export class EdgeFinding extends Filter {
  private readonly profile: LoadProfile = new LoadProfile(this.tasks.length);
  private readonly byStart: Int32Array = Int32Array.from(this.tasks.keys());
  private readonly byEnd: Int32Array = this.byStart.slice();
  /** The tasks that are not all in the profile, by earliest start. */
  private readonly open: Int32Array = this.byStart.slice();
  /** By task: its latest end, and the profile's area before its earliest start. */
  private readonly ends: Float64Array = new Float64Array(this.tasks.length);
  private readonly areas: Float64Array = new Float64Array(this.tasks.length);

  run(): boolean {
    const { profile, byStart, byEnd, open, ends, areas, earliest, latest } = this;
    this.read();
    profile.build(this);
    for (let task = 0; task < ends.length; task++) ends[task] = latest[task] + this.lengths[task];
    sortByKey(byStart, earliest);
    sortByKey(byEnd, ends);
    let count = 0;
    for (const task of byStart) {
      if (!this.isOpen(task)) continue;
      open[count++] = task;
      areas[task] = profile.areaBefore(earliest[task]);
    }
    this.work += 5 * ends.length + 4 * count;
    const mostWork = this.work + MOST_WORK_PER_RUN;
    for (let rank = ends.length - 1, to = Infinity; rank >= 0 && this.work < mostWork; rank--) {
      if (ends[byEnd[rank]] === to || !this.isOpen(byEnd[rank])) continue;
      to = ends[byEnd[rank]];
      while (count > 0 && earliest[open[count - 1]] >= to) count--;
      if (!this.sweep(to, count)) return false;
    }
    return true;
  }

  private isOpen(task: number): boolean {
    const isLoose = this.earliest[task] < this.latest[task] || this.loads[task] === 0;
    return isLoose && this.lengths[task] > 0 && this.max(this.tasks[task].present) === 1;
  }

  /** Goes through the windows that end at `to`, from the narrowest, and keeps in mind the task that would add the most. */
  private sweep(to: number, count: number): boolean {
    const { tasks, capacity, open, areas, earliest, latest, lengths, loads } = this;
    const room = this.max(capacity);
    const leastRoom = this.min(capacity);
    let needed = this.profile.areaBefore(to);
    let greediest = NO_TASK;
    let mostExtra = 0;
    this.work += count;
    for (let rank = count - 1; rank >= 0; rank--) {
      const task = open[rank];
      const from = earliest[task];
      const load = loads[task];
      // How long it runs in the window if it starts as late, or as early, as it can.
      const least = Math.min(Math.max(to - latest[task], 0), lengths[task]);
      const most = Math.min(to - from, lengths[task]);
      needed += load * (least - Math.max(from + most - latest[task], 0));
      const extra = load > 0 ? load * (most - least) : least * this.min(tasks[task].demand);
      if (extra > mostExtra) {
        mostExtra = extra;
        greediest = task;
      }
      const area = needed - areas[task];
      if (area > leastRoom * (to - from)) {
        this.note(from, to, NO_TASK);
        if (!this.raise(capacity, Math.ceil(area / (to - from)))) return false;
      }
      const spare = room * (to - from) - area;
      if (mostExtra <= spare) continue;
      mostExtra = 0;
      this.note(from, to, greediest);
      if (!this.squeeze(greediest, to, spare)) return false;
    }
    return true;
  }

  /** Lets a task take no more than `spare` beyond what was counted for it before `to`. */
  private squeeze(task: number, to: number, spare: number): boolean {
    const load = this.loads[task];
    if (load === 0) return this.cap(this.tasks[task].present, 0);
    return this.delay(task, Math.min(to, this.latest[task]) - Math.floor(spare / load));
  }

  /** The window is overloaded. What it is overloaded by is spent on leaving tasks out, and then on widening their bounds. */
  protected explainNote(from: number, to: number): void {
    // Each run fills these arrays anew, so they are free in between.
    const { tasks, capacity, ends: overlaps, areas: loads } = this;
    const first = this.isMirrored ? -to : from;
    const end = first + to - from;
    const room = this.maxThen(capacity);
    this.giveMax(capacity, room);
    let excess = -room * (end - first) - 1;
    for (let index = 0; index < tasks.length; index++) {
      const { start, duration, demand, present } = tasks[index];
      const length = this.minThen(duration);
      const overlap = Math.min(length, end - first, this.minThen(start) + length - first, end - this.maxThen(start));
      overlaps[index] = overlap;
      loads[index] = overlap > 0 ? this.minThen(present) * this.minThen(demand) : 0;
      excess += overlap * loads[index];
    }
    for (let index = tasks.length - 1; index >= 0; index--) {
      if (overlaps[index] * loads[index] > excess) continue;
      excess -= overlaps[index] * loads[index];
      loads[index] = 0;
    }
    for (let index = tasks.length - 1; index >= 0; index--) {
      if (loads[index] === 0) continue;
      const spared = Math.floor(excess / loads[index]);
      const overlap = overlaps[index] - spared;
      const length = this.minThen(tasks[index].duration);
      excess -= spared * loads[index];
      this.giveTask(tasks[index], first + overlap - length, end - overlap, length, loads[index]);
    }
  }
}
