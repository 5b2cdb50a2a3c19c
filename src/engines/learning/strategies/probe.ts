import { not } from "../../../propagation/literals.js";
import type { Incumbent } from "../../incumbent.js";
import type { Core } from "../core/core.js";
import { confer, type Outcomes, type Strategy } from "./strategy.js";

const LEAST_WEIGHT = 0.01;

/** Probing: tries each variable in either half of its range, and rules out a half in which propagation alone fails. */
export class Probe implements Strategy {
  weight = 0.1;
  private readonly core: Core;
  private readonly incumbent: Incumbent;
  private next = 0;

  constructor(core: Core, incumbent: Incumbent) {
    this.core = core;
    this.incumbent = incumbent;
  }

  *turn(allowance: number): Outcomes {
    const { core, incumbent } = this;
    const { trail } = core;
    const end = core.work + allowance;
    let [probes, failures] = [0, 0];
    if (incumbent.isOptimizing) yield* this.bisectCost(end);
    for (let left = trail.signedCount; left > 0 && core.work < end; left--) {
      const signed = this.next++ % trail.signedCount;
      if (trail.rootLower[signed] + trail.rootLower[signed ^ 1] === 0) continue;
      if (!(yield* confer(core, incumbent))) return;
      if (trail.isFixed(signed)) continue;
      const half = {
        signed,
        bound: trail.lower[signed] + Math.ceil(trail.upper(signed) / 2 - trail.lower[signed] / 2),
      };
      probes++;
      if (yield* core.probe(half)) continue;
      core.addClause([not(half)]);
      failures++;
    }
    // With every variable fixed there is nothing left to probe, and the solution is the tree search's to report.
    if (probes === 0) this.weight = 0;
    else this.weight = failures > 0 ? 0.1 : Math.max(this.weight / 4, LEAST_WEIGHT);
  }

  /** Finds the least cost that propagation allows. That is how the bound of a makespan hears of an overloaded resource. */
  private *bisectCost(end: number): Outcomes {
    const { core, incumbent } = this;
    const { cost, encoder } = core.lowered;
    for (let allowed = Infinity; cost && (yield* confer(core, incumbent)) && core.work < end; ) {
      allowed = Math.min(allowed, encoder.max(cost));
      if (encoder.min(cost) >= allowed) return;
      const middle = encoder.min(cost) + Math.floor(allowed / 2 - encoder.min(cost) / 2);
      core.network.isThorough = true;
      const isPossible = yield* core.probe(encoder.atMost(cost, middle));
      core.network.isThorough = false;
      if (isPossible) allowed = middle;
      else core.addClause([encoder.atLeast(cost, middle + 1)]);
    }
  }
}
