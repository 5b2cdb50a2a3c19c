// Finds the columns that say what each row is about, where no heading is the name of their enum.
import type { Table } from "../formats/sheet.js";
import type { Outline } from "../outline.js";

const ENDS: readonly RegExp[] = [/^(from|origin|source|von|de)$/i, /^(to|destination|target|nach|à)$/i];
const NAME = /^(full )?name$/i;

/** The columns headed `from` and `to`, or the like, in that order. */
export function endsOfPair(headings: readonly string[]): number[] | undefined {
  const ends = ENDS.map((end) => headings.findIndex((heading) => end.test(heading)));
  return ends.includes(-1) ? undefined : ends;
}

/** Whether a column holds each of 0, 1, … or of 1, 2, … once, out of order, as it does after a sort by another column. */
export function isShuffledNumbering({ rows }: Table, column: number): boolean {
  if (!rows.every((row) => /^\d+$/.test(String(row[column])))) return false;
  const numbers = rows.map((row) => Number(row[column]));
  const first = numbers.includes(0) ? 0 : 1;
  const isNumbering = numbers.every((number) => number - first < rows.length) && new Set(numbers).size === rows.length;
  return isNumbering && numbers.some((number, row) => number - first !== row);
}

/** For each of the enums, the one of the `spare` columns that is clearly its key. Undefined unless each has its own. */
export function chooseKeys(
  { headings, rows }: Table,
  spare: readonly number[],
  enums: readonly (string | undefined)[],
  outline: Outline,
): number[] | undefined {
  const keyOf = (enumName: string | undefined): number => {
    const holding = spare.filter((column) => rows.every((row) => outline.isMemberOf(enumName, row[column] ?? "")));
    const likely = holding.length > 0 ? holding : spare.filter((column) => NAME.test(headings[column]));
    return likely.length === 1 ? likely[0] : -1;
  };
  const keys = (enums.length === 2 && enums[0] === enums[1] ? endsOfPair(headings) : undefined) ?? enums.map(keyOf);
  return keys.every((key) => spare.includes(key)) && new Set(keys).size === keys.length ? keys : undefined;
}
