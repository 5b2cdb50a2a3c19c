import { expect, test } from "vitest";
import { type Clue, type Puzzle, type Square, why, whyAsync } from "../../src/squares/index.js";
import { EXAMPLE, smallPuzzle, squaresFor, touch } from "./boards.js";

function canAllHaveSquares(puzzle: Puzzle, [clue, ...others]: readonly Clue[], drawn: readonly Square[] = []): boolean {
  if (!clue) return true;
  return squaresFor(puzzle, clue).some(
    (square) => drawn.every((other) => !touch(square, other)) && canAllHaveSquares(puzzle, others, [...drawn, square]),
  );
}

test("a puzzle with a solution has no conflict", async () => {
  expect(await whyAsync(EXAMPLE)).toMatchObject({ status: "satisfied", conflict: [] });
});

test("the clues named cannot all have squares, but any fewer can", () => {
  let largest = 0;
  for (let seed = 0; seed < 250; seed++) {
    const puzzle = smallPuzzle(seed);
    const { status, conflict } = why(puzzle);
    expect(status, `seed ${seed}`).toBe(canAllHaveSquares(puzzle, puzzle.clues) ? "satisfied" : "unsatisfiable");
    expect(canAllHaveSquares(puzzle, conflict), `seed ${seed}`).toBe(status === "satisfied");
    for (const index of conflict.keys()) {
      expect(canAllHaveSquares(puzzle, conflict.toSpliced(index, 1)), `seed ${seed}`).toBe(true);
    }
    largest = Math.max(largest, conflict.length);
  }
  expect(largest).toBeGreaterThan(2);
});
