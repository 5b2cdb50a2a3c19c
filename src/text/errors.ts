import { isLineBreak, isSecondHalf, Locator } from "./position.js";
import { characterWidth } from "./width.js";

/** A text, and what to call it in messages. */
export interface Source {
  readonly name: string;
  readonly text: string;
}

/** A fault in a text. The message begins `FILE:LINE:COLUMN:`, says what is wrong, and shows the line with a caret. */
export class ParseError extends Error {
  override readonly name: string = "ParseError";
  /** What the option `file` called the text. */
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** From 1, in code points. */
  readonly column: number;

  /** @internal */
  constructor(message: string, file: string, line: number, column: number) {
    super(message);
    this.file = file;
    this.line = line;
    this.column = column;
  }
}

/** How much of a long line is shown on each side of the caret. */
const CONTEXT = 70;

/** The error `message` at an offset in the source's text. */
export function errorAt(source: Source, offset: number, message: string): ParseError {
  const within = Math.max(0, Math.min(offset, source.text.length));
  const { line, column } = new Locator(source.text).locate(within);
  const heading = harmless(`${source.name}:${line}:${column}: ${message}`);
  return new ParseError(heading + excerpt(source.text, within), source.name, line, column);
}

/** `text` without the characters that would steer a terminal. */
export function harmless(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** `text` as a part of one line in a terminal: harmless, and with a space for each tab or line break. */
export function oneLine(text: string): string {
  return harmless(text.replace(/\r\n|[\t-\r\u2028\u2029]/g, " "));
}

/** The line around `offset` and a caret under that place, or nothing if the line is blank. */
function excerpt(text: string, offset: number): string {
  const isInLine = (index: number): boolean =>
    index >= 0 && index < text.length && !isLineBreak(text.charCodeAt(index));
  let start = offset;
  while (isInLine(start - 1) && offset - start < CONTEXT) start--;
  let end = offset;
  while (isInLine(end) && end - offset < CONTEXT) end++;
  if (isSecondHalf(text.charCodeAt(start))) start++;
  if (isSecondHalf(text.charCodeAt(end))) end++;
  const before = (isInLine(start - 1) ? "..." : "") + harmless(text.slice(start, offset));
  const after = harmless(text.slice(offset, end)) + (isInLine(end) ? "..." : "");
  if ((before + after).trim() === "") return "";
  return `\n  ${before}${after}\n  ${Array.from(before, blankFor).join("")}^`;
}

/** White space that takes as much room in a terminal as the character does. */
function blankFor(character: string): string {
  return character === "\t" ? character : " ".repeat(characterWidth(character));
}
