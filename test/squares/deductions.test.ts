import { expect, test } from "vitest";
import { LADDER } from "../../src/squares/deductions/ladder.js";
import { Position } from "../../src/squares/deductions/position.js";
import { generate, grade, type Puzzle } from "../../src/squares/index.js";
import { EXAMPLE, plainSolutions, smallPuzzle, triples } from "./boards.js";
import { plainGrade } from "./plain-grade.js";

const PUZZLES: Puzzle[] = [
  ...Array.from({ length: 500 }, (_, seed) => smallPuzzle(seed)),
  // Scattered clues seldom call for a supposition.
  ...Array.from({ length: 10 }, (_, seed) => generate({ rows: 9, cols: 9, difficulty: "hard", seed }).puzzle as Puzzle),
];
const SOLUTIONS = PUZZLES.map(plainSolutions);

test.each(LADDER)("$name agrees with every solution, wherever the ladder leads", (deduction) => {
  let uses = 0;
  for (const [index, puzzle] of PUZZLES.entries()) {
    const solutions = SOLUTIONS[index];
    if (solutions.length === 0) continue;
    const position = new Position(puzzle);
    for (;;) {
      const before = position.isOpen.join();
      for (const { candidate } of deduction.find(position)) {
        const square = String(position.squares[candidate]);
        const holding = solutions.filter((solution) => String(solution[position.clueOf[candidate]]) === square);
        expect(holding.length).toBe(deduction.effect === "draw" ? solutions.length : 0);
        uses++;
      }
      expect(position.isOpen.join()).toBe(before);
      const next = LADDER.find((rung) => rung.find(position).length > 0);
      if (!next) break;
      position[next.effect](next.find(position)[0].candidate);
    }
  }
  expect(uses).toBeGreaterThan(20);
});

test("grades are those of a plain solver that takes one step at a time, and need a single solution", () => {
  const grades = PUZZLES.map(grade);
  expect(grades).toEqual(PUZZLES.map(plainGrade));
  expect(new Set(grades)).toEqual(new Set(["easy", "medium", "hard", undefined]));
  expect(SOLUTIONS.filter((solutions, index) => grades[index] && solutions.length !== 1)).toEqual([]);
});

test("the order of the clues does not change a grade", () => {
  expect(PUZZLES.map((puzzle) => grade({ ...puzzle, clues: puzzle.clues.toReversed() }))).toEqual(PUZZLES.map(grade));
});

test("only a puzzle can be graded", () => {
  expect(() => grade({ ...EXAMPLE, clues: triples("(9,9,0)") })).toThrow("off the 7×7 board");
});
