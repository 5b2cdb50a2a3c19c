import type { Encoder } from "../../encoding/encoder.js";
import { LARGEST_ADDEND } from "../../model/arithmetic.js";
import type { Steps } from "../../model/steps.js";
import { type Literal, negated, type View } from "../../propagation/literals.js";
import type { Encoding } from "../encoding.js";
import { HallIntervals } from "./hall-intervals.js";

/** It works by value if that takes at most this many flags, and the items are not far wider than many. */
const MOST_FLAGS = 1_100_000;
const MOST_SPAN_PER_ITEM = 12;
const MOST_SUM_FLAGS = 48;

/** Hall intervals keep the bounds consistent. Where there are flags, a value that one item takes also leaves the others. */
export const allDifferent: Encoding<"allDifferent"> = {
  largestValue: LARGEST_ADDEND,
  post({ items }, encoder) {
    // A sum only hears of bounds, so flags on a wide one cost much and prune little.
    const wideSums = items.filter((item) => encoder.isTotal(item) && encoder.span(item) > MOST_SUM_FLAGS);
    return postAllDifferent(items, 2 * wideSums.length <= items.length, encoder);
  },
};

export function* postAllDifferent(items: readonly View[], wantsFlags: boolean, encoder: Encoder): Steps<void> {
  const flagCount = items.reduce((total, item) => total + encoder.span(item), 0);
  const isByValue =
    wantsFlags &&
    flagCount <= MOST_FLAGS &&
    flagCount <= items.length * Math.max(MOST_SPAN_PER_ITEM * items.length, 64);
  if (isByValue) yield* postByValue(items, encoder);
  if (isByValue && items.length < 4) return;
  for (const side of [items, items.map(negated)])
    encoder.network.addPropagator(new HallIntervals(encoder.trail, side, isByValue));
}

/** At most one item takes each value; with no value to spare, exactly one. */
function* postByValue(items: readonly View[], encoder: Encoder): Steps<void> {
  const { trail, network, inequalities } = encoder;
  const takers = new Map<number, Literal[]>();
  for (const [index, item] of items.entries()) {
    if (index % 16 === 15) yield;
    encoder.addFlags(item);
    for (let value = encoder.min(item), last = encoder.max(item); value <= last; value++) {
      const literal = encoder.equals(item, value);
      if (!trail.fails(literal) && !takers.get(value)?.push(literal)) takers.set(value, [literal]);
    }
  }
  if (takers.size < items.length) encoder.clause();
  for (const [index, literals] of [...takers.values()].entries()) {
    if (index % 16 === 15) yield;
    encoder.atMostOne(literals);
    inequalities.addAtMostOne(literals);
    if (takers.size === items.length) network.addClause(literals);
  }
}
