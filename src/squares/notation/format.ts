import { formatTuple, type Puzzle, type Square, validatePuzzle, validateSquares } from "../puzzle.js";

/** A puzzle in the riddle's notation: `7. 7. [(3,3,0), (3,5,0)].` */
export function formatPuzzle(puzzle: Puzzle): string {
  validatePuzzle(puzzle);
  return `${puzzle.rows}. ${puzzle.cols}. [${puzzle.clues.map(formatTuple).join(", ")}].`;
}

/** Squares in the riddle's notation: `[(1,1,2), (1,5,2)]` */
export function formatAnswer(squares: readonly Square[]): string {
  validateSquares(squares);
  return `[${squares.map(formatTuple).join(", ")}]`;
}
