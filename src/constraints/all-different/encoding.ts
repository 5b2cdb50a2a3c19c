import type { Encoder } from "../../encoding/encoder.js";
import { LARGEST_ADDEND } from "../../model/arithmetic.js";
import type { Steps } from "../../model/steps.js";
import { holding } from "../../propagation/at-most-one.js";
import { negated, type Signed, type View } from "../../propagation/literals.js";
import type { Encoding } from "../encoding.js";
import { HallIntervals } from "./hall-intervals.js";
import { local } from "./local.js";
import { relaxAllDifferent } from "./rows.js";

/** It works by value if that takes at most this many flags, and the items are not far wider than many. */
const MOST_FLAGS = 1_100_000;
const MOST_SPAN_PER_ITEM = 12;
const MOST_SUM_FLAGS = 48;
/** In a permutation this short, clause learning finds what Hall intervals would for less than they cost to set up. */
const LONGEST_PLAIN_PERMUTATION = 10;
const FLAGS_PER_PAUSE = 4096;

/** Hall intervals keep the bounds consistent. Where there are flags, a value that one item takes also leaves the others. */
export const allDifferent: Encoding<"allDifferent"> = {
  largestValue: LARGEST_ADDEND,
  local,
  post({ items }, encoder) {
    // A sum only hears of bounds, so flags on a wide one cost much and prune little.
    const wideSums = items.filter((item) => encoder.isTotal(item) && encoder.span(item) > MOST_SUM_FLAGS);
    return postAllDifferent(items, 2 * wideSums.length <= items.length, encoder);
  },
  relax: ({ items }, rows) => relaxAllDifferent(items, rows),
};

export function* postAllDifferent(items: readonly View[], wantsFlags: boolean, encoder: Encoder): Steps<void> {
  const flagCount = items.reduce((total, item) => total + encoder.span(item), 0);
  const isByValue =
    wantsFlags &&
    flagCount <= MOST_FLAGS &&
    flagCount <= items.length * Math.max(MOST_SPAN_PER_ITEM * items.length, 64);
  if (isByValue) {
    const valueCount = yield* postByValue(items, Math.ceil((FLAGS_PER_PAUSE * items.length) / flagCount), encoder);
    if (items.length < 4 || (valueCount === items.length && valueCount <= LONGEST_PLAIN_PERMUTATION)) return;
  }
  encoder.network.addPropagator(new HallIntervals(encoder.trail, items, isByValue));
  encoder.network.addPropagator(new HallIntervals(encoder.trail, items.map(negated), isByValue));
}

/** At most one item takes each value; with no value to spare, exactly one. Returns how many values there are. */
function* postByValue(items: readonly View[], itemsPerPause: number, encoder: Encoder): Steps<number> {
  const takers = new Map<number, Signed[]>();
  for (let index = 0; index < items.length; index++) {
    if ((index + 1) % itemsPerPause === 0) yield;
    addTaker(items[index], takers, encoder);
  }
  if (takers.size < items.length) encoder.clause();
  let unpaused = 0;
  for (const booleans of takers.values()) {
    encoder.atMostOneBoolean(booleans);
    if (takers.size === items.length) encoder.network.addClause(booleans.map(holding));
    unpaused += booleans.length;
    if (unpaused < FLAGS_PER_PAUSE) continue;
    unpaused = 0;
    yield;
  }
  return takers.size;
}

/** Lists, under each value that an item can have, the signed Boolean that says it does. */
function addTaker(item: View, takers: Map<number, Signed[]>, encoder: Encoder): void {
  const { trail, equalities } = encoder.network;
  encoder.addFlags(item);
  const hasFlags = encoder.hasFlags(item);
  for (let value = encoder.min(item), last = encoder.max(item); value <= last; value++) {
    const boolean = hasFlags
      ? equalities.flagOf(item.signed, value - item.offset)
      : encoder.booleanOf(encoder.equals(item, value));
    if (trail.upper(boolean) + (boolean & 1) === 0) continue;
    if (!takers.get(value)?.push(boolean)) takers.set(value, [boolean]);
  }
}
