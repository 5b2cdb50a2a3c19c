// A puzzle with the work done on it, and the moves that change it. A move that changes nothing returns the same game.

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

export function newGame(title: string, { puzzle, squares }: Position): Game {
  return { id: newId(), title, puzzle, squares, mode: "play", isOwn: false };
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
  return String(first.map(String).sort()) === String(second.map(String).sort());
}

export function withSquares(game: Game, squares: readonly Square[]): Game {
  return areSame(game.squares, squares) ? game : { ...game, squares };
}

/** Gives the clue in `cell` this square, in place of any that it had. Without a square, erases. */
export function draw(game: Game, cell: Cell, square: Square | undefined): Game {
  const others = game.squares.filter((drawn) => !hasCorner(drawn, cell));
  return withSquares(game, square ? [...others, square] : others);
}

/** Puts a number in a cell. Without a number, empties the cell. */
export function setClue(game: Game, cell: Cell, number: number | undefined): Game {
  if (clueAt(game.puzzle, cell)?.[2] === number) return game;
  const clues = game.puzzle.clues.filter((clue) => !isSameCell(clue, cell));
  if (number !== undefined) clues.push([...cell, number]);
  return withPuzzle(game, { ...game.puzzle, clues: clues.sort(inReadingOrder) });
}

/** Drops the clues that no longer fit. */
export function resize(game: Game, rows: number, cols: number): Game {
  if (rows === game.puzzle.rows && cols === game.puzzle.cols) return game;
  const clues = game.puzzle.clues.filter(([row, column]) => row <= rows && column <= cols);
  return withPuzzle(game, { rows, cols, clues });
}

export function clearClues(game: Game): Game {
  return game.puzzle.clues.length === 0 ? game : withPuzzle(game, { ...game.puzzle, clues: [] });
}

export function inReadingOrder(first: Cell | Clue, second: Cell | Clue): number {
  return first[0] - second[0] || first[1] - second[1];
}

function withPuzzle(game: Game, puzzle: Puzzle): Game {
  if (!game.isOwn) return { ...newGame("Your puzzle", { puzzle, squares: [] }), mode: game.mode, isOwn: true };
  const squares = game.squares
    .filter(([row, column, size]) => row + size <= puzzle.rows && column + size <= puzzle.cols)
    .filter(cornerTest(puzzle));
  return { ...game, puzzle, squares };
}
