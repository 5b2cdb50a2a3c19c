import { postSelection } from "../../encoding/arithmetic.js";
import type { Encoder } from "../../encoding/encoder.js";
import { postAtMost } from "../../encoding/linear.js";
import { appendTo } from "../../model/multimap.js";
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import { constantView, type Literal, not, TRUE, times, type View } from "../../propagation/literals.js";
import { postAllDifferent } from "../all-different/encoding.js";
import { countRepeats } from "../all-different/local.js";
import { relaxAllDifferent } from "../all-different/rows.js";
import type { Encoding } from "../encoding.js";
import { definition } from "./definition.js";

/** It works by value if that takes at most this many flags in all, and this many for each item. */
const MOST_FLAGS = 1_000_000;
const MOST_FLAGS_PER_ITEM = 1000;

/** At most one item takes each other value, so no more items leave `value` than there are other values. */
export const allDifferentExcept: Encoding<"allDifferentExcept"> = {
  definitions: [definition],
  largestValue: LARGEST_ADDEND,
  *post({ array, value }, encoder) {
    const flagCount = array.reduce((total, item) => total + encoder.span(item), 0);
    if (flagCount > Math.min(MOST_FLAGS, MOST_FLAGS_PER_ITEM * array.length))
      return yield* postAllDifferent(standIns(array, value, encoder), false, encoder);
    const takers = new Map<number, Literal[]>();
    for (const item of array) {
      encoder.addFlags(item);
      for (let other = encoder.min(item); other <= encoder.max(item); other++) {
        if (other === value || !encoder.allows(item, other)) continue;
        const flag = encoder.equals(item, other);
        appendTo(takers, other, flag);
      }
      yield;
    }
    for (const flags of takers.values()) encoder.atMostOne(flags);
    const others = array.map((item) => times(1, encoder.indicator(not(encoder.equals(item, value)))));
    postAtMost(others, takers.size, TRUE, encoder);
  },
  *relax({ array, value }, rows) {
    if (array.every((item) => rows.isByValue(item))) yield* relaxAllDifferent(array, rows, value);
  },
  local: { measure: ({ array, value }, cells) => countRepeats(array, cells, value) },
};

/** The items, but where one is `value`, a value of its own that is above all the rest. */
function standIns(items: readonly View[], value: number, encoder: Encoder): View[] {
  const greatest = items.reduce((max, item) => Math.max(max, encoder.max(item)), -Infinity);
  return items.map((item, index) => {
    const own = greatest + 1 + index;
    const standIn = encoder.newView(encoder.min(item), own);
    const isExcepted = encoder.equals(item, value);
    postSelection(standIn, [constantView(own), item], [isExcepted, not(isExcepted)], encoder);
    return standIn;
  });
}
