import type { Equalities } from "../equalities.js";
import { constantView, type Literal, type Term } from "../literals.js";
import type { Network } from "../network.js";
import { FAST, type Propagator, type Subscribe, subscribeToBounds } from "../propagator.js";
import { applying, implying, type Statement } from "../statement.js";
import type { Trail } from "../trail.js";

/** If a condition holds, the terms, in normal form, do not add up to `total`. It acts once at most one term is open. */
export class NotEqual implements Propagator {
  readonly priority = FAST;
  readonly work: number;
  private readonly trail: Trail;
  private readonly equalities: Equalities;
  private readonly terms: readonly Term[];
  private readonly total: number;
  private readonly condition: Literal;

  constructor(network: Network, terms: readonly Term[], total: number, condition: Literal) {
    this.trail = network.trail;
    this.equalities = network.equalities;
    this.terms = terms;
    this.total = total;
    this.condition = condition;
    this.work = terms.length;
  }

  statement(): Statement {
    const sum = applying({ kind: "sum", weights: this.terms.map((term) => term.weight), offset: 0 }, this.terms);
    return implying(this.condition, applying({ kind: "notEqual" }, sum, constantView(this.total)));
  }

  subscribe(subscribe: Subscribe): void {
    subscribeToBounds(
      this.terms.map((term) => term.signed),
      subscribe,
    );
    subscribe(this.condition.signed);
  }

  propagate(): boolean {
    const { trail, condition, equalities } = this;
    let open: Term | undefined;
    let rest = this.total;
    for (const term of this.terms) {
      if (trail.isFixed(term.signed)) rest -= term.weight * trail.lower[term.signed];
      else if (open) return true;
      else open = term;
    }
    if (!open) {
      if (rest !== 0 || trail.fails(condition)) return true;
      this.giveFixedTerms(undefined);
      return trail.conclude(condition.signed ^ 1, 1 - condition.bound);
    }
    const { signed, weight } = open;
    const value = rest / weight;
    if (!trail.holds(condition) || !Number.isInteger(value) || !equalities.allows(signed, value)) return true;
    const hasFlags = equalities.hasFlags(signed);
    const edge = trail.lower[signed] === value ? signed : signed ^ 1;
    if (!hasFlags && edge !== signed && trail.upper(signed) !== value) return true;
    this.giveFixedTerms(open);
    trail.given(condition.signed, condition.bound);
    if (hasFlags) return trail.conclude(equalities.flagOf(signed, value) ^ 1, 0);
    trail.givenLower(edge);
    return trail.conclude(edge, trail.lower[edge] + 1);
  }

  private giveFixedTerms(except: Term | undefined): void {
    for (const term of this.terms) if (term !== except) this.trail.givenBounds(term.signed);
  }
}
