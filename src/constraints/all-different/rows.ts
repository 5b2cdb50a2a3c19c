import { constantTerm, type Point, type Rows, type Separator } from "../../encoding/rows.js";
import { appendTo } from "../../model/multimap.js";
import type { Steps } from "../../model/steps.js";
import { negated, type Term, times, type View } from "../../propagation/literals.js";

/** At most one item takes each value; with no value to spare, exactly one. Without flags, only their sums are bounded. */
export function* relaxAllDifferent(items: readonly View[], rows: Rows, excepted?: number): Steps<void> {
  if (!items.every((item) => rows.isByValue(item))) {
    for (const side of [items, items.map(negated)]) {
      const least = side.reduce((min, item) => Math.min(min, rows.encoder.min(item)), Infinity);
      rows.atMost(shortfallOf(side, least), 0);
      rows.separators.push(new LeastSums(side, least));
    }
    return;
  }
  const takers = new Map<number, Term[]>();
  for (const item of items) {
    for (const [value, truth] of rows.valuesOf(item)) appendTo(takers, value, times(1, truth));
    if (rows.isPauseDue()) yield;
  }
  for (const [value, terms] of takers) {
    if (value !== excepted) rows.between(terms, Number(excepted === undefined && takers.size === items.length), 1);
    if (rows.isPauseDue()) yield;
  }
}

/** By how much the items add up to less than as many values in a row from `least`. */
function shortfallOf(items: readonly View[], least: number): Term[] {
  return items.flatMap((item, rank) => [times(-1, item), constantTerm(least + rank)]);
}

/** Tries the smallest item, the two smallest, and so on. */
class LeastSums implements Separator {
  readonly work: number;
  private readonly items: readonly View[];
  private readonly least: number;

  constructor(items: readonly View[], least: number) {
    this.items = items;
    this.least = least;
    this.work = 40 * items.length;
  }

  separate(point: Point, cut: (terms: readonly Term[]) => void): void {
    const sorted = this.items.toSorted((left, right) => point(left) - point(right));
    let [shortfall, worst, count] = [0, 0.01, 0];
    for (const [rank, item] of sorted.entries()) {
      shortfall += this.least + rank - point(item);
      if (shortfall > worst) [worst, count] = [shortfall, rank + 1];
    }
    if (count > 0) cut(shortfallOf(sorted.slice(0, count), this.least));
  }
}
