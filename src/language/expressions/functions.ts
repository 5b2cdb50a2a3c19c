// The language's functions. On constants each gives a constant, so that it can stand in a range or an `if`.

import { FORMS } from "../../constraints/registry.js";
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
import { addTerms, exact } from "../values/terms.js";
import {
  Fraction,
  type Integer,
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
  isConstant,
  sequence,
  term,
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
  ...Array.from(FORMS, ([name, kinds]) => [name, globalFunction(kinds)] as const),
]);

function absolute({ inputs, offsets }: Call): Rational {
  const magnitude = (part: Integer): Integer => (typeof part === "number" ? Math.abs(part) : abs(part));
  const operand = toRational(inputs[0], offsets[0]);
  if (!(operand instanceof Fraction)) return magnitude(operand);
  return fractionOf(magnitude(operand.numerator), magnitude(operand.denominator), operand.slash);
}

function extreme(kind: "min" | "max", call: Call): Value {
  const { start } = call;
  const items = flat(call, (item) => item);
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
    throw new Fault(
      start,
      `\`${kind}\` cannot take a fraction with an unknown denominator; compare each, as in \`all(… for …)\``,
    );
  }
  const [numerators, denominator] = overCommonDenominator(rationals, start);
  return fractionOf(extremeOf(numerators) as Integer, denominator, fraction.slash);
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
  const terms = flat(call, (item, offset) => toInteger(toLogical(item, offset), offset));
  return addTerms(terms, Array(terms.length).fill(1), call.start);
}

function countDistinct(call: Call): Integer {
  const terms = flat(call, toInteger);
  return isConstant(terms) ? new Set(terms).size : distinctCount(terms);
}

function ordered(operator: "<" | "<=", call: Call): Logical {
  const { start, budget, context } = call;
  const items = flat(call, toRational);
  if (items.length === 1) return items[0] instanceof Fraction ? hasValue(items[0]) : isDefined(items[0]);
  if (items.some((item) => typeof item !== "number")) budget.grow(items.length * PARTS_PER_OPERATION, start);
  return allOf(items.slice(1).map((next, position) => compare(operator, items[position], next, start, context.ranges)));
}
