import type { NodeId } from "../../../model/problem.js";
import { type Literal, not } from "../../../propagation/literals.js";
import type { Incumbent } from "../../incumbent.js";
import { Alternation } from "../branching/alternation.js";
import type { Core } from "../core/core.js";
import { confer, harvest, type Outcomes, type Strategy } from "./strategy.js";

/** A leap is given up after this much work, or a few times what the last solution took if that is more. */
const LEAST_LEAP_BUDGET = 100_000;
/** With clauses of about this LBD, a long stall doubles its weight. */
const PROMISING_LBD = 50;
const MOST_EXTRA_WEIGHT = 6;

/**
 * Branch and bound: finds a solution, demands a better one, and so on until there is none. While better ones come easily,
 * it leaps, by assuming a gain that doubles each time.
 */
export class Improve implements Strategy {
  private readonly brancher: Alternation;
  private readonly core: Core;
  private readonly incumbent: Incumbent;
  private readonly isStrict: boolean;
  private stride = 0;
  private leapBudget = 0;
  private lastCost = Infinity;
  private workAtLastGain = 0;

  constructor(core: Core, incumbent: Incumbent, variables: readonly NodeId[]) {
    const { cost, problem } = core.lowered;
    this.core = core;
    this.incumbent = incumbent;
    this.isStrict = problem.search?.isStrict ?? false;
    this.brancher = new Alternation(core, variables);
    if (cost && incumbent.isOptimizing) core.activity.preferLow(cost.signed);
  }

  /** A proof is likelier the better the clauses that it learns, and matters more the longer no better solution has come. */
  get weight(): number {
    const { core, incumbent } = this;
    const stall = incumbent.cost < this.lastCost ? 0 : 1 - this.workAtLastGain / (core.totalWork + 1);
    return 1 + stall * Math.min(PROMISING_LBD / (core.database.usualLbd + 1), MOST_EXTRA_WEIGHT);
  }

  *turn(allowance: number): Outcomes {
    const { core, incumbent, brancher } = this;
    const end = core.work + allowance;
    while ((yield* confer(core, incumbent)) && core.work < end) {
      if (incumbent.cost < this.lastCost) {
        brancher.onImprovement();
        this.workAtLastGain = core.totalWork;
      }
      this.lastCost = incumbent.cost;
      brancher.takeOver();
      const began = core.work;
      const leap = this.leap();
      const verdict = yield* core.solve(leap ? [leap] : [], leap ? this.leapBudget : end - began);
      this.leapBudget = 0;
      if (verdict === "satisfied") {
        this.stride = Math.min(2 * this.stride + 1, 2 ** 52);
        this.leapBudget = Math.max(LEAST_LEAP_BUDGET, 2 * (core.work - began));
        yield* harvest(core, incumbent);
      } else if (leap) {
        this.stride = Math.floor(this.stride / 4);
        if (verdict === "unsatisfiable") core.addClause([not(leap)]);
      }
    }
  }

  /** Right after a solution: the assumption that the cost falls by the stride, but not past the middle of its range. */
  private leap(): Literal | undefined {
    const { cost, encoder } = this.core.lowered;
    if (!cost || this.isStrict || this.leapBudget === 0 || this.stride <= 1) return undefined;
    const drop = Math.min(this.stride, Math.ceil(encoder.max(cost) / 2 - encoder.min(cost) / 2));
    return drop > 0 ? encoder.atMost(cost, encoder.max(cost) - drop) : undefined;
  }
}
