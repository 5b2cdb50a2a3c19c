import { domainOf } from "../../model/domain.js";
import type { Condition, Operand } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { define } from "../definition.js";
import { state } from "../state.js";

declare module "../../model/problem.js" {
  interface Signatures {
    table: { array: "column"; rows: "rows" };
  }
}

/** Holds if the items, in order, equal one of the rows. */
export function table(items: readonly Nested<Operand>[], rows: readonly (readonly number[])[]): Condition {
  return state(definition, items, rows);
}

const definition = define({
  kind: "table",
  signature: { array: "column", rows: "rows" },
  holds: ({ array, rows }) => rows.some((row) => row.every((value, column) => value === array[column])),
  decomposition: {
    junction: "or",
    size: ({ array, rows }) => array.length * rows.length,
    *parts({ array, rows }, builder) {
      for (const row of rows) {
        const matches = row.map((value, column) => builder.compare("equal", array[column], builder.constant(value)));
        yield builder.junction("and", matches);
      }
    },
  },

  narrow({ array, rows }, ranges) {
    const possible = rows.filter((row) => row.every((value, column) => ranges.allows(array[column], value)));
    for (const [column, id] of array.entries())
      ranges.restrict(id, domainOf(new Set(possible.map((row) => row[column]))));
  },
});
