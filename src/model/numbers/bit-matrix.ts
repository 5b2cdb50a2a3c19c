import type { Steps } from "../steps.js";
import { lowestBit } from "./arithmetic.js";

/** Elimination is given up past this many bits, or operations on words. */
const MOST_BITS = 2 ** 27;
const MOST_WORK = 1e9;
const WORK_PER_PAUSE = 1e6;

/** Equations modulo 2: the columns that a row has add up to 0. Each row has a basic column that no other row has. */
export class BitMatrix {
  /** The words of one row. */
  readonly width: number;
  readonly words: Int32Array;
  /** By row; -1 for one that is empty. */
  readonly basics: Int32Array;
  work = 0;

  private constructor(rowCount: number, columnCount: number) {
    this.width = (columnCount + 31) >> 5;
    this.words = new Int32Array(rowCount * this.width);
    this.basics = new Int32Array(rowCount);
  }

  /** Gaussian elimination, in which each row's first column becomes basic. A column that is listed twice cancels. */
  static *reduced(rows: readonly (readonly number[])[], columnCount: number): Steps<BitMatrix | undefined> {
    if (rows.length * columnCount > MOST_BITS) return undefined;
    const matrix = new BitMatrix(rows.length, columnCount);
    for (const [row, columns] of rows.entries())
      for (const column of columns) matrix.words[row * matrix.width + (column >> 5)] ^= 1 << column;
    // Down and then up again, which fills in less than clearing whole columns would.
    for (let step = 0, pause = WORK_PER_PAUSE; step < 2 * rows.length; step++) {
      const row = Math.min(step, 2 * rows.length - 1 - step);
      if (row === step) matrix.pivot(row, matrix.next(row, 0), row + 1, rows.length);
      else matrix.pivot(row, matrix.basics[row], 0, row);
      if (matrix.work > MOST_WORK) return undefined;
      if (matrix.work < pause) continue;
      pause = matrix.work + WORK_PER_PAUSE;
      yield;
    }
    return matrix;
  }

  has(row: number, column: number): boolean {
    return (this.words[row * this.width + (column >> 5)] & (1 << column)) !== 0;
  }

  /** A row's first column from `from` on, among those of a mask if there is one; -1 if it has none. */
  next(row: number, from: number, mask?: Int32Array): number {
    for (let word = from >> 5, wanted = -1 << from; word < this.width; word++, wanted = -1) {
      const bits = this.words[row * this.width + word] & wanted & (mask ? mask[word] : -1);
      this.work++;
      if (bits !== 0) return 32 * word + lowestBit(bits);
    }
    return -1;
  }

  columnsOf(row: number): number[] {
    const columns: number[] = [];
    for (let column = this.next(row, 0); column >= 0; column = this.next(row, column + 1)) columns.push(column);
    return columns;
  }

  /** Makes a column a row's basic one, and adds that row to each other from `first` up to `end` that has the column. */
  pivot(row: number, column: number, first: number, end: number): void {
    const { words, width } = this;
    this.basics[row] = column;
    this.work += end - first;
    for (let other = first; other < end && column >= 0; other++) {
      if (other === row || !this.has(other, column)) continue;
      for (let word = 0; word < width; word++) words[other * width + word] ^= words[row * width + word];
      this.work += width;
    }
  }
}
