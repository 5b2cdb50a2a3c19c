import type { Signed } from "./literals.js";
import type { Propagator } from "./propagator.js";
import { Lists } from "./storage.js";

const MOST_CHEAP_COST = 40;
const NONE = -1;
const IDLE = -2;

/** The propagators, and the two queues in which they wait: one for the cheap, one for the rest. */
export class Agenda {
  /** By signed variable: the propagators that its rise wakes. */
  readonly listeners: Lists = new Lists(Int32Array);
  private readonly propagators: Propagator[] = [];
  /** By propagator: its queue, and who is behind it there (or IDLE). */
  private readonly queueOf: number[] = [];
  private readonly behind: number[] = [];
  private readonly heads: Int32Array = Int32Array.of(NONE, NONE);
  private readonly tails: Int32Array = Int32Array.of(NONE, NONE);

  add(propagator: Propagator): void {
    const id = this.propagators.push(propagator) - 1;
    this.queueOf.push(propagator.cost <= MOST_CHEAP_COST ? 0 : 1);
    this.behind.push(IDLE);
    for (const signed of propagator.triggers) this.listeners.push(signed, id);
    this.wake(id);
  }

  onRise(signed: Signed): void {
    const { listeners, behind } = this;
    const { data } = listeners;
    for (let index = listeners.start(signed), end = listeners.end(signed); index < end; index++) {
      if (behind[data[index]] === IDLE) this.wake(data[index]);
    }
  }

  /** Takes the next propagator to run. */
  take(): Propagator | undefined {
    const queue = this.heads[0] === NONE ? 1 : 0;
    const id = this.heads[queue];
    if (id === NONE) return undefined;
    this.heads[queue] = this.behind[id];
    this.behind[id] = IDLE;
    return this.propagators[id];
  }

  wakeAll(): void {
    for (let id = 0; id < this.behind.length; id++) if (this.behind[id] === IDLE) this.wake(id);
  }

  forgetWaiting(): void {
    while (this.take());
  }

  private wake(id: number): void {
    const queue = this.queueOf[id];
    if (this.heads[queue] === NONE) this.heads[queue] = id;
    else this.behind[this.tails[queue]] = id;
    this.tails[queue] = id;
    this.behind[id] = NONE;
  }
}
