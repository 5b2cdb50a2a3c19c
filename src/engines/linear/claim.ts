import type { Incumbent } from "../incumbent.js";

const MOST_WEIGHT = 3;
/** What it keeps while it seems near a proof, and what it keeps in any case. */
const HOPEFUL_WEIGHT = 0.7;
const LEAST_WEIGHT = 0.08;
/** Closing this share of the gap counts as progress. */
const PROGRESS = 0.08;
/** The work without progress that quarters the weight: this, and half of what came before. */
const LEAST_PATIENCE = 6_000_000;
const NARROW_GAP = 0.03;

/** How much of the work the relaxation claims: much while it closes the gap, and ever less once it has stopped. */
export class Claim {
  weight = 1;
  private work = 0;
  private workAtProgress = 0;
  /** By how much its own turns have narrowed the gap since then. */
  private gain = 0;

  /** After a turn. `refutedShare` is the share of its conflicts that the rows found, and propagation did not. */
  update(
    before: Pick<Incumbent, "cost" | "bound">,
    { cost, bound }: Incumbent,
    work: number,
    refutedShare: number,
  ): void {
    this.work += work;
    if (bound > before.bound) this.gain += bound - before.bound;
    if (cost < before.cost) this.gain += before.cost - cost;
    const gap = cost < Infinity ? cost - bound : Math.abs(bound);
    if (this.gain > PROGRESS * gap) [this.gain, this.workAtProgress] = [0, this.work];
    const patience = LEAST_PATIENCE + this.workAtProgress / 2;
    const fading = (patience / (patience + this.work - this.workAtProgress)) ** 2;
    const isNear = cost === Infinity || gap <= Math.max(NARROW_GAP * Math.abs(cost), 1);
    const floor = Math.max(LEAST_WEIGHT, isNear ? HOPEFUL_WEIGHT * refutedShare : 0);
    this.weight = Math.max(floor, (this.workAtProgress > 0 ? MOST_WEIGHT : 1) * fading);
  }
}
