import { normalizeText } from "../../text/normalize.js";
import { Fault } from "../fault.js";
import { checkLength } from "../limits.js";
import type { Word } from "./syntax.js";

export interface Token extends Word {
  /** The kind of a keyword or a symbol is its one standard spelling, such as `&&` for `and`. */
  readonly kind: "<name>" | "<number>" | "<decimal>" | "<string>" | "<end>" | (string & {});
  readonly end: number;
  readonly startsLine: boolean;
  /** A `//` comment on the line of the token before, without its slashes; `start` is at the slashes. */
  readonly slashComment: Word | undefined;
}

export const STATEMENT_KEYWORDS: readonly string[] = "param enum var let require minimize maximize show".split(" ");

const KEYWORDS: ReadonlyMap<string, string> = new Map([
  ...[...STATEMENT_KEYWORDS, ..."in not div for if true false bool".split(" ")].map((word) => [word, word] as const),
  ["and", "&&"],
  ["or", "||"],
  ["mod", "%"],
]);

const MATHEMATICAL: ReadonlyMap<string, string> = new Map([
  ["≤", "<="],
  ["≥", ">="],
  ["≠", "!="],
]);

/** Operators of other languages are read whole, so that the message can name their counterpart. */
const SYMBOL = /<->|<=>|[=!]==|\.\.\.?|\*\*|->|&&|\|\||[=!<>]=|=[<>]|<>|\/\\|\\\/|[\s\S]/uy;
const NUMBER = /\d+(?:_\d+)*(?:\.\d+(?:_\d+)*)?/y;
const ASCII_NAME = /[A-Za-z_]\w*/y;
const REST_OF_LINE = /[^\n\r]*/y;

export function isKeyword(token: Token): boolean {
  return KEYWORDS.has(token.text) && token.kind !== "<string>";
}

/** Cuts a text into tokens, one at a time. Characters that mean nothing become tokens too, for the parser to refuse. */
export class Lexer {
  private readonly original: string;
  /** The text in plain characters, offset for offset. */
  readonly text: string;
  private offset = 0;
  private taken = 0;
  private startsLine = true;
  private slashComment: Word | undefined;

  constructor(original: string) {
    this.original = original;
    this.text = normalizeText(original);
  }

  next(): Token {
    this.skipSpace();
    const character = this.text[this.offset];
    if (character === undefined) return this.take("<end>", "", 0);
    if (character >= "0" && character <= "9") return this.number();
    if (character === '"' || character === "'") return this.string(character);
    const word = this.word();
    if (word !== "") return this.take(KEYWORDS.get(word) ?? "<name>", word.normalize(), word.length);
    const symbol = this.match(SYMBOL, this.offset);
    return this.take(MATHEMATICAL.get(symbol) ?? symbol, symbol, symbol.length);
  }

  private take(kind: string, text: string, length: number): Token {
    const { offset: start, startsLine, slashComment } = this;
    checkLength(++this.taken, start);
    this.offset += length;
    this.startsLine = false;
    this.slashComment = undefined;
    return { kind, text, start, end: this.offset, startsLine, slashComment };
  }

  private match(pattern: RegExp, offset: number): string {
    pattern.lastIndex = offset;
    return pattern.test(this.text) ? this.text.slice(offset, pattern.lastIndex) : "";
  }

  private skipSpace(): void {
    for (;;) {
      const character = this.text[this.offset];
      if (character === "\n" || character === "\r") {
        this.startsLine = true;
        this.offset++;
      } else if (character === " " || character === "\t" || character === "\f" || character === "\v") this.offset++;
      else if (character === "#") this.offset += this.match(REST_OF_LINE, this.offset).length;
      else if (character === "/" && this.text[this.offset + 1] === "/") this.skipSlashComment();
      else if (character === "/" && this.text[this.offset + 1] === "*") this.skipBlockComment();
      else return;
    }
  }

  private skipSlashComment(): void {
    const text = this.match(REST_OF_LINE, this.offset + 2);
    if (!this.startsLine) this.slashComment = { text, start: this.offset };
    this.offset += 2 + text.length;
  }

  private skipBlockComment(): void {
    const end = this.text.indexOf("*/", this.offset + 2);
    if (end < 0) throw new Fault(this.offset, "this comment is never closed; end it with `*/`");
    if (/[\n\r]/.test(this.text.slice(this.offset, end))) this.startsLine = true;
    this.offset = end + 2;
  }

  private word(): string {
    const ascii = this.match(ASCII_NAME, this.offset);
    // Unicode's tables take a while to load, and most texts never need them.
    const goesOn = this.text.charCodeAt(this.offset + ascii.length) >= 0x80;
    return goesOn ? this.match(/[\p{ID_Start}_]\p{ID_Continue}*/uy, this.offset) : ascii;
  }

  private number(): Token {
    const digits = this.match(NUMBER, this.offset);
    const rest = this.match(/[eE][-+]?\d+\b/y, this.offset + digits.length);
    if (rest !== "") {
      const exponent = Number(rest.slice(1));
      throw new Fault(
        this.offset,
        `write \`${digits} ${exponent < 0 ? "/" : "*"} 10**${Math.abs(exponent)}\` for this number`,
      );
    }
    const text = digits.replaceAll("_", "");
    if (text.includes(".")) return this.take("<decimal>", text, digits.length);
    if (!Number.isSafeInteger(Number(text))) {
      throw new Fault(this.offset, "this number is too large: arithmetic is exact up to 2^53 − 1 (9007199254740991)");
    }
    return this.take("<number>", text, digits.length);
  }

  /** A string keeps the characters that were typed. Between plain quotes, typographic ones are ordinary characters. */
  private string(quote: string): Token {
    const closing = this.original[this.offset] === quote ? this.original : this.text;
    let text = "";
    for (let index = this.offset + 1; index < closing.length && !"\n\r".includes(this.text[index]); index++) {
      if (closing[index] === quote) return this.take("<string>", text, index + 1 - this.offset);
      if (closing[index] === "\\" && [quote, "\\"].includes(closing[index + 1])) index++;
      text += this.original[index];
    }
    throw new Fault(this.offset, `this quoted name is not closed; end it with \`${quote}\` on the same line`);
  }
}
