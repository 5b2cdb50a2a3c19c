import type { Random } from "../../model/numbers/random.js";

/** A kind's share of the work goes with this power of its rate of success. */
const GREED = 0.8;
const SLOTS = 2048;
/** What each review leaves of the records before it. */
const MEMORY = 0.8;
/** No kind's share of the work is less than this, beside the best one's. */
const LEAST_SHARE = 0.04;

/** Picks among kinds of move, so that each gets a share of the work that grows with its successes for that work. */
export class Roulette {
  private readonly tries: Float64Array;
  private readonly work: Float64Array;
  private readonly successes: Float64Array;
  private readonly slots: Uint8Array = new Uint8Array(SLOTS);
  private readonly random: Random;

  constructor(kinds: number, random: Random) {
    this.random = random;
    this.tries = new Float64Array(kinds).fill(1);
    this.work = new Float64Array(kinds).fill(1);
    this.successes = new Float64Array(kinds);
    this.review();
  }

  pick(): number {
    return this.slots[this.random.below(SLOTS)];
  }

  record(kind: number, work: number, worth: number): void {
    this.tries[kind]++;
    this.work[kind] += work;
    this.successes[kind] += worth;
  }

  review(): void {
    const { tries, work, successes } = this;
    const totalWork = work.reduce((sum, one) => sum + one, 0);
    const merits = successes.map((count, kind) => (count / (work[kind] + 1) + 0.1 / totalWork) ** GREED);
    const least = LEAST_SHARE * Math.max(...merits);
    const odds = merits.map((merit, kind) => (Math.max(merit, least) * (tries[kind] + 0.01)) / (work[kind] + 1));
    const total = odds.reduce((sum, one) => sum + one, 0);
    for (let kind = 0, reached = 0; kind < odds.length; kind++) {
      // Each kind keeps at least one slot.
      this.slots.fill(kind, kind + Math.round(((SLOTS - odds.length) * reached) / total));
      reached += odds[kind];
      for (const record of [tries, work, successes]) record[kind] *= MEMORY;
    }
  }
}
