import { describe, expect, test } from "vitest";
import { parse } from "../../src/index.js";
import { constantValue, countOf, faultIn, solutionsOf, warningsFor } from "./helpers.js";

describe("a model's own functions", () => {
  test.each([
    ["let f(a, b) = a - b", "f(f(9, 1), f(3, 1))", 6],
    ["let f() = 4", "f() * f()", 16],
    ["let f([a, b]) = [b, a]", "f(f([1, 2]))", [1, 2]],
    ["let upTo(n) = 1..n", "[sum(upTo(n)) for n in upTo(3)]", [1, 3, 6]],
    ["param i = 7; let f(a) = a + i", "[f(i) for i in 1..2]", [8, 9]],
    ["let max(a) = a + 1; let abs = 2", "max(abs)", 3],
    ["let sum(a) = length(a)", "sum(i for i in 5..6)", 2],
  ])("%s; %s", (declarations, call, value) => {
    expect(solutionsOf(`${declarations}; let value = ${call}; show value`)).toEqual([{ value }]);
  });

  const chain = (count: number, body: (call: string) => string) =>
    `let f0(x) = x${Array.from({ length: count }, (_, index) => `\nlet f${index + 1}(x) = ${body(`f${index}(x)`)}`).join("")}`;

  test.each([
    ["let f(n) = f(n - 1)", /1:12: `f` calls itself/],
    ["let f(n) = g(n)\nlet g(n) = f(n)", /1:12: .*cannot be recursive/],
    ["let f(n) = 1\nlet f(a, b) = 2", /2:5: .*already declared/],
    ["let f(n) = zebra", /1:12: `zebra` is not declared/],
    ["let f(n) = 1\nlet a = n", /2:9: `n` is not declared/],
    ["let f(n) = 1\nlet a = f(1, 2)", /2:9: `f\(n\)` takes 1 argument/],
    ["let f(n) = 1\nlet a = f[1]", /2:9: `f` is a function/],
    ["let f(n) = [1][n]\nlet g(n) = f(n)\nlet a = g(3)", /1:16: .*out of range.*`g` is called on line 3/],
    ["let f(n) = n\nlet a = 8 // f(2)", /2:11: .*`div`/],
    [chain(60, (call) => `${call} + ${call}`), /too large: the limit is 1,000,000/],
    [`${chain(6, (call) => `sum(${call} for i in 1..x)`)}\nlet y = f6(100)`, /calls that one function makes/],
    [`let f(a) = [a, a]\nlet b = ${"f(".repeat(60)}1${")".repeat(60)}`, /2:5: the model is too large/],
    [chain(300, (call) => call), /too deeply: the limit is 200/],
  ])("refuse %#", (text, message) => {
    expect(faultIn(text)).toMatch(message);
  });
});

describe("slices", () => {
  const grid = "[[10*r + c for c in 1..3] for r in 1..3]";

  test.each([
    [`${grid}[2][2..]`, [22, 23]],
    [`${grid}[1..2][3]`, [13, 23]],
    [`${grid}[3..3][1..2]`, [[31, 32]]],
    [`${grid}[1][2..3][3]`, 13],
    [`${grid}[1][9..8]`, []],
    ["[1, 2] == 1..2 != [2, 1]", true],
  ])("%s", (expression, value) => {
    expect(constantValue(expression)).toEqual(value);
  });

  test.each([
    ["a[1..3] == a", /the slice 1\.\.3 is out of range/],
    ["a[0..1] == a", /length 2 against an array of length 3/],
    ["a < a", /lexLess/],
    ["a[0:1] == a", /`a\[2\.\.4\]`/],
  ])("refuse %s", (condition, message) => {
    expect(faultIn(`var a[3] in 0..1; require ${condition}`)).toMatch(message);
  });
});

describe("clauses that use unknowns", () => {
  test("make one requirement, or one preference, for each instance", () => {
    const model = parse(
      'var n in 1..2; var a[3] in bool; require "r": all(a[i] for i in 0..n); prefer "p": a[i] for i in 0..2 if i > n',
    );
    expect(model.requirements.map(({ name }) => name)).toEqual(["r (i=0)", "r (i=1)", "r (i=2)"]);
    expect(countOf("var n in 1..2; var a[3] in bool; require all(a[i] for i in 0..n)")).toBe(3);
    expect(model.preferences.map(({ name }) => name)).toEqual(["p (i=0)", "p (i=1)", "p (i=2)"]);
  });

  test("may follow a requirement, as they may a preference", () => {
    const text = 'var n in 1..2; var a[3] in bool; require "r": a[i] for i in 0..n\n if i > 0';
    expect(parse(text).requirements.map(({ name }) => name)).toEqual(["r (i=1)", "r (i=2)"]);
    expect(countOf(text)).toBe(6);
  });

  test("may end a range that stands alone, or a slice", () => {
    expect(solutionsOf("var n in 0..9; require product(1..n) == 24")).toEqual([{ n: 4 }]);
    const windows = "param a = [3, 1, 2]; var from, size in 0..3; require sum(a[from..from + size - 1]) == 3";
    expect(solutionsOf(windows)).toEqual([
      { from: 0, size: 1 },
      { from: 1, size: 2 },
    ]);
    expect(warningsFor(windows)).toEqual([expect.stringMatching(/the index 3 is out of range/)]);
  });

  test("need a bound", () => {
    expect(faultIn("var n in 1..; require sum(2**i for i in 1..n) == 6")).toMatch(/1:44: .*no bound/);
  });
});

test.each([
  ["0.25*x in {0.5, 1.75, 2, 1/3}", [2, 7, 8]],
  ["x/3 not in {0.5, 1, 2, 2.5, 3} and x > 6", [7, 8]],
  ["x in [x/2, 4.5, 3]", [3]],
  ["3/x in {1.5, 0.6, 1/1000003, 1}", [2, 3, 5]],
])("fractions are looked for in a set: %s", (condition, values) => {
  expect(
    solutionsOf(`var x in 1..9; require ${condition}`)
      .map(({ x }) => x)
      .sort(),
  ).toEqual(values);
});

test("a comment that reads as a division by a function that 0.1.0 lacked is still a comment", () => {
  const text = "var x in 1..9 // distinctCount(1, 2)";
  expect([countOf(text), warningsFor(text)]).toEqual([9, [expect.stringMatching(/1:15: warning: .*`div`/)]]);
  expect(warningsFor("var x in 1..9 // 0.5")).toEqual([]);
});

test("a given date or span, which is read as arithmetic, draws a warning", () => {
  const warningsOn = (given: string) => warningsFor("param a; var x in 0..1", { params: { a: given } });
  for (const given of ["2025-03-14", "14/3/2025", "9-17"])
    expect(warningsOn(given)).toEqual([expect.stringContaining(`"${given}" given for \`a\` is read as arithmetic`)]);
  for (const given of ["-17", "1/3", "9..17", "2**4 - 1"]) expect(warningsOn(given)).toEqual([]);
});
