// The functions that build expressions and conditions from several others.
import { arrayArgument, describeValue, ModelError } from "./errors.js";
import {
  aligned,
  Condition,
  Expression,
  type Operand,
  over,
  type Truth,
  toCondition,
  toExpression,
  toFraction,
} from "./expression.js";

/** An item, or arrays of items nested to any depth; they are read as one flat list. */
export type Nested<Item> = Item | readonly Nested<Item>[];

/** @internal */
export function flatten<Item>(nested: Nested<Item>, into: Item[] = []): Item[] {
  if (Array.isArray(nested)) for (let index = 0; index < nested.length; index++) flatten(nested[index], into);
  else into.push(nested as Item);
  return into;
}

/** @internal */
export function expressions(nested: Nested<Operand>, call: string): Expression[] {
  return flatten(nested).map((item) => toExpression(item, call));
}

function extreme(kind: "min" | "max", items: Nested<Operand>): Expression {
  const [operands, denominator] = aligned(flatten(items), `${kind}()`);
  if (operands.length === 0) throw new ModelError(`${kind}() of an empty list has no value`);
  return over({ kind }, operands, denominator);
}

/** A fixed number as an expression, for the left side of an operation: `constant(2).pow(x)`. */
export function constant(value: number): Expression {
  return toFraction(value, "constant()");
}

/** The absolute value. */
export function abs(value: Operand): Expression {
  return over({ kind: "abs" }, ...aligned([value], "abs()"));
}

/** The least of one or more items. */
export function min(...items: Nested<Operand>[]): Expression {
  return extreme("min", items);
}

/** The greatest of one or more items. */
export function max(...items: Nested<Operand>[]): Expression {
  return extreme("max", items);
}

/** The total, 0 for no items. Given conditions, it counts those that hold. */
export function sum(...items: Nested<Operand>[]): Expression {
  const [terms, denominator] = aligned(flatten<Operand>(items), "sum()");
  return over({ kind: "sum", weights: Array(terms.length).fill(1), offset: 0 }, terms, denominator);
}

/** The product, 1 for no items. */
export function product(...items: Nested<Operand>[]): Expression {
  const factors = flatten<Operand>(items).map((item) => toFraction(item, "product()"));
  return factors.length === 0 ? constant(1) : factors.reduce((result, factor) => result.times(factor));
}

/** `items[index]`, counting from 0. It does not hold if the index is out of range. */
export function element(items: readonly Condition[], index: Operand): Condition;
/** `items[index]`, counting from 0. Undefined if the index is out of range. */
export function element(items: readonly Operand[], index: Operand): Expression;
export function element(items: readonly Operand[], index: Operand): Expression {
  const [options, denominator] = aligned([...arrayArgument(items, "element()")], "element()");
  const chosen = over({ kind: "element", base: 0 }, [toExpression(index, "element()"), ...options], denominator);
  return items.length > 0 && items.every((item) => item instanceof Condition) ? chosen.equals(1) : chosen;
}

/** Holds if the branch that `condition` chooses does. */
export function ifElse(condition: Truth, yes: Truth, no: Truth): Condition;
/** `condition ? yes : no`. Only the chosen branch needs to be defined. */
export function ifElse(condition: Truth, yes: Operand, no: Operand): Expression;
export function ifElse(condition: Truth, yes: Operand | boolean, no: Operand | boolean): Expression {
  const [branches, denominator] = aligned([yes, no], "ifElse()");
  const operands = [toCondition(condition, "ifElse()"), ...branches];
  const isCondition = branches.every((branch) => branch instanceof Condition);
  return isCondition ? new Condition({ kind: "choose" }, operands) : over({ kind: "choose" }, operands, denominator);
}

/** Holds if every condition does, and so for none at all. */
export function all(...conditions: Nested<Truth>[]): Condition {
  const operands = flatten<Truth>(conditions).map((condition) => toCondition(condition, "all()"));
  return new Condition({ kind: "and" }, operands);
}

/** Holds if at least one condition does. */
export function any(...conditions: Nested<Truth>[]): Condition {
  const operands = flatten<Truth>(conditions).map((condition) => toCondition(condition, "any()"));
  return new Condition({ kind: "or" }, operands);
}

/** Holds for 2, 3, 5, 7, 11, … */
export function isPrime(value: Operand): Condition {
  return new Condition({ kind: "isPrime" }, [toExpression(value, "isPrime()")]);
}

/** Holds for 0, 1, 4, 9, 16, … */
export function isSquare(value: Operand): Condition {
  return new Condition({ kind: "isSquare" }, [toExpression(value, "isSquare()")]);
}

function ordered(comparison: "lessThan" | "atMost", items: Nested<Operand>, call: string): Condition {
  const list = flatten(items).map((item) => toFraction(item, call));
  // A lone item is compared with nothing, but must still be defined.
  if (list.length === 1) return list[0].equals(list[0]);
  return all(list.slice(1).map((item, index) => list[index][comparison](item)));
}

/** Holds if each item is less than the next. */
export function increasing(...items: Nested<Operand>[]): Condition {
  return ordered("lessThan", items, "increasing()");
}

/** Holds if no item is greater than the next. */
export function nondecreasing(...items: Nested<Operand>[]): Condition {
  return ordered("atMost", items, "nondecreasing()");
}

/** How many different values the items have. */
export function distinctCount(...items: Nested<Operand>[]): Expression {
  return new Expression({ kind: "distinctCount" }, aligned(flatten<Operand>(items), "distinctCount()")[0]);
}

/**
 * Holds if `test` returns true for the items' values. The test must give the same result for the same values: it may be
 * called in any order, many times, and for values that other conditions rule out.
 */
export function satisfies(items: readonly Operand[], test: (...values: number[]) => boolean): Condition {
  if (typeof test !== "function") throw new ModelError(`satisfies() needs a function, but got ${describeValue(test)}`);
  return new Condition({ kind: "satisfies", test }, expressions(arrayArgument(items, "satisfies()"), "satisfies()"));
}
