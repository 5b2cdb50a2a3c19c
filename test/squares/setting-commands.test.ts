import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { generate, hint, parsePuzzle } from "../../src/squares/index.js";
import { EXECUTABLE, jsonLines, type Outcome, scratchFile, unriddle } from "../cli/executable.js";
import { ANSWER_TEXT, EXAMPLE, EXAMPLE_TEXT } from "./boards.js";

const FILE = "examples/squares-7x7.txt";

describe("hint", () => {
  test("gives a sentence and a picture", () => {
    expect(unriddle(["squares", "hint", FILE])).toMatchObject({
      exit: 0,
      out: expect.stringMatching(/^Draw \(2,2,4\).*╔/s),
    });
    expect(unriddle(["squares", "hint", FILE, "--svg"])).toMatchObject({
      out: expect.stringMatching(/^<svg.*penhighlighted/s),
      err: expect.stringContaining("Draw (2,2,4)"),
    });
    expect(jsonLines(unriddle(["squares", "hint", FILE, "--json"]).out)).toMatchObject([
      { status: "complete", hint: hint(EXAMPLE).hint },
    ]);
  });

  test.each([
    ["[]", 0, "Draw"],
    [ANSWER_TEXT, 0, "The puzzle is solved."],
    ["[(2,2,1)]", 1, "is in no solution"],
    ["[(7,7,3)]", 1, "leaves the 7×7 board"],
  ])("reads the answer %s", (answer, exit, words) => {
    expect(unriddle(["squares", "hint", FILE, "-"], answer)).toMatchObject({
      exit,
      out: expect.stringContaining(words),
    });
  });

  test("says when there is no solution, or a choice", () => {
    expect(unriddle(["squares", "hint", "-"], "5. 5. [(3,3,4)].")).toMatchObject({
      exit: 1,
      err: expect.stringContaining("(3,3,4)"),
    });
    expect(unriddle(["squares", "hint", "-"], "3. 3. [(2,2,0)].").out).toContain("more than one way");
  });
});

describe("generate", () => {
  const run = (flags: string): Outcome => unriddle(["squares", "generate", ...flags.split(" ")]);

  test.each(["", " --json"])("prints the library's puzzle in a form that can be read back%s", (flag) => {
    const { puzzle } = generate({ rows: 8, cols: 11, difficulty: "easy", seed: 5 });
    expect(parsePuzzle(run(`--size 8x11 --difficulty easy --seed 5${flag}`).out)).toEqual(puzzle);
  });

  test("makes different puzzles, each of which its seed makes again", () => {
    const lines = jsonLines(run("--size 5x5 --seed 1 --count 12 --json").out);
    expect(new Set(lines.map(({ puzzle }) => JSON.stringify(puzzle))).size).toBe(12);
    const { status, seed, puzzle } = lines[11];
    expect(status).toBe("complete");
    expect(generate({ rows: 5, cols: 5, seed: Number(seed) }).puzzle).toEqual(puzzle);
  });

  test("prints a sheet", () => {
    expect(run("--size 7 --seed 1 --count 3 --sheet").out.match(/<svg/g)).toHaveLength(6);
  });

  test.each([
    ["--size 5x5 --difficulty hard", 3, "no hard 5×5 puzzle"],
    ["--size 5x5 --difficulty hard --time-limit 0.01", 3, "time limit of 0.01 s"],
    ["--size 33x5", 2, "from 5 to 32"],
    ["--size big", 2, "such as 12x12"],
    ["--count 0", 2, "1 or more"],
    ["--sheet --json", 2, "cannot be used with"],
  ])("%s makes nothing, and says why", (flags, exit, words) => {
    expect(run(flags)).toEqual({ exit, out: "", err: expect.stringContaining(words) });
  });
});

test.each([
  [EXAMPLE_TEXT, "This is the only solution."],
  ["3. 3. [(2,2,0)].", "There are other solutions"],
])("at a terminal, solving %s says whether there is more", (input, words) => {
  const terminal = scratchFile("terminal.cjs", "process.stdout.isTTY = true;");
  const command = ["--require", terminal, EXECUTABLE, "squares", "solve", "-"];
  const { status, stderr } = spawnSync(process.execPath, command, { input, encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining(words) });
});
