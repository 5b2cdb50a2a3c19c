import type { Literal, Signed, Term } from "../literals.js";
import { LINEAR, type Propagator, type Subscribe } from "../propagator.js";
import { implying, type Statement } from "../statement.js";
import type { Trail } from "../trail.js";

/** If a condition holds, the terms add up to at most 0. It keeps bounds as `Sums` does, for a slack that can pass 2^53. */
export class WideSum implements Propagator {
  readonly priority = LINEAR;
  readonly work: number;
  private readonly trail: Trail;
  private readonly terms: readonly Term[];
  private readonly condition: Literal;
  /** The terms in normal form. */
  private readonly weights: Map<Signed, bigint> = new Map();
  private limit = 0n;

  constructor(trail: Trail, terms: readonly Term[], condition: Literal) {
    this.trail = trail;
    this.terms = terms;
    this.condition = condition;
    this.work = 30 * terms.length;
    const totals = new Map<Signed, bigint>();
    for (const { weight, signed, offset } of terms) {
      this.limit -= BigInt(weight) * BigInt(offset);
      totals.set(signed & ~1, (totals.get(signed & ~1) ?? 0n) + BigInt(signed & 1 ? -weight : weight));
    }
    for (const [signed, total] of totals) {
      if (total !== 0n) this.weights.set(total > 0n ? signed : signed ^ 1, total > 0n ? total : -total);
    }
  }

  statement(): Statement {
    return implying(this.condition, { terms: this.terms, limit: 0 });
  }

  subscribe(subscribe: Subscribe): void {
    for (const signed of this.weights.keys()) subscribe(signed);
    subscribe(this.condition.signed);
  }

  propagate(): boolean {
    const { trail, weights, condition } = this;
    let slack = this.limit;
    for (const [signed, weight] of weights) slack -= weight * BigInt(trail.lower[signed]);
    if (slack < 0n) {
      for (const signed of weights.keys()) trail.givenLower(signed);
      return trail.conclude(condition.signed ^ 1, 1 - condition.bound);
    }
    if (!trail.holds(condition)) return true;
    for (const [signed, weight] of weights) {
      const most = BigInt(trail.lower[signed]) + slack / weight;
      if (most >= trail.upper(signed)) continue;
      for (const other of weights.keys()) if (other !== signed) trail.givenLower(other);
      trail.given(condition.signed, condition.bound);
      trail.conclude(signed ^ 1, Number(-most));
    }
    return true;
  }
}
