// What the filters of a resource share: a copy of the tasks' bounds, and the means to explain an inference later.
import type { View } from "../../propagation/literals.js";
import type { Network } from "../../propagation/network.js";
import { FIRST_ROOM, type LiteralStack, withRoom } from "../../propagation/storage.js";
import type { Trail } from "../../propagation/trail.js";

/** It takes part if `present` is 1 and it has a duration. No demand is negative. */
export interface Task {
  readonly start: View;
  readonly duration: View;
  readonly demand: View;
  readonly present: View;
}

export const NO_TASK = -1;
/** The detail of an inference holds its filter's slot in so many bits, and the position of its note above them. */
export const SLOT_BITS = 2;

// A note on an inference: its entry on the trail, and then what `explainNote` is given.
const NOTE = 4;

/**
 * One rule of inference about tasks that share a capacity. It sees each task at its least duration and demand. A mirrored
 * filter sees time run backwards, so a rule that delays starts also brings ends forward.
 *
 * To explain an inference, it supposes the opposite, and shows that the bounds of that moment then overload the resource.
 */
export abstract class Filter {
  /** What its last run cost. */
  work = 0;
  /** Its position among the filters of its propagator. */
  slot = 0;
  protected readonly trail: Trail;
  protected readonly tasks: readonly Task[];
  protected readonly capacity: View;
  protected readonly isMirrored: boolean;
  /** By task, as of `read`. The load is its demand once it is sure to take part, and 0 until then. */
  readonly earliest: Float64Array;
  readonly latest: Float64Array;
  readonly lengths: Float64Array;
  readonly loads: Float64Array;
  private readonly network: Network;
  private notes: Float64Array = new Float64Array(FIRST_ROOM);
  private notesEnd = 0;
  /** While explaining: the entry, the literal that is supposed, and where the premises go. */
  protected moment = 0;
  private supposed = 0;
  private supposedBound = 0;
  private premises: LiteralStack | undefined;

  constructor(network: Network, tasks: readonly Task[], capacity: View, isMirrored = false) {
    this.network = network;
    this.trail = network.trail;
    this.tasks = tasks;
    this.capacity = capacity;
    this.isMirrored = isMirrored;
    this.earliest = new Float64Array(tasks.length);
    this.latest = new Float64Array(tasks.length);
    this.lengths = new Float64Array(tasks.length);
    this.loads = new Float64Array(tasks.length);
  }

  /** Returns false on a conflict. */
  abstract run(): boolean;

  /** Gives the premises of the inference that was noted with these figures. */
  protected abstract explainNote(from: number, to: number, task: number): void;

  explain(entry: number, bound: number, premises: LiteralStack): void {
    const note = (this.trail.details[entry] | 0) >> SLOT_BITS;
    this.moment = entry;
    this.supposed = this.trail.signed[entry] ^ 1;
    this.supposedBound = 1 - bound;
    this.premises = premises;
    this.network.charge(10 + 2 * this.tasks.length);
    this.explainNote(this.notes[note + 1], this.notes[note + 2], this.notes[note + 3] | 0);
  }

  protected read(): void {
    const { tasks, earliest, latest, lengths, loads, isMirrored } = this;
    for (let task = 0; task < tasks.length; task++) {
      const { start, duration, demand, present } = tasks[task];
      const length = Math.max(this.min(duration), 0);
      earliest[task] = isMirrored ? -this.max(start) - length : this.min(start);
      latest[task] = isMirrored ? -this.min(start) - length : this.max(start);
      lengths[task] = length;
      loads[task] = this.min(present) * this.min(demand);
    }
    this.work = 10 + 2 * tasks.length;
  }

  protected min({ signed, offset }: View): number {
    return this.trail.lower[signed] + offset;
  }

  protected max({ signed, offset }: View): number {
    return offset - this.trail.lower[signed ^ 1];
  }

  /** Notes the figures for the next inference. Notes on entries that have been undone make way. */
  protected note(from: number, to: number, task: number): void {
    const { size } = this.trail;
    let end = this.notesEnd;
    while (end > 0 && this.notes[end - NOTE] >= size) end -= NOTE;
    this.notesEnd = end + NOTE;
    this.notes = withRoom(this.notes, end + NOTE);
    this.notes[end] = size;
    this.notes[end + 1] = from;
    this.notes[end + 2] = to;
    this.notes[end + 3] = task;
    this.work += 4;
  }

  protected raise({ signed, offset }: View, bound: number): boolean {
    return this.trail.infer(signed, bound - offset, ((this.notesEnd - NOTE) << SLOT_BITS) | this.slot);
  }

  protected cap({ signed, offset }: View, bound: number): boolean {
    return this.trail.infer(signed ^ 1, offset - bound, ((this.notesEnd - NOTE) << SLOT_BITS) | this.slot);
  }

  /** Raises a task's earliest start, in this filter's time. */
  protected delay(task: number, time: number): boolean {
    const { start } = this.tasks[task];
    return this.isMirrored ? this.cap(start, -time - this.lengths[task]) : this.raise(start, time);
  }

  protected minThen({ signed, offset }: View): number {
    return this.lowerThen(signed) + offset;
  }

  protected maxThen({ signed, offset }: View): number {
    return offset - this.lowerThen(signed ^ 1);
  }

  protected giveMin({ signed, offset }: View, bound: number): void {
    this.give(signed, bound - offset);
  }

  protected giveMax({ signed, offset }: View, bound: number): void {
    this.give(signed ^ 1, offset - bound);
  }

  /** The premises that a task takes part, starts within some times, and is at least so long and so demanding. */
  protected giveTask(task: Task, earliest: number, latest: number, length: number, load: number): void {
    this.giveMin(task.start, earliest);
    this.giveMax(task.start, latest);
    this.giveMin(task.duration, length);
    this.giveMin(task.demand, load);
    this.giveMin(task.present, 1);
  }

  private lowerThen(signed: number): number {
    const bound = this.trail.lowerBefore(signed, this.moment);
    return signed === this.supposed ? Math.max(bound, this.supposedBound) : bound;
  }

  private give(signed: number, bound: number): void {
    if (bound > this.trail.rootLower[signed] && (signed !== this.supposed || bound > this.supposedBound))
      this.premises?.push(signed, bound);
  }
}
