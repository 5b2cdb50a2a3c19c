// The array of a `circuit` or a `subcircuit` says what comes after each place. A person wants the places in order.
import type { Expression } from "../model/expression.js";
import type { Model } from "../model/model.js";
import type { Shown } from "../model/shown.js";
import { requiredOf } from "./required.js";

export interface Tour {
  readonly next: readonly Expression[];
  /** The value that stands for the first place. */
  readonly base: number;
}

/** Gives the tour that the model requires of just these items, in this order, if it requires one. */
export function tourFinder(model: Model | undefined): (items: readonly Shown[]) => Tour | undefined {
  const byFirst = new Map<Shown, Tour>();
  for (const { condition } of requiredOf(model, ["circuit", "subcircuit"])) {
    const { operation, operands: next } = condition;
    // One place alone is the same whether or not it is visited.
    if (next.length > 1 && "base" in operation) byFirst.set(next[0], { next, base: operation.base });
  }
  return (items) => {
    const tour = byFirst.get(items[0]);
    const isSame = tour?.next.length === items.length && tour.next.every((next, place) => next === items[place]);
    return isSame ? tour : undefined;
  };
}

/**
 * The places that the tour visits, from the first of them on, each once. Its successors are the `values` from `start` on.
 * Undefined if they make no tour, as in a solution that was changed by hand.
 */
export function walk({ next, base }: Tour, values: ArrayLike<number>, start: number): number[] | undefined {
  const after = (place: number): number => values[start + place] - base;
  const moved = next.map((_, place) => place).filter((place) => after(place) !== place);
  const places: number[] = [];
  let place = moved[0];
  while (places.length < moved.length) {
    if (!(place >= 0 && place < next.length) || (places.length > 0 && place === moved[0])) return undefined;
    places.push(place);
    place = after(place);
  }
  return place === moved[0] ? places : undefined;
}
