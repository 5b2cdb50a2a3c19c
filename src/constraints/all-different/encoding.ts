import type { Encoder } from "../../encoding/encoder.js";
import { contains, domainOf, sizeOf, valuesOf } from "../../model/domain.js";
import { appendTo } from "../../model/multimap.js";
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import type { Steps } from "../../model/steps.js";
import { holding } from "../../propagation/at-most-one.js";
import { negated, not, type Signed, type View } from "../../propagation/literals.js";
import type { Encoding } from "../encoding.js";
import { definition } from "./definition.js";
import { HallIntervals } from "./hall-intervals.js";
import { local } from "./local.js";
import { Matching } from "./matching.js";
import { relaxAllDifferent } from "./rows.js";
import { TakenValues } from "./taken-values.js";

/** It works by value if the items are not far wider than many. */
const MOST_SPAN_PER_ITEM = 12;
const MOST_SUM_FLAGS = 48;
/** The search for strong components recurses this deep. */
const MOST_ITEMS_MATCHED = 1500;
const FLAGS_PER_PAUSE = 4096;

/**
 * Where there are flags, a value that one item takes leaves the others; Hall intervals and a matching add bounds and
 * domain consistency while they pay. Without flags, Hall intervals keep the bounds consistent, unless the items are many.
 */
export const allDifferent: Encoding<"allDifferent"> = {
  definitions: [definition],
  largestValue: LARGEST_ADDEND,
  local,
  post({ items }, encoder) {
    const { mostFlags } = encoder.thresholds;
    if (!isNarrow(items, encoder)) {
      const ranks = ranksOf(items, encoder);
      if (ranks) return postAllDifferent(ranks, true, encoder);
    }
    // A sum only hears of bounds, so flags on a wide one cost much and prune little.
    const wideSums = items.filter((item) => encoder.isTotal(item) && encoder.span(item) > MOST_SUM_FLAGS);
    return postAllDifferent(
      items,
      2 * wideSums.length <= items.length && spanOfAll(items, encoder) <= mostFlags,
      encoder,
    );
  },
  relax: ({ items }, rows) => relaxAllDifferent(items, rows),
};

function spanOfAll(items: readonly View[], encoder: Encoder): number {
  return items.reduce((total, item) => total + encoder.span(item), 0);
}

function isNarrow(items: readonly View[], encoder: Encoder): boolean {
  return spanOfAll(items, encoder) <= items.length * Math.max(MOST_SPAN_PER_ITEM * items.length, 64);
}

/** For wide items that have few values between them: views of each one's rank among those. */
function ranksOf(items: readonly View[], encoder: Encoder): View[] | undefined {
  const most = Math.min(2 * items.length, encoder.thresholds.mostFlags / 10 / items.length);
  const sets = items.map((item) => encoder.setOf(item));
  if (sets.some((set) => sizeOf(set) > most)) return undefined;
  const values = valuesOf(domainOf(sets.flatMap(valuesOf)));
  if (values.length === 0 || values.length > most) return undefined;
  return items.map((item, index) => {
    const rank = encoder.newView(0, values.length - 1);
    encoder.addFlags(rank);
    for (const [position, value] of values.entries()) {
      encoder.equate(encoder.atLeast(rank, position), encoder.atLeast(item, value));
      if (!contains(sets[index], value)) encoder.clause(not(encoder.equals(rank, position)));
    }
    return rank;
  });
}

export function* postAllDifferent(items: readonly View[], wantsFlags: boolean, encoder: Encoder): Steps<void> {
  const { network, trail, thresholds } = encoder;
  const isByValue = wantsFlags && isNarrow(items, encoder);
  const isLazy = !isByValue && items.length > thresholds.mostEagerItems;
  if (isLazy) network.addPropagator(new TakenValues(trail, items));
  if (isByValue) {
    const flagCount = spanOfAll(items, encoder);
    const valueCount = yield* postByValue(items, Math.ceil((FLAGS_PER_PAUSE * items.length) / flagCount), encoder);
    if (items.length < 4 || (valueCount === items.length && valueCount <= thresholds.longestPlainPermutation)) return;
    const least = items.reduce((min, item) => Math.min(min, encoder.min(item)), Infinity);
    const width = items.reduce((max, item) => Math.max(max, encoder.max(item)), least) - least + 1;
    if (width <= flagCount && items.length <= MOST_ITEMS_MATCHED)
      network.addPropagator(new Matching(network, items, least, width, encoder.newBackoff(flagCount)));
  }
  for (const side of [items, items.map(negated)])
    network.addPropagator(
      new HallIntervals(trail, side, isByValue || isLazy ? encoder.newBackoff(8 * items.length) : undefined),
    );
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
    appendTo(takers, value, boolean);
  }
}
