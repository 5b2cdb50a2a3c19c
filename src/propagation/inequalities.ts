import type { Literal, View } from "./literals.js";
import type { Term } from "./sums.js";
import type { Trail } from "./trail.js";

/** The terms add up to at most `limit`. */
export interface Inequality {
  readonly terms: readonly Term[];
  readonly limit: number;
}

/** A weight on a view, or on a literal, which is worth 1 if it holds and 0 if not. */
export type Weighted = readonly [weight: number, item: View | Literal];

const MOST_TERMS = 100_000;
const LARGEST_TOTAL = 2 ** 40;

/**
 * Linear inequalities that every solution meets, however they are propagated. Any part of them is still true, so one that
 * is awkward or finds no room is left out.
 */
export class Inequalities {
  readonly all: Inequality[] = [];
  private room = MOST_TERMS;
  private readonly trail: Trail;

  constructor(trail: Trail) {
    this.trail = trail;
  }

  get isFull(): boolean {
    return this.room <= 0;
  }

  /** Only at the root. */
  add(items: readonly Weighted[], total: number): void {
    const { trail } = this;
    if (items.length < 2 || this.isFull) return;
    const terms: Term[] = [];
    let limit = total;
    let magnitude = Math.abs(total);
    for (const [weight, item] of items) {
      const { signed } = item;
      const [min, max] = [trail.lower[signed], trail.upper(signed)];
      let offset = "offset" in item ? item.offset : -min;
      if ("bound" in item && (trail.holds(item) || trail.fails(item))) offset = Number(trail.holds(item));
      else if ("bound" in item && max - min > 1) return;
      else if (weight !== 0) terms.push({ weight: Math.abs(weight), signed: weight > 0 ? signed : signed ^ 1 });
      limit -= weight * offset;
      magnitude += Math.abs(weight) * (Math.abs(offset) + Math.max(-min, max));
    }
    if (magnitude > LARGEST_TOTAL) return;
    this.room -= terms.length;
    this.all.push({ terms, limit });
  }

  addEquation(items: readonly Weighted[], total: number): void {
    this.add(items, total);
    this.add(
      items.map(([weight, item]) => [-weight, item]),
      -total,
    );
  }

  /** At least one of the literals holds. */
  addClause(literals: readonly Literal[]): void {
    this.add(
      literals.map((literal) => [-1, literal]),
      -1,
    );
  }
}
