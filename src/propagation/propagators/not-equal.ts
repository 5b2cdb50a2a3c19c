import type { Equalities } from "../equalities.js";
import type { Literal, Signed } from "../literals.js";
import type { Network } from "../network.js";
import { bothSigns, type Propagator } from "../propagator.js";
import type { Term } from "../sums.js";
import type { Trail } from "../trail.js";

/** If a condition holds, the terms do not add up to `total`. It acts once at most one term is open. */
export class NotEqual implements Propagator {
  readonly triggers: readonly Signed[];
  readonly cost: number;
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
    this.triggers = [...bothSigns(terms.map((term) => term.signed)), condition.signed];
    this.cost = terms.length;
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
