// The board in the page's words: numbers rather than clues, and squares by their corners rather than as triples.
import type { Cell, Clue, Puzzle, Square, Violation } from "unriddle/squares";
import { asSentence, counted } from "../common/wording.js";
import { hasCorner, type Position } from "./game.js";
import { clueAt } from "./geometry.js";

export function nameSize({ rows, cols }: Puzzle): string {
  return `${rows}×${cols}`;
}

export function nameClue([row, column, number]: Clue): string {
  return `the ${number} at (${row},${column})`;
}

function nameSpan([top, left, size]: Square): string {
  return `from (${top},${left}) to (${top + size},${left + size})`;
}

function countInside({ clues }: Puzzle, [top, left, size]: Square): string {
  const inside = clues.filter(
    ([row, column]) => row > top && row < top + size && column > left && column < left + size,
  );
  return `${counted(inside.length, "number")} inside`;
}

export function describeSquare(puzzle: Puzzle, square: Square): string {
  return `${nameSpan(square)}, with ${countInside(puzzle, square)}`;
}

export function describeCell({ puzzle, squares }: Position, cell: Cell): string {
  const clue = clueAt(puzzle, cell);
  const square = squares.find((drawn) => hasCorner(drawn, cell));
  const corner = square ? ` Corner of the square ${describeSquare(puzzle, square)}.` : "";
  return `Row ${cell[0]}, column ${cell[1]}: ${clue ? `number ${clue[2]}` : "empty"}.${corner}`;
}

/** A sentence. The squares of a position are on the board and have a number at a corner, which leaves four faults. */
export function describeConflict(puzzle: Puzzle, { kind, squares, cells, message }: Violation): string {
  const [square] = squares;
  const clue = cells.length > 0 ? clueAt(puzzle, cells[0]) : undefined;
  if (kind === "touching") return `Rule 3: a corner lies on another square at (${cells[0]}).`;
  if (kind === "outlineClues") {
    return `Rule 1: the square ${nameSpan(square)} has ${cells.length} numbers on its outline, and may have only one.`;
  }
  if (kind === "sharedClue" && clue) return `Rule 1: ${nameClue(clue)} is a corner of ${squares.length} squares.`;
  if (kind === "wrongNumber" && clue) {
    return `Rule 2: the square of ${nameClue(clue)} has ${countInside(puzzle, square)}, not ${clue[2]}.`;
  }
  return asSentence(message);
}

export function adviseErasing(squares: readonly Square[]): string {
  return squares.length === 1 ? `Erase the square ${nameSpan(squares[0])}.` : `Erase ${squares.length} squares.`;
}

/** A sentence of the library's hints, in which every triple is a square, with each named by its corners. */
export function withCorners(message: string): string {
  return message.replace(/(squares? |, )?\((\d+),(\d+),(\d+)\)/g, (_, lead = "the square ", row, column, size) => {
    return `${lead}${nameSpan([Number(row), Number(column), Number(size)])}`;
  });
}
