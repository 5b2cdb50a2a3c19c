// The cells that a square covers.
import { type Cell, isOnBoard, type Puzzle, type Square } from "./puzzle.js";

/** The four corners of a square, clockwise from the top left. */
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

/** Whether the outline passes through the cell, at a corner or along a side. */
export function passesThrough(square: Square, row: number, column: number): boolean {
  const down = row - square[0];
  const across = column - square[1];
  const size = square[2];
  if (down < 0 || down > size || across < 0 || across > size) return false;
  return down === 0 || down === size || across === 0 || across === size;
}

/** Whether the two break rule 3 together. */
export function touches(first: Square, second: Square): boolean {
  return overlaps(first, second) && (hasCornerOn(first, second) || hasCornerOn(second, first));
}

/** Whether the two have a cell in common, counting the cells inside them. */
export function overlaps(first: Square, second: Square): boolean {
  const down = second[0] - first[0];
  const across = second[1] - first[1];
  return down <= first[2] && -down <= second[2] && across <= first[2] && -across <= second[2];
}

/** Whether `inner` lies strictly inside `outer`. */
export function encloses(outer: Square, inner: Square): boolean {
  const down = inner[0] - outer[0];
  const across = inner[1] - outer[1];
  return Math.min(down, across) > 0 && Math.max(down, across) + inner[2] < outer[2];
}

function hasCornerOn([row, column, size]: Square, other: Square): boolean {
  return (
    passesThrough(other, row, column) ||
    passesThrough(other, row, column + size) ||
    passesThrough(other, row + size, column) ||
    passesThrough(other, row + size, column + size)
  );
}
