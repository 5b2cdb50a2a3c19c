import type { Incumbent } from "../../incumbent.js";
import { RegretBrancher } from "../branching/by-regret.js";
import type { Core } from "../core/core.js";
import { valueCostsOf } from "../value-costs.js";
import { confer, harvest, type Outcomes, type Strategy } from "./strategy.js";

/** With fewer terms than this, the cost says too little about any one choice. */
const LEAST_TERMS = 4;
const MOST_CONFLICTS = 100;

/** One greedy descent, which learns its way out of a few dead ends. */
export class CheapestFirst implements Strategy {
  weight: number;
  private readonly core: Core;
  private readonly incumbent: Incumbent;

  constructor(core: Core, incumbent: Incumbent) {
    this.core = core;
    this.incumbent = incumbent;
    this.weight = Number(incumbent.isOptimizing);
  }

  *turn(): Outcomes {
    const { core, incumbent } = this;
    this.weight = 0;
    if (!(yield* confer(core, incumbent))) return;
    const costs = yield* valueCostsOf(core.lowered);
    if (costs.terms.length < LEAST_TERMS) return;
    new RegretBrancher(core, costs).takeOver();
    if ((yield* core.solveWithin(MOST_CONFLICTS, [], core.parameters.headStart)) === "satisfied")
      yield* harvest(core, incumbent);
  }
}
