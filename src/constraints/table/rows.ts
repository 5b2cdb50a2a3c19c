import type { Rows } from "../../encoding/rows.js";
import { times, type View } from "../../propagation/literals.js";

const MOST_COLUMNS_PAIRED = 4;

/** For each two columns: a value in one needs, in the other, a value that some tuple has with it. */
export function relaxTable(items: readonly View[], tuples: readonly (readonly number[])[], rows: Rows): undefined {
  if (items.length > MOST_COLUMNS_PAIRED) return;
  const truths = items.map((item) => (rows.isByValue(item) ? rows.valuesOf(item) : undefined));
  for (const [column, own] of truths.entries()) {
    for (const [otherColumn, others] of truths.entries()) {
      if (!own || !others || column === otherColumn) continue;
      const supports = new Map([...own.keys()].map((value) => [value, new Set<View>()]));
      for (const tuple of tuples) {
        const support = others.get(tuple[otherColumn]);
        if (support) supports.get(tuple[column])?.add(support);
      }
      rows.work += tuples.length;
      for (const [value, truth] of own) {
        const terms = [...(supports.get(value) ?? [])].map((support) => times(-1, support));
        if (terms.length < others.size) rows.atMost([times(1, truth), ...terms], 0);
      }
    }
  }
}
