import { checkInputSize } from "../../text/decode.js";
import { errorAt, type Source } from "../../text/errors.js";
import { type Puzzle, PuzzleError, type Square } from "../puzzle.js";
import { acceptDraft } from "./draft.js";
import { isGrid, readGrid } from "./grid.js";
import { isJsonObject, readJsonAnswer, readJsonPuzzle } from "./json.js";
import { readListedPuzzle } from "./listed.js";
import { isNumber, linesOf, type Token, tokenize, unexpected } from "./tokens.js";
import { findList, readBareLines, readList } from "./triples.js";

/** The options of `parsePuzzle` and `parseAnswer`. */
export interface ParseOptions {
  /** What error messages call the text. By default, `input`. */
  readonly file?: string;
}

const SQUARE = "a square (row, column, size)";

/** Reads a puzzle: a size and a list of clues, a grid, or JSON. Throws a `ParseError` at the first fault. */
export function parsePuzzle(text: string, options: ParseOptions = {}): Puzzle {
  const source = toSource(text, options, "parsePuzzle()");
  if (isJsonObject(source)) return acceptDraft(source, readJsonPuzzle(source));
  const tokens = someTokens(source, "puzzle");
  return acceptDraft(source, isGrid(tokens) ? readGrid(source, tokens) : readListedPuzzle(source, tokens));
}

/** Reads a list of squares, without judging them. Throws a `ParseError` at the first fault. */
export function parseAnswer(text: string, options: ParseOptions = {}): Square[] {
  const source = toSource(text, options, "parseAnswer()");
  if (isJsonObject(source)) return readJsonAnswer(source);
  const tokens = someTokens(source, "answer");
  const listStart = findList(tokens);
  // Lines of numbers without a word are no title: they are squares, or the size of a puzzle given by mistake.
  const numbered = linesOf(listStart < 0 ? tokens : tokens.slice(0, listStart)).find(
    (line) => line.some(isNumber) && line.every((token) => token.kind !== "word"),
  );
  if (listStart >= 0 && !numbered) return readList(source, tokens, listStart, SQUARE).map(({ numbers }) => numbers);
  if (listStart >= 0 || !numbered) {
    throw unexpected(source, numbered?.[0], 'a list of squares such as "[(1,1,2), (1,5,2)]"');
  }
  return readBareLines(source, tokens.slice(tokens.indexOf(numbered[0])), SQUARE).map(({ numbers }) => numbers);
}

function toSource(text: string, { file = "input" }: ParseOptions, call: string): Source {
  if (typeof text !== "string") throw new PuzzleError(`${call} needs a string`);
  checkInputSize(text.length, file);
  // Text copied from Markdown may keep its fences. Blanking them leaves every position as it was.
  return { name: file, text: text.replace(/^```\w*/gm, (fence) => " ".repeat(fence.length)) };
}

function someTokens(source: Source, noun: string): Token[] {
  const tokens = tokenize(source);
  if (tokens.length === 0) throw errorAt(source, 0, `the ${noun} is empty`);
  return tokens;
}
