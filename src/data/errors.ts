import { describeValue, ModelError } from "../model/errors.js";
import { harmless } from "../text/errors.js";

/** A data file, or a row, a column or a cell of one. */
export interface Place {
  readonly file: string;
  readonly row?: number | undefined;
  readonly column?: string | undefined;
  /** JSON has records and keys where CSV has rows and columns. */
  readonly isJson?: boolean;
}

/** Reports what is probably a mistake, but stops nothing. */
export type Warn = (place: Place, message: string) => void;

/** A fault in a data file. The message begins with the file, the row and the column, as far as they are known. */
export class DataError extends ModelError {
  override readonly name: string = "DataError";
  /** The name of the data file. */
  readonly file: string;
  /** From 1, as a spreadsheet numbers its rows. In JSON, the number of the record. */
  readonly row: number | undefined;
  /** Its heading, or else its letter. In JSON, the key. */
  readonly column: string | undefined;

  /** @internal */
  constructor(place: Place, message: string) {
    super(harmless(`${describePlace(place)}: ${message}`));
    this.file = place.file;
    this.row = place.row;
    this.column = place.column;
  }
}

const LONGEST_SHOWN = 60;
const MOST_LISTED = 8;

export function describePlace({ file, row, column, isJson }: Place): string {
  const parts = [file];
  if (row !== undefined) parts.push(`${isJson ? "record" : "row"} ${row}`);
  if (column !== undefined) parts.push(`${isJson ? "key" : "column"} ${shortened(column)}`);
  return parts.join(", ");
}

export function quote(value: unknown): string {
  return describeValue(typeof value === "string" ? shortened(value) : value);
}

export function listed(names: readonly string[]): string {
  return names.slice(0, MOST_LISTED).map(shortened).join(", ") + (names.length > MOST_LISTED ? ", …" : "");
}

function shortened(text: string): string {
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}
