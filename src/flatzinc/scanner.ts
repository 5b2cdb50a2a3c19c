import { errorAt, type Source } from "../text/errors.js";
import { Words } from "./words.js";

const MARKS = ["(", ")", "[", "]", "{", "}", ",", ";", "=", ":", "::", ".."] as const;
type Mark = (typeof MARKS)[number];
type TokenKind = Mark | "word" | "integer" | "float" | "string" | "end";

export const NO_FLOATS = "floats are not supported: unriddle solves over integers and Booleans";

const MARK_BY_CODE: readonly (Mark | undefined)[] = Array.from({ length: 128 }, (_, code) =>
  MARKS.find((mark) => mark === String.fromCharCode(code)),
);
const [LINE_FEED, CARRIAGE_RETURN, SPACE, QUOTE, PERCENT, MINUS, DOT, ZERO, COLON, UNDERSCORE] = Array.from(
  '\n\r "%-.0:_',
  (character) => character.charCodeAt(0),
);
const RARE_NUMBER = /0x[\da-fA-F]+|0o[0-7]+|(\d+(?:\.\d+(?:[eE][-+]?\d+)?|[eE][-+]?\d+))/y;
const QUOTE_OR_ESCAPE = /["\n]|\\./g;

function isDigit(code: number): boolean {
  return code >= ZERO && code <= ZERO + 9;
}

function isLetter(code: number): boolean {
  return ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) || code === UNDERSCORE;
}

/** A cursor over FlatZinc text. Its fields describe the current token, so that a token costs no object. */
export class Scanner {
  kind: TokenKind = "end";
  start = 0;
  /** An integer's value, or a word's number: equal words have equal numbers, counted from 0. */
  value = 0;
  private end = 0;
  private readonly source: Source;
  private readonly text: string;
  private readonly words: Words;

  constructor(source: Source) {
    this.source = source;
    this.text = source.text;
    this.words = new Words(source.text);
    this.advance();
  }

  /** The current word; empty for any other token. */
  get word(): string {
    return this.kind === "word" ? this.words.spellings[this.value] : "";
  }

  advance(): void {
    const { text } = this;
    const start = this.afterBlanks(this.end);
    this.start = start;
    this.end = start + 1;
    if (start >= text.length) {
      this.kind = "end";
      this.start = this.end = text.length;
      return;
    }
    const code = text.charCodeAt(start);
    if (isLetter(code)) this.scanWord();
    else if (isDigit(code) || (code === MINUS && isDigit(text.charCodeAt(start + 1)))) this.scanNumber();
    else if ((code === COLON || code === DOT) && text.charCodeAt(start + 1) === code) {
      this.kind = code === COLON ? "::" : "..";
      this.end++;
    } else if (code === QUOTE) this.scanString();
    else this.kind = MARK_BY_CODE[code] ?? this.refuseCharacter();
  }

  is(kind: TokenKind): boolean {
    return this.kind === kind;
  }

  /** Passes the token if it is this mark, and says whether it was. */
  accept(mark: Mark): boolean {
    if (this.kind !== mark) return false;
    this.advance();
    return true;
  }

  acceptWord(word: string): boolean {
    if (this.word !== word) return false;
    this.advance();
    return true;
  }

  expect(mark: Mark): void {
    if (!this.accept(mark)) this.expected(`"${mark}"`);
  }

  expectWord(word: string): void {
    if (!this.acceptWord(word)) this.expected(`"${word}"`);
  }

  takeWord(wanted: string): string {
    const { word } = this;
    if (word === "") this.expected(wanted);
    this.advance();
    return word;
  }

  takeInteger(): number {
    if (this.kind === "float") this.fail(NO_FLOATS);
    if (this.kind !== "integer") this.expected("an integer");
    const { value } = this;
    this.advance();
    return value;
  }

  /** An integer or a float. Only annotations have a use for floats. */
  takeNumber(): number {
    if (this.kind !== "float") return this.takeInteger();
    const value = Number(this.text.slice(this.start, this.end));
    this.advance();
    return value;
  }

  /** Before each item of a list whose opening mark is passed: says whether there is one, or else passes `closing`. */
  hasItem(closing: Mark, itemsSoFar: number): boolean {
    if (itemsSoFar > 0 && !this.accept(",") && this.kind !== closing) this.expected(`"," or "${closing}"`);
    return !this.accept(closing);
  }

  /** Passes all that stands in parentheses, if the token opens any. */
  skipParentheses(): void {
    for (let depth = Number(this.accept("(")); depth > 0; this.advance()) {
      if (this.kind === "end" || this.kind === ";") this.expected('")"');
      if (this.kind === "(") depth++;
      else if (this.kind === ")") depth--;
    }
  }

  expected(wanted: string): never {
    const token = this.text.slice(this.start, Math.min(this.end, this.start + 40));
    return this.fail(`expected ${wanted}, but found ${this.kind === "end" ? "the end of the file" : `"${token}"`}`);
  }

  fail(message: string, offset: number = this.start): never {
    throw errorAt(this.source, offset, message);
  }

  private afterBlanks(from: number): number {
    const { text } = this;
    let isInComment = false;
    let position = from;
    for (; position < text.length; position++) {
      const code = text.charCodeAt(position);
      if (code === PERCENT) isInComment = true;
      else if (code === LINE_FEED || code === CARRIAGE_RETURN) isInComment = false;
      else if (code > SPACE && !isInComment) break;
    }
    return position;
  }

  private scanWord(): void {
    const { text, start } = this;
    let hash = 0;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (!isLetter(code) && !isDigit(code)) break;
      hash = Math.imul(hash ^ code, 0x01000193);
    }
    this.kind = "word";
    this.end = end;
    this.value = this.words.numberOf(start, end, (hash ^ (hash >>> 15)) & 0x3fffffff);
  }

  private scanNumber(): void {
    const { text, start } = this;
    const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
    let magnitude = 0;
    let end = first;
    for (; isDigit(text.charCodeAt(end)); end++) magnitude = 10 * magnitude + (text.charCodeAt(end) - ZERO);
    this.kind = "integer";
    const next = text.charCodeAt(end);
    if (isLetter(next) || (next === DOT && isDigit(text.charCodeAt(end + 1)))) {
      RARE_NUMBER.lastIndex = first;
      const match = RARE_NUMBER.exec(text) ?? this.fail("this is not a number");
      if (match[1] === undefined) magnitude = Number(match[0]);
      else [this.kind, magnitude] = ["float", 0];
      end = RARE_NUMBER.lastIndex;
    }
    if (magnitude > Number.MAX_SAFE_INTEGER) this.fail("this number passes ±(2^53 − 1), the limit of exact arithmetic");
    this.value = first > start ? 0 - magnitude : magnitude;
    this.end = end;
  }

  private scanString(): void {
    QUOTE_OR_ESCAPE.lastIndex = this.start + 1;
    let stop: string | undefined;
    do stop = QUOTE_OR_ESCAPE.exec(this.text)?.[0];
    while (stop?.length === 2);
    if (stop !== '"') this.fail("this string has no closing quote");
    this.kind = "string";
    this.end = QUOTE_OR_ESCAPE.lastIndex;
  }

  private refuseCharacter(): never {
    const code = this.text.codePointAt(this.start) as number;
    const number = code.toString(16).toUpperCase().padStart(4, "0");
    return this.fail(`FlatZinc has no use for the character "${String.fromCodePoint(code)}" (U+${number})`);
  }
}
