import { expect, test } from "vitest";
import { check, type Square } from "../../src/squares/index.js";
import { ANSWER, EXAMPLE, plainSolutions, seeded, smallPuzzle, squaresFor, triples, unordered } from "./boards.js";

function messages(answer: string): string[] {
  return check(EXAMPLE, triples(answer)).map(({ message }) => message);
}

test("a solution is accepted in any order", () => {
  expect(check(EXAMPLE, ANSWER.toReversed())).toEqual([]);
});

test("a partial answer only lacks squares", () => {
  expect(check(EXAMPLE, ANSWER.slice(1))).toEqual([
    {
      kind: "missingSquare",
      message: "rule 1: the clue (3,3,0) is a corner of no square",
      squares: [],
      cells: [[3, 3]],
    },
  ]);
});

test.each([
  ["(6,6,2)", "the square (6,6,2) leaves the 7×7 board"],
  ["(3,3,0)", "the square (3,3,0) needs a size of 1 or more"],
  ["(2,2,1) (1,1,2)", "rule 1: the clue (3,3,0) is a corner of 2 squares: (2,2,1), (1,1,2)"],
  ["(1,1,1)", "rule 1: the square (1,1,1) has no clue on its outline"],
  ["(4,1,2)", "rule 1: the square (4,1,2) has the clue (5,1,0) on a side, not at a corner"],
  ["(3,3,1)", "rule 1: the square (3,3,1) has 2 clues on its outline: (3,3,0), (4,4,1)"],
  ["(6,6,1)", "rule 2: the square (6,6,1) has 0 clues inside, but its clue (6,6,3) asks for 3"],
  ["(2,2,1) (2,2,4)", "rule 3: the corner (2,2) of the square (2,2,1) lies on the outline of the square (2,2,4)"],
  ["(2,2,4) (2,3,1)", "rule 3: the corner (2,3) of the square (2,3,1) lies on the outline of the square (2,2,4)"],
])("%s: %s", (answer, message) => {
  expect(messages(answer)).toContain(message);
});

test("a square given many times makes a report of proportionate length", () => {
  const touching = check(EXAMPLE, Array(200).fill(ANSWER[0])).filter(({ kind }) => kind === "touching");
  expect(touching).toHaveLength(199);
});

test("it agrees with the plain rules on solutions and near misses", () => {
  const verdicts: boolean[] = [];
  for (let seed = 0; seed < 400; seed++) {
    const puzzle = smallPuzzle(seed);
    const random = seeded(seed + 1000);
    const right = new Set(plainSolutions(puzzle).map((squares) => unordered(squares).join()));
    const options = puzzle.clues.map((clue) => squaresFor(puzzle, clue));
    const anySquare = (): Square => [random(puzzle.rows), random(puzzle.cols), random(4)];
    for (let trial = 0; trial < 10; trial++) {
      const answer = options.map((squares) => (random(10) > 0 && squares[random(squares.length)]) || anySquare());
      if (random(10) === 0) answer.push(anySquare());
      const isValid = check(puzzle, answer).length === 0;
      expect(isValid, JSON.stringify({ puzzle, answer })).toBe(right.has(unordered(answer).join()));
      verdicts.push(isValid);
    }
  }
  expect(verdicts.filter(Boolean).length).toBeGreaterThan(200);
});

test("an answer that is not a list of squares is refused", () => {
  expect(() => check(EXAMPLE, "[(1,1,2)]" as never)).toThrow("an array of squares");
  expect(() => check(EXAMPLE, [[1, 1, 1.5]])).toThrow("squares[0] must be three whole numbers");
});
