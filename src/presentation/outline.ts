// What all the solutions of a model have in common: their names, the labels of their arrays, and which arrays are tours.
import type { Axis } from "../model/axis.js";
import { Choice, Expression } from "../model/expression.js";
import type { Model } from "../model/model.js";
import type { Shown } from "../model/shown.js";
import { type Tour, tourFinder } from "./routes.js";

/** A member of an enum, or an index that is a number. */
export type Label = string | number;

/** The indices of an array, as the model writes them. */
export interface Index {
  /** The name of their enum or range, if it has one. */
  readonly title: string | undefined;
  readonly labels: readonly Label[];
}

/** @internal An array. Arrays with the same indices share their `labels`, and if the title is the same too, their `Index`. */
export interface Branch {
  readonly index: Index;
  readonly items: readonly Shape[];
  /** Present if the model requires that going from each index to its item makes one tour. */
  readonly tour?: Tour | undefined;
}

/** @internal A single value, by its position among a solution's values, or an array. */
export type Shape = number | Branch;

/** @internal */
export interface Outline {
  readonly entries: readonly (readonly [name: string, shape: Shape])[];
  /** What each of a solution's values is the value of, in `takeApart`'s order. */
  readonly leaves: readonly Expression[];
  /** FlatZinc has none. */
  readonly model: Model | undefined;
}

/** @internal `shown` holds expressions and arrays by name, and `axes` has the indices of those that do not count from 0. */
export function outlineOf(shown: Shown, axes: ReadonlyMap<string, readonly Axis[]>, model?: Model): Outline {
  const leaves: Expression[] = [];
  const [indexOf, tourOf] = [indexMaker(), tourFinder(model)];
  const shapeOf = (part: Shown, [axis, ...inner]: readonly Axis[]): Shape => {
    if (part instanceof Expression) return leaves.push(part) - 1;
    const parts = part as readonly Shown[];
    const tour = tourOf(parts);
    const { name, min = 0, members } = axis ?? {};
    // The places of a tour may be named only by the values that lead to them.
    const index =
      tour && !members && parts[0] instanceof Choice
        ? indexOf({ name, min: tour.base, length: parts.length, members: parts[0].names })
        : indexOf({ name, min, length: parts.length, members });
    const items = parts.map((item, place) =>
      item instanceof Expression ? leaves.push(item) - 1 : shapeOf(item, axis?.axesOfItem?.(place) ?? inner),
    );
    return { index, items, tour };
  };
  const entries = Object.entries(shown).map(([name, part]) => [name, shapeOf(part, axes.get(name) ?? [])] as const);
  return { entries, leaves, model };
}

/** @internal Whether the indices are 0, 1, …, and so go without saying. */
export function isPlain({ labels }: Index): boolean {
  return labels.length === 0 || labels[0] === 0;
}

/** @internal Whether no item is an array. */
export function isFlat(shape: Shape): shape is Branch & { readonly items: readonly number[] } {
  return typeof shape !== "number" && shape.items.every((item) => typeof item === "number");
}

/** @internal Each single value in `shape`, with its name and indices: `shift[ana][mon]`. */
export function* namedLeaves(name: string, shape: Shape): Iterable<readonly [name: string, position: number]> {
  if (typeof shape === "number") yield [name, shape];
  else for (const [place, item] of shape.items.entries()) yield* namedLeaves(itemName(name, shape, place), item);
}

/** @internal */
export function itemName(name: string, { index }: Branch, place: number): string {
  return `${name}[${index.labels[place]}]`;
}

function indexMaker(): (axis: Axis) => Index {
  const made = new Map<Axis["members"], Map<string, Index[]>>();
  return ({ name: title, min, length, members }) => {
    const byRange = made.get(members) ?? new Map<string, Index[]>();
    const key = `${min} ${length}`;
    const alike = byRange.get(key) ?? [];
    made.set(members, byRange.set(key, alike));
    const known = alike.find((index) => index.title === title);
    if (known) return known;
    const labels = alike[0]?.labels ?? Array.from({ length }, (_, place) => members?.[min + place] ?? min + place);
    return alike[alike.push({ title, labels }) - 1];
  };
}
