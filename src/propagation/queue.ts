import type { Signed } from "./literals.js";
import { COSTLY, FAST, LINEAR, type Priority, type Propagator, SLOW } from "./propagator.js";
import { FIRST_PROPAGATOR } from "./reasons.js";
import { IndexQueue, Lists } from "./storage.js";
import { PROPAGATORS } from "./subscribers.js";
import type { Trail } from "./trail.js";

export const NO_PROPAGATOR = -1;

/** The propagators, who has subscribed to what, and a queue of those that wait for each priority. */
export class PropagatorQueue {
  readonly propagators: Propagator[] = [];
  notifications = 0;
  /** Whether any propagator has a `refresh`. */
  isAnyLazy = false;
  /** By signed variable: pairs of a propagator and its tag. A propagator that has no `notify` is inverted. */
  private readonly subscriptions: Lists = new Lists(Int32Array);
  private readonly queues: readonly IndexQueue[] = [FAST, LINEAR, SLOW, COSTLY].map(() => new IndexQueue());
  /** By propagator: the queue of its priority. */
  private readonly homes: IndexQueue[] = [];
  private readonly trail: Trail;

  constructor(trail: Trail) {
    this.trail = trail;
  }

  add(propagator: Propagator): void {
    const id = this.propagators.push(propagator) - 1;
    const home = this.queues[propagator.priority];
    this.homes.push(home);
    home.allow(id + 1);
    home.add(id);
    this.isAnyLazy ||= propagator.refresh !== undefined;
    propagator.subscribe((signed, tag = 0) => {
      if (this.trail.rootLower[signed] + this.trail.rootLower[signed ^ 1] === 0) return;
      this.subscriptions.push(signed, propagator.notify ? id : ~id);
      this.subscriptions.push(signed, tag);
      this.trail.subscribers[signed] |= PROPAGATORS;
    });
  }

  onRise(signed: Signed): void {
    const { subscriptions, homes } = this;
    const { data } = subscriptions;
    const end = subscriptions.end(signed);
    this.notifications += (end - subscriptions.start(signed)) >> 1;
    for (let index = subscriptions.start(signed); index < end; index += 2) {
      const id = data[index];
      if (id < 0) homes[~id].add(~id);
      else if (this.propagators[id].notify?.(data[index + 1])) homes[id].add(id);
    }
  }

  /** Has the propagators that put off their inferences make those on a variable. */
  refresh(signed: Signed): void {
    const { subscriptions, trail } = this;
    for (let index = subscriptions.start(signed); index < subscriptions.end(signed); index += 2) {
      const id = subscriptions.data[index];
      const propagator = this.propagators[id < 0 ? ~id : id];
      if (!propagator.refresh) continue;
      trail.author = FIRST_PROPAGATOR + (id < 0 ? ~id : id);
      propagator.refresh(subscriptions.data[index + 1]);
      this.notifications += 2 * propagator.work;
    }
  }

  /** Takes the next propagator to run of a priority up to `last`, by its position. */
  take(last: Priority): number {
    for (let priority = FAST; priority <= last; priority++)
      if (!this.queues[priority].isEmpty) return this.queues[priority].take();
    return NO_PROPAGATOR;
  }

  wake(id: number): void {
    this.homes[id].add(id);
  }

  wakeAll(): void {
    for (let id = 0; id < this.homes.length; id++) this.wake(id);
  }

  forgetWaiting(): void {
    for (let priority = FAST; priority <= COSTLY; priority++) this.queues[priority].clear();
  }
}
