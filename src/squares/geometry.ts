// The cells that a square covers.
import { type Cell, isOnBoard, type Puzzle, type Square } from "./puzzle.js";

/** Clockwise from the top left. */
export function cornersOf([row, column, size]: Square): Cell[] {
  return [
    [row, column],
    [row, column + size],
    [row + size, column + size],
    [row + size, column],
  ];
}

/** Each cell of the outline once, corners included. */
export function outlineOf([row, column, size]: Square): Cell[] {
  const cells: Cell[] = [];
  for (let step = 0; step < size; step++) {
    cells.push(
      [row, column + step],
      [row + step, column + size],
      [row + size, column + size - step],
      [row + size - step, column],
    );
  }
  return cells;
}

/** Whether the square has a size and lies wholly on the board. */
export function fitsBoard(puzzle: Puzzle, [row, column, size]: Square): boolean {
  return size >= 1 && isOnBoard(puzzle, row, column) && isOnBoard(puzzle, row + size, column + size);
}
