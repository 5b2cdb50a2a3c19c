// The board in words, for the status and for screen readers.
import type { Cell, Clue, Puzzle, Square } from "unriddle/squares";
import { counted } from "../common/wording.js";
import { hasCorner, type Position } from "./game.js";
import { clueAt } from "./geometry.js";

export function nameSize({ rows, cols }: Puzzle): string {
  return `${rows}×${cols}`;
}

export function nameClue([row, column, number]: Clue): string {
  return `the ${number} at (${row},${column})`;
}

export function describeSquare({ clues }: Puzzle, [top, left, size]: Square): string {
  const inside = clues.filter(
    ([row, column]) => row > top && row < top + size && column > left && column < left + size,
  );
  return `from (${top},${left}) to (${top + size},${left + size}), with ${counted(inside.length, "number")} inside`;
}

export function describeCell({ puzzle, squares }: Position, cell: Cell): string {
  const clue = clueAt(puzzle, cell);
  const square = squares.find((drawn) => hasCorner(drawn, cell));
  const corner = square ? ` Corner of the square ${describeSquare(puzzle, square)}.` : "";
  return `Row ${cell[0]}, column ${cell[1]}: ${clue ? `number ${clue[2]}` : "empty"}.${corner}`;
}
