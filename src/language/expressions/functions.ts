// The language's functions. On constants each gives a constant, so that it can stand in a range or an `if`.

import { definitionOf, FORMS } from "../../constraints/registry.js";
import { readCall } from "../../constraints/state.js";
import { evaluate } from "../../evaluation/evaluate.js";
import { Condition } from "../../model/expression.js";
import { abs, distinctCount } from "../../model/functions.js";
import type { GlobalKind, Operation } from "../../model/problem.js";
import type { Role, Rows } from "../../model/signature.js";
import { Fault } from "../fault.js";
import { type Budget, PARTS_PER_OPERATION } from "../limits.js";
import { compareTerms } from "../values/comparison.js";
import { Member } from "../values/enums.js";
import { add, toRational } from "../values/fractions.js";
import { allOf, anyOf, isDefined } from "../values/logic.js";
import { expressionOf, oneOf } from "../values/nodes.js";
import { addTerms, exact, multiplyTerms } from "../values/terms.js";
import {
  flatten,
  type Integer,
  isSequence,
  itemsOf,
  List,
  type Logical,
  type Sequence,
  sharedNames,
  toConstant,
  toInteger,
  toLogical,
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
}

interface Definition {
  /** What the arguments are called, in each form. Without this it takes any number, and reads them as one flat array. */
  readonly forms?: readonly (readonly string[])[];
  readonly apply: (call: Call) => Value;
}

export const FUNCTIONS: ReadonlyMap<string, Definition> = new Map<string, Definition>([
  ["abs", { forms: [["x"]], apply: absolute }],
  ["min", { apply: (call) => extreme("min", call) }],
  ["max", { apply: (call) => extreme("max", call) }],
  ["sum", { apply: sum }],
  ["product", { apply: product }],
  ["all", { apply: (call) => allOf(flat(call, toLogical)) }],
  ["any", { apply: (call) => anyOf(flat(call, toLogical)) }],
  ["count", { apply: count }],
  ["length", { forms: [["array"]], apply: (call) => exact(sequence(call, 0).length, call.start) }],
  ["isPrime", { forms: [["x"]], apply: (call) => condition({ kind: "isPrime" }, [term(call, 0)]) }],
  ["isSquare", { forms: [["x"]], apply: (call) => condition({ kind: "isSquare" }, [term(call, 0)]) }],
  ["increasing", { apply: (call) => ordered("<", call) }],
  ["nondecreasing", { apply: (call) => ordered("<=", call) }],
  ["distinctCount", { apply: countDistinct }],
  ...Array.from(FORMS, ([name, kinds]) => [name, globalFunction(kinds)] as const),
]);

function term({ inputs, offsets }: Call, position: number): Integer {
  return toInteger(inputs[position], offsets[position]);
}

function sequence({ inputs, offsets }: Call, position: number): Sequence {
  return toSequence(inputs[position], offsets[position]);
}

/** All of the arguments as one flat array. */
function flat<Item>({ inputs, offsets, budget }: Call, convert: (value: Value, offset: number) => Item): Item[] {
  const parts = inputs.map((input, position) =>
    flatten(input, offsets[position], budget).map((item) => convert(item, offsets[position])),
  );
  return parts.length === 1 ? parts[0] : parts.flat();
}

function isConstant(terms: readonly Integer[]): terms is readonly number[] {
  return terms.every((item) => typeof item === "number");
}

function valueOfConstants(operation: Operation, values: readonly number[]): number {
  return evaluate({ ...operation, operands: values.map((_, position) => position) }, values);
}

function condition(operation: Operation, terms: readonly Integer[]): Logical {
  if (isConstant(terms)) return valueOfConstants(operation, terms) === 1;
  return new Condition(operation, terms.map(expressionOf));
}

function absolute(call: Call): Integer {
  const operand = term(call, 0);
  return typeof operand === "number" ? Math.abs(operand) : abs(operand);
}

function extreme(kind: "min" | "max", call: Call): Value {
  const items = flat(call, (item) => item);
  if (items.length === 0) throw new Fault(call.start, `\`${kind}\` of an empty array has no value`);
  const terms = items.map((item) => toInteger(item, call.start));
  const names = sharedNames(items);
  if (!isConstant(terms)) return oneOf(names ? items : [], { kind }, terms);
  const value = valueOfConstants({ kind }, terms);
  return names ? new Member(value, names) : value;
}

function sum(call: Call): Value {
  const items = flat(call, toRational);
  return add(items, Array(items.length).fill(1), call.start);
}

function product(call: Call): Integer {
  const factors = flat(call, toInteger);
  if (!isConstant(factors)) call.budget.grow(factors.length * PARTS_PER_OPERATION, call.start);
  return factors.reduce((result, factor) => multiplyTerms(result, factor, call.start), 1);
}

function count(call: Call): Integer {
  const terms = flat(call, (item, offset) => toInteger(toLogical(item, offset), offset));
  return addTerms(terms, Array(terms.length).fill(1), call.start);
}

function countDistinct(call: Call): Integer {
  const terms = flat(call, toInteger);
  return isConstant(terms) ? new Set(terms).size : distinctCount(terms);
}

function ordered(operator: "<" | "<=", call: Call): Logical {
  const terms = flat(call, toInteger);
  if (terms.length === 1) return isDefined(terms[0]);
  if (!isConstant(terms)) call.budget.grow(terms.length * PARTS_PER_OPERATION, call.start);
  return allOf(terms.slice(1).map((next, position) => compareTerms(operator, terms[position], next)));
}

/** The signatures of a function's globals say how its arguments are read and checked. */
function globalFunction(kinds: readonly GlobalKind[]): Definition {
  const signatures = kinds.map((kind) => Object.entries<Role>(definitionOf(kind).signature));
  if (signatures[0][0][1] === "items") return { apply: (call) => stateGlobal(kinds[0], call) };
  const forms = signatures.map((signature) => signature.flatMap(([name, role]) => (role === "base" ? [] : name)));
  return {
    forms,
    apply: (call) => stateGlobal(kinds[forms.findIndex((form) => form.length === call.inputs.length)], call),
  };
}

function stateGlobal(kind: GlobalKind, call: Call): Logical {
  const definition = definitionOf(kind);
  const isSpread = Object.values<Role>(definition.signature)[0] === "items" && call.inputs.length !== 1;
  const [operation, terms] = readCall<Integer>(definition, {
    read: (role, position) => argument(call, role, position),
    rows: (position, width) => rows(call, position, width),
    base: (position) => (isSpread ? 0 : base(call.inputs[position])),
    refuse(complaint) {
      throw new Fault(call.start, `\`${call.name}\` ${complaint}`);
    },
  });
  // Deciding a constant schedule adds its numbers up, which must be exact.
  if (definition.largestSum && isConstant(terms)) addTerms(terms, terms.map(Math.sign), call.start);
  return condition(operation, terms);
}

function argument(call: Call, role: Role, position: number): Integer | Integer[] | Integer[][] {
  if (role === "items") return flat(call, toInteger);
  const { budget } = call;
  const offset = call.offsets[position];
  const constant = (value: Value): number => toConstant(value, offset, `argument ${position + 1} of \`${call.name}\``);
  const truth = (value: Value): Integer => toInteger(toLogical(value, offset), offset);
  if (role === "number") return term(call, position);
  if (role === "constant") return constant(call.inputs[position]);
  const array = sequence(call, position);
  if (role === "grid") {
    const lines = itemsOf(array, offset, budget);
    if (!lines.every(isSequence))
      throw new Fault(offset, `\`${call.name}\` needs a grid here, which is an array of rows`);
    return lines.map((row) => itemsOf(row, offset, budget).map(truth));
  }
  const items = flatten(array, offset, budget);
  if (role === "column") return items.map((item) => toInteger(item, offset));
  return items.map(role === "constants" ? constant : truth);
}

/** Many conditions often share one large table. */
const tables: WeakMap<Sequence, Rows> = new WeakMap();

function rows(call: Call, position: number, width: number): Rows {
  const source = sequence(call, position);
  const offset = call.offsets[position];
  const read =
    tables.get(source) ??
    itemsOf(source, offset, call.budget).map((row) =>
      flatten(toSequence(row, offset), offset, call.budget).map((item) =>
        toConstant(item, offset, `the rows of \`${call.name}\``),
      ),
    );
  tables.set(source, read);
  const odd = read.find((row) => row.length !== width);
  if (odd) throw new Fault(offset, `each row needs ${width} values, but one has ${odd.length}`);
  return read;
}

/** Items count from 0, unless they are given as one array with indices of its own. */
function base(items: Value): number {
  return items instanceof List && items.depth === 1 ? items.base : 0;
}
