import { describe, expect, it } from "vitest";
import { count, type Options, parse, solutions, solve } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { withDomains } from "../../src/model/problem.js";
import { finish } from "../../src/model/steps.js";
import { startSearch } from "../../src/solve/start.js";

function list(text: string, options: Pick<Options, "engine"> & { limit?: number } = {}) {
  const listing = solutions(parse(text), { timeLimit: 10, ...options });
  const rows = [...listing].map((found) => Object.values(found) as number[]);
  return { rows, status: listing.status, reason: listing.reason };
}

describe("listing an open range", () => {
  it.each(["auto", "backtrack", "loops"] as const)("goes by the largest open value, once each, with %s", (engine) => {
    const { rows } = list("var x, y in 1..\nrequire x != y", { engine, limit: 60 * 59 });
    const reaches = rows.map((row) => Math.max(...row));
    expect(reaches).toEqual(reaches.toSorted((left, right) => left - right));
    expect(reaches.at(-1)).toBe(60);
    expect(new Set(rows.map(String)).size).toBe(60 * 59);
  });

  it("loses nothing when a window has too many solutions to hold", () => {
    const { rows } = list("var x in -3..; var y in 1..20000", { limit: 60_000 });
    expect(new Set(rows.map(String)).size).toBe(60_000);
    expect(rows.at(-1)?.[0]).toBe(-1);
  });

  it("spreads both ways from zero where a range has no end at all", () => {
    const { problem } = finish(compile(parse("var x in 0..1\nrequire x % 3 == 0")));
    const search = finish(
      startSearch(withDomains(problem, [[-Infinity, Infinity]]), "list", { engine: "auto", seed: 0 }),
    );
    const found: number[] = [];
    while (found.length < 41) if (search.run(1000) === "solution") found.push(search.values[0]);
    expect(found.map(Math.abs)).toEqual(found.map((_, index) => 3 * Math.ceil(index / 2)));
    expect(new Set(found).size).toBe(41);
  });

  it("reaches a solution far out", () => {
    const { rows } = list("var x in 0..\nrequire x % 1000000007 == 5 && x % 1000003 == 1", { limit: 1 });
    expect([rows[0][0] % 1000000007, rows[0][0] % 1000003]).toEqual([5, 1]);
  });

  it("stops at the limit of arithmetic, and says so", () => {
    const { rows, status, reason } = list("var x in 0..\nrequire x % 4000000000000000 == 1");
    expect({ rows, status }).toEqual({ rows: [[1], [4e15 + 1], [8e15 + 1]], status: "stopped" });
    expect(reason).toMatch(/range of x was searched up to 9007199254740991/);
    expect(list("var x in 0..\nrequire x**5 % 1000000007 == 1000002").reason).toMatch(/searched up to 1552;/);
  });

  it("is complete when the conditions bound the range", () => {
    expect(list("var x in 0..\nrequire x*x < 5")).toMatchObject({ rows: [[0], [1], [2]], status: "complete" });
  });

  it("cannot be counted", () => {
    expect(() => count(parse("var x in 1..3; var y in 0.."))).toThrow(/range of y has no end/);
  });
});

describe("a hidden open range", () => {
  it.each([
    ["var x in 1..3; var y in 0..; show x", 3],
    ["var x in 1..3; var y in 0..\nrequire y >= 1000000000 * x\nshow x", 3],
    ["var x, z in 1..4; var y in 0..\nrequire x < z && y > 100*x\nshow x, z", 6],
    ["var x, z in 1..60; var y in 0..\nshow x, z", 3600],
    ["var y in 0..\nlet digit = y % 10\nshow digit", 10],
    ["var y in 0..\nlet digit = y % 10\nrequire digit != 4\nshow digit", 9],
  ])("ends once nothing new can be shown: %s", (text, expected) => {
    const { rows, status } = list(text);
    expect([status, rows.length, new Set(rows.map(String)).size]).toEqual(["complete", expected, expected]);
  });

  it("repeats nothing while there is more to show", () => {
    const { rows } = list("var y in 0..\nlet third = y div 3\nshow third", { limit: 3000 });
    expect(rows.flat()).toEqual([...Array(3000).keys()]);
  });
});

describe("optimising over an open range", () => {
  it.each([
    ["var x in 0..\nrequire x % 97 == 3 && x % 89 == 7\nminimize x", 4368],
    ["var x, y in 1..\nrequire x*y == 3599 || x*y > 1000000\nminimize x + y", 120],
    ["var x in 0..\nminimize abs(x - 100000) + 4", 4],
    ["var x in 0..\nmaximize x % 1000", 999],
  ])("proves the best of %s", (text, objective) => {
    expect(solve(parse(text), { timeLimit: 10 })).toMatchObject({ status: "optimal", objective });
  });

  it("never calls an endless improvement optimal", () => {
    expect(solve(parse("var x in 0..\nmaximize x"), { timeLimit: 10 })).toMatchObject({
      status: "stopped",
      objective: Number.MAX_SAFE_INTEGER,
    });
  });
});
