import { expect, test } from "vitest";
import { check, drawSheet, drawSvg, generate, generateAsync, grade } from "../../src/squares/index.js";
import { ANSWER, EXAMPLE } from "./boards.js";
import { plainGrade } from "./plain-grade.js";

const GRADES = ["easy", "medium", "hard"] as const;
const SIZES = [
  [6, 5],
  [7, 7],
  [12, 12],
  [32, 5],
  [10, 20],
  [32, 32],
];

test.each(SIZES.flatMap(([rows, cols]) => GRADES.map((difficulty) => ({ rows, cols, difficulty }))))(
  "$rows×$cols $difficulty has exactly that grade, and the look",
  (order) => {
    const { status, puzzle, solution, stats } = generate({ ...order, seed: 7 });
    if (!puzzle || !solution) throw new Error(status);
    const { rows, cols, clues } = puzzle;
    // The plain solver would take many seconds over the largest board.
    const difficulty = clues.length > 50 ? grade(puzzle) : plainGrade(puzzle);
    expect({ rows, cols, difficulty }).toEqual(order);
    expect(check(puzzle, solution)).toEqual([]);
    expect(stats.engine).not.toBe("none");
    expect(clues.length).toBeGreaterThanOrEqual((rows * cols) / 18);
    if (rows * cols < 49) return;
    expect(clues.filter((clue) => clue[2] > 0).length).toBeGreaterThanOrEqual(clues.length / 3);
    expect(new Set(solution.map((square) => square[2])).size).toBeGreaterThanOrEqual(3);
  },
);

test("a seed, given or chosen, settles the puzzle, with or without waiting", async () => {
  const size = { rows: 12, cols: 12 };
  const { puzzle, seed } = generate(size);
  expect((await generateAsync({ ...size, seed })).puzzle, `seed ${seed}`).toEqual(puzzle);
  const puzzles = [0, 1, -1, 2 ** 32].map((other) => JSON.stringify(generate({ ...size, seed: other }).puzzle));
  expect(new Set(puzzles).size).toBe(4);
});

test("a grade that is out of reach is reported, not lowered", () => {
  expect(generate({ rows: 5, cols: 5, difficulty: "hard", seed: 1 })).toMatchObject({
    status: "stopped",
    reason: expect.stringContaining("no hard 5×5 puzzle"),
    puzzle: undefined,
  });
});

test("a signal or a time limit stops the work", async () => {
  const endless = { rows: 5, cols: 5, difficulty: "hard" } as const;
  const controller = new AbortController();
  setTimeout(() => controller.abort());
  expect((await generateAsync({ ...endless, signal: controller.signal })).reason).toBe("it was interrupted");
  expect(generate({ ...endless, timeLimit: 0 }).reason).toContain("time limit");
});

test.each([
  [undefined, "needs options"],
  [{ rows: 4, cols: 12 }, "from 5 to 32 rows and columns, not 4×12"],
  [{ rows: 12, cols: "12" }, 'not 12×"12"'],
  [{ rows: 12, cols: 12, difficulty: "evil" }, "one of easy, medium, hard"],
  [{ rows: 12, cols: 12, seed: 0.5 }, "whole number"],
  [{ rows: 12, cols: 12, grade: "easy" }, 'no option "grade"'],
])("%j is refused", (options, message) => {
  expect(() => generate(options as never)).toThrow(message);
});

test("a sheet has its answers after its puzzles, and captions stay text", () => {
  const [puzzles, key] = drawSheet([{ puzzle: EXAMPLE, solution: ANSWER, caption: "<i>&" }]).split("<h2>");
  expect(puzzles).toContain(`&#60;i&#62;&#38;</figcaption>\n${drawSvg(EXAMPLE)}`);
  expect(key).toContain(drawSvg(EXAMPLE, { squares: ANSWER }));
  expect(drawSheet([{ puzzle: EXAMPLE }])).not.toContain("<h2>");
  expect(() => drawSheet(EXAMPLE as never)).toThrow("needs an array");
});
