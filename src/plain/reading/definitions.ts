// The functions that a plain program spells out as loops, defined in the language itself. Each array is flat and indexed
// from 0, and has `n` items if it comes first. `firstOf…` is the index that the model gives an array's first item.
import type * as globals from "../../constraints/globals.js";

export interface Definition {
  /** With one parameter, it takes any number of arguments. One that ends in `[]` is an array, and in `[][]`, rows. */
  readonly parameters: string;
  readonly text: string;
  /** Otherwise it is a condition. */
  readonly isNumber?: boolean;
  /** The same for arrays that a filter makes, in which an index is dear. Each of `rows` is a rising rank, and an item of each array. */
  readonly overRows?: string;
}

export const TAKING_FRACTIONS: ReadonlySet<string> = new Set(
  "increasing nondecreasing distinctCount lexLess lexAtMost noOverlap cumulative noOverlap2d".split(" "),
);

const PAIRS = "for j in 1..n-1 for i in 0..j-1";
const APART = "starts[i] + lengths[i] <= starts[j] || starts[j] + lengths[j] <= starts[i]";

function load(time: string, isPresent: string): string {
  return `sum(demands[i] for i in 0..n-1 if ${isPresent} starts[i] <= ${time} < starts[i] + lengths[i]) <= capacity`;
}

/** The load only rises where a task starts, or where one with a negative demand ends. */
function cumulative(isPresent: string): string {
  return `capacity >= 0 && all(${load("starts[j]", isPresent)} for j in 0..n-1)
    && all(isSure(demands[j] >= 0) || ${load("starts[j] + lengths[j]", isPresent)} for j in 0..n-1)`;
}

const BEFORE = "any(a[j] < b[j] && all(a[i] == b[i] for i in 0..j-1) for j in 0..n-1)";
const NO_CLASH = `!isSure(lengths[i] > 0) && lengths[i] <= 0 || !isSure(lengths[j] > 0) && lengths[j] <= 0 || ${APART}`;
const NO_CLASH_IN_ROWS = `all(!isSure(length > 0) && length <= 0 || !isSure(length2 > 0) && length2 <= 0
  || start + length <= start2 || start2 + length2 <= start
  for [rank, start, length] in rows for [rank2, start2, length2] in rows if rank2 < rank)`;

/** Every global but those that `functions.ts` writes by hand, so that a new one cannot be forgotten. */
type Defined = Exclude<
  keyof typeof globals,
  "allDifferent" | "automaton" | "circuit" | "connected" | "runs" | "subcircuit"
>;

export const DEFINITIONS: Readonly<Record<string, readonly Definition[]> & Record<Defined, unknown>> = {
  increasing: [{ parameters: "items[]", text: "all(items[i-1] < items[i] for i in 1..n-1)" }],
  nondecreasing: [{ parameters: "items[]", text: "all(items[i-1] <= items[i] for i in 1..n-1)" }],
  distinctCount: [
    { parameters: "items[]", text: "count(all(items[i] != items[j] for i in 0..j-1) for j in 0..n-1)", isNumber: true },
  ],
  fromDigits: [
    { parameters: "items[]", text: "sum(items[i] * 10**(n-1-i) for i in 0..n-1)", isNumber: true },
    { parameters: "items[] base", text: "sum(items[i] * base**(n-1-i) for i in 0..n-1)", isNumber: true },
  ],
  allDifferentExcept: [
    { parameters: "items[] value", text: `all(items[j] == value || items[i] != items[j] ${PAIRS})` },
  ],
  table: [{ parameters: "items[] rows[][]", text: "any(all(items[i] == row[i] for i in 0..n-1) for row in rows)" }],
  lexLess: [{ parameters: "a[] b[]", text: BEFORE }],
  lexAtMost: [
    { parameters: "a[] b[]", text: "all(a[j] <= b[j] || any(a[i] != b[i] for i in 0..j-1) for j in 0..n-1)" },
  ],
  inverse: [{ parameters: "f[] g[]", text: "all(g[f[i] - firstOf2] == i + firstOf1 for i in 0..n-1)" }],
  noOverlap: [
    { parameters: "starts[] lengths[]", text: `all(${NO_CLASH} ${PAIRS})`, overRows: NO_CLASH_IN_ROWS },
    { parameters: "starts[] lengths[] present[]", text: `all(!present[i] || !present[j] || ${NO_CLASH} ${PAIRS})` },
  ],
  cumulative: [
    { parameters: "starts[] lengths[] demands[] capacity", text: cumulative("") },
    { parameters: "starts[] lengths[] demands[] capacity present[]", text: cumulative("present[i] &&") },
  ],
  noOverlap2d: [
    {
      parameters: "x[] y[] w[] h[]",
      text: `all(min(x[i] + w[i], x[j] + w[j]) <= max(x[i], x[j]) || min(y[i] + h[i], y[j] + h[j]) <= max(y[i], y[j]) ${PAIRS})`,
    },
  ],
};
