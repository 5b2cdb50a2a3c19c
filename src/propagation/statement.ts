// A constraint over a network's variables, in the model's own operations, so that the evaluator can judge it.
import type { Operation } from "../model/problem.js";
import { type Inequality, type Literal, not, type Signed, type View } from "./literals.js";

/** A signed variable or a view stands for its value; a literal or an inequality for whether it holds. */
export type Statement =
  Signed | View | Literal | Inequality | { readonly operation: Operation; readonly operands: readonly Statement[] };

export function applying(operation: Operation, ...operands: (Statement | readonly Statement[])[]): Statement {
  return { operation, operands: operands.flat() };
}

export function implying(condition: Literal, consequence: Statement): Statement {
  return applying({ kind: "or" }, not(condition), consequence);
}

export function yielding(result: Signed, value: Statement): Statement {
  return applying({ kind: "equal" }, result, value);
}
