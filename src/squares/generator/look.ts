// What makes a puzzle look like the magazine's: many squares of mixed sizes, which cross and nest.
import { encloses, overlaps } from "../geometry.js";
import type { Puzzle, Square } from "../puzzle.js";

const MOST_CELLS_PER_CLUE = 18;
/** On a board with fewer cells, there is too little room to ask for more than two sizes. */
const ROOMY_CELLS = 49;

/** By roughly how many squares a puzzle and its solution fall short of the look; 0 if they have it. */
export function shortfall({ rows, cols, clues }: Puzzle, squares: readonly Square[]): number {
  const cells = rows * cols;
  const isRoomy = cells >= ROOMY_CELLS;
  const isNarrow = Math.min(rows, cols) ** 2 < ROOMY_CELLS;
  const sizes = new Set(squares.map((square) => square[2])).size;
  const lacks = [Math.max(3, cells / MOST_CELLS_PER_CLUE) - clues.length, (isRoomy ? 3 : 2) - sizes];
  if (isRoomy) {
    lacks.push(
      clues.length / 3 - clues.filter((clue) => clue[2] > 0).length,
      // The smallest squares are the dullest, but a narrow board has room for little else.
      squares.filter((square) => square[2] === 1).length - squares.length * (isNarrow ? 0.6 : 0.4),
      hasPair(squares, crosses) ? 0 : 1,
      hasPair(squares, encloses) ? 0 : 1,
    );
  }
  return lacks.reduce((total, lack) => total + Math.max(0, Math.ceil(lack)), 0);
}

function hasPair(squares: readonly Square[], isPair: (first: Square, second: Square) => boolean): boolean {
  return squares.some((first) => squares.some((second) => first !== second && isPair(first, second)));
}

function crosses(first: Square, second: Square): boolean {
  return overlaps(first, second) && !encloses(first, second) && !encloses(second, first);
}
