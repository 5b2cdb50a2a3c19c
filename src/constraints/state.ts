import { arrayArgument, ModelError, wholeNumber } from "../model/errors.js";
import { Condition, type Expression, type Operand, toExpression } from "../model/expression.js";
import { expressions, type Nested } from "../model/functions.js";
import type { GlobalKind, Operation } from "../model/problem.js";
import type { Rows, Signature } from "../model/signature.js";

function copyOfRows(rows: Rows, width: number, call: string): Rows {
  return Array.from(arrayArgument(rows, call), (row) => {
    if (arrayArgument(row, `each row of ${call}`).length !== width) {
      throw new ModelError(`${call} has ${width} items, but a row of ${row.length} values`);
    }
    return Array.from(row, (value) => wholeNumber(value, call));
  });
}

/** The condition that a call of a global's function states, once its arguments are checked against the signature. */
export function state(
  { kind, signature }: { readonly kind: GlobalKind; readonly signature: Signature },
  ...given: readonly Nested<Operand>[]
): Condition {
  const call = `${kind}()`;
  const operation: Record<string, unknown> = { kind };
  const lists: Expression[][] = [];
  const numbers: Expression[] = [];
  let position = 0;
  for (const name in signature) {
    const role = signature[name];
    const value = role === "base" ? 0 : given[position++];
    if (role === "base") operation[name] = value;
    else if (role === "rows") operation[name] = copyOfRows(value as Rows, lists[0].length, call);
    else if (role === "number") numbers.push(toExpression(value as Operand, call));
    else lists.push(expressions(arrayArgument(value as readonly Nested<Operand>[], call), call));
  }
  if (lists.some((list) => list.length !== lists[0].length)) {
    const lengths = lists.map((list) => list.length).join(" and ");
    throw new ModelError(`${call} needs arrays of equal length, but got lengths ${lengths}`);
  }
  return new Condition(
    operation as Operation,
    lists.length + numbers.length === 1 ? lists[0] : lists.flat().concat(numbers),
  );
}
