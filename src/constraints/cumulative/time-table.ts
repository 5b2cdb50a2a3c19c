import type { Signed } from "../../propagation/literals.js";
import { type Propagator, SLOW, type Subscribe } from "../../propagation/propagator.js";
import { lastAtMost, sortByKey } from "../../propagation/sorting.js";
import { applying, type Statement } from "../../propagation/statement.js";
import type { Trail } from "../../propagation/trail.js";

/** A short task would cross a long step in many small moves; past this many, it is moved in one. */
const MOST_POINTS = 8;

/** Moving thousands of tasks across a long profile could take seconds, so a call ends once explaining has cost this much. */
const MOST_WORK_PER_CALL = 100_000;

export interface Task<Variable = Signed> {
  readonly start: Variable;
  readonly duration: Variable;
  readonly demand: Variable;
}

/**
 * `cumulative` with no negative demand, by time-tabling. Wherever it starts, a task runs from its latest start to its earliest end. These
 * compulsory parts add up to a profile, and no task can run where the profile leaves it too little.
 *
 * An inference is explained by a single point in time where it can be, which makes for short and general clauses.
 */
export class TimeTable implements Propagator {
  readonly priority = SLOW;
  work = 0;
  private readonly trail: Trail;
  private readonly tasks: readonly Task[];
  private readonly capacity: Signed;
  /** The compulsory part of task `i` is from `times[2 * i]` to just before `times[2 * i + 1]`, at `demands[i]`. */
  private readonly times: Float64Array;
  private readonly demands: Float64Array;
  private readonly order: Int32Array;
  /** The profile: step `i` has the height `heights[i]` from `steps[i]` until the next step. The last has height 0. */
  private readonly steps: Float64Array;
  private readonly heights: Float64Array;
  private stepCount = 0;

  constructor(trail: Trail, tasks: readonly Task[], capacity: Signed) {
    this.trail = trail;
    this.tasks = tasks;
    this.capacity = capacity;
    this.times = new Float64Array(2 * tasks.length);
    this.demands = new Float64Array(tasks.length);
    this.order = Int32Array.from(this.times.keys());
    this.steps = new Float64Array(2 * tasks.length + 1);
    this.heights = new Float64Array(2 * tasks.length + 1);
  }

  statement(): Statement {
    const columns = (["start", "duration", "demand"] as const).map((part) => this.tasks.map((task) => task[part]));
    return applying({ kind: "cumulative" }, ...columns, this.capacity);
  }

  subscribe(subscribe: Subscribe): void {
    for (const { start, duration, demand } of this.tasks)
      for (const signed of [start, start ^ 1, duration, demand]) subscribe(signed);
    subscribe(this.capacity ^ 1);
  }

  propagate(): boolean {
    const { trail, tasks, capacity, heights } = this;
    this.work = 41 + 6 * tasks.length;
    const peak = this.buildProfile();
    if (peak < 0) return true;
    const height = Math.min(heights[peak], trail.upper(capacity) + 1);
    if (height > trail.lower[capacity]) {
      const middle = this.steps[peak] + Math.floor((this.steps[peak + 1] - this.steps[peak] - 1) / 2);
      this.giveLoad(middle, middle, height, -1);
      if (!trail.conclude(capacity, height)) return false;
    }
    const mostWork = this.work + MOST_WORK_PER_CALL;
    const spare = trail.upper(capacity) - heights[peak];
    for (let index = 0; index < tasks.length; index++) {
      const { start, duration, demand } = tasks[index];
      if (trail.upper(demand) <= spare || trail.lower[duration] <= 0) continue;
      if (!trail.isFixed(demand) && !this.capDemand(index)) return false;
      if (trail.isFixed(start) || this.demands[index] <= spare) continue;
      if (!this.delay(index) || !this.advance(index)) return false;
      // Only an inference adds work, and what that changed wakes it again for the other tasks.
      if (this.work > mostWork) break;
    }
    return true;
  }

  /** Returns the highest step, or -1 if there is none. */
  private buildProfile(): number {
    const { trail, tasks, times, demands, order, steps, heights } = this;
    for (let index = 0; index < tasks.length; index++) {
      const { start, duration, demand } = tasks[index];
      times[2 * index] = trail.upper(start);
      times[2 * index + 1] = trail.lower[start] + trail.lower[duration];
      demands[index] = trail.lower[demand];
    }
    sortByKey(order, times);
    let count = 0;
    let height = 0;
    for (let position = 0; position < order.length; position++) {
      const event = order[position];
      if (times[event & ~1] >= times[event | 1] || demands[event >> 1] === 0) continue;
      height += (event & 1) === 0 ? demands[event >> 1] : -demands[event >> 1];
      if (count === 0 || steps[count - 1] < times[event]) steps[count++] = times[event];
      heights[count - 1] = height;
    }
    this.stepCount = count;
    let peak = count > 0 ? 0 : -1;
    for (let step = 1; step < count; step++) if (heights[step] > heights[peak]) peak = step;
    return peak;
  }

  private isCompulsory(index: number, time: number): boolean {
    return this.times[2 * index] <= time && time < this.times[2 * index + 1];
  }

  /** Whether the other tasks leave too little for a task during a step. */
  private blocks(step: number, index: number): boolean {
    return (
      this.heights[step] + this.demands[index] > this.trail.upper(this.capacity) &&
      !this.isCompulsory(index, this.steps[step])
    );
  }

  /** Moves a task's earliest start past the steps that block it. */
  private delay(index: number): boolean {
    const { trail, steps } = this;
    const { start, duration } = this.tasks[index];
    const length = trail.lower[duration];
    for (
      let step = Math.max(lastAtMost(steps, this.stepCount, trail.lower[start]), 0);
      step < this.stepCount - 1;
      step++
    ) {
      if (steps[step] >= trail.lower[start] + length) break;
      while (this.blocks(step, index) && trail.lower[start] < steps[step + 1]) {
        const time = Math.min(steps[step + 1], trail.lower[start] + length) - 1;
        const last = steps[step + 1] - time > MOST_POINTS * length ? steps[step + 1] - 1 : time;
        this.giveBlockage(time, last, index);
        trail.given(start, time + 1 - length);
        if (!trail.conclude(start, last + 1)) return false;
      }
    }
    return true;
  }

  /** Moves a task's latest start before the steps that block it. */
  private advance(index: number): boolean {
    const { trail, steps } = this;
    const { start, duration } = this.tasks[index];
    const length = trail.lower[duration];
    for (
      let step = Math.min(lastAtMost(steps, this.stepCount, trail.upper(start) + length - 1), this.stepCount - 2);
      step >= 0;
      step--
    ) {
      if (steps[step + 1] <= trail.upper(start)) break;
      while (this.blocks(step, index) && trail.upper(start) + length > steps[step]) {
        const time = Math.max(steps[step], trail.upper(start));
        const first = time - steps[step] > MOST_POINTS * length ? steps[step] : time;
        this.giveBlockage(first, time, index);
        trail.given(start ^ 1, 0 - time);
        if (!trail.conclude(start ^ 1, length - first)) return false;
      }
    }
    return true;
  }

  /** A task's demand is at most what the others leave during its compulsory part. */
  private capDemand(index: number): boolean {
    const { trail, steps, heights, times, capacity } = this;
    const { demand } = this.tasks[index];
    for (
      let step = Math.max(lastAtMost(steps, this.stepCount, times[2 * index]), 0);
      step < this.stepCount - 1;
      step++
    ) {
      const time = Math.max(steps[step], times[2 * index]);
      if (time >= times[2 * index + 1]) break;
      const others = heights[step] - this.demands[index];
      if (others + trail.upper(demand) <= trail.upper(capacity)) continue;
      this.giveLoad(time, time, others, index);
      this.giveRunning(time, time, index);
      trail.givenLower(capacity ^ 1);
      if (!trail.conclude(demand ^ 1, others - trail.upper(capacity))) return false;
    }
    return true;
  }

  /** The premises under which a task cannot run at any time from `first` to `last`. */
  private giveBlockage(first: number, last: number, index: number): void {
    const { trail, capacity } = this;
    this.giveLoad(first, last, trail.upper(capacity) + 1 - this.demands[index], index);
    trail.givenLower(capacity ^ 1);
    trail.givenLower(this.tasks[index].duration);
    trail.given(this.tasks[index].demand, this.demands[index]);
  }

  /** The premises under which tasks other than `except` use at least `load` from `first` to `last`, within one step. */
  private giveLoad(first: number, last: number, load: number, except: number): void {
    let index = 0;
    for (let missing = load; missing > 0; index++) {
      if (index === except || this.demands[index] === 0 || !this.isCompulsory(index, first)) continue;
      this.giveRunning(first, last, index);
      this.trail.given(this.tasks[index].demand, Math.min(this.demands[index], missing));
      missing -= this.demands[index];
    }
    this.work += index >> 2;
  }

  private giveRunning(first: number, last: number, index: number): void {
    const { trail } = this;
    const { start, duration } = this.tasks[index];
    trail.given(start, last + 1 - trail.lower[duration]);
    trail.given(start ^ 1, 0 - first);
    trail.givenLower(duration);
  }
}
