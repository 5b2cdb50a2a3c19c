import { expect, test } from "vitest";
import { check, generate, type Hint, hint, hintAsync, type Puzzle, type Square } from "../../src/squares/index.js";
import {
  ANSWER,
  EXAMPLE,
  plainSolutions,
  seeded,
  smallPuzzle,
  squaresFor,
  touch,
  triples,
  unordered,
} from "./boards.js";

function hintFor(puzzle: Puzzle, drawn: readonly Square[]): Hint {
  return hint(puzzle, drawn).hint as Hint;
}

function holds(solution: readonly Square[], squares: readonly Square[]): boolean {
  return squares.every((square) => solution.map(String).includes(String(square)));
}

/** Follows the steps as a reader would, who knows only the drawn squares and the earlier steps. */
function expectConvincing(puzzle: Puzzle, drawn: readonly Square[], { steps }: Hint): void {
  const ruledOut = new Set<string>();
  const leftFor = (clue: Puzzle["clues"][number], assumed: readonly Square[]): Square[] =>
    squaresFor(puzzle, clue).filter(
      (square) => !ruledOut.has(String(square)) && ![...drawn, ...assumed].some((other) => touch(square, other)),
    );
  for (const { square, clue, forced, blocked, cell } of steps) {
    const chain = [square, ...forced];
    for (const [index, next] of forced.entries()) {
      expect(puzzle.clues.map((other) => leftFor(other, chain.slice(0, index + 1)))).toContainEqual([next]);
    }
    if (blocked) {
      expect(unordered(blocked.squares)).toEqual(unordered(leftFor(blocked.clue, [])));
      expect(leftFor(blocked.clue, chain)).toEqual([]);
      if (cell) expect(blocked.squares.filter((other) => !touch([...cell, 0], other))).toEqual([]);
    } else expect(leftFor(clue, [])).toEqual([square]);
    ruledOut.add(String(square));
  }
}

test.each(["easy", "medium", "hard"] as const)(
  "hints argue their way through %s puzzles, at that grade",
  (difficulty) => {
    for (let seed = 0; seed < 12; seed++) {
      const { puzzle, solution } = generate({ rows: 12, cols: 14, difficulty, seed });
      if (!puzzle || !solution) throw new Error(`no puzzle for seed ${seed}`);
      const hints: Hint[] = [];
      const drawn: Square[] = [];
      while (drawn.length < solution.length) {
        const next = hintFor(puzzle, drawn);
        expect(next.kind).toBe("deduction");
        expectConvincing(puzzle, drawn, next);
        hints.push(next);
        drawn.push(...next.squares);
      }
      expect(unordered(drawn)).toEqual(unordered(solution));
      expect(["hard", "medium", "easy"].find((level) => hints.some((next) => next.difficulty === level))).toBe(
        difficulty,
      );
    }
  },
);

test("from any squares on any board, following the hints ends in a solution, if there is one", () => {
  const kinds = new Set<string>();
  for (let seed = 0; seed < 250; seed++) {
    const puzzle = smallPuzzle(seed);
    const solutions = plainSolutions(puzzle);
    const random = seeded(seed);
    let drawn = puzzle.clues.flatMap((clue) => squaresFor(puzzle, clue).slice(random(5)).slice(0, 1));
    for (let turn = 0; turn <= 2 * puzzle.clues.length; turn++) {
      const { kind, squares } = hintFor(puzzle, drawn);
      const fitting = solutions.filter((solution) => holds(solution, drawn));
      const agreeing = fitting.filter((solution) => holds(solution, squares));
      kinds.add(kind);
      expect(kind === "mistake" || kind === "unsolvable").toBe(fitting.length === 0);
      if (kind === "unsolvable") expect(solutions).toEqual([]);
      if (kind === "deduction") expect(agreeing).toEqual(fitting);
      if (kind === "mistake" && solutions.length === 1) {
        expect(squares.filter((square) => holds(solutions[0], [square]))).toEqual([]);
      }
      if (kind === "solved" || kind === "unsolvable") break;
      drawn = kind === "mistake" ? drawn.filter((square) => !holds(squares, [square])) : [...drawn, ...squares];
    }
    expect(check(puzzle, drawn).length === 0).toBe(solutions.length > 0);
  }
  expect(kinds.size).toBe(5);
});

test.each([
  ["(2,2,4) (2,3,1)", "Rule 3"],
  ["(6,6,2)", "leaves the 7×7 board"],
  ["(1,1,2) (1,1,2)", "corner of 2 squares"],
])("%s breaks a rule", (drawn, message) => {
  expect(hintFor(EXAMPLE, triples(drawn))).toMatchObject({
    kind: "mistake",
    message: expect.stringContaining(message),
  });
});

test.each([
  ["(2,2,4) (2,3,1)", "(2,3,1)"],
  ["(2,3,1) (2,2,4)", "(2,3,1)"],
  ["(3,3,3) (2,2,4)", "(3,3,3)"],
  ["(1,1,2) (2,2,1)", "(2,2,1)"],
])("of %s, which clash, only %s is to be erased", (drawn, wrong) => {
  const { squares, message } = hintFor(EXAMPLE, triples(drawn));
  expect([squares, message.split("\n").at(-1)]).toEqual([triples(wrong), `Erase ${wrong}.`]);
});

test("of two squares that clash and are each in a solution, the later is to be erased", () => {
  const puzzle = { rows: 2, cols: 7, clues: triples("(1,2,0) (1,5,0)") };
  expect(hintFor(puzzle, triples("(1,2,1) (1,1,1)")).squares).toEqual(triples("(1,1,1)"));
});

test("a square in no solution is told from the right ones beside it", () => {
  expect(hintFor(EXAMPLE, triples("(5,1,2) (2,3,1)"))).toMatchObject({
    kind: "mistake",
    message: "The square (2,3,1) breaks no rule yet, but is in no solution.",
    squares: [[2, 3, 1]],
    cells: [[3, 3]],
  });
});

test("squares that are only wrong together are named together", () => {
  const puzzle = { rows: 2, cols: 10, clues: triples("(1,2,0) (1,4,0) (1,6,0) (1,10,0)") };
  expect(hintFor(puzzle, triples("(1,2,1) (1,9,1) (1,5,1)"))).toMatchObject({
    kind: "mistake",
    squares: triples("(1,2,1) (1,5,1)"),
    message: expect.stringContaining("together"),
  });
});

test("the async twin agrees, and can be stopped", async () => {
  expect((await hintAsync(EXAMPLE, ANSWER.slice(3))).hint).toEqual(hintFor(EXAMPLE, ANSWER.slice(3)));
  expect(await hintAsync(EXAMPLE, [], { signal: AbortSignal.abort() })).toMatchObject({
    status: "stopped",
    hint: undefined,
  });
});

test("bad input is refused", () => {
  expect(() => hint(EXAMPLE, [[1, 1]] as never)).toThrow("three whole numbers");
  expect(() => hint(EXAMPLE, [], { timeLimit: -1 })).toThrow("timeLimit");
});
