import type { Incumbent } from "../../incumbent.js";
import type { Core } from "../core/core.js";
import type { Outcomes, Strategy } from "../strategies/strategy.js";
import { Explorer } from "./explorer.js";
import { structureOf } from "./structure.js";

const MOST_WEIGHT = 2;
const LEAST_WEIGHT = 0.15;
/** It is trusted for this much work before it has found anything. */
const TRIAL = 10_000_000;

/** Large neighbourhood search, on a core of its own, whose root does not demand a better solution than the best. */
export class Neighbourhoods implements Strategy {
  private readonly main: Core;
  private readonly incumbent: Incumbent;
  private explorer: Explorer | undefined;
  private workAtLastGain = 0;

  constructor(core: Core, incumbent: Incumbent) {
    this.main = core;
    this.incumbent = incumbent;
  }

  /** It fades as its last gain recedes, which leaves the work to those that can prove the solution best. */
  get weight(): number {
    if (!this.incumbent.isOptimizing || !this.incumbent.values || this.explorer?.isStranded) return 0;
    const recency = Math.min((this.workAtLastGain + TRIAL) / (this.explorer?.core.work ?? 0), 1);
    return Math.max((this.workAtLastGain > 0 ? MOST_WEIGHT : 1) * recency ** 2, LEAST_WEIGHT);
  }

  *turn(allowance: number): Outcomes {
    const { main, incumbent } = this;
    if (!this.explorer) {
      const core = yield* main.fork();
      yield* core.propagateRoot();
      this.explorer = new Explorer(core, incumbent, yield* structureOf(core.lowered));
    }
    const { explorer } = this;
    const { cost } = incumbent;
    const end = explorer.core.work + allowance;
    while (explorer.core.work < end && !incumbent.isClosed && (yield* explorer.catchUp())) yield* explorer.searchOne();
    if (incumbent.cost < cost) this.workAtLastGain = explorer.core.work;
  }
}
