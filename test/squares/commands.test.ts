import { describe, expect, test } from "vitest";
import { drawSvg, drawText, formatPuzzle } from "../../src/squares/index.js";
import { jsonLines, scratchFile, unriddle } from "../cli/executable.js";
import { ANSWER, ANSWER_TEXT, EXAMPLE, EXAMPLE_TEXT } from "./boards.js";

const FILE = "examples/squares-7x7.txt";
const FOUR_WAYS = "3. 3. [(2,2,0)].";
const IMPOSSIBLE_CLUE = "5. 5. [(1,1,0), (3,3,4)].";

describe("solve", () => {
  test("prints the squares in clue order", () => {
    expect(unriddle(["squares", "solve", FILE])).toEqual({ exit: 0, out: `${ANSWER_TEXT}\n`, err: "" });
  });

  test("draws without colour into a pipe", () => {
    const { out } = unriddle(["squares", "solve", FILE, "--draw"]);
    expect(out).toBe(`${ANSWER_TEXT}\n\n${drawText(EXAMPLE, { squares: ANSWER })}\n`);
  });

  test("takes the search flags", () => {
    const { out } = unriddle(["squares", "solve", FILE, "--json", "--engine", "backtrack", "--seed", "3"]);
    expect(jsonLines(out)).toMatchObject([
      { solution: ANSWER },
      { status: "satisfied", stats: { engine: "backtrack" } },
    ]);
    expect(unriddle(["squares", "solve", FILE, "--stats", "--engine", "exhaustive"]).err).toContain("exhaustive");
  });

  test.each([
    [["--all"], 4, "complete"],
    [["--limit", "3"], 3, "satisfied"],
    [["--limit", "5"], 4, "complete"],
  ])("%j lists %i solutions", (flags, length, status) => {
    const lines = jsonLines(unriddle(["squares", "solve", "-", "--json", ...flags], FOUR_WAYS).out);
    expect(lines.pop()).toMatchObject({ status });
    expect(lines).toHaveLength(length);
  });

  test("stops at the time limit", () => {
    const clues = Array.from({ length: 40 }, (_, index) => [10, 5 + 10 * index, 0] as const);
    const endless = formatPuzzle({ rows: 20, cols: 410, clues });
    const { exit, out } = unriddle(["squares", "solve", "-", "--all", "--json", "--time-limit", "0.1"], endless);
    expect([exit, jsonLines(out).at(-1)?.status]).toEqual([3, "stopped"]);
  });

  test("names a clue that has no possible square", () => {
    const err = "No solution: the clue (3,3,4) has no possible square.\n";
    expect(unriddle(["squares", "solve", "-"], IMPOSSIBLE_CLUE)).toEqual({ exit: 1, out: "", err });
    expect(jsonLines(unriddle(["squares", "solve", "-", "--json"], IMPOSSIBLE_CLUE).out)).toMatchObject([
      { status: "unsatisfiable", impossibleClues: [[3, 3, 4]] },
    ]);
  });

  test("names the clues whose squares clash", () => {
    const { exit, err } = unriddle(["squares", "solve", "-"], "3. 3. [(1,1,0), (3,3,0)].");
    expect([exit, err]).toEqual([
      1,
      "No solution: the clues (1,1,0), (3,3,0) cannot all have squares that do not touch.\n",
    ]);
  });

  test("reads UTF-16, and reports a fault at its place", () => {
    const wide = Buffer.from(`\ufeff${EXAMPLE_TEXT}`, "utf16le");
    expect(unriddle(["squares", "solve", "-"], wide).out).toBe(`${ANSWER_TEXT}\n`);
    const file = scratchFile("bad.txt", "7. 7. [(8,5,0)].");
    const { exit, err } = unriddle(["squares", "solve", file]);
    expect(exit).toBe(2);
    expect(err).toContain(`${file}:1:8: the clue (8,5,0) is off the 7×7 board`);
  });
});

test("count prints the number, and 0 is no failure", () => {
  expect(unriddle(["squares", "count", "-"], FOUR_WAYS)).toEqual({ exit: 0, out: "4\n", err: "" });
  const { exit, out } = unriddle(["squares", "count", "-", "--json"], IMPOSSIBLE_CLUE);
  expect(exit).toBe(0);
  expect(jsonLines(out)).toMatchObject([{ status: "complete", count: "0", impossibleClues: [[3, 3, 4]] }]);
});

test("why prints the clues at fault, and that is no failure", () => {
  const puzzle = "3. 9. [(1,1,0), (2,8,0), (3,3,0), (1,4,0), (3,1,0)].";
  expect(unriddle(["squares", "why", "-"], puzzle)).toMatchObject({ exit: 0, out: "(1,1,0)\n(3,3,0)\n(1,4,0)\n" });
  expect(jsonLines(unriddle(["squares", "why", "-", "--json"], IMPOSSIBLE_CLUE).out)).toMatchObject([
    { status: "unsatisfiable", conflict: [[3, 3, 4]] },
  ]);
  expect(unriddle(["squares", "why", FILE])).toMatchObject({ exit: 0, out: "" });
});

describe("check", () => {
  test.each([[[]], [["--json"]]])("accepts what solve %j prints", (flags) => {
    const answer = unriddle(["squares", "solve", FILE, ...flags]).out;
    expect(unriddle(["squares", "check", FILE, "-"], answer)).toEqual({
      exit: 0,
      out: "The answer is right.\n",
      err: "",
    });
  });

  test("rejects a wrong answer with exit code 1", () => {
    const partial = "[(1,1,2), (1,5,2), (2,2,4), (5,1,2)]";
    const out = "The answer has 1 fault:\n  rule 1: the clue (4,4,1) is a corner of no square\n";
    expect(unriddle(["squares", "check", FILE, "-"], partial)).toEqual({ exit: 1, out, err: "" });
    expect(jsonLines(unriddle(["squares", "check", FILE, "-", "--json"], partial).out)).toMatchObject([
      { status: "complete", valid: false, violations: [{ kind: "missingSquare", cells: [[4, 4]] }] },
    ]);
  });
});

describe("draw", () => {
  test("shows the puzzle or its solution, as text or SVG", () => {
    expect(unriddle(["squares", "draw", FILE]).out).toBe(`${drawText(EXAMPLE)}\n`);
    const svg = drawSvg(EXAMPLE, { squares: ANSWER });
    expect(unriddle(["squares", "draw", FILE, "--solution", "--svg"]).out).toBe(`${svg}\n`);
    expect(jsonLines(unriddle(["squares", "draw", FILE, "--json"]).out)).toMatchObject([
      { drawing: drawText(EXAMPLE) },
    ]);
  });

  test("draws no solution where there is none", () => {
    expect(unriddle(["squares", "draw", "-", "--solution", "--svg"], IMPOSSIBLE_CLUE)).toMatchObject({
      exit: 1,
      out: "",
    });
  });
});
