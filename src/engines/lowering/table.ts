import { domainOf } from "../../model/domain.js";
import type { Steps } from "../../model/steps.js";
import { FALSE, type Literal, not, TRUE, type View } from "../../propagation/literals.js";
import type { Vocabulary } from "./vocabulary.js";

/** Rows that agree in all columns but one, as the values that each column may have. */
type Bundle = readonly (readonly number[])[];

/** Past this many columns, rows seldom differ in only one. */
const MOST_COLUMNS_BUNDLED = 5;
const BUNDLES_PER_PAUSE = 512;

/** Bundles the rows along whichever column leaves the fewest bundles. */
function bundle(rows: readonly (readonly number[])[], width: number): Bundle[] {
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

/** Posts tables as clauses. Tables often share their rows, which are then bundled once. */
export class Tables {
  private readonly vocabulary: Vocabulary;
  private posted = 0;
  private readonly bundled: Map<unknown, Bundle[]> = new Map();

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  /** Each value needs a bundle that has it, and a bundle needs one of its values in every column. */
  *post(items: readonly View[], rows: readonly (readonly number[])[]): Steps<void> {
    const { vocabulary } = this;
    const { network } = vocabulary;
    if (!this.bundled.has(rows)) this.bundled.set(rows, bundle(rows, items.length));
    const isPossible = (column: number, value: number): boolean => vocabulary.allows(items[column], value);
    const bundles = (this.bundled.get(rows) as Bundle[]).filter((sets) =>
      sets.every((set, column) => set.some((value) => isPossible(column, value))),
    );
    if (bundles.length === 0) vocabulary.clause();
    const holders = items.map(() => new Map<number, number[]>());
    for (const [index, sets] of bundles.entries()) {
      for (const [column, set] of sets.entries()) {
        for (const value of set) if (!holders[column].get(value)?.push(index)) holders[column].set(value, [index]);
      }
    }
    for (const [column, item] of items.entries()) vocabulary.keepWithin(item, domainOf(holders[column].keys()), TRUE);

    const literalOf = (column: number, value: number): Literal => vocabulary.equals(items[column], value);
    const chosen: Literal[] = [];
    for (const sets of items.length === 2 ? [] : bundles) {
      // A value that no other bundle has already says that this one is chosen.
      const own = sets.findIndex((set, column) => set.length === 1 && holders[column].get(set[0])?.length === 1);
      const isChosen = own >= 0 ? literalOf(own, sets[own][0]) : vocabulary.newTransparentLiteral();
      for (const [column, set] of sets.entries()) {
        if (column !== own) network.addClause([not(isChosen), ...set.map((value) => literalOf(column, value))]);
      }
      chosen.push(isChosen);
      if (++this.posted % BUNDLES_PER_PAUSE === 0) yield;
    }
    for (const [column, byValue] of holders.entries()) {
      // With two columns, a value's partner stands for their row.
      const supportOf = (index: number): Literal =>
        chosen[index] ?? literalOf(1 - column, bundles[index][1 - column][0]);
      for (const [value, indices] of byValue) {
        const literal = literalOf(column, value);
        if (literal !== FALSE) network.addClause([not(literal), ...indices.map(supportOf)]);
      }
    }
  }
}
