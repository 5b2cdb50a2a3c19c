// `a[i]` and `g[r][c]`, with constant and variable indices in any mix.

import { printDomain } from "../../evaluation/print.js";
import type { Context } from "../context.js";
import { Fault, UndefinedFault } from "../fault.js";
import { PARTS_PER_OPERATION } from "../limits.js";
import { MISSING, selected } from "./selection.js";
import { addTerms } from "./terms.js";
import {
  baseOf,
  describe,
  type Integer,
  Interval,
  isSequence,
  itemsOf,
  List,
  type Sequence,
  toInteger,
  type Value,
} from "./values.js";

export interface Index {
  readonly term: Integer;
  readonly offset: number;
}

export function constantItem(target: Value, index: number, offset: number): Value {
  const sequence = indexable(target, offset);
  const position = index - baseOf(sequence);
  if (position >= 0 && position < sequence.length) return sequence.at(position);
  throw new UndefinedFault(offset, `the index ${index} is out of range: ${describeIndices(sequence)}`);
}

/** The item at `indices`, of which the first is not constant. It is undefined where any of them is out of range. */
export function variableItem(target: Value, indices: readonly Index[], context: Context): Value {
  const variable = indices.filter(({ term }) => typeof term !== "number");
  return select(applyConstants(target, indices, context) as List, variable, context);
}

/** `target[min..max]`, which keeps those indices. With no upper end, it runs to the array's. */
export function slice(target: Value, range: Interval, offset: number, context: Context): List {
  const sequence = indexable(target, offset);
  const base = baseOf(sequence);
  const max = range.max === Infinity ? base + sequence.length - 1 : range.max;
  const indices = new Interval(
    range.min,
    max,
    sequence instanceof List ? sequence.indices?.names : undefined,
    range.name,
  );
  if (indices.length > 0 && (indices.min < base || max >= base + sequence.length)) {
    throw new UndefinedFault(offset, `the slice ${indices.min}..${max} is out of range: ${describeIndices(sequence)}`);
  }
  context.budget.grow(4 * PARTS_PER_OPERATION, offset);
  const items = itemsOf(indices, offset, context.budget).map((_, position) =>
    sequence.at(indices.min - base + position),
  );
  return new List(items, indices.min, undefined, indices);
}

function indexable(value: Value, offset: number): Sequence {
  if (isSequence(value)) return value;
  throw new Fault(offset, `only an array can be indexed, but this index follows ${describe(value)}`);
}

function describeIndices(sequence: Sequence): string {
  const name = sequence instanceof List && sequence.name ? `\`${sequence.name}\`` : "the array";
  const base = baseOf(sequence);
  return sequence.length === 0 ? `${name} is empty` : `${name} is indexed ${base}..${base + sequence.length - 1}`;
}

/** `target` with the constant indices applied, so that it has one level of arrays left for each variable index. */
function applyConstants(target: Value, indices: readonly Index[], context: Context): Value {
  if (indices.length === 0) return target;
  const [{ term, offset }, ...rest] = indices;
  if (typeof term === "number") return applyConstants(constantItem(target, term, offset), rest, context);
  const sequence = indexable(target, offset);
  warnIfWider(term, sequence, offset, context);
  const faults: UndefinedFault[] = [];
  const items = itemsOf(sequence, offset, context.budget).map((item) => {
    try {
      return applyConstants(item, rest, context);
    } catch (fault) {
      if (!(fault instanceof UndefinedFault)) throw fault;
      faults.push(fault);
      // It stands for the item that a row of a ragged array lacks.
      return MISSING;
    }
  });
  // A constant index is a mistake only if no row has it.
  if (faults.length > 0 && faults.length === items.length) throw faults[0];
  return new List(items, baseOf(sequence));
}

function isWithin(index: Integer, sequence: Sequence, context: Context): boolean | undefined {
  const bounds = context.releasedRanges.of(index);
  return bounds && bounds[0] >= baseOf(sequence) && bounds[1] < baseOf(sequence) + sequence.length;
}

function warnIfWider(index: Integer, sequence: Sequence, offset: number, context: Context): void {
  if (isWithin(index, sequence, context) !== false) return;
  const span = printDomain(context.releasedRanges.of(index) ?? []);
  const effect = "where it is out of range, the condition around it is false";
  context.warn(offset, `this index ranges over ${span}, but ${describeIndices(sequence)}; ${effect}`);
}

function select(list: List, indices: readonly Index[], context: Context): Value {
  const [first, second, ...rest] = indices;
  if (second === undefined) return element(list.items, list.base, first, context);
  if (!isRectangular(list.items)) {
    const inRows = list.items.map((row) => (row instanceof List ? select(row, indices.slice(1), context) : row));
    return element(inRows, list.base, first, context);
  }
  const rows = list.items as readonly List[];
  const { base, length } = rows[0];
  // A column out of range must not reach into the next row. Once it cannot, a row out of range is out of the whole.
  const column = isWithin(second.term, rows[0], context)
    ? second.term
    : element(itemsOf(new Interval(base, base + length - 1), second.offset, context.budget), base, second, context);
  const weights = [length, 1, -length, -1];
  const term = addTerms([first.term, toInteger(column, second.offset), list.base, base], weights, first.offset);
  const cells = rows.flatMap((row) => row.items);
  return select(new List(cells, 0), [{ term, offset: first.offset }, ...rest], context);
}

/** Whether there are items, and all are arrays with the same indices. */
function isRectangular(items: readonly Value[]): boolean {
  const [first] = items;
  const isLikeFirst = (item: Value): boolean =>
    isSequence(first) && isSequence(item) && item.length === first.length && baseOf(item) === baseOf(first);
  return items.length > 0 && items.every(isLikeFirst);
}

/** One of `items`. Where they are rows, the result is a row whose every item is picked by the same index. */
function element(items: readonly Value[], base: number, index: Index, context: Context): Value {
  const { term, offset } = index;
  context.budget.grow(PARTS_PER_OPERATION, offset);
  const present = items.filter((item) => item !== MISSING);
  if (!present.some(isSequence)) return selected({ kind: "element", base }, term, items, () => offset);
  if (!isRectangular(present)) {
    const advice = "give every index, as in `g[r][c]`, or state the condition for each row";
    throw new Fault(offset, `a variable index cannot pick among rows that differ in length or indices; ${advice}`);
  }
  const rows = items.map((item) => (item === MISSING ? undefined : itemsOf(item, offset, context.budget)));
  const sample = present[0] as Sequence;
  const columns = Array.from({ length: sample.length }, (_, column) => rows.map((row) => row?.[column] ?? MISSING));
  const picked = columns.map((column) => element(column, base, index, context));
  return new List(picked, baseOf(sample), undefined, sample instanceof List ? sample.indices : undefined);
}
