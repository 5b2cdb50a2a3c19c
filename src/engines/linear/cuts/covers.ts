import type { Row, Rows } from "../../../encoding/rows.js";
import { type Term, times, type View } from "../../../propagation/literals.js";

const MOST_ITEMS = 500;
const NEARLY_WHOLE = 1e-4;

/** A truth value that uses up room, and how true it is at the optimum. */
interface Item {
  readonly truth: View;
  readonly size: number;
  readonly share: number;
}

/**
 * A lifted cover of one side of a row. Some items cannot all fit, so all but one of them is the most. That is first said
 * with the items that the optimum takes whole packed, and those it leaves out absent. They are then let go one by one,
 * each with the best weight that keeps the cut true.
 */
export function coverOf(row: Row, sign: number, values: Float64Array, rows: Rows): Row | undefined {
  const { rootLower } = rows.encoder.trail;
  const items: Item[] = [];
  let room = sign > 0 ? row.max : -row.min;
  for (const [term, column] of row.columns.entries()) {
    const size = Math.abs(row.weights[term]);
    const signed = 2 * column + Number(sign * row.weights[term] < 0);
    const share = (signed & 1 ? -1 : 1) * values[column] - rootLower[signed];
    room -= size * rootLower[signed];
    if (rootLower[signed] + rootLower[signed ^ 1] === -1)
      items.push({ truth: { signed, offset: 0 - rootLower[signed] }, size, share });
  }
  if (items.length > MOST_ITEMS) return undefined;
  items.sort((left, right) => right.share - left.share || right.size - left.size);
  const packed = items.filter(({ share }) => share > 1 - NEARLY_WHOLE);
  room -= packed.reduce((total, { size }) => total + size, 0);
  const cover: Item[] = [];
  let excess = -room;
  for (const item of items.slice(packed.length)) {
    if (excess > 0 || item.share < NEARLY_WHOLE) break;
    cover.push(item);
    excess += item.size;
  }
  if (room < 0 || excess <= 0) return undefined;

  // By total weight in the cut: the least room in which the items so far reach it.
  const needs = [0];
  const terms: Term[] = [];
  const include = (item: Item, weight: number): void => {
    const known = needs.length;
    for (let total = known - 1 + weight; total > 0 && weight > 0; total--)
      needs[total] = Math.min(needs[total] ?? Infinity, needs[Math.max(total - weight, 0)] + item.size);
    terms.push(times(weight, item.truth));
  };
  const mostWithin = (space: number): number => needs.findLastIndex((need) => need <= space);
  for (const item of cover) include(item, 1);
  let limit = mostWithin(room);
  // An item that does not fit beside the packed ones must wait for them to be let go.
  const others = items.slice(packed.length + cover.length);
  const isEarly = (item: Item): boolean => item.share > NEARLY_WHOLE && item.size <= room;
  const late = others.filter((item) => !isEarly(item));
  for (const item of others.filter(isEarly)) include(item, limit - mostWithin(room - item.size));
  for (const item of packed) {
    room += item.size;
    const weight = mostWithin(room) - limit;
    limit += weight;
    include(item, weight);
    if (needs.length > MOST_ITEMS) return undefined;
  }
  for (const item of late) {
    include(item, item.size > room ? limit : limit - mostWithin(room - item.size));
    needs.length = Math.min(needs.length, limit + 1);
  }
  return rows.rowOf(terms, -Infinity, limit);
}
