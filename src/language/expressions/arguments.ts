// One call of a built-in function, and the ways to read its arguments.
import { evaluate } from "../../evaluation/evaluate.js";
import { Condition } from "../../model/expression.js";
import type { Operation } from "../../model/problem.js";
import type { Context } from "../context.js";
import { type Budget, PARTS_PER_OPERATION } from "../limits.js";
import { overCommonDenominator, type Rational } from "../values/fractions.js";
import { settled, warnIfMixed } from "../values/mixing.js";
import { expressionOf } from "../values/nodes.js";
import {
  Fraction,
  flatten,
  type Integer,
  type Logical,
  namesOf,
  type Sequence,
  toInteger,
  toSequence,
  type Value,
} from "../values/values.js";

/** One call of a function, with its arguments evaluated. */
export interface Call {
  readonly name: string;
  readonly start: number;
  readonly inputs: readonly Value[];
  /** Where each argument is written. */
  readonly offsets: readonly number[];
  readonly budget: Budget;
  readonly context: Context;
}

export interface Definition {
  /** What the arguments are called, in each form. Without this it takes any number, and reads them as one flat array. */
  readonly forms?: readonly (readonly string[])[];
  readonly apply: (call: Call) => Value;
}

export function term({ inputs, offsets }: Call, position: number): Integer {
  return toInteger(inputs[position], offsets[position]);
}

export function sequence({ inputs, offsets }: Call, position: number): Sequence {
  return toSequence(inputs[position], offsets[position]);
}

/** All of the arguments as one flat array. */
export function flat<Item>({ inputs, offsets, budget }: Call, convert: (value: Value, offset: number) => Item): Item[] {
  const parts = inputs.map((input, position) => flatten(input, offsets[position], budget));
  if (parts.length === 1) return settled(parts[0]).map((item) => convert(item, offsets[0]));
  const places = parts.flatMap((part, position) => part.map(() => offsets[position]));
  return settled(parts.flat()).map((item, index) => convert(item, places[index]));
}

/** As `flat`, for a function that compares its items with each other. */
export function flatCompared<Item>(call: Call, convert: (value: Value, offset: number) => Item): Item[] {
  const members: Value[] = [];
  const items = flat(call, (value, offset) => {
    if (namesOf(value)) members.push(value);
    return convert(value, offset);
  });
  warnIfMixed(members, call.start, call.context);
  return items;
}

/** A whole number, or a fraction that can be counted in some unit: one with a constant denominator. */
export function toMeasure(value: Value, offset: number): Rational {
  return value instanceof Fraction && typeof value.denominator === "number" ? value : toInteger(value, offset);
}

/** The numerators of measures over their least common denominator, and that denominator. */
export function inOneUnit(measures: readonly Rational[], { budget, start }: Call): [Integer[], number] {
  if (!measures.some((measure) => measure instanceof Fraction)) return [measures as Integer[], 1];
  budget.grow(measures.length * PARTS_PER_OPERATION, start);
  return overCommonDenominator(measures, start);
}

export function isConstant(terms: readonly Integer[]): terms is readonly number[] {
  return terms.every((item) => typeof item === "number");
}

export function valueOfConstants(operation: Operation, values: readonly number[]): number {
  return evaluate({ ...operation, operands: values.map((_, position) => position) }, values);
}

export function condition(operation: Operation, terms: readonly Integer[]): Logical {
  if (isConstant(terms)) return valueOfConstants(operation, terms) === 1;
  return new Condition(operation, terms.map(expressionOf));
}
