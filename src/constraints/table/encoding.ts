import type { Encoder } from "../../encoding/encoder.js";
import { LARGEST_ADDEND } from "../../model/arithmetic.js";
import { domainOf } from "../../model/domain.js";
import type { Rows } from "../../model/signature.js";
import type { Steps } from "../../model/steps.js";
import { FALSE, type Literal, not, TRUE, type View } from "../../propagation/literals.js";
import type { Encoding } from "../encoding.js";
import { CompactTable } from "./compact-table.js";
import { local } from "./local.js";
import { relaxTable } from "./rows.js";
import { columnsOf } from "./supports.js";

/** Rows that agree in all columns but one, as the values that each column may have. */
type Bundle = readonly (readonly number[])[];

/** Past this many columns, rows seldom differ in only one. */
const MOST_COLUMNS_BUNDLED = 5;
const BUNDLES_PER_PAUSE = 512;
/** A column of a large table gets flags if its values are dense, and not too many. */
const MOST_SPAN_PER_VALUE = 4;
const MOST_COLUMN_FLAGS = 50_000;

/** Bundles the rows along whichever column leaves the fewest bundles. */
function bundle(rows: Rows, width: number): Bundle[] {
  let best: number[][][] = rows.map((row) => row.map((value) => [value]));
  for (let column = 0; column < width && width > 2 && width <= MOST_COLUMNS_BUNDLED; column++) {
    const bundles = new Map<string, number[][]>();
    for (const row of rows) {
      const key = row.with(column, 0).join();
      if (!bundles.get(key)?.[column].push(row[column]))
        bundles.set(
          key,
          row.map((value) => [value]),
        );
    }
    if (bundles.size < best.length) best = [...bundles.values()];
  }
  return best;
}

/** Tables often share their rows, which are then bundled once. */
const bundled: WeakMap<Rows, Bundle[]> = new WeakMap();

/** Small tables are clauses, and large ones bit sets. */
export const table: Encoding<"table"> = {
  largestValue: Infinity,
  local,
  post: ({ array, rows }, encoder) => postTable(array, rows, encoder),
  relax: ({ array, rows: tuples }, rows) => relaxTable(array, tuples, rows),
};

export function* postTable(items: readonly View[], allRows: Rows, encoder: Encoder): Steps<void> {
  const isLarge = (rows: Rows): boolean => rows.length * items.length > encoder.thresholds.mostClauseCells;
  let rows = allRows;
  if (isLarge(rows)) {
    const possible = rows.filter((row) => items.every((item, column) => encoder.allows(item, row[column])));
    // Bit sets are better made for all of the rows, which other tables may share.
    if (!isLarge(possible)) rows = possible;
  }
  if (
    !isLarge(rows) ||
    items.some((item) => Math.max(-encoder.min(item), encoder.max(item), Math.abs(item.offset)) > LARGEST_ADDEND)
  )
    return yield* postClauses(items, rows, encoder);
  const columns = yield* columnsOf(rows);
  for (const [column, item] of items.entries()) {
    const { values } = columns[column];
    if (encoder.span(item) <= Math.min(MOST_SPAN_PER_VALUE * values.length, MOST_COLUMN_FLAGS)) encoder.addFlags(item);
    if (encoder.hasFlags(item)) encoder.keepWithin(item, domainOf(values), TRUE);
  }
  encoder.network.addPropagator(new CompactTable(encoder.network, items, rows, columns));
}

/**
 * Clauses that keep every value consistent: each value needs a bundle that has it, and a bundle needs one of its values in
 * every column.
 */
function* postClauses(items: readonly View[], rows: Rows, encoder: Encoder): Steps<void> {
  const { network } = encoder;
  if (!bundled.has(rows)) bundled.set(rows, bundle(rows, items.length));
  const isPossible = (column: number, value: number): boolean => encoder.allows(items[column], value);
  const bundles = (bundled.get(rows) as Bundle[]).filter((sets) =>
    sets.every((set, column) => set.some((value) => isPossible(column, value))),
  );
  if (bundles.length === 0) encoder.clause();
  const holders = items.map(() => new Map<number, number[]>());
  for (const [index, sets] of bundles.entries()) {
    for (const [column, set] of sets.entries()) {
      for (const value of set) if (!holders[column].get(value)?.push(index)) holders[column].set(value, [index]);
    }
  }
  for (const [column, item] of items.entries()) encoder.keepWithin(item, domainOf(holders[column].keys()), TRUE);

  const literalOf = (column: number, value: number): Literal => encoder.equals(items[column], value);
  const chosen: Literal[] = [];
  for (const sets of items.length === 2 ? [] : bundles) {
    // A value that no other bundle has already says that this one is chosen.
    const own = sets.findIndex((set, column) => set.length === 1 && holders[column].get(set[0])?.length === 1);
    const isChosen = own >= 0 ? literalOf(own, sets[own][0]) : encoder.newTransparentLiteral();
    for (const [column, set] of sets.entries()) {
      if (column !== own) network.addClause([not(isChosen), ...set.map((value) => literalOf(column, value))]);
    }
    if (chosen.push(isChosen) % BUNDLES_PER_PAUSE === 0) yield;
  }
  for (const [column, byValue] of holders.entries()) {
    // With two columns, a value's partner stands for their row.
    const supportOf = (index: number): Literal => chosen[index] ?? literalOf(1 - column, bundles[index][1 - column][0]);
    for (const [value, indices] of byValue) {
      const literal = literalOf(column, value);
      if (literal !== FALSE) network.addClause([not(literal), ...indices.map(supportOf)]);
    }
  }
  if (bundles.length >= BUNDLES_PER_PAUSE / 8) yield;
}
