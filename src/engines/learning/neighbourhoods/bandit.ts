import type { Random } from "../../../model/numbers/random.js";

/** What each use of an option leaves of its record. */
const DECAY = 0.97;
/** Even an option that never gains is taken to gain this much a use, so that it is still tried now and then. */
const HOPE = 0.02;

/** Chooses among options at random, in proportion to what each has lately gained for its work. */
export class Bandit<Option> {
  readonly options: readonly Option[];
  private readonly random: Random;
  private readonly gains: number[];
  private readonly works: number[];
  private last = -1;
  private untried = 0;

  constructor(options: readonly Option[], random: Random) {
    this.options = options;
    this.random = random;
    this.gains = options.map(() => 0.3);
    this.works = options.map(() => 0);
  }

  choose(): Option {
    if (this.untried < this.options.length) this.last = this.untried++;
    else {
      const rates = this.gains.map((gain, index) => (gain + HOPE) / (this.works[index] + 1));
      let left = this.random.next() * rates.reduce((total, rate) => total + rate, 0);
      for (this.last = 0; this.last + 1 < rates.length && left >= rates[this.last]; this.last++)
        left -= rates[this.last];
    }
    return this.options[this.last];
  }

  /** Hears how the last choice did: a gain from 0 to 1, for some work. */
  reward(gain: number, work: number): void {
    const { gains, works, last } = this;
    gains[last] += 3 * (1 - DECAY) * (gain - gains[last]);
    works[last] += works[last] === 0 ? work : 3 * (1 - DECAY) * (work - works[last]);
  }
}
