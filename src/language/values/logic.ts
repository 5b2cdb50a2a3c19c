// A condition is never undefined, so a constant beside it may safely fold it away.
import { Condition, Expression } from "../../model/expression.js";
import { isPartial } from "../../model/problem.js";
import { Fraction, type Integer, type Logical, type Value } from "./values.js";

const NOT = { kind: "not" } as const;
const AND = { kind: "and" } as const;
const OR = { kind: "or" } as const;

export function not(logical: Logical): Logical {
  return typeof logical === "boolean" ? !logical : new Condition(NOT, [logical]);
}

export function allOf(parts: readonly Logical[]): Logical {
  return join(AND, parts, false);
}

export function anyOf(parts: readonly Logical[]): Logical {
  return join(OR, parts, true);
}

/** `guard -> logical` */
export function implied(logical: Logical, guard: Logical): Logical {
  return guard === true ? logical : anyOf([not(guard), logical]);
}

export function iff(left: Logical, right: Logical): Logical {
  if (typeof left === "boolean") return left ? right : not(right);
  return typeof right === "boolean" ? iff(right, left) : left.iff(right);
}

/** Holds where `term` has a value. */
export function isDefined(term: Integer): Logical {
  if (typeof term === "number" || term instanceof Condition || term.operands.length === 0) return true;
  return term.equals(term);
}

/** Holds where a single value has one. Unlike `isDefined`, it is `true` wherever the operations show that it must. */
export function hasValue(value: Value): Logical {
  if (!(value instanceof Fraction))
    return value instanceof Expression && mayBeUndefined(value) ? isDefined(value) : true;
  const { numerator, denominator } = value;
  return allOf([hasValue(numerator), typeof denominator === "number" || denominator.notEquals(0)]);
}

/** A larger term is not looked through, so that many uses of one cost no more than its first. */
const MOST_LOOKED_AT = 32;

function mayBeUndefined(term: Expression): boolean {
  const reached = new Set([term]);
  for (const part of reached) {
    if (part instanceof Condition) continue;
    const { operation, operands } = part;
    const divisor = operation.kind === "divide" || operation.kind === "remainder" ? operands[1].operation : undefined;
    const isSafe = !isPartial(operation.kind) || (divisor?.kind === "constant" && divisor.value !== 0);
    if (!isSafe || reached.size + operands.length > MOST_LOOKED_AT) return true;
    for (const operand of operands) reached.add(operand);
  }
  return false;
}

function join(operation: typeof AND | typeof OR, parts: readonly Logical[], decisive: boolean): Logical {
  if (parts.includes(decisive)) return decisive;
  // A slice takes no more memory than its items need; a filtered array keeps room to grow.
  const open = (parts.includes(!decisive) ? parts.filter((part) => part !== !decisive) : parts).slice() as Condition[];
  if (open.length === 0) return !decisive;
  return open.length === 1 ? open[0] : new Condition(operation, open);
}
