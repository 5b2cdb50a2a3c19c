// Judges an answer by the rules themselves, without the model.
import { ClueCounter } from "./clue-counter.js";
import { cornersOf, fitsBoard, outlineOf } from "./geometry.js";
import {
  type Cell,
  type Clue,
  cellIndex,
  cellOf,
  formatTuple,
  isOnBoard,
  type Puzzle,
  type Square,
  validatePuzzle,
  validateSquares,
} from "./puzzle.js";

/** One way in which an answer breaks the rules. */
export interface Violation {
  /**
   * - `offBoard`: a square leaves the board, or its size is less than 1.
   * - `missingSquare`: a clue is a corner of no square. A partial answer that is right so far has only these.
   * - `sharedClue`: a clue is a corner of several squares.
   * - `outlineClues`: a square's outline does not hold exactly one clue, at a corner.
   * - `wrongNumber`: a clue's number is not how many clues lie inside its square.
   * - `touching`: a corner of one square lies on the outline of another.
   */
  readonly kind: "offBoard" | "missingSquare" | "sharedClue" | "outlineClues" | "wrongNumber" | "touching";
  /** A sentence that names the rule and the place. */
  readonly message: string;
  /** The squares at fault. */
  readonly squares: readonly Square[];
  /** The cells where the fault shows. */
  readonly cells: readonly Cell[];
}

type ClueFinder = (cell: Cell) => Clue | undefined;

/** How `squares`, in any order, break the puzzle's rules. They are a solution if the list is empty. */
export function check(puzzle: Puzzle, squares: readonly Square[]): Violation[] {
  validatePuzzle(puzzle);
  validateSquares(squares);
  const clues = new Map(puzzle.clues.map((clue) => [cellIndex(puzzle, clue[0], clue[1]), clue]));
  const clueAt: ClueFinder = (cell) => (isOnBoard(puzzle, ...cell) ? clues.get(cellIndex(puzzle, ...cell)) : undefined);
  const counter = new ClueCounter(puzzle);
  const placed = squares.filter((square) => fitsBoard(puzzle, square));
  return [
    ...squares.filter((square) => !fitsBoard(puzzle, square)).map((square) => offBoard(puzzle, square)),
    ...checkClues(puzzle, squares, clueAt),
    ...placed.flatMap((square) => checkOutline(square, clueAt)),
    ...placed.flatMap((square) => checkNumber(square, clueAt, counter)),
    ...checkTouching(puzzle, placed),
  ];
}

function offBoard({ rows, cols }: Puzzle, square: Square): Violation {
  const fault = square[2] < 1 ? "needs a size of 1 or more" : `leaves the ${rows}×${cols} board`;
  return { kind: "offBoard", message: `the square ${formatTuple(square)} ${fault}`, squares: [square], cells: [] };
}

function checkClues(puzzle: Puzzle, squares: readonly Square[], clueAt: ClueFinder): Violation[] {
  const squaresOf = new Map(puzzle.clues.map((clue): [Clue, Square[]] => [clue, []]));
  for (const square of squares) {
    for (const clue of new Set(cluesAmong(cornersOf(square), clueAt))) squaresOf.get(clue)?.push(square);
  }
  return [...squaresOf]
    .filter(([, owned]) => owned.length !== 1)
    .map(([clue, owned]) => {
      const whose = owned.length === 0 ? "no square" : `${owned.length} squares: ${listed(owned)}`;
      return {
        kind: owned.length === 0 ? "missingSquare" : "sharedClue",
        message: `rule 1: the clue ${formatTuple(clue)} is a corner of ${whose}`,
        squares: owned,
        cells: [cellOf(clue)],
      };
    });
}

function checkOutline(square: Square, clueAt: ClueFinder): Violation[] {
  const held = cluesAmong(outlineOf(square), clueAt);
  if (held.length === 1 && cluesAmong(cornersOf(square), clueAt).length === 1) return [];
  let fault = `${held.length} clues on its outline: ${listed(held)}`;
  if (held.length === 0) fault = "no clue on its outline";
  if (held.length === 1) fault = `the clue ${listed(held)} on a side, not at a corner`;
  const message = `rule 1: the square ${formatTuple(square)} has ${fault}`;
  return [{ kind: "outlineClues", message, squares: [square], cells: held.map(cellOf) }];
}

function checkNumber(square: Square, clueAt: ClueFinder, counter: ClueCounter): Violation[] {
  const owners = cluesAmong(cornersOf(square), clueAt);
  const inside = counter.inside(square);
  // Without exactly one clue at a corner the square has no number to meet, and rule 1 has said so.
  if (owners.length !== 1 || owners[0][2] === inside) return [];
  const message =
    `rule 2: the square ${formatTuple(square)} has ${inside} ${inside === 1 ? "clue" : "clues"} inside, ` +
    `but its clue ${formatTuple(owners[0])} asks for ${owners[0][2]}`;
  return [{ kind: "wrongNumber", message, squares: [square], cells: owners.map(cellOf) }];
}

/** Each corner at fault is blamed on one outline, which keeps the report no longer than a few lines a square. */
function checkTouching(puzzle: Puzzle, squares: readonly Square[]): Violation[] {
  // For each cell, the first two squares through it: at least one of them is not the square that asks.
  const passing = new Map<number, number[]>();
  for (const [index, square] of squares.entries()) {
    for (const cell of outlineOf(square)) {
      const earlier = passing.get(cellIndex(puzzle, ...cell)) ?? [];
      if (earlier.length < 2) passing.set(cellIndex(puzzle, ...cell), [...earlier, index]);
    }
  }
  const pairs = new Map<number, Violation>();
  for (const [index, square] of squares.entries()) {
    for (const corner of cornersOf(square)) {
      const other = passing.get(cellIndex(puzzle, ...corner))?.find((found) => found !== index);
      if (other === undefined) continue;
      const pair = Math.min(index, other) * squares.length + Math.max(index, other);
      if (!pairs.has(pair)) pairs.set(pair, touching(corner, square, squares[other]));
    }
  }
  return [...pairs.values()];
}

function touching(corner: Cell, square: Square, other: Square): Violation {
  const message =
    `rule 3: the corner ${formatTuple(corner)} of the square ${formatTuple(square)} ` +
    `lies on the outline of the square ${formatTuple(other)}`;
  return { kind: "touching", message, squares: [square, other], cells: [corner] };
}

function cluesAmong(cells: readonly Cell[], clueAt: ClueFinder): Clue[] {
  return cells.map(clueAt).filter((clue) => clue !== undefined);
}

function listed(tuples: readonly (readonly number[])[]): string {
  return tuples.map(formatTuple).join(", ");
}
