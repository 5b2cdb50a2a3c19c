// Single values, from the integers that engines give.
import { Choice, Condition, type Expression, Fractional } from "../model/expression.js";

/** A single value. Text is a member of an enum. */
export type Cell = number | boolean | string;

/** @internal */
export function cellOf(leaf: Expression, value: number): Cell {
  if (leaf instanceof Choice) return leaf.names[value];
  return leaf instanceof Condition ? value === 1 : leaf.valueAt(value);
}

/** @internal The way back from what a solution holds for a leaf. It gives NaN for what the leaf cannot be. */
export function valueReader(): (leaf: Expression, given: unknown) => number {
  const positions = new Map<readonly string[], Map<unknown, number>>();
  return (leaf, given) => {
    if (leaf instanceof Condition) return typeof given === "boolean" ? Number(given) : Number.NaN;
    if (leaf instanceof Fractional) return Number.isFinite(given) ? leaf.resultFor(Number(given)) : Number.NaN;
    if (!(leaf instanceof Choice)) return Number.isSafeInteger(given) ? Number(given) : Number.NaN;
    const known = positions.get(leaf.names) ?? new Map(leaf.names.map((name, position) => [name, position]));
    positions.set(leaf.names, known);
    return known.get(given) ?? Number.NaN;
  };
}
