// From a call of a global's function to its node.
import { arrayArgument, ModelError, wholeNumber } from "../model/errors.js";
import {
  aligned,
  Condition,
  type Expression,
  fractionOver,
  type Operand,
  type Truth,
  toCondition,
  toExpression,
  toFraction,
} from "../model/expression.js";
import { flatten, type Nested } from "../model/functions.js";
import type { GlobalKind, Operation } from "../model/problem.js";
import { isList, type Role, type Rows, rowWidth } from "../model/signature.js";
import type { ArgumentsOf, Definition } from "./definition.js";

/** How the library, or the language, reads the arguments of a call. Each method checks the argument at a position. */
export interface Reader<Item> {
  /** The argument in the shape of its role. Rows have a method of their own. */
  read(role: Role, position: number, mayBeFraction: boolean): unknown;
  /** The items, each over their least common denominator. */
  align(items: readonly Item[]): readonly Item[];
  rows(position: number, width: number): Rows;
  /** The index of the first item. */
  base(position: number): number;
  /** Ends the call with an error, in which the text follows the function's name. */
  refuse(complaint: string): never;
}

/** The operation and the operands of a call, once its arguments are checked against the signature and each other. */
export function readCall<Item>(definition: Definition<GlobalKind>, reader: Reader<Item>): [Operation, Item[]] {
  const operation: Record<string, unknown> = { kind: definition.kind };
  const given: Record<string, unknown> = {};
  const lengths: number[] = [];
  const operands = new Map<string, readonly Item[]>();
  const { units = [] } = definition;
  let position = 0;
  const refuseUnequal = (sizes: number[], parts: string): void => {
    if (new Set(sizes).size > 1)
      reader.refuse(`needs ${parts} of equal length, but got lengths ${sizes.join(" and ")}`);
  };
  for (const [name, role] of Object.entries<Role>(definition.signature)) {
    const width = rowWidth(role, lengths[0]);
    if (role === "base") given[name] = reader.base(position - 1);
    else if (width !== undefined) given[name] = reader.rows(position++, width);
    else given[name] = reader.read(role, position++, units.flat().includes(name));
    if (role === "number") operands.set(name, [given[name] as Item]);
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
      operands.set(name, list);
    }
  }
  refuseUnequal(lengths, "arrays");
  const complaint = definition.complaint?.(given as ArgumentsOf<GlobalKind, unknown>);
  if (complaint) reader.refuse(complaint);
  for (const names of units) {
    const lists = names.map((name) => operands.get(name) ?? []);
    const items = reader.align(joined(lists));
    let end = 0;
    for (const [index, { length }] of lists.entries()) {
      end += length;
      operands.set(names[index], items.slice(end - length, end));
    }
  }
  return [operation as Operation, joined([...operands.values()])];
}

/** As `flat`, which is many times slower. */
function joined<Item>(lists: readonly (readonly Item[])[]): Item[] {
  return ([] as Item[]).concat(...lists);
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
  const reader: Reader<Expression> = {
    read(role, position, mayBeFraction) {
      const value = given[position];
      const operand = (item: Operand): Expression => (mayBeFraction ? toFraction : toExpression)(item, call);
      if (role === "number") return operand(value as Operand);
      if (role === "constant") return wholeNumber(value, call);
      if (role === "constants") return constants(value);
      if (role === "conditions") return conditions(value);
      if (role !== "grid") return flatten(array<Operand>(value)).map(operand);
      return Array.from(array(value), (row) =>
        Array.from(array<Truth>(row, `each row of ${call}`), (cell) => toCondition(cell, call)),
      );
    },
    align(items) {
      const [numerators, denominator] = aligned(items, call);
      return denominator === 1 ? numerators : numerators.map((numerator) => fractionOver(numerator, denominator));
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
