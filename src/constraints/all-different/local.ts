import type { Cells, Draft, Keeper, LocalForm, Measure } from "../local.js";
import { Holders } from "./holders.js";

/** Values are tallied in an array if it need be no longer than this for each item. */
const MOST_VALUES_PER_ITEM = 64;
const LONGEST_SHIFT = 60;
const TRIES_PER_ITEM = 50;

/** The violation is the number of items that would have to change. Any number may have the value `excepted`. */
export function countRepeats(
  items: readonly number[],
  { values, min, max }: Cells,
  excepted = Number.NaN,
): Measure | undefined {
  const least = items.reduce((value, cell) => Math.min(value, min[cell]), Infinity);
  const size = items.reduce((value, cell) => Math.max(value, max[cell]), -Infinity) - least + 1;
  if (size > MOST_VALUES_PER_ITEM * items.length) return undefined;
  const tally = new Int32Array(size);
  // So far below zero, its tally never shows a repeat.
  if (excepted >= least && excepted < least + size) tally[excepted - least] = -items.length;
  let repeats = 0;
  for (const cell of items) if (tally[values[cell] - least]++ > 0) repeats++;
  return {
    work: 2,
    violation: () => repeats,
    onChange(from, to) {
      if (--tally[from - least] > 0) repeats--;
      if (tally[to - least]++ > 0) repeats++;
    },
    isAtFault: (value) => tally[value - least] > 1,
  };
}

/** Swaps; and, since the items are often an order or the ranks in one, the moves that suit a sequence. */
class Arrangement implements Keeper {
  readonly moves: Keeper["moves"] = [
    (position) => this.reverse(position, this.near(position)),
    (position) => this.rotate(position, this.near(position)),
    (position, value) => this.rerank(position, value),
    (position, value) => this.cycle(position, value),
  ];
  private readonly items: readonly number[];
  private readonly draft: Draft;
  private readonly holders: Holders;

  constructor(items: readonly number[], draft: Draft) {
    this.items = items;
    this.draft = draft;
    this.holders = new Holders(items, draft);
  }

  /** Each item takes a free value if it soon finds one, and otherwise turns another item out. */
  start(): boolean {
    const { items, draft } = this;
    const owners = new Map<number, number>();
    const waiting = draft.random.shuffled(items);
    for (let tries = TRIES_PER_ITEM * items.length; waiting.length > 0 && tries > 0; tries--) {
      const cell = waiting.pop() as number;
      const wanted = draft.suggest(cell);
      const size = Math.min(draft.max[cell] - draft.min[cell] + 1, items.length);
      let value = wanted;
      let step = 0;
      for (; step < size && (owners.has(value) || !draft.allows(cell, value)); step++)
        value = value < draft.max[cell] ? value + 1 : draft.min[cell];
      draft.charge(10 + 3 * step);
      if (step === size) value = wanted;
      const owner = owners.get(value);
      if (owner !== undefined) waiting.push(owner);
      owners.set(value, cell);
    }
    for (const [value, cell] of owners) draft.change(cell, value);
    return waiting.length === 0;
  }

  assign(position: number, value: number): void {
    const { items, draft } = this;
    const holder = this.holders.of(value);
    draft.change(items[position], value);
    if (holder >= 0) draft.change(items[holder], draft.values[items[position]]);
  }

  /** The item that is turned out takes a third one's value. */
  private cycle(position: number, value: number): void {
    const { items, draft } = this;
    const second = this.holders.of(value);
    if (second < 0) return;
    const onward = draft.suggest(items[second]);
    const third = this.holders.of(onward);
    if (third === second || third === position) return;
    draft.change(items[position], value);
    draft.change(items[second], onward);
    if (third >= 0) draft.change(items[third], draft.values[items[position]]);
  }

  private near(position: number): number {
    const first = Math.max(0, position - LONGEST_SHIFT);
    return first + this.draft.random.below(Math.min(this.items.length, position + LONGEST_SHIFT) - first);
  }

  private reverse(one: number, other: number): void {
    const { items, draft } = this;
    for (let position = Math.min(one, other); position <= Math.max(one, other); position++)
      draft.change(items[position], draft.values[items[one + other - position]]);
  }

  /** The value at one position goes to another, and those between close up. */
  private rotate(from: number, to: number): void {
    const { items, draft } = this;
    const step = Math.sign(to - from);
    for (let position = from; position !== to; position += step)
      draft.change(items[position], draft.values[items[position + step]]);
    draft.change(items[to], draft.values[items[from]]);
  }

  /** An item takes a value, and the values between that and its own move up or down by one. */
  private rerank(position: number, value: number): void {
    const { items, draft } = this;
    const old = draft.values[items[position]];
    if (Math.abs(value - old) > LONGEST_SHIFT) return;
    const step = Math.sign(value - old);
    for (let rank = old; rank !== value; rank += step) {
      const holder = this.holders.of(rank + step);
      if (holder >= 0) draft.change(items[holder], rank);
    }
    draft.change(items[position], value);
  }
}

export const local: LocalForm<"allDifferent"> = {
  measure: ({ items }, state) => countRepeats(items, state),
  keeper: ({ items }, draft) => new Arrangement(items, draft),
};
