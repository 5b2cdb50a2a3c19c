import type { Rows } from "../../model/signature.js";
import type { Steps } from "../../model/steps.js";
import { lastAtMost } from "../../propagation/sorting.js";

/** One column of a table, as a set of rows for each value. A set is bits, of which only the words that have any are kept. */
export interface Column {
  /** Ascending. A value is known by its rank here. */
  readonly values: Float64Array;
  /** By row: the rank of its value. */
  readonly ranks: Int32Array;
  /** The set of a rank lies in `words` from `starts[rank]` to `starts[rank + 1]`, as pairs of a position and its bits. */
  readonly starts: Int32Array;
  readonly words: Int32Array;
}

function columnOf(rows: Rows, column: number): Column {
  const cells = rows.map((row) => row[column]);
  const values = new Float64Array(new Set(cells)).sort();
  const ranks = new Int32Array(rows.length);
  const starts = new Int32Array(values.length + 1);
  const lastWords = new Int32Array(values.length).fill(-1);
  for (let row = 0; row < rows.length; row++) {
    const rank = lastAtMost(values, values.length, cells[row]);
    ranks[row] = rank;
    if (lastWords[rank] !== row >> 5) starts[rank] += 2;
    lastWords[rank] = row >> 5;
  }
  for (let rank = 0; rank < values.length; rank++) starts[rank + 1] += starts[rank];
  const words = new Int32Array(starts[values.length]);
  lastWords.fill(-1);
  for (let row = rows.length - 1; row >= 0; row--) {
    const rank = ranks[row];
    if (lastWords[rank] !== row >> 5) starts[rank] -= 2;
    words[starts[rank]] = lastWords[rank] = row >> 5;
    words[starts[rank] + 1] |= 1 << row;
  }
  return { values, ranks, starts, words };
}

/** Tables often share their rows, and then share these too. */
const known: WeakMap<Rows, Column[]> = new WeakMap();

export function* columnsOf(rows: Rows): Steps<Column[]> {
  if (!known.has(rows)) {
    const columns: Column[] = [];
    for (const column of rows[0].keys()) {
      columns.push(columnOf(rows, column));
      yield;
    }
    known.set(rows, columns);
  }
  return known.get(rows) as Column[];
}
