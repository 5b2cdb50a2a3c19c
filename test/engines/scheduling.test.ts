// What the filters of resources are for: each of these is out of reach of time-tabling and search alone.
import { expect, it } from "vitest";
import { count, cumulative, Model, noOverlap, noOverlap2d, parse, solve } from "../../src/index.js";
import { ENGINE_NAMES } from "../../src/solve/types.js";
import { expectTruth, truthOf } from "./oracle.js";
import { schedulingModel } from "./scheduling-model.js";

const engine = "learning";
/** They add up to 133. */
const LENGTHS = "param d = [3 + i for i in 0..13]\n";

it.each([
  ["a machine", "var s[14] in 0..132\nrequire all(s[i] + d[i] <= 132 for i in 0..13) and noOverlap(s, d)"],
  [
    "a pool",
    "var s[14] in 0..66\nrequire all(s[i] + d[i] <= 66 for i in 0..13) and cumulative(s, d, [1 for i in d], 2)",
  ],
  [
    "a sheet",
    `var x[14] in 0..22\nvar y[14] in 0..5
    require all(x[i] + d[i] <= 22 for i in 0..13) and noOverlap2d(x, y, d, [1 for i in d])`,
  ],
  [
    "tasks that exclude each other on different resources",
    `var s[14] in 0..132\nrequire all(s[i] + d[i] <= 132 for i in 0..13)
    require all(cumulative(s, d, [2 * (i % 3 != r) + (i % 3 == r) for i in 0..13], 3) for r in 0..2)`,
  ],
  [
    "a pool that has room for two tasks and most of a third",
    `var s[14] in 0..66\nrequire all(s[i] + d[i] <= 66 for i in 0..13)
    require cumulative(s, d, [10 + i % 2 for i in 0..13], 29)`,
  ],
])("sees without search that the work overloads %s", (_, text) => {
  const { status, stats } = solve(parse(LENGTHS + text), { engine });
  expect([status, stats.nodes]).toEqual(["unsatisfiable", 0]);
});

it.each([
  ["makespan", "require cumulative(s, d, [1 for i in d], 2)\nminimize max(s[i] + d[i] for i in 0..13)", 67],
  [
    "capacity",
    "var c in 0..14\nrequire all(s[i] + d[i] <= 44 for i in 0..13) and cumulative(s, d, [1 for i in d], c)\nminimize c",
    4,
  ],
])("proves the least %s by the area of the tasks", (_, text, objective) => {
  const result = solve(parse(`${LENGTHS}var s[14] in 0..200\n${text}`), { engine });
  expect(result).toMatchObject({ status: "optimal", objective });
  expect(result.stats.nodes).toBeLessThan(20_000);
});

it("fills a rectangle with nine squares in its four ways", () => {
  const model = parse(`param side = [18, 15, 14, 10, 9, 8, 7, 4, 1]
    var x[9], y[9] in 0..33
    require all(x[i] + side[i] <= 33 and y[i] + side[i] <= 32 for i in 0..8) and noOverlap2d(x, y, side, side)`);
  const result = count(model, { engine });
  expect(result.count).toBe(4n);
  expect(result.stats.nodes).toBeLessThan(2000);
});

it("fills a square with 21 different squares, with no advice on how to search", () => {
  const model = parse(`param side = [2, 4, 6, 7, 8, 9, 11, 15, 16, 17, 18, 19, 24, 25, 27, 29, 33, 35, 37, 42, 50]
    var x[21], y[21] in 0..112
    require all(x[i] + side[i] <= 112 and y[i] + side[i] <= 112 for i in 0..20) and noOverlap2d(x, y, side, side)`);
  const { status, stats } = solve(model, { engine });
  expect(status).toBe("satisfied");
  expect(stats.nodes).toBeLessThan(20_000);
});

it("packs hundreds of rectangles at once", () => {
  const model = parse(`param w = [1 + 7 * i % 9 for i in 0..299]\nparam h = [1 + 5 * i % 11 for i in 0..299]
    var x[300], y[300] in 0..105
    require noOverlap2d(x, y, w, h)`);
  const { status, stats } = solve(model, { engine });
  expect([status, stats.nodes]).toEqual(["satisfied", 0]);
});

it("gives the evaluator's answers on every engine", () => {
  for (let seed = 0; seed < 4; seed++) {
    const model = schedulingModel(seed);
    const truth = truthOf(model);
    for (const engine of ENGINE_NAMES) expectTruth(model, { engine }, `seed ${seed}, ${engine}`, truth);
  }
});

it("refuses arrays of unequal length", () => {
  const starts = new Model().ints("start", 2, { min: 0, max: 3 });
  expect(() => noOverlap(starts, [1, 1], [true])).toThrow(/noOverlap\(\) needs arrays of equal length/);
  expect(() => cumulative(starts, [1, 1], [1, 1], 1, [true])).toThrow(/cumulative\(\) needs arrays of equal length/);
  expect(() => noOverlap2d(starts, starts, [1, 1], [1])).toThrow(/equal length/);
});
