import { describe, expect, test } from "vitest";
import { LADDER } from "../../src/squares/deductions/ladder.js";
import { assess, assessAsync, formatPuzzle, generate, type Puzzle } from "../../src/squares/index.js";
import { jsonLines, unriddle } from "../cli/executable.js";
import { EXAMPLE, plainSolutions, smallPuzzle, triples } from "./boards.js";
import { plainGrade } from "./plain-grade.js";

const MEDIUM = generate({ rows: 7, cols: 7, difficulty: "medium", seed: 20 }).puzzle as Puzzle;
const HARD = generate({ rows: 9, cols: 9, difficulty: "hard", seed: 0 }).puzzle as Puzzle;

test("gives the plain solver's grade, a tally that bears it out, and the true number of solutions", () => {
  const seen = new Set<unknown>();
  for (const puzzle of [MEDIUM, HARD, ...Array.from({ length: 150 }, (_, seed) => smallPuzzle(seed))]) {
    const { status, grade, solutions, deductions } = assess(puzzle);
    const total = plainSolutions(puzzle).length;
    expect(grade).toBe(plainGrade(puzzle));
    expect(solutions).toBe(["none", "one"][total] ?? "several");
    expect(status).toBe(total === 0 ? "unsatisfiable" : "complete");
    expect(deductions?.lastSquare).toBe(grade && puzzle.clues.length);
    expect(LADDER.findLast(({ name }) => deductions?.[name])?.difficulty).toBe(grade);
    seen.add(grade ?? solutions);
  }
  expect([...seen]).toEqual(expect.arrayContaining(["easy", "medium", "hard", "none", "several"]));
});

test("claims nothing when it is stopped, and refuses what is no puzzle", async () => {
  const stopped = { status: "stopped", grade: undefined, solutions: undefined, deductions: undefined };
  expect(assess(HARD, { timeLimit: 0 })).toMatchObject(stopped);
  expect(await assessAsync(HARD, { signal: AbortSignal.abort() })).toMatchObject(stopped);
  expect((await assessAsync(HARD)).deductions).toEqual(assess(HARD).deductions);
  expect(() => assess({ ...EXAMPLE, clues: triples("(9,9,0)") })).toThrow("off the 7×7 board");
});

describe("unriddle squares grade", () => {
  const run = (text: string, ...flags: string[]) => unriddle(["squares", "grade", "-", ...flags], text);

  test("prints the grade, and then each deduction", () => {
    const out = expect.stringMatching(/^hard\n(.*\n){3} {2}supposition +hard +\d+ times?\n$/);
    expect(run(formatPuzzle(HARD))).toEqual({ exit: 0, out, err: "" });
    expect(jsonLines(run(formatPuzzle(HARD), "--json").out)).toMatchObject([
      { status: "complete", grade: "hard", solutions: "one", deductions: assess(HARD).deductions },
    ]);
  });

  test.each([
    ["3. 3. [(2,2,0)].", "several"],
    ["5. 5. [(3,3,4)].", "none"],
  ])("%s has no grade", (text, solutions) => {
    const { exit, out } = run(text, "--json");
    expect([exit, ...jsonLines(out)]).toMatchObject([1, { grade: null, solutions }]);
  });
});
