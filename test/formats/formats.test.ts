// Files that users keep, and output that their programs read. A fixture is never changed: a later form gets a new one.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { count, parse, solve } from "../../src/index.js";
import { FUNCTIONS } from "../../src/language/expressions/functions.js";
import { formatAnswer, formatPuzzle, parseAnswer, parsePuzzle } from "../../src/squares/index.js";
import { EXECUTABLE, jsonLines, ROOT } from "../cli/executable.js";
import { ANSWER, EXAMPLE } from "../squares/boards.js";

const FIXTURES = join(ROOT, "test/formats/fixtures");

function fixture(name: string): string {
  return readFileSync(join(FIXTURES, name), "utf8");
}

test("the models among the fixtures call every function of the language", () => {
  const models = ["language-1.riddle", "globals-1.riddle", "numbers-1.riddle"].map(fixture);
  const called = models.join("\n").match(/\w+(?=\()/g);
  expect(called).toEqual(expect.arrayContaining([...FUNCTIONS.keys()]));
});

test("the fixture of the further globals keeps its solutions", () => {
  // The arrays are [0, 1, 2]. One cell of the first row is on, with none, the one below it, or both of the second.
  expect(count(parse(fixture("globals-1.riddle"))).count).toBe(6n);
});

test("the fixture of the number functions keeps its values", () => {
  expect(solve(parse(fixture("numbers-1.riddle"))).solution).toEqual({
    values: [15, 360, 24, 3, 21, 16, 360],
    padded: [0, 1, 2, 0],
    binary: 5,
  });
});

test("the data files keep their meaning", () => {
  const files = [
    "data-1.table.csv",
    "price=data-1.grid.csv",
    "apart=data-1.rows.tsv",
    "data-1.object.json",
    "data-1.records.json",
  ];
  const args = [EXECUTABLE, "solve", "data-1.riddle", "--json", ...files.flatMap((file) => ["--data", file])];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: FIXTURES, encoding: "utf8" });
  expect(stderr).toBe("");
  expect(jsonLines(stdout)[0]).toEqual({
    solution: {
      weight: 120875,
      stove: [true, true],
      cents: [112990, 4550, 50],
      fees: [2, 1],
      ranks: [1, 2, 3],
      gaps: [2],
    },
  });
});

test("the sheets of settings and of distances keep their meaning", () => {
  const files = ["--data", "data-1.settings.csv", "--data", "km=-", "--encoding", "windows-1252"];
  const args = [EXECUTABLE, "solve", "data-1.sheets.riddle", "--csv", ...files];
  const input = `\ufeff${fixture("data-1.triangle.csv")}`;
  const { stdout } = spawnSync(process.execPath, args, { cwd: FIXTURES, encoding: "utf8", input });
  expect(stdout).toBe(fixture("data-1.answer.csv"));
});

test("the fixture of decimals, functions and enums from data keeps its answer", () => {
  const model = parse(fixture("language-2.riddle"), { params: JSON.parse(fixture("language-2.data.json")) });
  // The third item is a hundredth too heavy for the day pack, and worth less than the tent in the trunk.
  expect(solve(model)).toMatchObject({
    solution: { bag: ["trunk", "day pack", "none"], cover: "tarp", marks: [1, 1, 1, 1], total: 14.35, daily: 7.175 },
    objective: 14.1,
    broken: ["stay dry"],
  });
});

describe("the Squares notations", () => {
  test.each(["puzzle-1.txt", "puzzle-1.grid.txt", "puzzle-1.json"])("%s is read", (name) => {
    expect(parsePuzzle(fixture(name))).toEqual(EXAMPLE);
  });

  test.each(["answer-1.txt", "answer-1.json"])("%s is read", (name) => {
    expect(parseAnswer(fixture(name))).toEqual(ANSWER);
  });

  test("are written as they were", () => {
    expect(`${formatPuzzle(EXAMPLE)}\n`).toBe(fixture("puzzle-1.txt"));
    expect(`${formatAnswer(ANSWER)}\n`).toBe(fixture("answer-1.txt"));
  });
});

/** The fixture has these where only a value's type is promised. */
const PLACEHOLDERS = new Map<unknown, unknown>([
  ["<string>", expect.any(String)],
  ["<number>", expect.any(Number)],
  ["<array>", expect.any(Array)],
]);

const exchanges: { command: string; exit: number; lines: object[] }[] = ["output-1.json", "output-2.json"].flatMap(
  (name) => JSON.parse(fixture(name), (_, value) => PLACEHOLDERS.get(value) ?? value),
);

test.each(exchanges)("$command keeps its JSON fields and its exit code", ({ command, exit, lines }) => {
  const args = [EXECUTABLE, ...command.split(" "), "--json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: FIXTURES, encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: exit, stderr: "" });
  expect(jsonLines(stdout)).toMatchObject(lines);
});
