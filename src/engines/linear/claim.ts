import type { Incumbent } from "../incumbent.js";

const MOST_WEIGHT = 3;
const LEAST_WEIGHT = 0.08;
/** What it keeps while there is reason to hope. */
const HOPEFUL_WEIGHT = 0.6;
/** Closing this share of the gap counts as progress. */
const PROGRESS = 0.08;
/** The work without progress that quarters the weight: this, and half of what came before. */
const LEAST_PATIENCE = 8_000_000;
/** The first optimum may take this long, since nothing can be judged before it. */
const MOST_FIRST_WORK = 120_000_000;
/** Within the first share of the cost, little is left to want but the proof. Within the second, a proof is in reach. */
const CLOSED_GAP = 0.01;
const NARROW_GAP = 0.04;

/** How the relaxation is doing. */
export interface Standing {
  readonly hasSolvedRoot: boolean;
  /** The share of its conflicts that the rows found, and propagation did not. */
  readonly refutedShare: number;
}

/** How much of the work the relaxation claims: much while it closes the gap, and ever less once it has stopped. */
export class Claim {
  weight = 1;
  private work = 0;
  private workAtProgress = 0;
  /** By how much its own turns have narrowed the gap since then. */
  private gain = 0;

  /** After a turn of so much work. */
  update(before: Pick<Incumbent, "cost" | "bound">, after: Incumbent, work: number, standing?: Standing): void {
    const { cost, bound } = after;
    this.work += work;
    if (bound > before.bound) this.gain += bound - before.bound;
    if (cost < before.cost) this.gain += before.cost - cost;
    const gap = cost < Infinity ? cost - bound : Math.abs(bound);
    if (this.gain > PROGRESS * gap) [this.gain, this.workAtProgress] = [0, this.work];
    const patience = LEAST_PATIENCE + this.workAtProgress / 2;
    const fading = (patience / (patience + this.work - this.workAtProgress)) ** 2;
    const hasProgressed = this.workAtProgress > 0;
    const most = hasProgressed || (after.isOptimizing && !standing?.hasSolvedRoot) ? MOST_WEIGHT : 1;
    this.weight = Math.max(LEAST_WEIGHT, this.floor(after, standing), most * fading);
  }

  private floor({ cost, bound }: Incumbent, standing: Standing | undefined): number {
    if (!standing?.hasSolvedRoot) return this.work < MOST_FIRST_WORK ? HOPEFUL_WEIGHT : 0;
    const gap = (cost - bound) / Math.abs(cost);
    if (this.workAtProgress > 0 && gap <= NARROW_GAP) return gap <= CLOSED_GAP ? MOST_WEIGHT : 1;
    return cost === Infinity || cost - bound <= 1 ? HOPEFUL_WEIGHT * standing.refutedShare : 0;
  }
}
