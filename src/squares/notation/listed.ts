// A puzzle written as its size, then a list of clues.
import { errorAt, type Source } from "../../text/errors.js";
import type { Draft } from "./draft.js";
import { isNumber, linesOf, numberOf, type Token, unexpected } from "./tokens.js";
import { findList, isBareLine, readBareLines, readList, type Triple } from "./triples.js";

const CLUE = "a clue (row, column, number)";
const SIZE = 'the numbers of rows and columns before the clues, as in "7. 7. [(3,3,0), (3,5,0)]."';

export function readListedPuzzle(source: Source, tokens: readonly Token[]): Draft {
  const { start, triples } = readClues(source, tokens);
  const [rows, cols] = readSize(source, tokens.slice(0, start), tokens[start]);
  return {
    puzzle: {
      rows: numberOf(source, rows),
      cols: numberOf(source, cols),
      clues: triples.map(({ numbers }) => numbers),
    },
    offsetOf: (part) => (typeof part === "number" ? triples[part] : part === "rows" ? rows : cols).offset,
  };
}

function readClues(source: Source, tokens: readonly Token[]): { start: number; triples: Triple[] } {
  const listStart = findList(tokens);
  if (listStart >= 0) return { start: listStart, triples: readList(source, tokens, listStart, CLUE) };
  const firstLine = linesOf(tokens).find((line) => isBareLine(line, 3));
  if (!firstLine) throw unexpected(source, undefined, 'a list of clues such as "[(3,3,0), (3,5,0)]", or a grid');
  const start = tokens.indexOf(firstLine[0]);
  return { start, triples: readBareLines(source, tokens.slice(start), CLUE) };
}

/** The size is on the last lines of the heading. Lines above it are a title, unless they hold numbers and no word. */
function readSize(source: Source, heading: readonly Token[], firstClue: Token): [rows: Token, cols: Token] {
  const lines = linesOf(heading);
  let size: Token[] = [];
  while (lines.length > 0 && size.filter(isNumber).length < 2) size = (lines.pop() as Token[]).concat(size);
  const numbers = size.filter(isNumber);
  const stray = lines.find((line) => !line.some(isWord) && line.some(isNumber));
  if (numbers.length !== 2 || stray) {
    const count = numbers.length + (stray?.filter(isNumber).length ?? 0);
    const place = stray?.[0] ?? numbers[0] ?? firstClue;
    throw errorAt(source, place.offset, `expected ${SIZE}, but found ${count} ${count === 1 ? "number" : "numbers"}`);
  }
  const [first, second] = numbers;
  const [firstLabel, secondLabel] = numbers.map((number) => labelOf(number, size));
  // In "Puzzle 3", above a lone "7.", the 3 belongs to the title.
  if (first.line !== second.line && firstLabel !== "" && secondLabel === "") {
    throw errorAt(source, second.offset, `expected ${SIZE}, but found 1 number below the title`);
  }
  return /^(col|width)/i.test(firstLabel) ? [second, first] : [first, second];
}

/** The word before a number on its line, as in `rows = 7`. */
function labelOf(number: Token, tokens: readonly Token[]): string {
  return (
    tokens.findLast((token) => isWord(token) && token.line === number.line && token.offset < number.offset)?.text ?? ""
  );
}

function isWord(token: Token): boolean {
  return token.kind === "word";
}
