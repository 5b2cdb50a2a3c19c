import { describe, expect, test } from "vitest";
import * as unriddle from "../../src/index.js";
import { findClashes } from "../../src/squares/clashes.js";
import {
  candidates,
  count,
  countAsync,
  type Puzzle,
  PuzzleError,
  type Square,
  solutions,
  solutionsAsync,
  solve,
  solveAsync,
  toModel,
} from "../../src/squares/index.js";
import {
  ANSWER,
  EXAMPLE,
  plainSolutions,
  randomPuzzle,
  seeded,
  smallPuzzle,
  squaresFor,
  touch,
  unordered,
} from "./boards.js";

const SMALL_PUZZLES = Array.from({ length: 400 }, (_, seed) => smallPuzzle(seed));
const FOUR_WAYS: Puzzle = { rows: 3, cols: 3, clues: [[2, 2, 0]] };

describe("against the plain rules", () => {
  test("the seeded boards have no, one and many solutions", () => {
    const counts = SMALL_PUZZLES.map((puzzle) => Math.min(2, plainSolutions(puzzle).length));
    for (const kind of [0, 1, 2]) expect(counts.filter((found) => found === kind).length).toBeGreaterThan(5);
  });

  test("candidates are the squares that obey rules 1 and 2", () => {
    for (const puzzle of SMALL_PUZZLES) {
      expect(candidates(puzzle).map(unordered)).toEqual(
        puzzle.clues.map((clue) => unordered(squaresFor(puzzle, clue))),
      );
    }
  });

  test.each(["auto", "backtrack", "loops"] as const)("%s lists and counts the same solutions", (engine) => {
    for (const puzzle of SMALL_PUZZLES) {
      const expected = plainSolutions(puzzle);
      expect(unordered(solutions(puzzle, { engine })), JSON.stringify(puzzle)).toEqual(unordered(expected));
      expect(count(puzzle, { engine }).count).toBe(BigInt(expected.length));
    }
  });

  test.each([1, 2, 3])("clashes are the pairs of candidates that touch, on oblong board %i", (seed) => {
    const puzzle = randomPuzzle(seeded(seed), 20 + 10 * seed, 45 - 8 * seed, 40);
    const options = candidates(puzzle);
    const everyOption = options.flatMap((squares, clue) => squares.map((square, index) => ({ clue, index, square })));
    const expected = everyOption.flatMap((first) =>
      everyOption
        .filter((second) => first.clue < second.clue && touch(first.square, second.square))
        .map((second) => [first.clue, first.index, second.clue, second.index]),
    );
    const found = findClashes(puzzle, options).flatMap(({ first, second, ruledOut }) =>
      [...ruledOut].flatMap(([index, clashing]) => clashing.map((other) => [first, index, second, other])),
    );
    expect(expected.length).toBeGreaterThan(100);
    expect(unordered(found)).toEqual(unordered(expected));
  });
});

describe("the questions", () => {
  test("solve gives the squares in clue order", async () => {
    expect(solve(EXAMPLE)).toMatchObject({ status: "satisfied", solution: ANSWER });
    expect(await solveAsync(EXAMPLE)).toMatchObject({ status: "satisfied", solution: ANSWER });
    expect(await countAsync(EXAMPLE)).toMatchObject({ status: "complete", count: 1n });
  });

  test("a clue with no candidate leaves no solution, and a board with no clue has the empty one", () => {
    expect(solve({ rows: 3, cols: 3, clues: [[2, 2, 1]] })).toMatchObject({
      status: "unsatisfiable",
      solution: undefined,
    });
    expect([...solutions({ rows: 1, cols: 1, clues: [] })]).toEqual([[]]);
  });

  test("a listing's status follows its iteration", async () => {
    const listing = solutions(FOUR_WAYS, { limit: 3, engine: "backtrack" });
    expect(listing.status).toBeUndefined();
    expect([...listing]).toHaveLength(3);
    expect(listing).toMatchObject({ status: "satisfied", stats: { engine: "backtrack" } });

    const asyncListing = solutionsAsync(FOUR_WAYS);
    const found: Square[][] = [];
    for await (const squares of asyncListing) found.push(squares);
    expect(unordered(found)).toEqual(unordered(plainSolutions(FOUR_WAYS)));
    expect(asyncListing.status).toBe("complete");
  });

  test("leaving a listing early, or a signal, stops the question", async () => {
    const listing = solutions(FOUR_WAYS);
    const [first] = listing;
    expect(first).toHaveLength(1);
    expect(listing.status).toBe("stopped");
    expect((await countAsync(FOUR_WAYS, { signal: AbortSignal.abort() })).status).toBe("stopped");
  });

  test("the largest board, with thousands of clues, is solved", () => {
    // Clues in every third row and column leave room for a small square each.
    const lines = Array.from({ length: 50 }, (_, index) => 1 + 3 * index);
    const clues = lines.flatMap((row) => lines.map((column) => [row, column, 0] as const));
    expect(solve({ rows: 512, cols: 512, clues }, { engine: "backtrack" }).solution).toHaveLength(2500);
  });
});

describe("the model", () => {
  test("takes further conditions and an objective", () => {
    const { model, choices, candidates: options, toSquares } = toModel({ rows: 5, cols: 6, clues: [[1, 1, 0]] });
    const sizes = options[0].map((square) => square[2]);
    model.maximize(unriddle.element(sizes, choices[0]));
    expect(toSquares(unriddle.solve(model, { show: choices }).solution ?? [])).toEqual([[1, 1, 4]]);
    expect(() => toSquares([4])).toThrow("index of a candidate");
  });

  test("has one named condition for each pair of clues that clash", () => {
    const names = toModel(EXAMPLE).model.requirements.map(({ name }) => name);
    expect(names).toContain("the squares of (3,3,0) and (3,5,0) do not touch");
    expect(new Set(names).size).toBe(names.length);
  });

  test("is refused when it would not fit in memory", () => {
    const clues = Array.from({ length: 512 }, (_, index) => [index + 1, index + 1, 0] as const).slice(1, -1);
    expect(() => toModel({ rows: 512, cols: 512, clues })).toThrow("too large to model");
  });
});

test.each<[unknown, string]>([
  [null, "a puzzle is an object"],
  ["7. 7. [].", "parsePuzzle()"],
  [{ rows: 7, columns: 7, clues: [] }, 'needs "cols"'],
  [{ rows: "7", cols: 7, clues: [] }, 'needs "rows"'],
  [{ rows: 7.5, cols: 7, clues: [] }, "from 1 to 512 rows"],
  [{ rows: 7, cols: 513, clues: [] }, "from 1 to 512 columns"],
  [{ rows: 7, cols: 7 }, 'needs "clues"'],
  [{ rows: 7, cols: 7, clues: [[1, 1]] }, "clues[0] must be three whole numbers"],
  [{ rows: 7, cols: 7, clues: [Array(3)] }, "clues[0] must be three whole numbers"],
  [{ rows: 7, cols: 7, clues: [[1, 8, 0]] }, "(1,8,0) is off the 7×7 board"],
  [{ rows: 7, cols: 7, clues: [[1, 1, -1]] }, "negative"],
])("%j is not a puzzle", (value, message) => {
  expect(() => solve(value as Puzzle)).toThrow(PuzzleError);
  expect(() => solve(value as Puzzle)).toThrow(message);
});
