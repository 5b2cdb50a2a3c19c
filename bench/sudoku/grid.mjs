// Sudoku's geometry, and the puzzles that the benchmark solves. Cells count from 0 in reading order.
import { readFileSync } from "node:fs";

const nine = (make) => Array.from({ length: 9 }, (_, index) => make(index));

/** The cells of each row, column and box. */
export const UNITS = [
  ...nine((row) => nine((column) => 9 * row + column)),
  ...nine((column) => nine((row) => 9 * row + column)),
  ...nine((box) => nine((place) => 27 * Math.floor(box / 3) + 3 * (box % 3) + 9 * Math.floor(place / 3) + (place % 3))),
];

export const PUZZLES_FILE = new URL("puzzles.txt", import.meta.url);

/** Each puzzle as 81 digits, with 0 for an empty cell. */
export function readPuzzles() {
  return readFileSync(PUZZLES_FILE, "utf8")
    .match(/\d{81}/g)
    .map((line) => Array.from(line, Number));
}
