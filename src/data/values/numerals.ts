// One cell as a number, in the ways in which spreadsheets print one.
import { normalizeText } from "../../text/normalize.js";
import type { Cell, DecimalMark } from "../contents.js";

export const MARKS: readonly DecimalMark[] = ["point", "comma"];
export const PLAIN_INTEGER: RegExp = /^-?\d{1,15}$/;
const LONGEST_NUMBER = 100;

/** Quick tests, which settle most cells. */
const PLAIN_NUMBER = /^-?\d{1,15}(?:[.,]\d{1,15})?$/;
const MAY_BE_NUMBER = /^(?![A-Za-z]{4})(?=.*[\p{Nd}\p{Sc}])/u;

/** What stands before the digits, the digits, an exponent, and what stands after. */
const PARTS = /^((?:\D*?(?:kr|Fr|Rs)\.)?[^\d.,]*)([\d.,](?:[\d.,' ]*[\d.,])?)(?:[eE]([-+]?\d{1,3}))?(\D*)$/;

/** The whole part and the decimals. Groups are of three digits, or in India of two before the last. */
const DIGITS: Readonly<Record<DecimalMark, RegExp>> = {
  point: /^(\d*|[1-9]\d{0,2}(?:(?:,\d{3})+|(?:[' ]\d{3})+)|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[' ]\d{3})+))(?:,(\d*))?$/,
};

/** By the signs before the digits, `_`, and those after. Accounts put a debt in brackets, or its minus last. */
const SIGNS: ReadonlyMap<string, number> = new Map([
  ["_", 1],
  ["+_", 1],
  ["-_", -1],
  ["_-", -1],
  ["(_)", -1],
]);

const CURRENCY = /^(?:[A-Z]{0,3}\p{Sc}|(?:kr|Fr|Rs|руб|лв)\.?|zł|Kč|Ft|lei|грн|元|円|원)$/u;
const CURRENCY_CODES: ReadonlySet<string> = new Set(Intl.supportedValuesOf("currency"));

export interface Reading {
  readonly value: number;
  /** Whether `value` prints with the very digits that were written. */
  readonly isExact: boolean;
  /** A currency, `%`, or nothing. */
  readonly unit: string;
}

export function readWith(mark: DecimalMark, text: string): Reading | undefined {
  if (text.length > LONGEST_NUMBER) return undefined;
  const parts = PARTS.exec(withZero(normalizeText(text)));
  if (!parts) return undefined;
  const [, before, digits, exponent = "0", after] = parts;
  const [, grouped = "", decimals = ""] = DIGITS[mark].exec(digits) ?? [];
  const frame = before === "" && after === "" ? { sign: 1, unit: "" } : frameOf(before, after);
  if (grouped + decimals === "" || !frame) return undefined;
  const whole = grouped.replace(/\D/g, "");
  const size = Number(`${whole}.${decimals}e${Number(exponent) - (frame.unit === "%" ? 2 : 0)}`);
  const written = significant(whole + decimals);
  const isOrdinary = written.length <= 15 && exponent.length <= 2;
  const isExact = isOrdinary || written === significant(size.toExponential().split("e")[0].replace(/\D/g, ""));
  return { value: frame.sign * size + 0, isExact, unit: frame.unit };
}

/** Accounts print no money as a dash beside the currency. */
function withZero(text: string): string {
  return /^(\p{Sc} *-|- *\p{Sc})$/u.test(text) ? text.replace("-", "0") : text;
}

/** The sign and the unit that stand around the digits, in either order. */
function frameOf(before: string, after: string): { sign: number; unit: string } | undefined {
  const [prefix, suffix] = [before, after].map((side) => side.replace(/[-+() ]/g, ""));
  const sign = SIGNS.get([before, after].map((side) => side.replace(/[^-+()]/g, "")).join("_"));
  const unit = prefix + suffix;
  // With no space, a code and its digits are more likely the name of a product.
  const isCode = CURRENCY_CODES.has(unit) && (before + after).includes(" ");
  const isUnit = unit === "" || suffix === "%" || isCode || CURRENCY.test(unit);
  return sign !== undefined && isUnit && !(prefix && suffix) ? { sign, unit } : undefined;
}

function significant(digits: string): string {
  return digits.replace(/^0+|0+$/g, "");
}

/** Whether the cell is a number with one mark or the other. */
export function isNumeric(cell: Cell): boolean {
  if (typeof cell !== "string") return typeof cell === "number";
  return PLAIN_NUMBER.test(cell) || (MAY_BE_NUMBER.test(cell) && MARKS.some((mark) => readWith(mark, cell)));
}

/** The end of a message about a cell that has digits but is no number, if there is a likely cause. */
export function numberAdvice(text: string): string {
  if (/^\d{1,2}:\d\d/.test(text)) return "; give a time as a number of minutes or hours";
  if (/^\d{1,4}([-/.])\d\d?\1\d{1,4}\b/.test(text))
    return "; give a date as a number of days, or as a member of an enum";
  return /^[\d.,]+ ?\p{L}+$/u.test(text) ? "; a unit belongs in the heading, in brackets" : "";
}
