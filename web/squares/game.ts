// A puzzle with the work done on it, and the moves that change it. A move keeps whatever it does not change, so that
// positions, puzzles and lists of squares can be compared by identity.

import { type Cell, type Clue, cornersOf, type Puzzle, type Square } from "unriddle/squares";
import { newId } from "../common/storage.js";
import { cellOf, clueAt, isSameCell } from "./geometry.js";

export type Mode = "play" | "set";

/** A puzzle and squares that all lie on its board, each with a clue at a corner. They may break any other rule. */
export interface Position {
  readonly puzzle: Puzzle;
  readonly squares: readonly Square[];
}

export interface Game extends Position {
  /** What it is saved under. */
  readonly id: string;
  readonly title: string;
  readonly mode: Mode;
  /** Whether the player set the clues. Editing any other game makes a copy, so that the original stays as it was. */
  readonly isOwn: boolean;
}

export const LONGEST_TITLE = 80;

export function newGame(title: string, { puzzle, squares }: Position): Game {
  return { id: newId(), title, puzzle, squares, mode: "play", isOwn: false };
}

/** A new game, for the player to set. */
export function ownGame(title: string, position: Position): Game {
  return { ...newGame(title, position), mode: "set", isOwn: true };
}

/** Whether the player has put anything into it. */
export function hasWork({ isOwn, puzzle, squares }: Game): boolean {
  return (isOwn ? puzzle.clues : squares).length > 0;
}

export function hasCorner(square: Square, cell: Cell | Clue): boolean {
  return cornersOf(square).some((corner) => isSameCell(corner, cell));
}

/** A test of whether a square has one of the puzzle's clues at a corner. */
export function cornerTest({ clues }: Puzzle): (square: Square) => boolean {
  const cells = new Set(clues.map((clue) => String(cellOf(clue))));
  return (square) => cornersOf(square).some((corner) => cells.has(String(corner)));
}

/** Whether the two lists hold the same clues, or the same squares, in any order. */
export function areSame(first: readonly (Clue | Square)[], second: readonly (Clue | Square)[]): boolean {
  return first.length === second.length && String(first.map(String).sort()) === String(second.map(String).sort());
}

export function isSamePuzzle(first: Puzzle, second: Puzzle): boolean {
  return first.rows === second.rows && first.cols === second.cols && areSame(first.clues, second.clues);
}

export function withSquares(position: Position, squares: readonly Square[]): Position {
  return areSame(position.squares, squares) ? position : { puzzle: position.puzzle, squares };
}

/** Gives the clue in `cell` this square, in place of any that it had. Without a square, it has none. */
export function draw(position: Position, cell: Cell, square: Square | undefined): Position {
  const others = position.squares.filter((drawn) => !hasCorner(drawn, cell));
  return withSquares(position, square ? [...others, square] : others);
}

/** Of the squares with a corner in `cell`, erases the one drawn last: the others may well be right. */
export function erase(position: Position, cell: Cell): Position {
  const last = position.squares.findLast((square) => hasCorner(square, cell));
  const others = position.squares.filter((square) => square !== last);
  return withSquares(position, others);
}

/** Puts a number in a cell. Without a number, empties the cell. */
export function setClue(position: Position, cell: Cell, number: number | undefined): Position {
  const { puzzle } = position;
  if (clueAt(puzzle, cell)?.[2] === number) return position;
  const clues = puzzle.clues.filter((clue) => !isSameCell(clue, cell));
  if (number !== undefined) clues.push([...cell, number]);
  return withPuzzle(position, { ...puzzle, clues: clues.sort(inReadingOrder) });
}

/** Does nothing unless `to` is empty. */
export function moveClue(position: Position, from: Cell, to: Cell): Position {
  if (clueAt(position.puzzle, to)) return position;
  return setClue(setClue(position, to, clueAt(position.puzzle, from)?.[2]), from, undefined);
}

/** Drops the clues that no longer fit. */
export function resize(position: Position, rows: number, cols: number): Position {
  const { puzzle } = position;
  if (rows === puzzle.rows && cols === puzzle.cols) return position;
  const clues = puzzle.clues.filter(([row, column]) => row <= rows && column <= cols);
  return withPuzzle(position, { rows, cols, clues });
}

export function inReadingOrder(first: Cell | Clue, second: Cell | Clue): number {
  return first[0] - second[0] || first[1] - second[1];
}

function withPuzzle({ squares }: Position, puzzle: Puzzle): Position {
  const fitting = squares.filter(([row, column, size]) => row + size <= puzzle.rows && column + size <= puzzle.cols);
  return { puzzle, squares: fitting.filter(cornerTest(puzzle)) };
}
