import type { Literal, Signed } from "../literals.js";
import type { Propagator } from "../propagator.js";
import type { Trail } from "../trail.js";

export interface WideTerm {
  readonly weight: bigint;
  readonly signed: Signed;
}

/** If a condition holds, the terms add up to at most `limit`: the slow way, for a slack that can pass 2^53. */
export class WideSum implements Propagator {
  readonly triggers: readonly Signed[];
  readonly cost: number;
  private readonly trail: Trail;
  private readonly terms: readonly WideTerm[];
  private readonly limit: bigint;
  private readonly condition: Literal;

  constructor(trail: Trail, terms: readonly WideTerm[], limit: bigint, condition: Literal) {
    this.trail = trail;
    this.terms = terms;
    this.limit = limit;
    this.condition = condition;
    this.triggers = [...terms.map((term) => term.signed), condition.signed];
    this.cost = 30 * terms.length;
  }

  propagate(): boolean {
    const { trail, terms, condition } = this;
    let slack = this.limit;
    for (const { weight, signed } of terms) slack -= weight * BigInt(trail.lower[signed]);
    if (slack < 0n) {
      for (const { signed } of terms) trail.givenLower(signed);
      return trail.conclude(condition.signed ^ 1, 1 - condition.bound);
    }
    if (!trail.holds(condition)) return true;
    for (const term of terms) {
      const most = BigInt(trail.lower[term.signed]) + slack / term.weight;
      if (most >= trail.upper(term.signed)) continue;
      for (const other of terms) if (other !== term) trail.givenLower(other.signed);
      trail.given(condition.signed, condition.bound);
      trail.conclude(term.signed ^ 1, Number(-most));
    }
    return true;
  }
}
