// Makes the model's expressions from values.
import { Choice, Condition, Expression } from "../../model/expression.js";
import type { Operation } from "../../model/problem.js";
import { type Integer, isLogical, type Logical, sharedNames, type Value } from "./values.js";

const NO_OPERANDS: readonly Expression[] = [];
const MOST_SHARED = 1024;

/** Expressions never change, so every use of a small constant can be the same node. */
const sharedConstants: Map<number, Expression> = new Map();

export function expressionOf(term: Integer): Expression {
  if (typeof term !== "number") return term;
  let expression = sharedConstants.get(term);
  if (expression === undefined) {
    expression = new Expression({ kind: "constant", value: term }, NO_OPERANDS);
    if (Math.abs(term) <= MOST_SHARED) sharedConstants.set(term, expression);
  }
  return expression;
}

export function conditionOf(logical: Logical): Condition {
  if (typeof logical !== "boolean") return logical;
  return new Condition({ kind: "constant", value: Number(logical) }, NO_OPERANDS);
}

/** An operation whose result is one of `options`, and so is a condition, or a value of an enum, if they all are. */
export function oneOf(options: readonly Value[], operation: Operation, terms: readonly Integer[]): Expression {
  const operands = terms.map(expressionOf);
  const names = sharedNames(options);
  if (names) return new Choice(operation, operands, names);
  if (options.length === 0 || !options.every(isLogical)) return new Expression(operation, operands);
  // An element may be undefined, and a condition never is.
  if (operation.kind === "element") return new Expression(operation, operands).equals(expressionOf(1));
  return new Condition(operation, operands);
}
