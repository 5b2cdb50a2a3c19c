// A solution on one line, as a listing has it.
import type { LinePart } from "../model/line.js";
import { oneLine } from "../text/errors.js";
import { type Form, slotMaker } from "./form.js";
import { textOf } from "./grid.js";
import { type Branch, type Index, isPlain, type Outline, type Shape } from "./outline.js";
import { type Tour, walk } from "./routes.js";
import { ARROW, NO_STOPS, NOTHING_SHOWN } from "./text.js";

/** A tour, and the position of its first successor among a solution's values. */
interface Placed {
  readonly tour: Tour;
  readonly start: number;
}

/**
 * The line, without its end. An enum's member stands before its item, as in `[ana: 3, ben: 5]`. Numbered indices are
 * given once, as in `queen[1..4] = [2, 4, 1, 3]`.
 */
export function listingForm({ entries, leaves }: Outline): Form {
  const parts: LinePart[] = entries.length === 0 ? [NOTHING_SHOWN] : [];
  const slotOf = slotMaker(textOf, textOf);
  const tours: Placed[] = [];

  function add(shape: Shape, ranges: readonly Index[], level: number): void {
    if (typeof shape === "number") parts.push(slotOf(leaves[shape]));
    else if (shape.tour) {
      tours.push({ tour: shape.tour, start: shape.items[0] as number });
      const slot = { names: routeTexts(shape.index) };
      for (let step = 0; step <= shape.items.length; step++) parts.push(slot);
    } else {
      const { index, items } = shape;
      const isLabelled = isNamed(index) || !(isPlain(index) || ranges[level] === index);
      parts.push("[");
      for (const [place, item] of items.entries()) {
        parts.push((place > 0 ? ", " : "") + (isLabelled ? `${textOf(index.labels[place])}: ` : ""));
        add(item, ranges, level + 1);
      }
      parts.push("]");
    }
  }

  for (const [place, [name, shape]] of entries.entries()) {
    const ranges = rangesOf(shape);
    parts.push(`${place > 0 ? ", " : ""}${oneLine(name + ranges.map(rangeText).join(""))} = `);
    add(shape, ranges, 0);
  }
  return tours.length === 0 ? { heading: "", parts } : { heading: "", parts, arrange: routing(tours, leaves.length) };
}

function isNamed({ labels }: Index): boolean {
  return typeof labels[0] === "string";
}

/** The indices of each dimension, as far as all rows agree on them; or none, if no numbered one needs saying. */
function rangesOf(shape: Shape): Index[] {
  const ranges: Index[] = [];
  for (let level = [shape]; level.length > 0; level = (level as Branch[]).flatMap(({ items }) => items)) {
    const { index } = level[0] as Branch;
    if (!level.every((row) => typeof row !== "number" && !row.tour && row.index === index && row.items.length > 0))
      break;
    ranges.push(index);
  }
  return ranges.some((index) => !isNamed(index) && !isPlain(index)) ? ranges : [];
}

function rangeText(index: Index): string {
  const { title, labels } = index;
  return `[${isNamed(index) && title !== undefined ? title : `${labels[0]}..${labels.at(-1)}`}]`;
}

/** A route has a slot for each place and one more. Each holds a stop on the way, the last stop, or one of two fillers. */
function routeTexts({ labels }: Index): string[] {
  const places = labels.map(textOf);
  return places.map((place) => place + ARROW).concat(places, "", NO_STOPS);
}

function routing(tours: readonly Placed[], valueCount: number): (values: Float64Array) => Float64Array {
  const slots = new Float64Array(valueCount + tours.length);
  return (values) => {
    let taken = 0;
    for (const [earlier, { tour, start }] of tours.entries()) {
      const { length } = tour.next;
      const stops = walk(tour, values, start) as number[];
      const first = start + earlier;
      slots.set(values.subarray(taken, start), taken + earlier);
      slots.fill(2 * length, first, first + length + 1).set(stops, first);
      slots[first + stops.length] = stops.length > 0 ? length + stops[0] : 2 * length + 1;
      taken = start + length;
    }
    slots.set(values.subarray(taken), taken + tours.length);
    return slots;
  };
}
