import { type Domain, domainOf, interval } from "./domain.js";
import { arrayArgument, describeValue, ModelError, wholeNumber } from "./errors.js";
import { power } from "./numbers/arithmetic.js";
import { commonDenominator, exactNumber, exactProduct } from "./numbers/decimal.js";
import type { Operation } from "./problem.js";

/** Whatever can stand as a number in a model. A `number` is read as the decimal that it prints as. */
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

/** A number that depends on a model's unknowns. Expressions never change: each method returns a new one. */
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

  /** @internal The operation's result, always a whole number, is this many times the expression's value. */
  get denominator(): number {
    return 1;
  }

  /** @internal The nearest number to the expression's value, given its operation's result. */
  valueAt(result: number): number {
    return result / this.denominator;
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
    if (typeof other === "number") return scaled(this, ...exactNumber(other, "times()"));
    const factor = toFraction(other, "times()");
    return over({ kind: "multiply" }, [this, factor], exactProduct(this.denominator, factor.denominator));
  }

  /** `this / divisor`, as an exact fraction. */
  dividedBy(divisor: number): Expression {
    const [numerator, denominator] = exactNumber(divisor, "dividedBy()");
    if (numerator === 0) throw new ModelError("dividedBy() cannot divide by 0");
    return scaled(this, Math.sign(numerator) * denominator, Math.abs(numerator));
  }

  /** The quotient, truncated towards zero. Undefined if `other` is 0. */
  div(other: Operand): Expression {
    return new Expression({ kind: "divide" }, aligned([this, other], "div()")[0]);
  }

  /** The remainder, with the sign of `this`, as `%` gives it. Undefined if `other` is 0. */
  mod(other: Operand): Expression {
    return over({ kind: "remainder" }, ...aligned([this, other], "mod()"));
  }

  /** `this ** exponent`. Undefined if the exponent is negative. A fraction's must be a number, 0 or more. */
  pow(exponent: Operand): Expression {
    if (this.denominator !== 1 && Number.isInteger(exponent) && (exponent as number) >= 0) {
      const denominator = exactProduct(power(this.denominator, exponent as number), 1);
      return over({ kind: "power" }, [this, toExpression(exponent, "pow()")], denominator);
    }
    return new Expression({ kind: "power" }, [toExpression(this, "pow()"), toExpression(exponent, "pow()")]);
  }

  /** `-this` */
  negated(): Expression {
    return scaled(this, -1, 1);
  }

  /** `this == other` */
  equals(other: Operand): Condition {
    return new Condition(EQUAL, aligned([this, other], "equals()")[0]);
  }

  /** `this != other` */
  notEquals(other: Operand): Condition {
    return new Condition(NOT_EQUAL, aligned([this, other], "notEquals()")[0]);
  }

  /** `this < other` */
  lessThan(other: Operand): Condition {
    return new Condition(LESS, aligned([this, other], "lessThan()")[0]);
  }

  /** `this <= other` */
  atMost(other: Operand): Condition {
    return new Condition(LESS_EQUAL, aligned([this, other], "atMost()")[0]);
  }

  /** `this > other` */
  greaterThan(other: Operand): Condition {
    return new Condition(LESS, aligned([other, this], "greaterThan()")[0]);
  }

  /** `this >= other` */
  atLeast(other: Operand): Condition {
    return new Condition(LESS_EQUAL, aligned([other, this], "atLeast()")[0]);
  }

  /** Holds if this is one of `values`. */
  in(values: Values): Condition {
    return membership(this, values, "in()");
  }

  /** Holds if this is defined and none of `values`. */
  notIn(values: Values): Condition {
    return this.equals(this).and(membership(this, values, "notIn()").not());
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

/** @internal An expression whose value may be a fraction. The problem has only its numerator. */
export class Fractional extends Expression {
  private readonly scale: number;

  constructor(operation: Operation, operands: readonly Expression[], denominator: number) {
    super(operation, operands);
    this.scale = denominator;
  }

  override get denominator(): number {
    return this.scale;
  }

  /** The reverse of `valueAt`, for a value that the expression can have. */
  resultFor(value: number): number {
    return Math.round(value * this.scale);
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

/** A list may hold decimals, and a fraction may be looked for in one. A range is only for whole numbers. */
function membership(item: Expression, values: Values, call: string): Condition {
  if (!Array.isArray(values))
    return new Condition({ kind: "member", set: toDomain(values, call) }, [toExpression(item, call)]);
  // A number that is no multiple of the item's unit is none of its values.
  const numerators = Array.from(values, (value) => exactNumber(value, call))
    .filter(([, denominator]) => item.denominator % denominator === 0)
    .map(([numerator, denominator]) => exactProduct(numerator, item.denominator / denominator));
  return new Condition({ kind: "member", set: domainOf(numerators) }, [item]);
}

function addScaled(left: Expression, sign: number, right: Operand, call: string): Expression {
  if (Number.isSafeInteger(right) && left.denominator === 1) return weightedSum([left], [1], sign * Number(right) + 0);
  const [terms, denominator] = aligned([left, right], call);
  return over({ kind: "sum", weights: [1, sign], offset: 0 }, terms, denominator);
}

function scaled(value: Expression, numerator: number, denominator: number): Expression {
  return over({ kind: "sum", weights: [numerator], offset: 0 }, [value], exactProduct(value.denominator, denominator));
}

/** @internal An operation's result, divided by `denominator`. As an operand, a fraction stands for its numerator. */
export function over(operation: Operation, operands: readonly Expression[], denominator: number): Expression {
  return denominator === 1 ? new Expression(operation, operands) : new Fractional(operation, operands, denominator);
}

/** @internal The result of `numerator`'s operation, divided by `denominator`. */
export function fractionOver(numerator: Expression, denominator: number): Expression {
  return over({ kind: "sum", weights: [1], offset: 0 }, [numerator], denominator);
}

/** @internal The items' numerators over their least common denominator, and that denominator. */
export function aligned(items: readonly (Operand | boolean)[], call: string): [Expression[], number] {
  const fractions = items.map((item) => toFraction(item, call));
  let common = 1;
  for (const { denominator } of fractions) if (denominator !== 1) common = commonDenominator(common, denominator);
  if (common === 1) return [fractions, 1];
  const numerators = fractions.map((item) => {
    const { operation, denominator } = item;
    const factor = common / denominator;
    if (operation.kind === "constant") return toFraction(exactProduct(operation.value, factor), call);
    if (factor === 1) return item;
    // A multiple takes the factor into its weight, so that a condition with no name prints as `10*x`.
    const isMultiple = operation.kind === "sum" && operation.weights.length === 1 && operation.offset === 0;
    return isMultiple
      ? weightedSum(item.operands, [exactProduct(operation.weights[0], factor)], 0)
      : weightedSum([item], [factor], 0);
  });
  return [numerators, common];
}

/** @internal */
export function weightedSum(terms: readonly Expression[], weights: readonly number[], offset: number): Expression {
  return new Expression({ kind: "sum", weights, offset }, terms);
}

/** @internal For the places that take a fraction too. */
export function toFraction(value: Operand | boolean, call: string): Expression {
  if (value instanceof Expression) return value;
  if (typeof value === "boolean") return toCondition(value, call);
  const [numerator, denominator] = exactNumber(value, call);
  return over({ kind: "constant", value: numerator }, [], denominator);
}

/** @internal For the places that take only whole numbers. */
export function toExpression(value: Operand | boolean, call: string): Expression {
  if (value instanceof Fractional) throw new ModelError(`${call} needs a whole number, but got a fraction`);
  return toFraction(value instanceof Expression || typeof value === "boolean" ? value : wholeNumber(value, call), call);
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
