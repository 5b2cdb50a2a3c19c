// Turns an expression's syntax into a function that gives its value.
import type { Condition } from "../../model/expression.js";
import type { Context, Thunk } from "../context.js";
import type { Syntax, SyntaxOf } from "../reading/syntax.js";
import { decimal, multiply } from "../values/fractions.js";
import { constantItem, type Index, variableItem } from "../values/indexing.js";
import { not } from "../values/logic.js";
import { oneOf } from "../values/nodes.js";
import { raise } from "../values/terms.js";
import {
  flatten,
  type Integer,
  Interval,
  List,
  listOf,
  sharedNames,
  toConstant,
  toInteger,
  type Value,
} from "../values/values.js";
import { translateCall } from "./calls.js";
import { translateChain, translateLogical, translateRational } from "./chains.js";
import { translateComprehension } from "./comprehension.js";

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
      return index(syntax, context);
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
    const items = flatten(thunk(), start, context.budget);
    const distinct = new Map<Integer, Value>(items.map((item) => [toInteger(item, start), item]));
    return new List([...distinct.values()], 0);
  };
}

function range({ min, max }: SyntaxOf<"range">, context: Context): Thunk {
  const role = "the ends of a range";
  const lower = context.translate(min);
  if (!max) return () => new Interval(toConstant(lower(), min.start, role), Infinity);
  const upper = context.translate(max);
  return () => {
    const ends = [lower(), upper()];
    return new Interval(toConstant(ends[0], min.start, role), toConstant(ends[1], max.start, role), sharedNames(ends));
  };
}

function index({ target, indices }: SyntaxOf<"index">, context: Context): Thunk {
  const array = context.translate(target);
  const thunks = indices.map(context.translate);
  return () => {
    let value = array();
    let pending: Index[] | undefined;
    for (let position = 0; position < thunks.length; position++) {
      const offset = indices[position].start;
      const term = toInteger(thunks[position](), offset);
      if (pending) pending.push({ term, offset });
      else if (typeof term === "number") value = constantItem(value, term, offset);
      else pending = [{ term, offset }];
    }
    return pending ? variableItem(value, pending, context) : value;
  };
}

function power({ base, exponent, start }: SyntaxOf<"power">, context: Context): Thunk {
  const [left, right] = [base, exponent].map(context.translate);
  return () => {
    const raised = toInteger(left(), base.start);
    const degree = toInteger(right(), exponent.start);
    if (typeof degree === "number" && degree < 0) {
      context.warn(exponent.start, "a negative exponent has no value, so the condition around it is false");
    }
    return raise(raised, degree, start);
  };
}

/** A branch that a constant condition rules out is never evaluated. */
function conditional({ branches, otherwise }: SyntaxOf<"conditional">, context: Context): Thunk {
  const tests = branches.map(({ condition }) => translateLogical(condition, context));
  const options = [...branches.map(({ value }) => value), otherwise];
  const thunks = options.map(context.translate);
  return () => {
    const open: { test: Condition; value: Value; offset: number }[] = [];
    let last = 0;
    for (; last < tests.length; last++) {
      const test = tests[last]();
      if (test === true) break;
      if (test !== false) open.push({ test, value: thunks[last](), offset: options[last].start });
    }
    return open.reduceRight((rest: Value, { test, value, offset }) => {
      const terms = [test, toInteger(value, offset), toInteger(rest, options[last].start)];
      return oneOf([value, rest], { kind: "choose" }, terms);
    }, thunks[last]());
  };
}
