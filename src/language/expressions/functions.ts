// The language's functions. On constants each gives a constant, so that it can stand in a range or an `if`.

import { loadForms } from "../../constraints/catalogue.js";
import { abs, distinctCount } from "../../model/functions.js";
import { Fault } from "../fault.js";
import { PARTS_PER_OPERATION } from "../limits.js";
import { compare } from "../values/comparison.js";
import { Member } from "../values/enums.js";
import {
  add,
  denominatorOf,
  fractionOf,
  multiply,
  overCommonDenominator,
  type Rational,
  toRational,
} from "../values/fractions.js";
import { allOf, anyOf, hasValue, isDefined } from "../values/logic.js";
import { oneOf } from "../values/nodes.js";
import { CHOOSE, selected, whereDefined } from "../values/selection.js";
import { addTerms, exact } from "../values/terms.js";
import {
  describe,
  Fraction,
  type Integer,
  isLogical,
  type Logical,
  sharedNames,
  toInteger,
  toLogical,
  type Value,
} from "../values/values.js";
import {
  type Call,
  condition,
  type Definition,
  flat,
  flatCompared,
  inOneUnit,
  isConstant,
  sequence,
  term,
  toMeasure,
  valueOfConstants,
} from "./arguments.js";
import { globalFunction } from "./globals.js";
import { NUMBER_THEORY } from "./number-theory.js";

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
  ...NUMBER_THEORY,
  ...Array.from(loadForms(), ([name, kinds]) => [name, globalFunction(kinds)] as const),
]);

function absolute({ inputs, offsets }: Call): Rational {
  const magnitude = (part: Integer): Integer => (typeof part === "number" ? Math.abs(part) : abs(part));
  const operand = toRational(inputs[0], offsets[0]);
  if (!(operand instanceof Fraction)) return magnitude(operand);
  return fractionOf(magnitude(operand.numerator), magnitude(operand.denominator), operand.slash);
}

function extreme(kind: "min" | "max", call: Call): Value {
  const { start } = call;
  const items = flatCompared(call, (item) => item);
  if (items.length === 0) throw new Fault(start, `\`${kind}\` of an empty array has no value`);
  const extremeOf = (terms: readonly Integer[]): Value => {
    const names = sharedNames(items);
    if (!isConstant(terms)) return oneOf(names ? items : [], { kind }, terms);
    const value = valueOfConstants({ kind }, terms);
    return names ? new Member(value, names) : value;
  };
  const fraction = items.find((item) => item instanceof Fraction);
  if (!fraction) return extremeOf(items.map((item) => toInteger(item, start)));
  const rationals = items.map((item) => toRational(item, start));
  if (!isConstant(rationals.map(denominatorOf))) {
    call.budget.grow(12 * PARTS_PER_OPERATION * rationals.length, start);
    return whereDefined(winnerOf(rationals, kind === "min" ? "<=" : ">=", call), allOf(rationals.map(hasValue)), start);
  }
  const [numerators, denominator] = overCommonDenominator(rationals, start);
  return fractionOf(extremeOf(numerators) as Integer, denominator, fraction.slash);
}

/** Fractions with no common denominator play a knock-out, so that the result is only as deep as the rounds are many. */
function winnerOf(items: readonly Rational[], beats: "<=" | ">=", call: Call): Rational {
  if (items.length === 1) return items[0];
  const { start, context } = call;
  const half = items.length >> 1;
  const [left, right] = [items.slice(0, half), items.slice(half)].map((part) => winnerOf(part, beats, call));
  const isLeft = compare(beats, left, right, start, context.ranges);
  if (typeof isLeft === "boolean") return isLeft ? left : right;
  return toRational(
    selected(CHOOSE, isLeft, [left, right], () => start),
    start,
  );
}

function sum(call: Call): Value {
  const items = flat(call, toRational);
  return add(items, Array(items.length).fill(1), call.start);
}

function product(call: Call): Rational {
  const factors = flat(call, toRational);
  if (factors.some((factor) => typeof factor !== "number"))
    call.budget.grow(factors.length * PARTS_PER_OPERATION, call.start);
  return factors.reduce((result, factor) => multiply(result, factor, call.start), 1);
}

function count(call: Call): Integer {
  const terms = flat(call, (item, offset) => {
    if (isLogical(item)) return toInteger(item, offset);
    const advice = "write `count(x == 2 for x in a)` for the items with a value, or `length(a)` for all";
    throw new Fault(offset, `expected a condition, but this is ${describe(item)}; ${advice}`);
  });
  return addTerms(terms, Array(terms.length).fill(1), call.start);
}

function countDistinct(call: Call): Integer {
  const [terms] = inOneUnit(flatCompared(call, toMeasure), call);
  return isConstant(terms) ? new Set(terms).size : distinctCount(terms);
}

function ordered(operator: "<" | "<=", call: Call): Logical {
  const { start, budget, context } = call;
  const items = flatCompared(call, toRational);
  if (items.length === 1) return items[0] instanceof Fraction ? hasValue(items[0]) : isDefined(items[0]);
  if (items.some((item) => typeof item !== "number")) budget.grow(items.length * PARTS_PER_OPERATION, start);
  return allOf(items.slice(1).map((next, position) => compare(operator, items[position], next, start, context.ranges)));
}
