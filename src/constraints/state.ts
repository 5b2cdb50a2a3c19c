// From a call of a global's function to its node.
import { arrayArgument, ModelError, wholeNumber } from "../model/errors.js";
import {
  Condition,
  type Expression,
  type Operand,
  type Truth,
  toCondition,
  toExpression,
} from "../model/expression.js";
import { expressions, flatten, type Nested } from "../model/functions.js";
import type { GlobalKind, Operation } from "../model/problem.js";
import { isList, type Role, type Rows, rowWidth } from "../model/signature.js";
import type { ArgumentsOf, Definition } from "./definition.js";

/** How the library, or the language, reads the arguments of a call. Each method checks the argument at a position. */
export interface Reader {
  /** The argument in the shape of its role. Rows have a method of their own. */
  read(role: Role, position: number): unknown;
  rows(position: number, width: number): Rows;
  /** The index of the first item. */
  base(position: number): number;
  /** Ends the call with an error, in which the text follows the function's name. */
  refuse(complaint: string): never;
}

/** The operation and the operands of a call, once its arguments are checked against the signature and each other. */
export function readCall<Item>(definition: Definition<GlobalKind>, reader: Reader): [Operation, Item[]] {
  const operation: Record<string, unknown> = { kind: definition.kind };
  const given: Record<string, unknown> = {};
  const lengths: number[] = [];
  let operands: Item[] = [];
  let position = 0;
  const refuseUnequal = (sizes: number[], parts: string): void => {
    if (new Set(sizes).size > 1)
      reader.refuse(`needs ${parts} of equal length, but got lengths ${sizes.join(" and ")}`);
  };
  for (const [name, role] of Object.entries<Role>(definition.signature)) {
    const width = rowWidth(role, lengths[0]);
    if (role === "base") given[name] = reader.base(position - 1);
    else given[name] = width === undefined ? reader.read(role, position++) : reader.rows(position++, width);
    if (role === "number") operands.push(given[name] as Item);
    else if (!isList(role)) operation[name] = given[name];
    else {
      let list = given[name] as Item[];
      if (role === "grid") {
        const grid = given[name] as Item[][];
        refuseUnequal([...new Set(grid.map((row) => row.length))], "rows");
        operation[name] = grid[0]?.length || 1;
        list = grid.flat();
      }
      lengths.push(list.length);
      operands = operands.concat(list);
    }
  }
  refuseUnequal(lengths, "arrays");
  const complaint = definition.complaint?.(given as ArgumentsOf<GlobalKind, unknown>);
  return complaint ? reader.refuse(complaint) : [operation as Operation, operands];
}

/** The condition that a call of a global's function in the library states. */
export function state<Name extends GlobalKind>(
  definition: Definition<Name>,
  ...given: readonly Nested<Operand | Truth>[]
): Condition {
  const call = `${definition.name ?? definition.kind}()`;
  const array = <Item>(value: unknown, what = call): readonly Item[] => arrayArgument(value as Item[], what);
  const constants = (value: unknown, what?: string): number[] =>
    Array.from(array(value, what), (item) => wholeNumber(item, call));
  const conditions = (value: unknown): Condition[] =>
    flatten(array<Truth>(value)).map((item) => toCondition(item, call));
  const reader: Reader = {
    read(role, position) {
      const value = given[position];
      if (role === "number") return toExpression(value as Operand, call);
      if (role === "constant") return wholeNumber(value, call);
      if (role === "constants") return constants(value);
      if (role === "conditions") return conditions(value);
      if (role !== "grid") return expressions(array(value), call);
      return Array.from(array(value), (row) =>
        Array.from(array<Truth>(row, `each row of ${call}`), (cell) => toCondition(cell, call)),
      );
    },
    rows: (position, width) =>
      Array.from(array(given[position]), (source) => {
        const row = constants(source, `each row of ${call}`);
        return row.length === width ? row : reader.refuse(`needs rows of ${width} values, but one has ${row.length}`);
      }),
    base: () => 0,
    refuse(complaint) {
      throw new ModelError(`${call} ${complaint}`);
    },
  };
  return new Condition(...readCall<Expression>(definition, reader));
}
