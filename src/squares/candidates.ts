import { ClueCounter } from "./clue-counter.js";
import { type Clue, type Puzzle, type Square, validatePuzzle } from "./puzzle.js";

/** Where a square lies from its clue: 1 for each way that it reaches. */
const DIRECTIONS = [
  { up: 0, left: 0 },
  { up: 0, left: 1 },
  { up: 1, left: 0 },
  { up: 1, left: 1 },
] as const;

/**
 * For each clue, the squares that it could have if no other square were drawn, smallest first: those with the clue as a
 * corner, no other clue on the outline, and the right number inside. A clue with none leaves the puzzle unsolvable.
 */
export function candidates(puzzle: Puzzle): Square[][] {
  validatePuzzle(puzzle);
  return listCandidates(puzzle);
}

/** @internal `candidates`, for a puzzle that is known to be valid. */
export function listCandidates(puzzle: Puzzle): Square[][] {
  const counter = new ClueCounter(puzzle);
  return puzzle.clues.map((clue) => candidatesOf(clue, puzzle, counter));
}

function candidatesOf([row, column, number]: Clue, puzzle: Puzzle, counter: ClueCounter): Square[] {
  const found: Square[] = [];
  for (const { up, left } of DIRECTIONS) {
    const largest = Math.min(up ? row - 1 : puzzle.rows - row, left ? column - 1 : puzzle.cols - column);
    for (let size = 1; size <= largest; size++) {
      const square: Square = [row - up * size, column - left * size, size];
      const inside = counter.inside(square);
      // A larger square in this direction holds all that this one does.
      if (inside > number) break;
      if (inside === number && counter.onOutline(square) === 1) found.push(square);
    }
  }
  return found.sort((first, second) => first[2] - second[2]);
}
