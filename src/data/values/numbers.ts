// Numbers as spreadsheets print them. `1,234` and `1.234` each have two readings, so a file is read with one decimal
// mark throughout: the one that the caller states, or else the one that some cell of the file proves.
import { normalizeText } from "../../text/normalize.js";
import type { Cells, DecimalMark } from "../contents.js";
import { DataError, describePlace, type Place, quote, type Warn } from "../errors.js";
import { MARKS, PLAIN_INTEGER, type Reading, readWith } from "./numerals.js";

/** Where money is written so, three digits after a comma are not decimals. */
const LEADING_CURRENCY = /^[-(]?[$£¥₹]/;

/** A decimal mark, and what to say to a cell that has the other. */
interface Settled {
  readonly mark: DecimalMark;
  readonly reason: string;
}

/** The mark of the first cell that has only one reading. */
function provenBy(groups: readonly Cells[]): Settled | undefined {
  for (const { values, placeOf } of groups) {
    for (const [index, cell] of values.entries()) {
      if (typeof cell !== "string" || !/[.,]/.test(normalizeText(cell))) continue;
      const [mark, other] = MARKS.filter((mark) => readWith(mark, cell));
      if (mark && !other) return { mark, reason: `${quote(cell)} has (${describePlace(placeOf(index))})` };
    }
  }
  return undefined;
}

/** Reads the numbers of one file, of which `groups` are all the cells that hold values. */
export class NumberReader {
  private readonly settled: Settled | undefined;
  private hasWarned = false;

  constructor(
    groups: readonly Cells[],
    stated: DecimalMark | undefined,
    private readonly usual: DecimalMark | undefined,
    private readonly warn: Warn,
  ) {
    this.settled = stated ? { mark: stated, reason: "was asked for" } : provenBy(groups);
  }

  /** The cells, all of which are numeric. */
  read({ values, placeOf }: Cells): number[] {
    let currency = "";
    let [percentAt, bareAt] = [-1, -1];
    const numbers = values.map((cell, index) => {
      const isPlain = typeof cell !== "string" || PLAIN_INTEGER.test(cell);
      const { value, isExact, unit } = isPlain
        ? { value: Number(cell) + 0, isExact: true, unit: "" }
        : this.readingOf(cell, () => placeOf(index));
      if (!isExact) throw new DataError(placeOf(index), `${quote(cell)} has too many digits to be kept exactly`);
      if (unit === "%") percentAt = index;
      else if (unit === "" && bareAt < 0 && Math.abs(value) > 1) bareAt = index;
      if (unit === "" || unit === "%") return value;
      currency ||= unit;
      if (unit === currency) return value;
      throw new DataError(placeOf(index), `${quote(cell)} is in ${unit}, but an earlier cell is in ${currency}`);
    });
    if (percentAt < 0 || bareAt < 0) return numbers;
    const [bare, percent] = [quote(values[bareAt]), quote(values[percentAt])];
    throw new DataError(placeOf(bareAt), `${bare} stands among percentages, such as ${percent}; give it a % too`);
  }

  private readingOf(text: string, place: () => Place): Reading {
    if (this.settled) {
      const { mark, reason } = this.settled;
      const reading = readWith(mark, text);
      if (reading) return reading;
      throw new DataError(place(), `${quote(text)} is not a number with a decimal ${mark}, as ${reason}`);
    }
    // No cell has only one reading, or it would have settled the mark.
    const [point, comma] = MARKS.map((mark) => readWith(mark, text) as Reading);
    if (point.value === comma.value) return point;
    const likely = normalizeText(text).includes(".") || LEADING_CURRENCY.test(text) ? "point" : "comma";
    if (likely !== this.usual || !this.hasWarned) {
      const choice = `${quote(text)} is ${point.value} with a decimal point, and ${comma.value} with a decimal comma`;
      const advice = "say which with `--decimal-mark point` or `comma`, or in the option `decimalMark`";
      if (likely !== this.usual) throw new DataError(place(), `${choice}, and no other cell settles it; ${advice}`);
      this.warn(place(), `${choice}; the ${likely} is taken, as is usual in such a file; ${advice}`);
      this.hasWarned = true;
    }
    return likely === "point" ? point : comma;
  }
}
