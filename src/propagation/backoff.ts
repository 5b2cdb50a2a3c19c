import type { Network } from "./network.js";

/** The filters of a network that do not pay get this share of its work between them. */
const IDLE_SHARE = 1 / 32;
/** A call that pays earns this many more, and no more than so many are saved up. */
const CALLS_PER_REWARD = 4;
const MOST_SAVED_CALLS = 200;
/** A filter whose calls take more steps than this gets fewer for free. */
const MOST_FREE_STEPS = 1000;

/** The account, in counted work, of a filter that only strengthens other constraints, and so may sit out any call. */
export class Backoff {
  private readonly network: Network;
  private calls: number;
  private cost: number;
  private lastWork = 0;

  /** `steps` are about those of one call. */
  constructor(network: Network, freeCalls: number, steps: number) {
    this.network = network;
    this.calls = freeCalls * Math.min(MOST_FREE_STEPS / steps, 1);
    this.cost = 2 * steps;
    network.optionalFilters++;
  }

  /** Calls the filter if it can pay, and sets its `work` to 0 if not. Returns false on a conflict. */
  run(owner: { work: number; filter(): boolean }): boolean {
    const { network } = this;
    owner.work = 0;
    if (this.calls < 1 && (network.work - this.lastWork) * IDLE_SHARE <= this.cost * network.optionalFilters)
      return true;
    this.calls = Math.max(this.calls - 1, 0);
    const isConsistent = owner.filter();
    this.cost = 2 * owner.work;
    this.lastWork = network.work;
    return isConsistent;
  }

  reward(): void {
    if (this.calls < MOST_SAVED_CALLS) this.calls += CALLS_PER_REWARD;
  }
}
