import type { Literal, Signed, View } from "../literals.js";
import type { Propagator } from "../propagator.js";
import type { Trail } from "../trail.js";

export interface Option extends View {
  /** The option is only open while this does not fail. */
  readonly condition: Literal;
}

/**
 * `result` is at least one of the open options. This is the half of `min`, `max`, `abs` and indexing that cannot be said
 * by differences: with negated views, "at least" becomes "at most".
 */
export class AtLeastOneOf implements Propagator {
  readonly triggers: readonly Signed[];
  readonly cost: number;
  private readonly trail: Trail;
  private readonly result: Signed;
  private readonly options: readonly Option[];

  constructor(trail: Trail, result: Signed, options: readonly Option[]) {
    this.trail = trail;
    this.result = result;
    this.options = options;
    this.triggers = [
      ...new Set([result ^ 1, ...options.flatMap(({ signed, condition }) => [signed, condition.signed ^ 1])]),
    ];
    this.cost = options.length;
  }

  propagate(): boolean {
    const { trail, result } = this;
    const { lower } = trail;
    const ceiling = trail.upper(result);
    let least = ceiling + 1;
    let fitting: Option | undefined;
    let fittingCount = 0;
    for (const option of this.options) {
      const value = lower[option.signed] + option.offset;
      if (value > ceiling || trail.fails(option.condition)) continue;
      fitting = option;
      if (value < least) least = value;
      if (++fittingCount > 1 && least <= lower[result]) return true;
    }
    if (least > lower[result]) {
      this.giveOthersAtLeast(least, undefined);
      if (!trail.conclude(result, least)) return false;
    }
    if (fittingCount > 1 || !fitting || trail.upper(fitting.signed) + fitting.offset <= ceiling) return true;
    this.giveOthersAtLeast(ceiling + 1, fitting);
    trail.givenLower(result ^ 1);
    return trail.conclude(fitting.signed ^ 1, fitting.offset - ceiling);
  }

  private giveOthersAtLeast(bound: number, except: Option | undefined): void {
    const { trail } = this;
    for (const option of this.options) {
      if (option === except) continue;
      const { signed, offset, condition } = option;
      if (trail.lower[signed] + offset >= bound) trail.given(signed, bound - offset);
      else trail.given(condition.signed ^ 1, 1 - condition.bound);
    }
  }
}
