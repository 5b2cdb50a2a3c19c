import { type Domain, domainOf, interval } from "./domain.js";
import { arrayArgument, describeValue, ModelError, wholeNumber } from "./errors.js";
import type { Operation } from "./problem.js";

/** Whatever can stand as a number in a model. */
export type Operand = Expression | number;

/** Whatever can stand as a condition in a model. */
export type Truth = Condition | boolean;

/** The integers from `min` to `max`, both included (with no end if `max` is left out), or a list of integers. */
export type Values = { readonly min: number; readonly max?: number | undefined } | readonly number[];

// Operations without data are shared, since a model may hold millions.
const NOT: Operation = { kind: "not" };
const EQUAL: Operation = { kind: "equal" };
const NOT_EQUAL: Operation = { kind: "notEqual" };
const LESS: Operation = { kind: "less" };
const LESS_EQUAL: Operation = { kind: "lessEqual" };
const AND: Operation = { kind: "and" };
const OR: Operation = { kind: "or" };

/** An integer that depends on a model's unknowns. Expressions never change: each method returns a new one. */
export class Expression {
  /** @internal */
  readonly operation: Operation;
  /** @internal */
  readonly operands: readonly Expression[];

  /** @internal */
  constructor(operation: Operation, operands: readonly Expression[]) {
    this.operation = operation;
    this.operands = operands;
  }

  /** `this + other` */
  plus(other: Operand): Expression {
    return addScaled(this, 1, other, "plus()");
  }

  /** `this - other` */
  minus(other: Operand): Expression {
    return addScaled(this, -1, other, "minus()");
  }

  /** `this * other` */
  times(other: Operand): Expression {
    if (typeof other === "number") return weightedSum([this], [wholeNumber(other, "times()")], 0);
    return new Expression({ kind: "multiply" }, [this, toExpression(other, "times()")]);
  }

  /** The quotient, truncated towards zero. Undefined if `other` is 0. */
  div(other: Operand): Expression {
    return new Expression({ kind: "divide" }, [this, toExpression(other, "div()")]);
  }

  /** The remainder, with the sign of `this`, as `%` gives it. Undefined if `other` is 0. */
  mod(other: Operand): Expression {
    return new Expression({ kind: "remainder" }, [this, toExpression(other, "mod()")]);
  }

  /** `this ** exponent`. Undefined if the exponent is negative. */
  pow(exponent: Operand): Expression {
    return new Expression({ kind: "power" }, [this, toExpression(exponent, "pow()")]);
  }

  /** `-this` */
  negated(): Expression {
    return weightedSum([this], [-1], 0);
  }

  /** `this == other` */
  equals(other: Operand): Condition {
    return new Condition(EQUAL, [this, toExpression(other, "equals()")]);
  }

  /** `this != other` */
  notEquals(other: Operand): Condition {
    return new Condition(NOT_EQUAL, [this, toExpression(other, "notEquals()")]);
  }

  /** `this < other` */
  lessThan(other: Operand): Condition {
    return new Condition(LESS, [this, toExpression(other, "lessThan()")]);
  }

  /** `this <= other` */
  atMost(other: Operand): Condition {
    return new Condition(LESS_EQUAL, [this, toExpression(other, "atMost()")]);
  }

  /** `this > other` */
  greaterThan(other: Operand): Condition {
    return new Condition(LESS, [toExpression(other, "greaterThan()"), this]);
  }

  /** `this >= other` */
  atLeast(other: Operand): Condition {
    return new Condition(LESS_EQUAL, [toExpression(other, "atLeast()"), this]);
  }

  /** Holds if this is one of `values`. */
  in(values: Values): Condition {
    return new Condition({ kind: "member", set: toDomain(values, "in()") }, [this]);
  }

  /** Holds if this is defined and none of `values`. */
  notIn(values: Values): Condition {
    return this.equals(this).and(new Condition({ kind: "member", set: toDomain(values, "notIn()") }, [this]).not());
  }

  /** @internal JavaScript's operators would compute with the object itself, and silently give nonsense. */
  [Symbol.toPrimitive](hint: string): string {
    if (hint === "string") return "[unriddle expression]";
    throw new ModelError(
      "JavaScript operators do not work on expressions. For + - * / % **, use .plus() .minus() .times() .div() " +
        ".mod() .pow(); for < <= > >= ==, use .lessThan() .atMost() .greaterThan() .atLeast() .equals()",
    );
  }
}

/** A statement about a model's unknowns that holds or does not. In arithmetic it counts as 1 or 0. */
export class Condition extends Expression {
  /** Holds if both do. */
  and(other: Truth): Condition {
    return new Condition(AND, [this, toCondition(other, "and()")]);
  }

  /** Holds if at least one of the two does. */
  or(other: Truth): Condition {
    return new Condition(OR, [this, toCondition(other, "or()")]);
  }

  /** Holds if this does not. */
  not(): Condition {
    return new Condition(NOT, [this]);
  }

  /** Holds unless this does and `other` does not. */
  implies(other: Truth): Condition {
    return new Condition(OR, [this.not(), toCondition(other, "implies()")]);
  }

  /** Holds if both do or neither does. */
  iff(other: Truth): Condition {
    return new Condition(EQUAL, [this, toCondition(other, "iff()")]);
  }
}

/** An unknown that takes one of several names. In arithmetic, and as an index, it is the name's position from 0. */
export class Choice<Name extends string = string> extends Expression {
  /** The names, in the order of their positions. */
  readonly names: readonly Name[];

  /** @internal */
  constructor(operation: Operation, operands: readonly Expression[], names: readonly Name[]) {
    super(operation, operands);
    this.names = names;
  }

  /** Holds if the choice is one of the names given. */
  is(...names: Name[]): Condition {
    return this.in(names.map((name) => positionOf(name, this.names, "is()")));
  }

  /** Holds if the choice is none of the names given. */
  isNot(...names: Name[]): Condition {
    return this.in(names.map((name) => positionOf(name, this.names, "isNot()"))).not();
  }
}

function positionOf(name: string, names: readonly string[], call: string): number {
  const position = names.indexOf(name);
  if (position >= 0) return position;
  throw new ModelError(`${call} got ${describeValue(name)}, but the names are ${names.map(describeValue).join(", ")}`);
}

function addScaled(left: Expression, sign: number, right: Operand, call: string): Expression {
  if (typeof right === "number") return weightedSum([left], [1], sign * wholeNumber(right, call) + 0);
  return weightedSum([left, toExpression(right, call)], [1, sign], 0);
}

/** @internal */
export function weightedSum(terms: readonly Expression[], weights: readonly number[], offset: number): Expression {
  return new Expression({ kind: "sum", weights, offset }, terms);
}

/** @internal */
export function toExpression(value: Operand | boolean, call: string): Expression {
  if (value instanceof Expression) return value;
  if (typeof value === "boolean") return toCondition(value, call);
  return new Expression({ kind: "constant", value: wholeNumber(value, call) }, []);
}

/** @internal */
export function toCondition(value: Truth, call: string): Condition {
  if (value instanceof Condition) return value;
  if (typeof value === "boolean") return new Condition({ kind: "constant", value: Number(value) }, []);
  const got =
    (value as unknown) instanceof Expression ? "a number; compare it, as in .notEquals(0)" : describeValue(value);
  throw new ModelError(`${call} needs a condition, but got ${got}`);
}

/** @internal */
export function toDomain(values: Values, call: string): Domain {
  if (typeof values === "object" && values !== null && "min" in values) {
    const isOpen = values.max === undefined || values.max === Infinity;
    return interval(wholeNumber(values.min, call), isOpen ? Infinity : wholeNumber(values.max, call));
  }
  const list = arrayArgument(values, `${call}, unless given { min, max },`);
  for (let index = 0; index < list.length; index++) wholeNumber(list[index], call);
  return domainOf(list);
}
