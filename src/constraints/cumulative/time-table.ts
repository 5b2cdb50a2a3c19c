import { Filter, NO_TASK } from "./filter.js";
import { LoadProfile } from "./load-profile.js";

/** A short task would cross a long step in many small moves; past this many, it is moved in one. */
const MOST_POINTS = 8;

/** Moving thousands of tasks across a long profile could take seconds, so a run ends once it has cost this much more. */
const MOST_WORK_PER_RUN = 100_000;

/**
 * Time-tabling: no task can run where the compulsory parts of the others leave it too little. This moves its start, caps its
 * demand, or makes it absent.
 *
 * An inference is explained by a single point in time where it can be, which makes for short and general clauses.
 */
export class TimeTable extends Filter {
  private readonly profile: LoadProfile = new LoadProfile(this.tasks.length);
  private room = 0;

  run(): boolean {
    const { tasks, capacity, profile, earliest, latest, loads } = this;
    const { times, heights } = profile;
    this.read();
    profile.build(this);
    this.work += 2 * tasks.length;
    if (profile.count === 0) return true;
    let peak = 0;
    for (let step = 1; step < profile.count; step++) if (heights[step] > heights[peak]) peak = step;
    if (heights[peak] > this.min(capacity)) {
      const middle = times[peak] + Math.floor((times[peak + 1] - times[peak] - 1) / 2);
      this.note(middle, middle, NO_TASK);
      if (!this.raise(capacity, heights[peak])) return false;
    }
    this.room = this.max(capacity);
    const spare = this.room - heights[peak];
    // What an inference changed wakes it again, for the other tasks.
    for (let task = 0, end = this.work + MOST_WORK_PER_RUN; task < tasks.length && this.work < end; task++) {
      const { demand, present } = tasks[task];
      if (this.max(demand) <= spare || this.max(present) === 0) continue;
      const isCompulsory = latest[task] < earliest[task] + this.lengths[task];
      if (isCompulsory && this.max(demand) > loads[task] && !this.trim(task)) return false;
      const isMovable = earliest[task] < latest[task] && loads[task] > spare && this.lengths[task] > 0;
      if (isMovable && !(this.pushLater(task) && this.pushEarlier(task))) return false;
    }
    return true;
  }

  /** What the other tasks leave during a step. */
  private roomFor(task: number, step: number): number {
    const time = this.profile.times[step];
    const isCompulsory = this.latest[task] <= time && time < this.earliest[task] + this.lengths[task];
    return this.room - this.profile.heights[step] + (isCompulsory ? this.loads[task] : 0);
  }

  private pushLater(task: number): boolean {
    const { times, count } = this.profile;
    const length = this.lengths[task];
    let start = this.earliest[task];
    for (let step = Math.max(this.profile.stepAt(start), 0); step < count - 1 && times[step] < start + length; step++) {
      if (this.roomFor(task, step) >= this.loads[task]) continue;
      while (start < times[step + 1]) {
        const time = Math.min(times[step + 1], start + length) - 1;
        start = times[step + 1] - time > MOST_POINTS * length ? times[step + 1] : time + 1;
        this.note(time, start - 1, task);
        if (!this.raise(this.tasks[task].start, start)) return false;
      }
    }
    return true;
  }

  private pushEarlier(task: number): boolean {
    const { times, count } = this.profile;
    const length = this.lengths[task];
    let end = this.latest[task] + length;
    for (
      let step = Math.min(this.profile.stepAt(end - 1), count - 2);
      step >= 0 && times[step + 1] > end - length;
      step--
    ) {
      if (this.roomFor(task, step) >= this.loads[task]) continue;
      while (end > times[step]) {
        const time = Math.max(times[step], end - length);
        end = time - times[step] > MOST_POINTS * length ? times[step] : time;
        this.note(end, time, task);
        if (!this.cap(this.tasks[task].start, end - length)) return false;
      }
    }
    return true;
  }

  /** During its compulsory part a task needs no more than the others leave. One that would need more is absent. */
  private trim(task: number): boolean {
    const { times, count } = this.profile;
    const { demand, present } = this.tasks[task];
    const isPresent = this.min(present) === 1;
    for (let step = Math.max(this.profile.stepAt(this.latest[task]), 0); step < count - 1; step++) {
      const time = Math.max(times[step], this.latest[task]);
      if (time >= this.earliest[task] + this.lengths[task]) break;
      const room = this.roomFor(task, step);
      if (room >= (isPresent ? this.max(demand) : this.min(demand))) continue;
      this.note(time, time, task);
      if (!isPresent) return this.cap(present, 0);
      if (!this.cap(demand, room)) return false;
    }
    return true;
  }

  /** The task runs at some time from `first` to `last`, and others throughout. The most demanding come first, so few are named. */
  protected explainNote(first: number, last: number, own: number): void {
    const { tasks, capacity } = this;
    let missing = this.maxThen(capacity) + 1;
    this.giveMax(capacity, missing - 1);
    if (own !== NO_TASK) {
      const length = this.minThen(tasks[own].duration);
      const load = Math.min(this.minThen(tasks[own].demand), missing);
      this.giveTask(tasks[own], first + 1 - length, last, length, load);
      missing -= load;
    }
    for (let index = 0; missing > 0; index++) {
      const task = tasks[index];
      if (index === own || this.maxThen(task.start) > first) continue;
      const length = this.minThen(task.duration);
      const load = Math.min(this.minThen(task.present) * this.minThen(task.demand), missing);
      if (load === 0 || length <= 0 || this.minThen(task.start) + length <= last) continue;
      this.giveTask(task, last + 1 - length, first, length, load);
      missing -= load;
    }
  }
}
