import Papa from "papaparse";
import type { DecimalMark } from "../contents.js";
import { DataError } from "../errors.js";
import { tidy } from "../names.js";
import { checkSize, OPENING_ROWS, type Sheet } from "./sheet.js";

/** A comma comes last, because it also stands inside the numbers of files that use the others. */
const SEPARATORS: readonly string[] = ["\t", ";", ","];
const USUAL_MARKS: Readonly<Record<string, DecimalMark>> = { ",": "point", ";": "comma" };

/** The first line by which a file tells Excel its separator. */
const STATED_SEPARATOR = /^"?sep=([^"\r\n])"?(?=[\r\n])/i;

/** How much of a file's beginning is split with each separator. */
const OPENING_LENGTH = 200_000;

interface CsvSheet extends Sheet {
  /** The decimal mark that goes with the file's separator, if one does. */
  readonly usualMark: DecimalMark | undefined;
}

/** The rows of a CSV file that are not empty. Unless stated, the separator is the one that shows the most headings in one row. */
export function readCsv(saved: string, file: string, isHeading: (text: string) => boolean): CsvSheet {
  const [statement = "", stated] = STATED_SEPARATOR.exec(saved) ?? [];
  const text = saved.slice(statement.length).replace(/\r\n?/g, "\n");
  const separator = stated ?? chooseSeparator(text.slice(0, OPENING_LENGTH), isHeading);
  checkExtent(text, separator, file);
  const { data, errors } = split(text, separator);
  if (errors.length > 0) {
    const advice = 'a cell that begins with " must end with one, and a " inside it is doubled';
    throw new DataError({ file, row: (errors[0].row ?? 0) + 1 }, `the quotes do not match; ${advice}`);
  }
  const rows: string[][] = [];
  const rowNumbers: number[] = [];
  for (const [index, row] of data.entries()) {
    for (const [column, cell] of row.entries()) row[column] = textOf(cell);
    if (!isFilled(row)) continue;
    rows.push(row);
    rowNumbers.push(index + 1);
  }
  if (rows.length === 0) throw new DataError({ file }, "the file is empty");
  const { at } = findHeader(rows.slice(0, OPENING_ROWS), isHeading);
  const isSeparated = rows.some((row) => row.length > 1);
  return { file, rows, rowNumbers, headerAt: at, usualMark: isSeparated ? USUAL_MARKS[separator] : undefined };
}

function split(text: string, delimiter: string, preview = 0): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
}

/** Quotes that follow a space, as in `"a", "b"`, are still in the cell. */
function textOf(cell: string): string {
  return tidy(cell.startsWith(" ") ? cell.replace(/^ +"(.*)" *$/, "$1") : cell);
}

function isFilled(row: readonly string[]): boolean {
  return row.some((cell) => cell !== "");
}

function findHeader(rows: readonly string[][], isHeading: (text: string) => boolean): { at?: number; count: number } {
  const counts = rows.map((row) => new Set(row.filter(isHeading)).size);
  const count = Math.max(0, ...counts);
  return count === 0 ? { count } : { at: counts.indexOf(count), count };
}

/** Of those that show as many headings, the first that splits the header, or with no header most of the rows. */
function chooseSeparator(opening: string, isHeading: (text: string) => boolean): string {
  const merits = SEPARATORS.map((separator) => {
    const { data } = split(opening, separator, OPENING_ROWS);
    const rows = data.map((row) => row.map(textOf)).filter(isFilled);
    const { at, count } = findHeader(rows, isHeading);
    const judges = at === undefined ? rows : [rows[at]];
    return 2 * count + Number(2 * judges.filter((row) => row.length > 1).length >= judges.length);
  });
  return SEPARATORS[merits.indexOf(Math.max(...merits))];
}

/** Refuses a file that is too large before it is split, which takes many times its memory. */
function checkExtent(text: string, separator: string, file: string): void {
  const [lineFeed, separatorCode] = ["\n".charCodeAt(0), separator.charCodeAt(0)];
  let [lines, cells] = [0, 0];
  for (let offset = 0; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === lineFeed) lines++;
    if (code === lineFeed || code === separatorCode) checkSize(file, lines, ++cells);
  }
}
