// The globals about order, regions and sequences, as a model states them. Each count is known from elsewhere.
import { expect, it } from "vitest";
import { count, parse, solve } from "../../src/index.js";
import { constantValue, faultIn } from "./helpers.js";

const NO_TWO_ONES = "[[0, 0, 0], [0, 1, 1], [1, 0, 0]], 0, [0, 1]";

it.each([
  ["var on[3][3] in bool\nrequire connected(on)", 219],
  ["var on[3][3] in bool\nrequire not connected(on)", 512 - 219],
  ["var on[1..4] in bool\nrequire connected(on, [[1, 2], [2, 3], [3, 4]])", 11],
  ["var row[10] in bool\nrequire runs(row, [3, 0, 1])", 21],
  ["var row[4] in bool\nrequire runs(row, [10**15])", 0],
  [`var bit[10] in -1..2\nrequire automaton(bit, ${NO_TWO_ONES})`, 144],
  [
    "enum Shift {day, night}\nvar s[3] in Shift\nrequire automaton(s, [[0, day, 0], [0, night, 0], [0, night, 1]], 0, {1})",
    4,
  ],
  ["var next[1..4] in 0..5\nrequire subcircuit(next)", 21],
  ["var f[4] in 0..3\nrequire inverse(f, f)", 10],
  ["var f[1..3], g[5..7] in 0..9\nrequire inverse(f, g) and f[1] == 5", 2],
  ["var a[4] in 0..2\nrequire distinctCount(a) == 2 and not allDifferentExcept(a, 0)", 34],
  ["var a[2], b[2] in 0..2\nrequire nondecreasing(a) and nondecreasing(b) and lexAtMost(a, b)", 21],
])("counts %j", (text, expected) => {
  for (const engine of ["auto", "loops", "learning", "components"] as const)
    expect(count(parse(text), { engine }).count, engine).toBe(BigInt(expected));
});

it.each([
  ["var on[5][5] in bool\nrequire connected(on)", 2_301_878n],
  [`var bit[80] in 0..1\nrequire automaton(bit, ${NO_TWO_ONES})`, 61_305_790_721_611_591n],
  ["var row[40] in bool\nrequire runs(row, [1, 1, 1, 1, 1, 1, 1, 1, 1, 1])", 44_352_165n],
  ["var f[8], g[8] in 0..7\nrequire inverse(f, g)", 40_320n],
  ["var a[7] in 0..7\nrequire allDifferentExcept(a, 0)", 130_922n],
])("counts %j without listing", (text, expected) => {
  const result = count(parse(text), { engine: "components" });
  expect(result.count).toBe(expected);
  expect(result.stats.nodes).toBeLessThan(10_000);
});

it("sees at once that two islands, or a road one way between them, make no tour", () => {
  for (const rule of ["(next[i] < 15) == (i < 15)", "i < 15 -> next[i] < 15"]) {
    const text = `var next[30] in 0..29\nrequire all(${rule} for i in 0..29)\nrequire circuit(next)`;
    expect(solve(parse(text), { engine: "learning" })).toMatchObject({ status: "unsatisfiable", stats: { nodes: 0 } });
  }
});

it.each([
  ["distinctCount(3, [1, 3])", 2],
  ["nondecreasing(1, 1, 2)", true],
  ["connected([[true, false], [false, true]])", false],
  ["runs([true, false, true, true], [1, 2])", true],
  ["subcircuit(2, 1, 0)", true],
])("computes %s", (expression, expected) => expect(constantValue(expression)).toBe(expected));

it.each([
  ["connected(b, [[0, 3]])", /needs edges between the indices 0\.\.2, but got 3/],
  ["connected(b, [[0, 1, 2]])", /each row needs 2 values/],
  ["connected(b)", /needs a grid here, which is an array of rows/],
  ["connected([b, [true]])", /needs rows of equal length, but got lengths 3 and 1/],
  ["connected(b, [], 1)", /`connected\(chosen, edges\)` takes 2 arguments and `connected\(grid\)` takes 1 argument/],
  ["runs(x, [1])", /expected a condition/],
  ["runs(b, [-1])", /not negative, but got -1/],
  ["runs(b, x)", /argument 2 of `runs` must be constant/],
  ["inverse(x, [0])", /equal length/],
])("refuses %s", (call, message) => {
  expect(faultIn(`var b[3] in bool\nvar x[3] in 0..2\nrequire ${call}`)).toMatch(message);
});
