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
  /** Squares to stand out, such as the one that a hint gives. With these or `rejected`, the others are drawn plainly. */
  readonly highlighted?: readonly Square[];
  /** Squares that are wrong or ruled out, drawn dashed with crosses at their corners. */
  readonly rejected?: readonly Square[];
}

/** @internal A square, and what to draw it with: one of the ordinary pens, by index, or the pen for its part. */
export interface Stroke {
  readonly square: Square;
  readonly pen: number | "plain" | "rejected" | "highlighted";
}

/** Each kind of drawing has this many pens, and each pen has its own colour and its own kind of line. */
const PEN_COUNT = 6;

/** @internal What to draw, from the bottom up. */
export function planStrokes(puzzle: Puzzle, { squares = [], highlighted = [], rejected = [] }: DrawOptions): Stroke[] {
  for (const list of [squares, highlighted, rejected]) validateDrawing(puzzle, list);
  if (highlighted.length + rejected.length === 0) return choosePens(puzzle, squares);
  const singledOut = new Set([...highlighted, ...rejected].map(String));
  return [
    ...squares.filter((square) => !singledOut.has(String(square))).map((square): Stroke => ({ square, pen: "plain" })),
    ...rejected.map((square): Stroke => ({ square, pen: "rejected" })),
    ...highlighted.map((square): Stroke => ({ square, pen: "highlighted" })),
  ];
}

/** For each square, the first of the pens least used by the earlier squares that it crosses. */
function choosePens(puzzle: Puzzle, squares: readonly Square[]): Stroke[] {
  const penAt = new Int8Array(puzzle.rows * puzzle.cols).fill(-1);
  return squares.map((square) => {
    const cells = outlineOf(square).map((cell) => cellIndex(puzzle, ...cell));
    const crossings: number[] = Array(PEN_COUNT).fill(0);
    for (const cell of cells) if (penAt[cell] >= 0) crossings[penAt[cell]]++;
    const pen = crossings.indexOf(Math.min(...crossings));
    for (const cell of cells) penAt[cell] = pen;
    return { square, pen };
  });
}

function validateDrawing(puzzle: Puzzle, squares: readonly Square[]): void {
  validatePuzzle(puzzle);
  validateSquares(squares);
  const stray = squares.find((square) => !fitsBoard(puzzle, square));
  if (stray)
    throw new PuzzleError(`the square ${formatTuple(stray)} does not fit the ${puzzle.rows}×${puzzle.cols} board`);
}
