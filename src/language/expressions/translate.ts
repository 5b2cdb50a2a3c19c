// Turns an expression's syntax into a function that gives its value.
import type { Condition } from "../../model/expression.js";
import type { Context, Thunk } from "../context.js";
import { Fault } from "../fault.js";
import type { Syntax, SyntaxOf } from "../reading/syntax.js";
import { SharedMember } from "../values/enums.js";
import { decimal, multiply, raiseFraction } from "../values/fractions.js";
import { allOf, not } from "../values/logic.js";
import { settled, warnIfMixed } from "../values/mixing.js";
import { CHOOSE, selected } from "../values/selection.js";
import { raise } from "../values/terms.js";
import {
  Fraction,
  flatten,
  Interval,
  List,
  type Logical,
  listOf,
  sharedNames,
  toInteger,
  type Value,
} from "../values/values.js";
import { translateCall } from "./calls.js";
import { translateChain, translateLogical, translateRational } from "./chains.js";
import { translateComprehension } from "./comprehension.js";
import { translateIndices } from "./indices.js";
import { valueIfReached } from "./reached-faults.js";

export function translate(syntax: Syntax, context: Context): Thunk {
  switch (syntax.kind) {
    case "literal": {
      const { value } = syntax;
      return () => value;
    }
    case "decimal": {
      const value = decimal(syntax.text, syntax.start);
      return () => value;
    }
    case "member": {
      const value = context.scope.resolveMember(syntax.owner, syntax.member);
      return () => value;
    }
    case "name": {
      const binding = context.scope.resolve(syntax);
      return () => binding.value;
    }
    case "index":
      return translateIndices(syntax, context);
    case "range":
      return range(syntax, context);
    case "iff":
    case "implies":
    case "or":
    case "and":
    case "comparison":
    case "sum":
    case "product":
      return translateChain(syntax, context);
  }
  context.operations++;
  switch (syntax.kind) {
    case "list":
      return list(syntax, context);
    case "set":
      return set(syntax, context);
    case "comprehension":
      return translateComprehension(syntax, context);
    case "call":
      return translateCall(syntax, context);
    case "not": {
      const operand = translateLogical(syntax.operand, context);
      return () => not(operand());
    }
    case "negate": {
      const operand = translateRational(syntax.operand, context);
      return () => multiply(operand(), -1, syntax.start);
    }
    case "power":
      return power(syntax, context);
    case "conditional":
      return conditional(syntax, context);
  }
}

function list({ items, start }: SyntaxOf<"list">, context: Context): Thunk {
  const thunks = items.map(context.translate);
  return () => {
    context.budget.grow(thunks.length, start);
    const values = thunks.map((thunk) => thunk());
    return listOf(values, 0, start);
  };
}

/** A set is a flat array in the order written, without repeated constants. */
function set({ contents, start }: SyntaxOf<"set">, context: Context): Thunk {
  const thunk = context.translate(contents);
  return () => {
    const items = settled(flatten(thunk(), start, context.budget));
    warnIfMixed(items, start, context);
    const distinct = new Map(items.map((item) => [identityOf(item, start), item]));
    return new List([...distinct.values()], 0);
  };
}

function identityOf(item: Value, offset: number): unknown {
  if (item instanceof SharedMember) return `"${item.text}"`;
  if (!(item instanceof Fraction)) return toInteger(item, offset);
  const { numerator, denominator } = item;
  return typeof numerator === "number" && typeof denominator === "number" ? `${numerator}/${denominator}` : item;
}

function range({ min, max }: SyntaxOf<"range">, context: Context): Thunk {
  const lower = context.translate(min);
  if (!max) return () => new Interval(toEnd(lower(), min.start), Infinity);
  const upper = context.translate(max);
  return () => {
    const ends = settled([lower(), upper()]);
    return new Interval(toEnd(ends[0], min.start), toEnd(ends[1], max.start), sharedNames(ends));
  };
}

function toEnd(value: Value, offset: number): number {
  const advice = "to test a value, compare it, as in `a <= x <= b`";
  if (value instanceof Fraction && value.slash === undefined) {
    throw new Fault(offset, `a range holds whole numbers, as unknowns do; count in a smaller unit, or ${advice}`);
  }
  const end = toInteger(value, offset);
  if (typeof end === "number") return end;
  throw new Fault(
    offset,
    `the ends of a range must be constant, unless \`sum\`, \`product\`, \`count\`, \`all\` or \`any\` walks it; ${advice}`,
  );
}

function power({ base, exponent, start }: SyntaxOf<"power">, context: Context): Thunk {
  const [left, right] = [base, exponent].map(context.translate);
  return () => {
    const raised = left();
    const degree = toInteger(right(), exponent.start);
    if (typeof degree === "number" && degree < 0) {
      context.warn(exponent.start, "a negative exponent has no value, so the condition around it is false");
    }
    if (raised instanceof Fraction) return raiseFraction(raised, degree, start);
    return raise(toInteger(raised, base.start), degree, start);
  };
}

/** A branch that a constant condition rules out is never evaluated. */
function conditional({ branches, otherwise }: SyntaxOf<"conditional">, context: Context): Thunk {
  const tests = branches.map(({ condition }) => translateLogical(condition, context));
  const options = [...branches.map(({ value }) => value), otherwise];
  const thunks = options.map(context.translate);
  return () => {
    const open: { test: Condition; value: Value | undefined; offset: number }[] = [];
    const isReached = (): Logical => allOf(open.map(({ test }) => not(test)));
    let last = 0;
    for (; last < tests.length; last++) {
      const test = valueIfReached(tests[last], isReached, context) ?? false;
      if (test === true) break;
      if (test === false) continue;
      const value = valueIfReached(thunks[last], () => allOf([isReached(), test]), context);
      open.push({ test, value, offset: options[last].start });
    }
    if (open.length === 0) return thunks[last]();
    const found = [...open.map(({ value }) => value), valueIfReached(thunks[last], isReached, context)];
    // Where a branch with no value is chosen, the whole has none, so any other may stand in for it.
    const standIn = found.find((value) => value !== undefined);
    if (standIn === undefined) throw context.faults?.at(-1)?.fault;
    const values = settled(found.map((value) => value ?? standIn));
    return open.reduceRight((rest: Value, { test, offset }, branch) => {
      return selected(CHOOSE, test, [values[branch], rest], (position) =>
        position === 0 ? offset : options[last].start,
      );
    }, values[open.length]);
  };
}
