// Numbers as spreadsheets print them. `1,234` and `1.234` each have two readings, so a file is read with one decimal
// mark throughout: the one that the caller states, or else the one that some cell of the file proves.
import { normalizeText } from "../../text/normalize.js";
import type { Cell, Cells, DecimalMark } from "../contents.js";
import { DataError, describePlace, type Place, quote, type Warn } from "../errors.js";

const MARKS: readonly DecimalMark[] = ["point", "comma"];
const PLAIN_INTEGER = /^-?\d{1,15}$/;
const LONGEST_NUMBER = 100;

/** A sign and a currency in either order, the digits, an exponent, and a currency or a per cent sign. */
const PARTS = /^([-+]?)(\p{Sc}?) ?([-+]?)([\d.,](?:[\d.,' ]*[\d.,])?)(?:e([-+]?\d{1,3}))? ?([\p{Sc}%]?)$/iu;

/** The whole part and the decimals. Groups are of three digits, or in India of two before the last. */
const DIGITS: Readonly<Record<DecimalMark, RegExp>> = {
  point: /^(\d*|[1-9]\d{0,2}(?:(?:,\d{3})+|(?:[' ]\d{3})+)|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[' ]\d{3})+))(?:,(\d*))?$/,
};

interface Reading {
  readonly value: number;
  /** Whether `value` prints with the very digits that were written. */
  readonly isExact: boolean;
  /** A currency, `%`, or nothing. */
  readonly unit: string;
}

function readWith(mark: DecimalMark, text: string): Reading | undefined {
  const parts = text.length > LONGEST_NUMBER ? null : PARTS.exec(normalizeText(text));
  if (!parts) return undefined;
  const [, outerSign, before, innerSign, digits, exponent = "0", after] = parts;
  const [, grouped = "", decimals = ""] = DIGITS[mark].exec(digits) ?? [];
  if (grouped + decimals === "" || (outerSign && innerSign) || (before && after)) return undefined;
  const whole = grouped.replace(/\D/g, "");
  const value = Number(`${outerSign}${innerSign}${whole}.${decimals}e${Number(exponent) - (after === "%" ? 2 : 0)}`);
  const written = significant(whole + decimals);
  const isOrdinary = written.length <= 15 && exponent.length <= 2;
  const isExact = isOrdinary || written === significant(value.toExponential().split("e")[0].replace(/\D/g, ""));
  return { value: value + 0, isExact, unit: before + after };
}

function significant(digits: string): string {
  return digits.replace(/^0+|0+$/g, "");
}

/** Whether the cell is a number with one mark or the other. */
export function isNumeric(cell: Cell): boolean {
  if (typeof cell !== "string") return typeof cell === "number";
  return PLAIN_INTEGER.test(cell) || MARKS.some((mark) => readWith(mark, cell));
}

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
    return values.map((cell, index) => {
      if (typeof cell !== "string" || PLAIN_INTEGER.test(cell)) return Number(cell) + 0;
      const { value, isExact, unit } = this.readingOf(cell, () => placeOf(index));
      if (!isExact) throw new DataError(placeOf(index), `${quote(cell)} has too many digits to be kept exactly`);
      if (unit === "" || unit === "%") return value;
      currency ||= unit;
      if (unit === currency) return value;
      throw new DataError(placeOf(index), `${quote(cell)} is in ${unit}, but an earlier cell is in ${currency}`);
    });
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
    const shown = normalizeText(text).includes(".") ? "point" : "comma";
    if (shown !== this.usual || !this.hasWarned) {
      const choice = `${quote(text)} is ${point.value} with a decimal point, and ${comma.value} with a decimal comma`;
      const advice = "say which with `--decimal-mark point` or `comma`, or in the option `decimalMark`";
      if (shown !== this.usual) throw new DataError(place(), `${choice}, and no other cell settles it; ${advice}`);
      this.warn(place(), `${choice}; the ${shown} is taken, as is usual in such a file; ${advice}`);
      this.hasWarned = true;
    }
    return shown === "point" ? point : comma;
  }
}
