// A puzzle written as a picture: a line for each row, a number for each clue, and a mark for each empty cell.
import { errorAt, type Source } from "../../text/errors.js";
import type { Clue } from "../puzzle.js";
import type { Draft } from "./draft.js";
import { isNumber, isSymbol, linesOf, numberOf, type Token, unexpected } from "./tokens.js";
import { findList, isBareLine } from "./triples.js";

const EMPTY_MARKS = "._·-";

/** Whether there is no list, and some line of cells has a mark that is not just the full stop after a number. */
export function isGrid(tokens: readonly Token[]): boolean {
  const isLoneMark = (token: Token, index: number, line: readonly Token[]): boolean =>
    isSymbol(token, EMPTY_MARKS) && !(isNumber(line[index - 1]) && areJoined(line[index - 1], token));
  return findList(tokens) < 0 && linesOf(tokens).some((line) => line.every(isCell) && line.some(isLoneMark));
}

export function readGrid(source: Source, tokens: readonly Token[]): Draft {
  const lines = linesOf(tokens);
  const rows = withoutSize(lines.slice(lines.findIndex((line) => !isTitle(line)))).map((line) => cellsOf(source, line));
  const cols = rows[0].length;
  const clues: Clue[] = [];
  const offsets: number[] = [];
  for (const [row, cells] of rows.entries()) {
    if (cells.length !== cols) {
      const message = `the rows of a grid must be equally long, but the first has ${cols} cells and this one ${cells.length}`;
      throw errorAt(source, cells[0].offset, message);
    }
    for (const [column, cell] of cells.entries()) {
      if (!isNumber(cell)) continue;
      clues.push([row + 1, column + 1, numberOf(source, cell)]);
      offsets.push(cell.offset);
    }
  }
  return {
    puzzle: { rows: rows.length, cols, clues },
    offsetOf: (part) => (typeof part === "number" ? offsets[part] : rows[0][0].offset),
  };
}

/** A first row with a slip in it must be reported, not skipped, so a lone letter does not make a title. */
function isTitle(line: readonly Token[]): boolean {
  return !line.some(isCell) || line.some((token) => token.kind === "word" && token.text.length > 1);
}

/** The lines without a first one that states the number of the others, and then a width other than its own two cells. */
function withoutSize(lines: Token[][]): Token[][] {
  const size = lines[0].filter((token) => !/^[x*.]$/i.test(token.text));
  if (!isBareLine(size, 2) || lines.length < 2) return lines;
  const [rows, cols] = size.filter(isNumber).map((token) => Number(token.text));
  const width = splitDigits(lines[1]).length;
  return rows === lines.length - 1 && cols === width && splitDigits(lines[0]).length !== width ? lines.slice(1) : lines;
}

function cellsOf(source: Source, line: readonly Token[]): readonly Token[] {
  const stray = line.find((token) => !isCell(token));
  if (stray) throw unexpected(source, stray, 'a number, or "." for an empty cell');
  return splitDigits(line);
}

/** In a row without spaces, each character is a cell. */
function splitDigits(line: readonly Token[]): readonly Token[] {
  if (!line.every((token, index) => index === 0 || areJoined(line[index - 1], token))) return line;
  return line.flatMap((token) =>
    Array.from(token.text, (text, index): Token => {
      return { kind: /\d/.test(text) ? "number" : "symbol", text, offset: token.offset + index, line: token.line };
    }),
  );
}

function isCell(token: Token): boolean {
  return isNumber(token) || isSymbol(token, EMPTY_MARKS);
}

function areJoined(left: Token, right: Token): boolean {
  return left.offset + left.text.length === right.offset;
}
