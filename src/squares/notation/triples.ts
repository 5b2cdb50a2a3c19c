// Lists of three numbers each: the clues of a puzzle, or the squares of an answer.
import { errorAt, type Source } from "../../text/errors.js";
import { isNumber, isSymbol, linesOf, numberOf, type Token, unexpected } from "./tokens.js";

export interface Triple {
  readonly numbers: [number, number, number];
  readonly offset: number;
}

/** What the triples are, for messages: "a clue (row, column, number)". */
export type Noun = string;

const OPENERS = "([{";
const CLOSERS = ")]}";

/** The index of the first token of a bracketed list or triple, or -1. A list opens with a triple, or is empty. */
export function findList(tokens: readonly Token[]): number {
  return tokens.findIndex((_, index) => opensList(tokens, index) || isTripleAt(tokens, index));
}

function opensList(tokens: readonly Token[], index: number): boolean {
  if (!isSymbol(tokens[index], "[")) return false;
  const next = afterName(tokens, index + 1);
  return tokens[index + 1] === undefined || isSymbol(tokens[index + 1], "]") || isSymbol(tokens[next], OPENERS);
}

function isTripleAt(tokens: readonly Token[], index: number): boolean {
  const opener = afterName(tokens, index);
  if (!isSymbol(tokens[opener], OPENERS)) return false;
  const inner = tokens.slice(opener + 1, opener + 7).filter((token) => !isSymbol(token, ",;"));
  return inner.length > 3 && inner.slice(0, 3).every(isNumber) && isSymbol(inner[3], CLOSERS);
}

/** Skips the name of a term such as `box(1,2,3)`. */
function afterName(tokens: readonly Token[], index: number): number {
  return tokens[index]?.kind === "word" && tokens[index + 1]?.line === tokens[index].line ? index + 1 : index;
}

/** Reads the list that `findList` found at `start`. Only closing punctuation may follow it. */
export function readList(source: Source, tokens: readonly Token[], start: number, noun: Noun): Triple[] {
  const isBracketed = opensList(tokens, start);
  const triples: Triple[] = [];
  let index = isBracketed ? start + 1 : start;

  function take(isWanted: boolean, wanted: string): Token {
    if (!isWanted) throw unexpected(source, tokens[index], wanted);
    return tokens[index++];
  }

  function skip(symbols: string): void {
    while (isSymbol(tokens[index], symbols)) index++;
  }

  function takeNumber(): number {
    const token = take(isNumber(tokens[index]), `the three whole numbers of ${noun}`);
    if (isSymbol(tokens[index], ",;")) index++;
    return numberOf(source, token);
  }

  function takeTriple(): Triple {
    if (isSymbol(tokens[afterName(tokens, index)], OPENERS)) index = afterName(tokens, index);
    const { text, offset } = take(isSymbol(tokens[index], OPENERS), isBracketed ? `${noun} or "]"` : noun);
    const numbers: Triple["numbers"] = [takeNumber(), takeNumber(), takeNumber()];
    const closer = CLOSERS[OPENERS.indexOf(text)];
    take(isSymbol(tokens[index], closer), `"${closer}" after the three numbers of ${noun}`);
    return { numbers, offset };
  }

  while (isBracketed ? !isSymbol(tokens[index], "]") : index < tokens.length) {
    triples.push(takeTriple());
    skip(isBracketed ? ",;" : ",;.");
  }
  skip(`${CLOSERS}.,;`);
  take(index === tokens.length, "nothing after the list (a file holds one puzzle, or one answer)");
  return triples;
}

/** Whether a line is `count` numbers, with at most commas or semicolons between them. */
export function isBareLine(line: readonly Token[], count: number): boolean {
  return line.filter(isNumber).length === count && line.every((token) => isNumber(token) || isSymbol(token, ",;"));
}

/** Reads triples written one a line, without brackets. */
export function readBareLines(source: Source, tokens: readonly Token[], noun: Noun): Triple[] {
  return linesOf(tokens).map((line) => {
    if (!isBareLine(line, 3))
      throw errorAt(source, line[0].offset, `expected ${noun} as three whole numbers on a line`);
    const [first, second, third] = line.filter(isNumber).map((token) => numberOf(source, token));
    return { numbers: [first, second, third], offset: line[0].offset };
  });
}
