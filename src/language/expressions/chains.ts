// Runs of operators of one level. Each is a loop, so a run may be of any length.

import type { Context, Thunk } from "../context.js";
import { Fault, UndefinedFault } from "../fault.js";
import { STEPS_PER_FAULT } from "../limits.js";
import type { Chain, Syntax, Word } from "../reading/syntax.js";
import { compareValues } from "../values/comparison.js";
import { add, divide, divideWhole, multiply, numeratorOf, type Rational, toRational } from "../values/fractions.js";
import { allOf, anyOf, iff, not } from "../values/logic.js";
import { membership } from "../values/membership.js";
import { exact } from "../values/terms.js";
import { type Logical, toLogical } from "../values/values.js";
import { attempt, passOn, valueIfReached } from "./reached-faults.js";

export function translateChain(chain: Chain & Syntax, context: Context): Thunk {
  const { kind, operands } = chain;
  context.operations += kind === "sum" || kind === "and" || kind === "or" ? 1 : operands.length - 1;
  if (kind === "comparison") return comparison(chain, context);
  if (kind === "sum") return sum(chain, context);
  if (kind === "product") return product(chain, context);
  const parts = operands.map((operand) => translateLogical(operand, context));
  if (kind === "iff") return () => parts.map((part) => part()).reduce(iff);
  if (kind !== "implies") return junction(parts, kind === "or", context);
  // `a -> b -> c` is `!a || !b || c`.
  const alternatives = parts.map((part, position) => (position < parts.length - 1 ? () => not(part()) : part));
  return junction(alternatives, true, context);
}

export function translateLogical(syntax: Syntax, context: Context): Thunk<Logical> {
  const thunk = context.translate(syntax);
  return () => toLogical(thunk(), syntax.start);
}

export function translateRational(syntax: Syntax, context: Context): Thunk<Rational> {
  const thunk = context.translate(syntax);
  return () => toRational(thunk(), syntax.start);
}

/** A part with the constant value `decisive` settles the whole, and rules out the others, before it or after. */
function junction(parts: readonly Thunk<Logical>[], decisive: boolean, context: Context): Thunk<Logical> {
  return () => {
    if (context.faults) return junctionWithFaults(parts, decisive, context);
    const open: Logical[] = [];
    let firstFault: UndefinedFault | undefined;
    for (const part of parts) {
      try {
        const value = part();
        if (value === decisive) return decisive;
        if (value !== !decisive) open.push(value);
      } catch (fault) {
        if (!(fault instanceof UndefinedFault)) throw fault;
        context.budget.step(STEPS_PER_FAULT, fault.offset);
        firstFault ??= fault;
      }
    }
    if (firstFault) throw firstFault;
    return decisive ? anyOf(open) : allOf(open);
  };
}

/** A fault in one part is reached wherever no other part settles the whole. */
function junctionWithFaults(parts: readonly Thunk<Logical>[], decisive: boolean, context: Context): Logical {
  const attempts = [];
  for (const part of parts) {
    const { value = !decisive, faults } = attempt(part, context);
    if (value === decisive && faults.length === 0) return decisive;
    attempts.push({ value, faults });
  }
  const found = attempts.flatMap(({ faults }) => faults);
  if (found.length > 0) {
    const settling = attempts.map(({ value, faults }) =>
      allOf([iff(value, decisive), ...faults.map(({ where }) => not(where))]),
    );
    passOn(found, not(anyOf(settling)), context);
  }
  const values = attempts.map(({ value }) => value);
  return decisive ? anyOf(values) : allOf(values);
}

function comparison({ operands, operators }: Chain, context: Context): Thunk<Logical> {
  const unequal = operators.filter(({ text }) => text === "!=");
  if (unequal.length > 1) {
    const advice = "write `allDifferent(a, b, c)`, or join the comparisons with `&&`";
    throw new Fault(unequal[1].start, `a chain of \`!=\` would compare only neighbours; ${advice}`);
  }
  const thunks = operands.map(context.translate);
  const places = operators.map(({ start }, position) => ({
    left: operands[position].start,
    operator: start,
    right: operands[position + 1].start,
  }));
  return () => {
    let links: Logical[] | undefined;
    let right = thunks[0]();
    for (let position = 1; position < thunks.length; position++) {
      const left = right;
      const { text } = operators[position - 1];
      const next = links ? valueIfReached(thunks[position], allOf.bind(undefined, links), context) : thunks[position]();
      if (next === undefined) return false;
      right = next;
      const link =
        text === "in" || text === "not in"
          ? membership(left, right, text === "not in", places[position - 1], context)
          : compareValues(text, left, right, places[position - 1], context);
      if (link === false || thunks.length === 2) return link;
      links ??= [];
      links.push(link);
    }
    return allOf(links ?? []);
  };
}

function sum({ operands, operators, start }: Chain & Syntax, context: Context): Thunk<Rational> {
  const terms = operands.map((operand) => translateRational(operand, context));
  const signs = [1, ...operators.map(({ text }) => (text === "-" ? -1 : 1))];
  if (terms.length !== 2) {
    return () => {
      const values = terms.map((term) => term());
      return add(values, signs, start);
    };
  }
  // `i + 1` is most of the arithmetic in unrolling.
  return () => {
    const left = terms[0]();
    const right = terms[1]();
    const isConstant = typeof left === "number" && typeof right === "number";
    return isConstant ? exact(left + signs[1] * right, start) : add([left, right], signs, start);
  };
}

function product({ operands, operators }: Chain, context: Context): Thunk<Rational> {
  const factors = operands.map((operand) => translateRational(operand, context));
  return () => {
    let result = factors[0]();
    for (let position = 1; position < factors.length; position++) {
      const operator = operators[position - 1];
      const factor = factors[position]();
      if (operator.text !== "*") context.divisors?.push(numeratorOf(factor));
      result = applyFactor(result, operator, factor);
    }
    return result;
  };
}

function applyFactor(left: Rational, { text, start }: Word, right: Rational): Rational {
  if (text === "*") return multiply(left, right, start);
  if (text === "/") return divide(left, right, start);
  return divideWhole(left, right, text === "div" ? "quotient" : "remainder", start);
}
