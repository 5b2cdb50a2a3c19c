import type { Puzzle, Square } from "./puzzle.js";

/** Counts the clues in any square that fits the board, in constant time. */
export class ClueCounter {
  private readonly stride: number;
  /** At `row * stride + column`, the number of clues in rows 1..row and columns 1..column. */
  private readonly totals: Int32Array;

  constructor({ rows, cols, clues }: Puzzle) {
    const stride = cols + 1;
    const totals = new Int32Array((rows + 1) * stride);
    for (const [row, column] of clues) totals[row * stride + column] = 1;
    for (let row = 1; row <= rows; row++) {
      for (let cell = row * stride + 1; cell < (row + 1) * stride; cell++) {
        totals[cell] += totals[cell - 1] + totals[cell - stride] - totals[cell - stride - 1];
      }
    }
    this.stride = stride;
    this.totals = totals;
  }

  /** The clues strictly inside the square. */
  inside(square: Square): number {
    return this.inBlock(square[0] + 1, square[1] + 1, square[2] - 1);
  }

  /** The clues on the square's outline. */
  onOutline(square: Square): number {
    const [row, column, size] = square;
    return this.inBlock(row, column, size + 1) - this.inside(square);
  }

  private inBlock(row: number, column: number, side: number): number {
    const above = (row - 1) * this.stride + column - 1;
    const below = above + side * this.stride;
    return this.totals[below + side] - this.totals[below] - this.totals[above + side] + this.totals[above];
  }
}
