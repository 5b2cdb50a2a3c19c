import type { Signed, View } from "../../../propagation/literals.js";
import { LINEAR, type Propagator, type Subscribe } from "../../../propagation/propagator.js";
import { applying, type Statement } from "../../../propagation/statement.js";
import { IndexQueue } from "../../../propagation/storage.js";
import type { Trail } from "../../../propagation/trail.js";
import type { Task } from "./structure.js";

/**
 * Of the tasks that a neighbourhood keeps, one that ended before another began still does, whatever their times. It is
 * told its precedences anew for each neighbourhood, within a scope, so nothing that follows from them outlasts them.
 */
export class KeptOrder implements Propagator {
  readonly priority = LINEAR;
  work = 0;
  private readonly trail: Trail;
  private readonly tasks: readonly Task[];
  /** By task. */
  private readonly later: number[][];
  private readonly earlier: number[][];
  /** The tasks whose bounds have moved. One that is left over after a conflict only costs a look. */
  private readonly moved: IndexQueue = new IndexQueue();

  constructor(trail: Trail, tasks: readonly Task[]) {
    this.trail = trail;
    this.tasks = tasks;
    this.later = tasks.map(() => []);
    this.earlier = tasks.map(() => []);
    this.moved.allow(tasks.length);
  }

  /** Keeps the order that some tasks have in a solution, and no other. The propagator must then be woken. */
  keep(isKept: (task: Task) => boolean, valueAt: (view: View) => number): void {
    const { tasks, later, earlier, moved } = this;
    for (const lists of [later, earlier]) for (const list of lists) list.length = 0;
    const starts = tasks.map(({ start }) => valueAt(start));
    const ends = tasks.map(
      ({ duration, present }, task) => starts[task] + valueAt(duration) * (present ? valueAt(present) : 1),
    );
    const kept = [...tasks.keys()].filter((task) => ends[task] > starts[task] && isKept(tasks[task]));
    const byEnd = kept.toSorted((left, right) => ends[left] - ends[right]);
    let ended = 0;
    let latestStart = -Infinity;
    for (const task of kept.sort((left, right) => starts[left] - starts[right])) {
      for (; ends[byEnd[ended]] <= starts[task]; ended++) latestStart = Math.max(latestStart, starts[byEnd[ended]]);
      // One that ended before another of these began comes first by way of that one.
      for (let rank = ended - 1; rank >= 0 && ends[byEnd[rank]] > latestStart; rank--) {
        later[byEnd[rank]].push(task);
        earlier[task].push(byEnd[rank]);
      }
      moved.add(task);
    }
  }

  statement(): Statement {
    const { tasks } = this;
    const endOf = ({ start, duration }: Task): Statement =>
      applying({ kind: "sum", weights: [1, 1], offset: 0 }, start, duration);
    const precedences = this.later.flatMap((list, task) =>
      list.map((other) => applying({ kind: "lessEqual" }, endOf(tasks[task]), tasks[other].start)),
    );
    return applying({ kind: "and" }, precedences);
  }

  subscribe(subscribe: Subscribe): void {
    for (const [task, { start, duration }] of this.tasks.entries())
      for (const signed of [start.signed, start.signed ^ 1, duration.signed]) subscribe(signed, task);
  }

  notify(task: number): boolean {
    if (this.later[task].length + this.earlier[task].length === 0) return false;
    this.moved.add(task);
    return true;
  }

  propagate(): boolean {
    const { tasks, moved } = this;
    for (this.work = 0; !moved.isEmpty; ) {
      const task = moved.take();
      const { start, duration } = tasks[task];
      for (const other of this.later[task]) {
        const { signed, offset } = tasks[other].start;
        if (!this.push(start.signed, duration, start.offset - offset, signed)) return false;
        if (!this.push(signed ^ 1, duration, start.offset - offset, start.signed ^ 1)) return false;
      }
      for (const other of this.earlier[task]) {
        const first = tasks[other];
        if (!this.push(start.signed ^ 1, first.duration, first.start.offset - start.offset, first.start.signed ^ 1))
          return false;
      }
    }
    return true;
  }

  /** `target >= source + duration + gap` */
  private push(source: Signed, duration: View, gap: number, target: Signed): boolean {
    const { trail } = this;
    const bound = trail.lower[source] + trail.lower[duration.signed] + duration.offset + gap;
    this.work += 2;
    if (bound <= trail.lower[target]) return true;
    trail.givenLower(source);
    trail.givenLower(duration.signed);
    return trail.conclude(target, bound);
  }
}
