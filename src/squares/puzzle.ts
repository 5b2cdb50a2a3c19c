// What a puzzle is, and what makes a value one.
import { ModelError } from "../index.js";

/** A place on the board. Rows and columns count from 1, from the top left. */
export type Cell = readonly [row: number, column: number];

/** A number in a cell: how many other clues lie strictly inside the square that has this cell as a corner. */
export type Clue = readonly [row: number, column: number, number: number];

/** The outline of cells from (`row`, `column`) to (`row + size`, `column + size`). */
export type Square = readonly [row: number, column: number, size: number];

/** A board of 1 to 512 rows and columns, with at most one clue in a cell. */
export interface Puzzle {
  readonly rows: number;
  readonly cols: number;
  readonly clues: readonly Clue[];
}

/** A value that is not a puzzle or a list of squares, or a puzzle too large to model. The message says what is wrong. */
export class PuzzleError extends ModelError {
  override readonly name: string = "PuzzleError";
}

/** Why a value is not a puzzle. `part` is the field at fault, or the index of the clue. */
export interface Flaw {
  readonly part: keyof Puzzle | number;
  readonly message: string;
}

const LONGEST_SIDE = 512;

/** A cell, a clue or a square as the riddle writes it: `(3,5,0)`. */
export function formatTuple(numbers: readonly number[]): string {
  return `(${numbers.join(",")})`;
}

export function cellOf([row, column]: Clue): Cell {
  return [row, column];
}

export function isOnBoard(puzzle: Puzzle, row: number, column: number): boolean {
  return row >= 1 && row <= puzzle.rows && column >= 1 && column <= puzzle.cols;
}

/** The position of a cell of the board in reading order, from 0. */
export function cellIndex(puzzle: Puzzle, row: number, column: number): number {
  return (row - 1) * puzzle.cols + column - 1;
}

export function isTriple(value: unknown): boolean {
  return Array.isArray(value) && value.length === 3 && Array.from(value).every(Number.isSafeInteger);
}

/** The first reason why an object, which may hold anything, is not a puzzle. */
export function findFlaw(puzzle: Puzzle): Flaw | undefined {
  for (const part of ["rows", "cols"] as const) {
    const length: unknown = puzzle[part];
    if (typeof length !== "number") return { part, message: `a puzzle needs "${part}", a whole number without quotes` };
    if (!Number.isInteger(length) || length < 1 || length > LONGEST_SIDE) {
      const noun = part === "rows" ? "rows" : "columns";
      return { part, message: `a board has from 1 to ${LONGEST_SIDE} ${noun}, but this one has ${length}` };
    }
  }
  if (!Array.isArray(puzzle.clues)) {
    return { part: "clues", message: 'a puzzle needs "clues", an array of [row, column, number]' };
  }
  const taken = new Map<number, Clue>();
  for (const [part, clue] of puzzle.clues.entries()) {
    if (!isTriple(clue)) return { part, message: `clues[${part}] must be three whole numbers: [row, column, number]` };
    const message = describeClueFlaw(puzzle, clue, taken);
    if (message) return { part, message };
    taken.set(cellIndex(puzzle, clue[0], clue[1]), clue);
  }
  return undefined;
}

function describeClueFlaw(puzzle: Puzzle, clue: Clue, taken: ReadonlyMap<number, Clue>): string | undefined {
  const [row, column, number] = clue;
  if (!isOnBoard(puzzle, row, column)) {
    const hint = row < 1 || column < 1 ? "rows and columns count from 1" : "rows come first, then columns";
    return `the clue ${formatTuple(clue)} is off the ${puzzle.rows}×${puzzle.cols} board; ${hint}`;
  }
  if (number < 0) return `the clue ${formatTuple(clue)} has a negative number`;
  const earlier = taken.get(cellIndex(puzzle, row, column));
  return earlier && `the clues ${formatTuple(earlier)} and ${formatTuple(clue)} are in the same cell`;
}

/** Throws unless `puzzle` is what its type says; callers in JavaScript may pass anything. */
export function validatePuzzle(puzzle: Puzzle): void {
  if (typeof puzzle !== "object" || puzzle === null) {
    const hint = typeof puzzle === "string" ? "; read text with parsePuzzle()" : "";
    throw new PuzzleError(`a puzzle is an object with rows, cols and clues${hint}`);
  }
  const flaw = findFlaw(puzzle);
  if (flaw) throw new PuzzleError(flaw.message);
}

/** Throws unless each square is three whole numbers. Whether they obey the rules is for `check` to say. */
export function validateSquares(squares: readonly Square[]): void {
  if (!Array.isArray(squares)) throw new PuzzleError("an answer is an array of squares, each [row, column, size]");
  const index = squares.findIndex((square) => !isTriple(square));
  if (index >= 0) throw new PuzzleError(`squares[${index}] must be three whole numbers: [row, column, size]`);
}
