import { constantView, type Inequality, type Literal, type Term, times, viewOf } from "../propagation/literals.js";
import type { Trail } from "../propagation/trail.js";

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

  /** The terms that add each literal's weight if it holds; undefined if one is not on a variable with two values. */
  counting(literals: readonly Literal[], weightOf: (index: number) => number): Term[] | undefined {
    const { trail } = this;
    const terms: Term[] = [];
    for (const [index, literal] of literals.entries()) {
      const { signed, bound } = literal;
      const isDecided = trail.holds(literal) || trail.fails(literal);
      if (!isDecided && trail.upper(signed) - trail.lower[signed] > 1) return undefined;
      terms.push(
        times(weightOf(index), isDecided ? constantView(Number(trail.holds(literal))) : { signed, offset: 1 - bound }),
      );
    }
    return terms;
  }

  /** Only at the root. */
  add(items: readonly Term[] | undefined, total: number): void {
    const { trail } = this;
    if (!items || items.length < 2 || this.isFull) return;
    const terms: Term[] = [];
    let limit = total;
    let magnitude = Math.abs(total);
    for (const { weight, signed, offset } of items) {
      if (weight !== 0 && signed > 1) terms.push(times(Math.abs(weight), viewOf(weight > 0 ? signed : signed ^ 1)));
      limit -= weight * offset;
      magnitude += Math.abs(weight) * (Math.abs(offset) + Math.max(-trail.lower[signed], trail.upper(signed)));
    }
    if (magnitude > LARGEST_TOTAL) return;
    this.room -= terms.length;
    this.all.push({ terms, limit });
  }

  addEquation(items: readonly Term[] | undefined, total: number): void {
    this.add(items, total);
    this.add(
      items?.map((term) => times(-term.weight, term)),
      -total,
    );
  }

  addAtMostOne(literals: readonly Literal[]): void {
    if (!this.isFull)
      this.add(
        this.counting(literals, () => 1),
        1,
      );
  }

  /** At least one of the literals holds. */
  addClause(literals: readonly Literal[]): void {
    if (!this.isFull)
      this.add(
        this.counting(literals, () => -1),
        -1,
      );
  }
}
