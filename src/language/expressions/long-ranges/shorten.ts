// A fold over a long range need not be written out, if its item has one of the forms in this folder. That is only done
// where an end of the range, or an `if`, uses an unknown: what version 0.1.0 could read must keep its nodes.
import type { Context } from "../../context.js";
import type { Syntax } from "../../reading/syntax.js";
import type { Value } from "../../values/values.js";
import type { WalkedRange } from "../comprehension.js";
import { DivisorFold } from "./divisors.js";
import { sampleOf } from "./sample.js";
import { seriesOver } from "./series.js";

function takesRemainder(syntax: Syntax): boolean {
  if (syntax.kind === "not") return takesRemainder(syntax.operand);
  if (!("operators" in syntax)) return false;
  const { operators, operands } = syntax;
  const isByName = (position: number): boolean => operands[position + 1].kind === "name";
  return (
    operators.some(({ text }, at) => (text === "%" || text === "mod") && isByName(at)) || operands.some(takesRemainder)
  );
}

/** Gives `close` the value of the fold `name`, or visits the few indices that matter. False if it can do neither. */
export function shorten(name: string, range: WalkedRange, close: (value: Value) => void, context: Context): boolean {
  const isConstant = typeof range.first === "number" && typeof range.last === "number";
  // A sample may cost as much as the whole range.
  if (isConstant && !range.clauses.some((clause) => clause.kind === "if" && takesRemainder(clause.condition)))
    return false;
  const sample = sampleOf(range, context);
  if (!sample) return false;
  const divisors = new DivisorFold(name, range, sample, context);
  if (isConstant && !divisors.isFilteredByUnknown) return false;
  const { applies } = divisors;
  const value = applies ? divisors.closed() : name === "sum" ? seriesOver(range, sample) : undefined;
  if (value === undefined) return applies && divisors.visitPairs();
  close(value);
  return true;
}
