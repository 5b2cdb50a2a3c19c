// `n // 10` is a division in Python and a comment here. Dropping it silently would give wrong answers.

import { loadForms } from "../../constraints/catalogue.js";
import { FUNCTIONS } from "../expressions/functions.js";
import { Fault } from "../fault.js";
import { Lexer, type Token } from "./lexer.js";
import type { Syntax, Word } from "./syntax.js";

/** A `//` comment that directly follows something that could be divided. */
export interface Suspect {
  readonly comment: Word;
  /** How many brackets are open there. */
  readonly brackets: number;
  /** Whether it follows the upper end of a range. */
  endsRange?: boolean;
}

export type Warn = (offset: number, message: string) => void;

/** What the statements so far have declared, and who hears of a doubtful comment. */
export interface Known {
  readonly names: ReadonlySet<string>;
  readonly functions: Set<string>;
  readonly warn: Warn | undefined;
}

const INFIX: ReadonlySet<string> = new Set("+ - * / div % ** .. == != < <= > >= in && || -> <-> ? : for if".split(" "));
const PREFIX: ReadonlySet<string> = new Set(["-", "!", "not"]);
const OPENING: ReadonlySet<string> = new Set(["(", "[", "{"]);
const CLOSING: ReadonlySet<string> = new Set([")", "]", "}"]);
const LITERAL: ReadonlySet<string> = new Set(["<number>", "true", "false"]);
const CONDITIONS: ReadonlySet<string> = new Set("all any isPrime isSquare increasing nondecreasing".split(" "));
/** Version 0.1.0 accepted a comment that calls any other, so that only draws a warning. */
const FIRST_FUNCTIONS: ReadonlySet<string> = new Set(
  "abs min max sum product all any count length isPrime isSquare allDifferent increasing table lexLess circuit noOverlap cumulative".split(
    " ",
  ),
);
const GLOBALS = loadForms();
const NUMERIC_FORMS: ReadonlySet<string> = new Set(
  "decimal name index negate power sum product conditional".split(" "),
);

export function couldBeDivided(syntax: Syntax): boolean {
  if (syntax.kind === "call") return !CONDITIONS.has(syntax.name) && !GLOBALS.has(syntax.name);
  return syntax.kind === "literal" ? typeof syntax.value === "number" : NUMERIC_FORMS.has(syntax.kind);
}

/** Refuses the first suspect that reads as the rest of an expression over names that are known. */
export function refuseFloorDivision(
  suspects: readonly Suspect[],
  loopNames: ReadonlySet<string>,
  { names, functions, warn }: Known,
): void {
  for (const { comment, brackets, endsRange } of suspects) {
    const tokens = tokensOf(comment.text);
    if (endsRange && beginsWithRange(tokens)) continue;
    const readsWith = (builtIn: { has(name: string): boolean }): boolean =>
      usesKnownNames(
        tokens,
        (name) => names.has(name) || loopNames.has(name),
        (name) => functions.has(name) || builtIn.has(name),
      );
    if (!alternates(tokens, brackets) || !readsWith(FUNCTIONS)) continue;
    const message =
      "`//` begins a comment, but this one reads as a division: to divide, write `div`; for a comment, write `#`";
    if (readsWith(FIRST_FUNCTIONS)) throw new Fault(comment.start, message);
    warn?.(comment.start, message);
  }
}

/** The tokens up to the end of the statement; none if the text is not made of tokens. */
function tokensOf(text: string): Token[] {
  const lexer = new Lexer(text);
  const tokens: Token[] = [];
  try {
    for (let token = lexer.next(); token.kind !== "<end>" && token.kind !== ";"; token = lexer.next()) {
      tokens.push(token);
    }
  } catch (fault) {
    if (fault instanceof Fault) return [];
    throw fault;
  }
  return tokens;
}

/** In `1..n // 1..8`, the comment cannot go on from the range, which would then have three ends. */
function beginsWithRange(tokens: readonly Token[]): boolean {
  return tokens.find(({ kind }) => kind === ".." || kind === "in")?.kind === "..";
}

/** Whether operands and operators take turns, as they do in an expression and not in prose. */
function alternates(tokens: readonly Token[], openBrackets: number): boolean {
  let brackets = openBrackets;
  let wantsOperand = true;
  for (const [index, { kind }] of tokens.entries()) {
    if (OPENING.has(kind)) {
      if (!wantsOperand && kind !== "[" && tokens[index - 1].kind !== "<name>") return false;
      brackets++;
      wantsOperand = true;
    } else if (wantsOperand) {
      wantsOperand = PREFIX.has(kind);
      if (!wantsOperand && kind !== "<name>" && !LITERAL.has(kind)) return false;
    } else if (CLOSING.has(kind)) {
      if (--brackets < 0) return false;
    } else if (INFIX.has(kind) || (kind === "," && brackets > 0)) wantsOperand = true;
    else if (kind !== "not" || tokens[index + 1]?.kind !== "in") return false;
  }
  // An expression may go on after the line ends; a question or a heading does not.
  const last = tokens.at(-1)?.kind ?? "?";
  return last !== "?" && last !== ":" && tokens.some(({ kind }) => kind === "<name>" || kind === "<number>");
}

function usesKnownNames(
  tokens: readonly Token[],
  isKnown: (name: string) => boolean,
  isFunction: (name: string) => boolean,
): boolean {
  const bound = new Set<string>();
  let isInPattern = false;
  for (const { kind, text } of tokens) {
    if (kind === "for" || kind === "in") isInPattern = kind === "for";
    else if (isInPattern) bound.add(text);
  }
  return tokens.every(({ kind, text }, index) => {
    if (kind !== "<name>") return true;
    return tokens[index + 1]?.kind === "(" ? isFunction(text) : bound.has(text) || isKnown(text);
  });
}
