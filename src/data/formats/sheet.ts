import type { Cell, Cells } from "../contents.js";
import { DataError, type Place } from "../errors.js";

const MOST_ROWS = 2_000_000;
const MOST_CELLS = 10_000_000;

/** How far down a header is looked for. */
export const OPENING_ROWS = 50;

/** Rows of cells, from CSV or from the records of JSON. A row may be short of empty cells at its end. */
export interface Sheet {
  readonly file: string;
  readonly rows: readonly (readonly Cell[])[];
  /** What the file's author calls each row. */
  readonly rowNumbers: readonly number[];
  /** The columns' names. They are not among the rows. */
  readonly headings?: readonly string[] | undefined;
  /** Until there are headings, the row that is most like a header, if any is. */
  readonly headerAt?: number | undefined;
  /** How many empty columns have been cut from the left. */
  readonly margin?: number;
  readonly isJson?: boolean;
}

export type Table = Sheet & { readonly headings: readonly string[] };

export function checkSize(file: string, rows: number, cells: number): void {
  if (rows <= MOST_ROWS && cells <= MOST_CELLS) return;
  throw new DataError({ file }, "the table is too large: the limit is 2,000,000 rows and 10,000,000 cells");
}

/** The heading of a column, or else its letter. */
export function columnName({ headings, margin = 0 }: Sheet, column: number): string {
  return headings?.[column] || letterOf(margin + column);
}

export function letterOf(column: number): string {
  return (column < 26 ? "" : letterOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

export function placeIn(sheet: Sheet, row: number | undefined, column: number | undefined): Place {
  return {
    file: sheet.file,
    row: row === undefined ? undefined : sheet.rowNumbers[row],
    column: column === undefined ? undefined : columnName(sheet, column),
    isJson: sheet.isJson ?? false,
  };
}

export function columnOf(sheet: Sheet, column: number, enumName?: string): Cells {
  // Places outlive the reading of a file, and must not keep its rows in memory.
  const frame = { ...sheet, rows: [] };
  return { values: sheet.rows.map((row) => row[column] ?? ""), enumName, placeOf: placesDown(frame, column) };
}

function placesDown(frame: Sheet, column: number): Cells["placeOf"] {
  return (row) => placeIn(frame, row, column);
}

export function rowsOf<Kind extends Sheet>(sheet: Kind, start: number, end?: number): Kind {
  return { ...sheet, rows: sheet.rows.slice(start, end), rowNumbers: sheet.rowNumbers.slice(start, end) };
}

/** How many cells a row has, up to the last that is filled. */
export function widthOf(row: readonly Cell[]): number {
  return row.findLastIndex((cell) => cell !== "") + 1;
}

export function widthIn({ rows }: Sheet): number {
  return rows.reduce((most, row) => Math.max(most, widthOf(row)), 0);
}

/** The rows under the one at `headerAt`, which names their columns. */
export function underHeader(sheet: Sheet, headerAt: number): Table {
  const headings = sheet.rows[headerAt].map(String);
  const body = { ...rowsOf(sheet, headerAt + 1), headings };
  checkSize(sheet.file, 0, body.rows.length * headings.length);
  const long = body.rows.findIndex((row) => widthOf(row) > headings.length);
  if (long < 0) return body;
  const count = `the row has ${widthOf(body.rows[long])} cells, but the header has ${headings.length}`;
  throw new DataError(placeIn(body, long, undefined), `${count}; a cell that holds the separator needs quotes`);
}
