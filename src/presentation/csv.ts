// Solutions as CSV. Every text is written by papaparse, once, into a form; only numbers are filled in afterwards.
import Papa from "papaparse";
import type { LinePart } from "../model/line.js";
import { numberText } from "../model/numbers/number-text.js";
import { type Form, slotMaker } from "./form.js";
import { type Branch, isFlat, type Label, namedLeaves, type Outline, type Shape } from "./outline.js";

/** How a spreadsheet knows a formula, also after spaces and in full-width characters. Such text gets a leading `'`. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

type Row = readonly (readonly [heading: Label, position: number])[];

/**
 * A row for each solution; or, if there `isOne` and all its values are arrays over one index, a row for each index.
 * `clean` is applied to each text before it is written.
 */
export function csvForm(outline: Outline, isOne: boolean, clean = (text: string): string => text): Form {
  const write = (label: Label): string => (typeof label === "number" ? String(label) : fieldOf(clean(label)));
  const { entries, leaves } = outline;
  const byIndex = isOne ? rowsByIndex(entries) : undefined;
  const index = byIndex && (entries[0][1] as Branch).index;
  const rows = byIndex ?? [entries.flatMap(([name, shape]) => [...namedLeaves(name, shape)])];
  const headings = rows[0].map(([heading]) => heading);
  const slotOf = slotMaker(write, decimalText);
  const parts: LinePart[] = [];
  for (const [place, row] of rows.entries()) {
    if (index) parts.push(write(index.labels[place]));
    for (const [column, [, position]] of row.entries())
      parts.push(index || column > 0 ? "," : "", slotOf(leaves[position]));
    parts.push("\n");
  }
  const heading = `${(index ? [index.title ?? "index", ...headings] : headings).map(write).join(",")}\n`;
  if (!index) return { heading, parts };
  const order = rows.flatMap((row) => row.map(([, position]) => position));
  return { heading, parts, arrange: (values) => Float64Array.from(order, (position) => values[position]) };
}

/** Whether a solution of just these would have a row for each index. */
export function hasRowsByIndex(entries: Outline["entries"]): boolean {
  return rowsByIndex(entries) !== undefined;
}

/** A spreadsheet would take `1/3` for a date. */
function decimalText(value: number): string {
  const exact = numberText(value);
  return exact.includes("/") ? String(value) : exact;
}

/** A reader that guesses the separator must not take a semicolon or a tab for it. */
function fieldOf(text: string): string {
  return Papa.unparse([[text]], { escapeFormulae: FORMULA, quotes: text === "" || /[;\t]/.test(text) });
}

/** Undefined unless all the values are arrays over one index, with the same columns in every row. */
function rowsByIndex(entries: Outline["entries"]): Row[] | undefined {
  const index = (entries.at(0)?.[1] as Branch | undefined)?.index;
  if (!index?.labels.length || !entries.every(([, shape]) => (shape as Branch).index?.labels === index.labels))
    return undefined;
  const rows = index.labels.map((_, place) =>
    entries.flatMap(([name, shape]) => columnsOf(name, (shape as Branch).items[place], entries.length === 1)),
  );
  const [first] = rows;
  const isLikeFirst = (row: Row): boolean =>
    row.length === first.length && row.every(([heading], column) => heading === first[column][0]);
  return rows.every(isLikeFirst) ? rows : undefined;
}

/** A table that is all there is has its bare labels as headings, which is the grid that `--data NAME=FILE` reads. */
function columnsOf(name: string, item: Shape, isAlone: boolean): Row {
  if (!isAlone || !isFlat(item)) return [...namedLeaves(name, item)];
  return item.items.map((position, column) => [item.index.labels[column], position as number]);
}
