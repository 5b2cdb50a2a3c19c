import type { Encoder } from "../../encoding/encoder.js";
import { domainOf } from "../../model/domain.js";
import { appendTo } from "../../model/multimap.js";
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import type { Rows } from "../../model/signature.js";
import type { Steps } from "../../model/steps.js";
import { FALSE, type Literal, not, TRUE, type View } from "../../propagation/literals.js";
import type { Encoding } from "../encoding.js";
import { CompactTable } from "./compact-table.js";
import { definition } from "./definition.js";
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
/** A pair needs no literal of its own, so this many are as cheap in clauses as one row of a wider table. */
const PAIRS_PER_ROW = 5;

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
  definitions: [definition],
  largestValue: Infinity,
  local,
  post: ({ array, rows }, encoder) => postTable(array, rows, encoder),
  relax: ({ array, rows: tuples }, rows) => relaxTable(array, tuples, rows),
};

export function* postTable(items: readonly View[], rows: Rows, encoder: Encoder): Steps<void> {
  const mostRows = encoder.thresholds.mostClauseCells / items.length;
  const isHuge = (item: View): boolean =>
    Math.max(-encoder.min(item), encoder.max(item), Math.abs(item.offset)) > LARGEST_ADDEND;
  if (rows.length <= mostRows || items.some(isHuge)) return yield* postClauses(items, rows, encoder);
  // Bit sets are made for all of the rows, since other tables may share them.
  const columns = yield* columnsOf(rows);
  for (const [column, item] of items.entries()) {
    if (encoder.span(item) <= Math.min(MOST_SPAN_PER_VALUE * columns[column].values.length, MOST_COLUMN_FLAGS))
      encoder.addFlags(item);
    if (encoder.hasFlags(item)) encoder.keepWithin(item, domainOf(columns[column].values), TRUE);
  }
  const mostPossible = items.length === 2 ? PAIRS_PER_ROW * mostRows : mostRows;
  const possible: (readonly number[])[] = [];
  const isLarge = rows.some(
    (row) => items.every((item, column) => encoder.allows(item, row[column])) && possible.push(row) > mostPossible,
  );
  if (isLarge) encoder.network.addPropagator(new CompactTable(encoder.network, items, rows, columns));
  else yield* postClauses(items, possible, encoder);
}

/**
 * Clauses that keep every value consistent: each value needs a bundle that has it, and a bundle needs one of its values in
 * every column.
 */
function* postClauses(items: readonly View[], rows: Rows, encoder: Encoder): Steps<void> {
  if (items.length === 2) return yield* postSupports(items, rows, encoder);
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
      for (const value of set) appendTo(holders[column], value, index);
    }
  }
  for (const [column, item] of items.entries()) encoder.keepWithin(item, domainOf(holders[column].keys()), TRUE);

  const literalOf = (column: number, value: number): Literal => encoder.equals(items[column], value);
  const chosen: Literal[] = [];
  for (const sets of bundles) {
    // A value that no other bundle has already says that this one is chosen.
    const own = sets.findIndex((set, column) => set.length === 1 && holders[column].get(set[0])?.length === 1);
    const isChosen = own >= 0 ? literalOf(own, sets[own][0]) : encoder.newTransparentLiteral();
    for (const [column, set] of sets.entries()) {
      if (column !== own) network.addClause([not(isChosen), ...set.map((value) => literalOf(column, value))]);
    }
    if (chosen.push(isChosen) % BUNDLES_PER_PAUSE === 0) yield;
  }
  for (const [column, byValue] of holders.entries()) {
    for (const [value, indices] of byValue) {
      const literal = literalOf(column, value);
      if (literal !== FALSE) network.addClause([not(literal), ...indices.map((index) => chosen[index])]);
    }
  }
  if (bundles.length >= BUNDLES_PER_PAUSE / 8) yield;
}

/** With two columns, a value needs one of its partners, and no row needs a literal. */
function* postSupports(items: readonly View[], rows: Rows, encoder: Encoder): Steps<void> {
  const possible = rows.filter((row) => encoder.allows(items[0], row[0]) && encoder.allows(items[1], row[1]));
  const partners = items.map((item, column) => {
    const byValue = new Map<number, number[]>();
    for (const row of possible) appendTo(byValue, row[column], row[1 - column]);
    encoder.keepWithin(item, domainOf(byValue.keys()), TRUE);
    return byValue;
  });
  for (const [column, byValue] of partners.entries()) {
    for (const [value, others] of byValue) {
      const clause = [not(encoder.equals(items[column], value))];
      for (const other of others) clause.push(encoder.equals(items[1 - column], other));
      encoder.network.addClause(clause);
    }
    if (possible.length >= BUNDLES_PER_PAUSE / 8) yield;
  }
}
