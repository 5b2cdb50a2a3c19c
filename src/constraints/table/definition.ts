import { domainOf } from "../../model/domain.js";
import type { Narrowing, NodeBuilder } from "../../model/node-builder.js";
import type { NodeId } from "../../model/problem.js";
import type { Rows } from "../../model/signature.js";
import { define } from "../definition.js";

declare module "../../model/problem.js" {
  interface Signatures {
    table: { array: "column"; rows: "rows" };
  }
}

const LEAST_ROWS_SLICED = 2000;

export const definition = define({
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

  /** A large table loses its fixed columns, and the rows that differ there. A small one is better left shared. */
  simplify({ array, rows }, builder) {
    const open = [...array.keys()].filter((column) => !builder.isFixed(array[column]));
    if (rows.length < LEAST_ROWS_SLICED || open.length === array.length || open.length === 0) return undefined;
    const sliced = possibleRows(array, rows, builder).map((row) => open.map((column) => row[column]));
    if (sliced.length === 0) return builder.constant(0);
    return builder.add({ operands: open.map((column) => array[column]), kind: "table", rows: sliced });
  },

  narrow({ array, rows }, ranges) {
    const possible = possibleRows(array, rows, ranges);
    for (const [column, id] of array.entries()) {
      const values = new Set<number>();
      for (let index = 0; index < possible.length; index++) values.add(possible[index][column]);
      ranges.restrict(id, domainOf(values));
    }
  },
});

function possibleRows(items: readonly NodeId[], rows: Rows, ranges: Narrowing | NodeBuilder): Rows {
  const { min, max } = ranges;
  return rows.filter((row) => {
    for (let column = 0; column < row.length; column++) {
      const id = items[column];
      if (row[column] < min[id] || row[column] > max[id] || !ranges.allows(id, row[column])) return false;
    }
    return true;
  });
}
