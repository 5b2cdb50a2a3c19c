import type { Random } from "../../../model/numbers/random.js";
import type { Signed } from "../../../propagation/literals.js";
import type { Brancher, Core } from "../core/core.js";
import type { PriceList, ValueCosts } from "../value-costs.js";

/** Only so many open choices are compared for a decision, so that a descent stays linear. */
const MOST_COMPARED = 300;

/** A variable with a price list, or else a term of the cost. */
interface Choice {
  readonly signed: Signed;
  readonly offset: number;
  readonly weight: number;
  readonly prices: PriceList | undefined;
}

/** Takes the cheapest value, first where the second cheapest would cost most more. */
export class RegretBrancher implements Brancher {
  private readonly core: Core;
  private readonly all: readonly Choice[];
  private open: Choice[] = [];
  /** The choices before this are fixed. */
  private first = 0;
  /** Set by `regretOf`. */
  private cheapest = 0;
  private noise: Random | undefined;

  constructor(core: Core, { priceLists, others }: ValueCosts) {
    const { variables } = core.lowered;
    this.core = core;
    const choices = [
      ...priceLists.map((prices): Choice => ({ ...variables[prices.variable], weight: 0, prices })),
      ...others.map(({ signed, offset, weight }): Choice => ({ signed, offset, weight, prices: undefined })),
    ];
    const regrets = new Map(choices.map((choice) => [choice, this.regretOf(choice)]));
    this.all = choices.sort((left, right) => (regrets.get(right) as number) - (regrets.get(left) as number));
  }

  /** Makes it the core's brancher, at a root that is propagated. With `noise`, regrets are scaled at random. */
  takeOver(noise?: Random): void {
    const { core } = this;
    this.open = this.all.filter(({ signed }) => !core.trail.isFixed(signed));
    this.first = 0;
    this.noise = noise;
    core.brancher = this;
    core.network.charge(this.all.length);
  }

  decide(): boolean {
    const { open, core } = this;
    const { trail, network } = core;
    while (this.first < open.length && trail.isFixed(open[this.first].signed)) this.first++;
    let best: Choice | undefined;
    let greatest = -1;
    let value = 0;
    const end = Math.min(this.first + MOST_COMPARED, open.length);
    for (let index = this.first; index < end; index++) {
      if (trail.isFixed(open[index].signed)) continue;
      const regret = this.regretOf(open[index]) * (this.noise?.next() ?? 1);
      if (regret <= greatest) continue;
      [best, greatest, value] = [open[index], regret, this.cheapest];
    }
    network.charge(4 * (end - this.first));
    if (best?.prices) trail.decide(network.equalities.flagOf(best.signed, value), 1);
    else if (best) trail.decide(best.signed ^ 1, 0 - value);
    return best !== undefined;
  }

  onConflict(): boolean {
    return false;
  }

  onBacktrack(): void {
    this.first = 0;
  }

  private regretOf({ signed, offset, weight, prices }: Choice): number {
    const { trail, network } = this.core;
    if (!prices) {
      // A wide term is only pressed into its lower half: its very least is seldom within reach.
      const width = trail.upper(signed) - trail.lower[signed];
      this.cheapest = trail.lower[signed] + Math.floor(width / 2);
      return weight * Math.ceil(width / 2);
    }
    const { values, costs } = prices;
    let least = -1;
    for (let rank = 0; rank < values.length; rank++) {
      if (!network.equalities.allows(signed, values[rank] - offset)) continue;
      if (least >= 0) {
        network.charge(rank);
        return costs[rank] - costs[least];
      }
      least = rank;
      this.cheapest = values[rank] - offset;
    }
    return 0;
  }
}
