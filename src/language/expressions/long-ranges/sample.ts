// What a comprehension gives for an index that stands for every value of its range.
import { Expression } from "../../../model/expression.js";
import type { Context } from "../../context.js";
import { Fault } from "../../fault.js";
import { type Integer, isLogical, type Logical } from "../../values/values.js";
import type { WalkedRange } from "../comprehension.js";

/** A larger item is not looked into, which also bounds the depth of the recursions over it. */
const MOST_TERMS = 300;

export interface Sample {
  /** An unknown of no model. */
  readonly index: Expression;
  readonly item: Integer | Logical;
  /** What the `if` clauses ask. */
  readonly guard: Logical;
  /** All that `item` and `guard` divide by. */
  readonly divisors: readonly Integer[];
  /** The terms in those three that depend on `index`, itself included. */
  readonly dependent: ReadonlySet<Expression>;
}

/** Undefined if the terms have too many parts. */
function dependentsOf(index: Expression, terms: readonly unknown[]): Set<Expression> | undefined {
  const reached = new Set(terms.filter((term) => term instanceof Expression));
  for (const { operands } of reached) {
    if (reached.size + operands.length > MOST_TERMS) return undefined;
    for (const operand of operands) reached.add(operand);
  }
  const dependent = new Set([index]);
  for (const part of dependent) for (const term of reached) if (term.operands.includes(part)) dependent.add(term);
  return dependent;
}

/** Undefined unless the item is one small whole number or condition, which needs no constant index. */
export function sampleOf({ first, last, peek }: WalkedRange, context: Context): Sample | undefined {
  const index = new Expression({ kind: "variable" }, []);
  const outer = context.divisors;
  const divisors: Integer[] = [];
  context.divisors = divisors;
  try {
    const [item, guard = false] = peek(index) ?? [];
    const isTerm = typeof item === "number" || item instanceof Expression;
    if (item === undefined || !(isTerm || isLogical(item))) return undefined;
    const dependent = dependentsOf(index, [item, guard, first, last, ...divisors]);
    return dependent && { index, item, guard, divisors, dependent };
  } catch (fault) {
    // If it is a mistake, it is found again when the range is written out.
    if (fault instanceof Fault) return undefined;
    throw fault;
  } finally {
    context.divisors = outer;
  }
}
