import { constantView, type Literal, type Signed, type Term } from "../literals.js";
import type { Network } from "../network.js";
import { FAST, type Propagator, type Subscribe, subscribeToBounds } from "../propagator.js";
import { applying, implying, type Statement } from "../statement.js";

const NONE = -1;

/** If a condition holds, the terms, in normal form, do not add up to `total`. It acts once at most one term is open. */
export class NotEqual implements Propagator {
  private readonly network: Network;
  /** Pairs of a signed variable and its weight. A model may have a million of these propagators, so each is kept small. */
  private readonly cells: readonly number[];
  private readonly total: number;
  private readonly condition: Literal;

  constructor(network: Network, terms: readonly Term[], total: number, condition: Literal) {
    this.network = network;
    const cells: number[] = [];
    for (let index = 0; index < terms.length; index++) cells.push(terms[index].signed, terms[index].weight);
    this.cells = cells.slice();
    this.total = total;
    this.condition = condition;
  }

  get priority(): typeof FAST {
    return FAST;
  }

  get work(): number {
    return this.cells.length >> 1;
  }

  statement(): Statement {
    const weights = this.cells.filter((_, index) => index % 2 === 1);
    const sum = applying({ kind: "sum", weights, offset: 0 }, this.variables);
    return implying(this.condition, applying({ kind: "notEqual" }, sum, constantView(this.total)));
  }

  subscribe(subscribe: Subscribe): void {
    subscribeToBounds(this.variables, subscribe);
    subscribe(this.condition.signed);
  }

  propagate(): boolean {
    const { cells, condition } = this;
    const { trail, equalities } = this.network;
    let open = NONE;
    let rest = this.total;
    for (let index = 0; index < cells.length; index += 2) {
      if (trail.isFixed(cells[index])) rest -= cells[index + 1] * trail.lower[cells[index]];
      else if (open !== NONE) return true;
      else open = index;
    }
    if (open === NONE) {
      if (rest !== 0 || trail.fails(condition)) return true;
      this.giveFixedTerms(NONE);
      return trail.conclude(condition.signed ^ 1, 1 - condition.bound);
    }
    const signed = cells[open];
    const value = rest / cells[open + 1];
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

  private get variables(): Signed[] {
    return this.cells.filter((_, index) => index % 2 === 0);
  }

  private giveFixedTerms(except: number): void {
    const { cells } = this;
    for (let index = 0; index < cells.length; index += 2)
      if (index !== except) this.network.trail.givenBounds(cells[index]);
  }
}
