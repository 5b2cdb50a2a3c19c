// Chooses how each square is drawn, so that squares which cross look different.
import { fitsBoard, outlineOf } from "../geometry.js";
import {
  cellIndex,
  formatTuple,
  type Puzzle,
  PuzzleError,
  type Square,
  validatePuzzle,
  validateSquares,
} from "../puzzle.js";

/** What to draw beside the clues. */
export interface DrawOptions {
  /** A solution, or any squares that lie on the board. By default, none. */
  readonly squares?: readonly Square[];
}

/** Each kind of drawing has this many pens, and each pen has its own colour and its own kind of line. */
const PEN_COUNT = 6;

/** For each square, the first of the pens least used by the earlier squares that it crosses. */
export function choosePens(puzzle: Puzzle, squares: readonly Square[]): number[] {
  validateDrawing(puzzle, squares);
  const penAt = new Int8Array(puzzle.rows * puzzle.cols).fill(-1);
  return squares.map((square) => {
    const cells = outlineOf(square).map((cell) => cellIndex(puzzle, ...cell));
    const crossings: number[] = Array(PEN_COUNT).fill(0);
    for (const cell of cells) if (penAt[cell] >= 0) crossings[penAt[cell]]++;
    const pen = crossings.indexOf(Math.min(...crossings));
    for (const cell of cells) penAt[cell] = pen;
    return pen;
  });
}

function validateDrawing(puzzle: Puzzle, squares: readonly Square[]): void {
  validatePuzzle(puzzle);
  validateSquares(squares);
  const stray = squares.find((square) => !fitsBoard(puzzle, square));
  if (stray)
    throw new PuzzleError(`the square ${formatTuple(stray)} does not fit the ${puzzle.rows}×${puzzle.cols} board`);
}
