import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { jsonLines, scratchFile, unriddle } from "./executable.js";

const PAIRS = "param n = 3\nvar a, b in 1..n\nrequire a < b";
const NONE = "var x in 1..3\nrequire x > 3";
const BEST = "var x in 1..3\nmaximize 2*x";
const MIXED = `enum Fuel {petrol, 电}
var fuel in Fuel
var on[2] in bool
var g[2][2] in -100..100
require fuel == 电 && on[0] && !on[1]
require g[0][0] == 1 && g[0][1] == -20 && g[1][0] == 100 && g[1][1] == 0`;

function sortedLines(text: string): string[] {
  return text.trimEnd().split("\n").sort();
}

describe("solve", () => {
  test("lays one solution out, with grids as grids", () => {
    const out = "fuel = 电\non = [true, false]\ng =\n    1 -20\n  100   0\n";
    expect(unriddle(["solve", "-"], MIXED)).toEqual({ exit: 0, out, err: "" });
  });

  test("lists one solution a line, and keeps the total off standard output", () => {
    const out = "fuel = 电, on = [true, false], g = [[1, -20], [100, 0]]\n";
    expect(unriddle(["solve", "-", "--all"], MIXED)).toEqual({ exit: 0, out, err: "1 solution.\n" });
  });

  test.each([
    [[], "satisfied"],
    [["--all"], "complete"],
    [["--limit", "1"], "satisfied"],
    [["--limit", "2"], "complete"],
  ])("prints JSON Lines with %j, ending as %s", (flags, status) => {
    const { out, err } = unriddle(["solve", "-", "--json", ...flags], MIXED);
    const solution = JSON.parse('{"fuel": "电", "on": [true, false], "g": [[1, -20], [100, 0]]}');
    const stats = { engine: expect.any(String), nodes: expect.any(Number), seconds: expect.any(Number) };
    expect(jsonLines(out)).toEqual([{ solution }, { status, stats }]);
    expect(err).toBe("");
  });

  test("lists integers of every length exactly", () => {
    const sizes = [9, 10, 99, 100, 999_999_999, 1_000_000_000, 2 ** 31 - 1, 2 ** 31, 2 ** 32, 2 ** 53 - 1];
    const values = [0, ...sizes, ...sizes.map((size) => -size)];
    const { out } = unriddle(["solve", "-", "--all"], `var x in {${values}}`);
    expect(sortedLines(out)).toEqual(values.map((value) => `x = ${value}`).sort());
  });

  test("loses nothing between chunks, nor in a line longer than one", () => {
    const many = unriddle(["solve", "-", "--all"], "var x in 1..100000").out;
    expect(sortedLines(many)).toEqual(Array.from({ length: 100_000 }, (_, index) => `x = ${index + 1}`).sort());
    const long = unriddle(["solve", "-", "--all"], "var x[20000] in {1234567}").out;
    expect(long).toBe(`x = [${Array(20_000).fill(1_234_567).join(", ")}]\n`);
  });

  test("treats JavaScript's special names as any others", () => {
    const { out } = unriddle(["solve", "-", "--all", "--json"], "var __proto__, constructor in 1..1");
    expect(out.split("\n")[0]).toBe('{"solution":{"__proto__":1,"constructor":1}}');
  });

  test.each([[[]], [["--all"]]])("exits with 1 when there is no solution, given %j", (flags) => {
    expect(unriddle(["solve", "-", ...flags], NONE)).toEqual({ exit: 1, out: "", err: "No solution.\n" });
  });

  test("prints only the best solution, or with --all each improvement", () => {
    expect(unriddle(["solve", "-"], BEST)).toEqual({ exit: 0, out: "x = 3\n", err: "The maximum is 6.\n" });
    const lines = jsonLines(unriddle(["solve", "-", "--all", "--json", "--engine", "backtrack"], BEST).out);
    expect(lines.pop()).toMatchObject({ status: "optimal" });
    expect(lines).toEqual([1, 2, 3].map((x) => ({ solution: { x }, objective: 2 * x })));
  });
});

describe("count", () => {
  test("prints the number alone, even 0", () => {
    expect(unriddle(["count", "-"], PAIRS)).toEqual({ exit: 0, out: "3\n", err: "" });
    expect(unriddle(["count", "-"], NONE)).toEqual({ exit: 0, out: "0\n", err: "" });
  });

  test("notes that it ignores an objective", () => {
    expect(unriddle(["count", "-"], BEST)).toEqual({ exit: 0, out: "3\n", err: expect.stringContaining("objective") });
  });

  test("takes params from --data, and from --set before that", () => {
    const data = scratchFile("params.json", '\ufeff{"n": 5}');
    expect(unriddle(["count", "-", "--data", data], PAIRS).out).toBe("10\n");
    expect(unriddle(["count", "-", "--set", "n=2*2", "--data", data], PAIRS).out).toBe("6\n");
  });

  test("names the engine with --stats", () => {
    const { err } = unriddle(["count", "-", "--stats", "--engine", "backtrack"], PAIRS);
    expect(err).toMatch(/^Engine backtrack: \d+ nodes in [\d.]+ s\.\n$/);
  });

  test("gives a lower bound, and exits with 3, at a time limit", () => {
    const run = unriddle(["count", "examples/queens.riddle", "--set", "n=30", "--time-limit", "0.1"]);
    expect(run).toEqual({
      exit: 3,
      out: expect.stringMatching(/^at least \d+\n$/),
      err: expect.stringMatching(/time/),
    });
  });
});

describe("explain", () => {
  test("shows the reductions in the model's names, then the states visited", () => {
    const { exit, out } = unriddle(["explain", "examples/fowls.riddle"]);
    expect(out).toMatch(
      /chick[\s\S]*Plain enumeration +1,030,301\n +Backtracking .*\n +Planned loops [\s\S]*4 solutions/,
    );
    expect(exit).toBe(0);
  });

  test("gives counts as strings in JSON", () => {
    expect(jsonLines(unriddle(["explain", "examples/fowls.riddle", "--json"]).out)).toMatchObject([
      { status: "complete", count: "4", visits: { exhaustive: { states: "1030301", isExact: true } } },
    ]);
  });

  test("prints a program and nothing else with --emit", () => {
    const run = unriddle(["explain", "-", "--emit", "c"], PAIRS);
    expect(run).toEqual({ exit: 0, out: expect.stringContaining("int main("), err: "" });
  });
});

describe("examples", () => {
  test("lists each with its summary, and prints one by name", () => {
    expect(unriddle(["examples"]).out).toMatch(/^fowls +\w.*fowls/m);
    expect(unriddle(["count", "-"], unriddle(["examples", "fowls"]).out).out).toBe("4\n");
    expect(unriddle(["examples", "staff.csv"]).out).toMatch(/^Person,Role,/);
    expect(unriddle(["examples", "squares-7x7"]).out).toContain("(6,6,3)");
  });
});

describe("usage", () => {
  test("--help and --version succeed", () => {
    expect(unriddle(["--help"])).toEqual({ exit: 0, out: expect.stringContaining("Usage: unriddle"), err: "" });
    expect(unriddle(["--version"])).toEqual({ exit: 0, out: expect.stringMatching(/^\d+\.\d+\.\d+\n$/), err: "" });
  });

  test("--help fits a screen of 80 by 24, with the prompt", () => {
    const lines = unriddle(["--help"]).out.trimEnd().split("\n");
    expect(lines.length).toBeLessThan(24);
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
  });

  test.each([
    ["", /Usage: unriddle/],
    ["slove -", /Did you mean solve/],
    ["solve", /missing required argument/],
    ["solve - extra", /too many arguments: -, extra; .* --data before each/],
    ["solve - --limit 0", /whole number, 1 or more/],
    ["solve - --limit 1.5", /whole number/],
    ["solve - --all --limit 2", /cannot be used with/],
    ["count - --time-limit soon", /seconds above 0/],
    ["count - --engine magic", /auto, exhaustive/],
    ["count - --set n", /--set n=12/],
    ["count - --set size=3", /size/],
    ["count - --data -", /only one file/],
    ["count - --data LICENSE", /LICENSE: no heading names a param/],
    ["count missing.riddle", /cannot read missing.riddle: there is no such file/],
    ["count examples", /it is a folder/],
    ["explain - --emit rust", /js, c/],
    ["explain - --plain", /--plain needs --emit/],
    ["examples ../package", /no example .* fowls/],
  ])("`unriddle %s` is refused", (args, message) => {
    const { exit, out, err } = unriddle(args.split(" ").filter(Boolean), PAIRS);
    expect(err).toMatch(message);
    expect(err).not.toMatch(/^\s+at |internal error/m);
    expect({ exit, out }).toEqual({ exit: 2, out: "" });
  });

  test("a fault in a model begins with its position", () => {
    const run = unriddle(["solve", "-"], "var x in 1..9\nrequire x = 3");
    expect(run).toEqual({ exit: 2, out: "", err: expect.stringMatching(/^<stdin>:2:11: /) });
  });

  test("input past 256 MB is refused, from a file or a pipe", () => {
    const file = scratchFile("huge.riddle", "");
    truncateSync(file, 2 ** 28 + 1);
    const refusal = { exit: 2, err: expect.stringContaining("256 MB") };
    expect(unriddle(["count", file])).toMatchObject(refusal);
    expect(unriddle(["count", "-"], Buffer.alloc(2 ** 28 + 1, " "))).toMatchObject(refusal);
  });
});
