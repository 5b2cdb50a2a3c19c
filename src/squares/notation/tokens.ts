import { errorAt, type ParseError, type Source } from "../../text/errors.js";
import { normalizeText } from "../../text/normalize.js";

export interface Token {
  readonly kind: "number" | "word" | "symbol";
  /** With look-alike characters made plain. */
  readonly text: string;
  readonly offset: number;
  /** Equal for the tokens of one line, and greater for later lines. */
  readonly line: number;
}

/** Comments are those of the languages in which the riddle has been set: Prolog, Haskell, C and the shell. */
const TOKEN =
  /(?<space>\s+|(?:%|#|--|\/\/).*|\/\*[\s\S]*?\*\/|\{-[\s\S]*?-\})|(?<open>\/\*|\{-)|(?<number>-?\d+)|(?<word>[\p{L}\p{M}]+)|./gu;

/** More than the fullest board needs, and few enough to hold in memory. */
const MOST_TOKENS = 4_000_000;

/** The numbers, words and symbols of a text, without its comments. */
export function tokenize(source: Source): Token[] {
  const tokens: Token[] = [];
  let line = 0;
  for (const { 0: text, index: offset, groups = {} } of normalizeText(source.text).matchAll(TOKEN)) {
    if (groups.open) throw errorAt(source, offset, "this comment is never closed");
    if (tokens.length === MOST_TOKENS) throw errorAt(source, offset, "this is too long to be a puzzle or an answer");
    if (groups.space) line += Number(/[\r\n]/.test(text));
    else tokens.push({ kind: groups.number ? "number" : groups.word ? "word" : "symbol", text, offset, line });
  }
  return tokens;
}

/** The tokens of each line that has any. */
export function linesOf(tokens: readonly Token[]): Token[][] {
  const lines: Token[][] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.line !== tokens[index - 1]?.line) lines.push([]);
    lines[lines.length - 1].push(token);
  }
  return lines;
}

export function isNumber(token: Token | undefined): boolean {
  return token?.kind === "number";
}

/** Whether the token is one of the characters in `symbols`. */
export function isSymbol(token: Token | undefined, symbols: string): boolean {
  return token?.kind === "symbol" && symbols.includes(token.text);
}

export function numberOf(source: Source, token: Token): number {
  const value = Number(token.text);
  if (!Number.isSafeInteger(value)) throw errorAt(source, token.offset, "this number is too large");
  return value + 0;
}

/** The error that `wanted` should stand where `found` does, or where the text ends. */
export function unexpected(source: Source, found: Token | undefined, wanted: string): ParseError {
  if (found) return errorAt(source, found.offset, `expected ${wanted}, but found "${found.text.slice(0, 20)}"`);
  return errorAt(source, source.text.trimEnd().length, `expected ${wanted}, but reached the end of the text`);
}
