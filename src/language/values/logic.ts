// A condition is never undefined, so a constant beside it may safely fold it away.
import { Condition } from "../../model/expression.js";
import type { Integer, Logical } from "./values.js";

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

export function iff(left: Logical, right: Logical): Logical {
  if (typeof left === "boolean") return left ? right : not(right);
  return typeof right === "boolean" ? iff(right, left) : left.iff(right);
}

/** Holds where `term` has a value. */
export function isDefined(term: Integer): Logical {
  if (typeof term === "number" || term instanceof Condition || term.operands.length === 0) return true;
  return term.equals(term);
}

function join(operation: typeof AND | typeof OR, parts: readonly Logical[], decisive: boolean): Logical {
  if (parts.includes(decisive)) return decisive;
  // A slice takes no more memory than its items need; a filtered array keeps room to grow.
  const open = (parts.includes(!decisive) ? parts.filter((part) => part !== !decisive) : parts).slice() as Condition[];
  if (open.length === 0) return !decisive;
  return open.length === 1 ? open[0] : new Condition(operation, open);
}
