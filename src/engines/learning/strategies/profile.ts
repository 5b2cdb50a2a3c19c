import { lastAtMost } from "../../../propagation/sorting.js";

/** The load on a resource over time, as steps. Neighbouring steps differ, so a stretch that is full is crossed at once. */
export class Profile {
  /** Step `i` has the load `loads[i]` from `times[i]` until the next. */
  private readonly times: number[] = [-Infinity];
  private readonly loads: number[] = [0];
  steps = 0;

  /** The first start from `earliest` on at which the load stays at most `most` for a duration. `most` is not negative. */
  firstFit(earliest: number, duration: number, most: number): number {
    const { times, loads } = this;
    let start = earliest;
    for (let step = this.stepAt(earliest); step < times.length && times[step] < start + duration; step++, this.steps++)
      if (loads[step] > most) start = times[step + 1];
    return start;
  }

  add(start: number, end: number, demand: number): void {
    const first = this.split(start);
    const last = this.split(end);
    for (let step = first; step < last; step++) this.loads[step] += demand;
    this.join(last);
    this.join(first);
  }

  private stepAt(time: number): number {
    return lastAtMost(this.times, this.times.length, time);
  }

  /** Returns the step that then begins at `time`. */
  private split(time: number): number {
    const step = this.stepAt(time);
    if (this.times[step] === time) return step;
    this.times.splice(step + 1, 0, time);
    this.loads.splice(step + 1, 0, this.loads[step]);
    return step + 1;
  }

  private join(step: number): void {
    if (this.loads[step] !== this.loads[step - 1]) return;
    this.times.splice(step, 1);
    this.loads.splice(step, 1);
  }
}
