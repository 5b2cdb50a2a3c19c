import { Random } from "../../../model/numbers/random.js";
import type { Literal, View } from "../../../propagation/literals.js";
import type { Core } from "../../learning/core/core.js";
import type { Program } from "../program.js";

const NEARLY_WHOLE = 0.01;
/** How many times the odds are greater where the best solution has another value. */
const DISAGREEMENT = 10;
const ADAPTATION = 1.4;

/**
 * Good solutions mostly agree with the relaxation where it is whole. This keeps such values, but for some at random, and
 * frees more of those where the best solution differs (after RENS and RINS).
 */
export class Neighbourhood {
  private readonly core: Core;
  private readonly program: Program;
  private readonly random: Random;
  /** The odds of freeing a variable. */
  private odds = 0.1;

  constructor(core: Core, program: Program) {
    this.core = core;
    this.program = program;
    this.random = new Random(core.parameters.seed + 1);
  }

  /** Assumptions that fix variables as in the tableau's last optimum. Only at the root. */
  around(best: readonly number[] | undefined): Literal[] {
    const literals: Literal[] = [];
    for (const [variable, view] of this.core.lowered.variables.entries()) {
      const value = this.wholeValueOf(view);
      if (value === undefined) continue;
      const odds = this.odds * (best && best[variable] !== value + view.offset ? DISAGREEMENT : 1);
      if (this.random.next() * (1 + odds) < odds) continue;
      literals.push({ signed: view.signed, bound: value }, { signed: view.signed ^ 1, bound: 0 - value });
    }
    return literals;
  }

  /** One that was searched to its end was too small, and any other too large. */
  adapt(wasExhausted: boolean): void {
    this.odds = wasExhausted ? Math.min(this.odds * ADAPTATION, 10) : this.odds / ADAPTATION;
  }

  private wholeValueOf({ signed }: View): number | undefined {
    const { trail, equalities } = this.core.network;
    const { isColumn, tableau } = this.program;
    this.program.steps += 50;
    if (trail.isFixed(signed)) return undefined;
    if (equalities.hasFlags(signed)) {
      for (let value = trail.lower[signed]; value <= trail.upper(signed); value++, this.program.steps += 4) {
        const flag = equalities.flagOf(signed, value) >> 1;
        if (isColumn[flag] === 1 && tableau.values[flag] > 1 - NEARLY_WHOLE) return value + 0;
      }
      return undefined;
    }
    const value = (signed & 1 ? -1 : 1) * tableau.values[signed >> 1];
    const whole = Math.min(Math.max(Math.round(value), trail.lower[signed]), trail.upper(signed));
    return isColumn[signed >> 1] === 1 && Math.abs(value - whole) < NEARLY_WHOLE ? whole + 0 : undefined;
  }
}
