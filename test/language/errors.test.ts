import { describe, expect, test } from "vitest";
import { parse } from "../../src/index.js";
import { countOf, faultIn } from "./helpers.js";

const DECLARATIONS = "param n = 4; var x, chick, a[3], g[2][2] in 1..9\n";

test.each<[string, number, RegExp]>([
  ["require x = 3", 11, /`==`/],
  ["require x^2 == 4", 10, /`\*\*`/],
  ["require g[0, 1] == 4", 12, /g\[r\]\[c\]/],
  ["require x > .5", 13, /`0\.5`/],
  ["require a[0.5] > 1", 11, /whole number/],
  ["require x < 1e6", 13, /10\*\*6/],
  ["require 2x == 4", 10, /2\*x/],
  ["require x > 1 & x < 3", 15, /`&&`/],
  ["require x > 1, x < 3", 14, /`&&`/],
  ["require x > §", 13, /U\+00A7/],
  ["require chich > 3", 9, /did you mean `chick`/],
  ["require false && zebra > 3", 18, /`zebra` is not declared$/],
  ["require late > 3; var late in 1..2", 9, /before it is declared/],
  ["require alldifferent(a)", 9, /did you mean `allDifferent`/],
  ["require len(a) == 3", 9, /`length`/],
  ["require a(1) == 3", 9, /a\[i\]/],
  ["requier x > 1", 1, /did you mean `require`/],
  ["x > 1", 1, /expected a statement/],
  ["require x > 1 require x < 3", 15, /`;`/],
  ["require (x > 1\nshow x", 15, /expected `\)`/],
  ['require "name x > 1', 9, /not closed/],
  ["/* open", 1, /never closed/],
  ["var if in 1..2", 5, /keyword/],
  ["var x in 1..2", 5, /already declared/],
  ["var y: 1..2", 6, /var x in 1\.\.9/],
  ["var y in 5", 10, /range/],
  ["var y in 1..x", 13, /constant/],
  ["var b[-1] in bool", 7, /negative/],
  ["var b[1..] in bool", 7, /upper end/],
  ["require x", 9, /expected a condition/],
  ["require a == 1", 9, /expected a number/],
  ["require x != 1 != chick", 16, /allDifferent/],
  ["require a[3] > 1", 11, /`a` is indexed 0\.\.2/],
  ["require x > 1 || a[-1] > 1", 20, /out of range/],
  ["require g[x][2] > 1", 14, /0\.\.1/],
  ["require x[0] > 1", 11, /only an array/],
  ["require sum([[1], [2, 3]][x]) > 1", 27, /differ in length/],
  ["require x div (n - 4) > 1", 11, /division by zero/],
  ["require x / 0 > 1", 11, /division by zero/],
  ["require a[x/2] > 1", 12, /`div`/],
  ["var y in 1..; minimize x/y", 24, /too wide/],
  ["var y in 1..7/2", 14, /`div`/],
  ["var y in 1..; let r = [x/y]; show r", 35, /too wide/],
  ["require x < 9007199254740992", 13, /2\^53/],
  ["require x < 2**53", 13, /2\^53/],
  ["require x < 99999999 * 99999999", 22, /2\^53/],
  ["require min([]) == 1", 9, /empty/],
  ["require abs(x, 1) == 1", 9, /takes 1 argument/],
  ["require count(a) == 1", 15, /expected a condition/],
  ["require lexLess(a, g)", 9, /3 and 4/],
  ["require table(a, [[1, 2]])", 18, /3 values/],
  ["require table([x], [[x]])", 20, /constant/],
  ["require max(v for v in a if v > 2) > 1", 29, /constant/],
  ["require all(x > i for i, j in 1..2)", 24, /own `for`/],
  ["require all(x > i for [i, j] in [[1]])", 23, /length 2/],
  ["require all(x > i for [i, i] in [[1, 2]])", 27, /twice/],
  ["require a in [[1, 2, 3]]", 9, /`table/],
  ["param p = 1,5", 12, /`2\.5`/],
  ["param p: int", 8, /`param n = 8`/],
  ["param p[3] = {4, 1, 1}", 14, /drops repeats/],
  ["param p[1] = {tent: 4}", 19, /values alone/],
  ['param p = "Ann"', 11, /`enum Name \{Ann\}`/],
  ["require x * 20% <= 1", 15, /`0\.15`/],
  ["require x in (1, 2)", 16, /`\{1, 2\}`/],
  ["require sum(i in 0..2)(a[i]) > 1", 23, /item first/],
  ["require sum(g[:][0]) > 1", 15, /`a\[2\.\.\]`/],
  ["require round(x * 1.5) > 1", 9, /`\(x \+ 0\.5\) div 1`/],
  ["var y in {0.5, 1}", 10, /an unknown is a whole number/],
  ["var y in float", 10, /an unknown is a whole number/],
  ["enum Size {extra-large}", 17, /in quotes/],
  ["enum Way {in, out}", 11, /in quotes/],
  ["def f(i): return i", 1, /`let load\(p\)/],
  ["let all(c) = true; require x > i for i in 1..2", 34, /built-in `all`/],
  ["show n", 6, /constant/],
  ["show x + 1", 8, /`let`/],
])("%s", (text, column, message) => {
  const fault = faultIn(DECLARATIONS + text);
  expect(fault).toMatch(new RegExp(`^model:2:${column}: `));
  expect(fault).toMatch(message);
});

test.each(["", "// nothing yet\n"])("a text without statements is refused: %j", (text) => {
  expect(faultIn(text)).toMatch(/^model:1:1: the model is empty/);
});

describe("two slashes", () => {
  test.each([
    "require x == chick // 10",
    "require x // n == 1 // a quarter",
    "require all(x > i for i in 1..n // 2 for j in 1..2)",
    "require (x // 10) % 10 == 0",
    "require sum(x // 10**k % 10 for k in 0..3) == 4",
    "require all(x // k == 1\n for k in 1..2)",
    "let half = sum(a)//max(n, 2); show half",
  ])("are a division in %s", (text) => {
    expect(faultIn(DECLARATIONS + text)).toMatch(/`div`/);
  });

  test.each([
    "require x > 3 // positive",
    "require x > 3 // 3 is too few",
    "require x > 3 // n = 4",
    "require x > 3 // x, chick",
    "require x > 3 // n?",
    "require x > 3 // 1) it's large",
    "require x > 3 // ------",
    "require x > 3 //",
    "require x in 1..n // 1..4",
    "require x > 3\n// 10",
    "require x > 3; // 10",
    "require allDifferent(a) // n",
    "param rows = [[1], // 1\n [2] // 2\n]",
  ])("are a comment in %s", (text) => {
    expect(parse(DECLARATIONS + text).unknowns.size).toBe(9);
  });
});

describe("limits", () => {
  const nested = (depth: number): string => `var x in 0..1; require ${"(".repeat(depth)}x${")".repeat(depth)} == 1`;
  const lets = (count: number, next: (name: string) => string): string =>
    Array.from({ length: count }, (_, index) => `let a${index + 1} = ${next(`a${index}`)}`).join("\n");

  test("200 levels of nesting are read", () => {
    expect(countOf(nested(200))).toBe(1);
  });

  test.each<[string, string, RegExp]>([
    ["brackets", nested(201), /nested too deeply/],
    ["signs", `let x = ${"-".repeat(100_000)}1`, /nested too deeply/],
    ["powers", `let x = ${"1**".repeat(100_000)}1`, /nested too deeply/],
    ["clauses", `let x = [1 ${"for i in 1..1 ".repeat(100_000)}]`, /nested too deeply/],
    ["filters", `let x = ${"sum(".repeat(50)}1${` for i in 1..1${" if true".repeat(50)})`.repeat(50)}`, /too deeply/],
    ["arrays of arrays", `let a0 = 1\n${lets(300, (name) => `[${name}]`)}`, /nested too deeply/],
    ["doubling arrays", `let a0 = [0 for i in 1..1000]\n${lets(60, (name) => `[${name}, ${name}]`)}`, /too large/],
    ["variables", "var a[1000][1001] in bool", /1,000,000 variables/],
    ["empty rows", "var a[1000000000][0] in bool", /too large/],
    ["steps", "require all(false for i in 1..1000000 for j in 1..1000000 if i < 0)", /too many steps/],
    ["a long range", "require sum(1..10**12) > 0", /too many steps/],
  ])("%s", { timeout: 60_000 }, (_, text, message) => {
    expect(faultIn(text)).toMatch(message);
  });

  test.each([
    ["+", "x", "== 100000"],
    ["*", "x", "== 1"],
    ["&&", "x == 1", ""],
    ["||", "x == 1", ""],
    ["->", "x == 1", ""],
    ["<=", "x", ""],
  ])("a chain of 100,000 %s is read", { timeout: 60_000 }, (operator, operand, rest) => {
    const text = `var x in 0..1; require ${Array(100_000).fill(operand).join(` ${operator} `)} ${rest}`;
    expect(parse(text).requirements).toHaveLength(1);
  });
});
