// The keys that move the cursor.
import type { Cell, Puzzle } from "unriddle/squares";
import { inReadingOrder } from "../game.js";
import { cellOf, keepOnBoard, type Step } from "../geometry.js";

export const ARROWS: Readonly<Record<string, Step | undefined>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** One name for keys that do the same: letters in lower case, Enter for Space, and Delete for Backspace. */
export function nameKey({ key }: KeyboardEvent): string {
  if (key === " ") return "Enter";
  if (key === "Backspace") return "Delete";
  return key.length === 1 ? key.toLowerCase() : key;
}

/** Where the key takes the cursor, if it is one that moves it. */
export function moveCursor(puzzle: Puzzle, cursor: Cell, key: string): Cell | undefined {
  const step = ARROWS[key];
  if (step) return keepOnBoard(puzzle, [cursor[0] + step[0], cursor[1] + step[1]]);
  if (key === "Home" || key === "End") return [cursor[0], key === "Home" ? 1 : puzzle.cols];
  if (key !== "n" && key !== "p") return undefined;
  const direction = key === "n" ? 1 : -1;
  const cells = puzzle.clues.map(cellOf).sort((left, right) => direction * inReadingOrder(left, right));
  return cells.find((cell) => direction * inReadingOrder(cell, cursor) > 0) ?? cells[0];
}
