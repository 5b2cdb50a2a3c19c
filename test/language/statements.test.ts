import { describe, expect, test } from "vitest";
import { type Expression, ModelError, type Param, parse, solve } from "../../src/index.js";
import { countOf, faultIn, solutionsOf } from "./helpers.js";

describe("var", () => {
  test.each<[string, number]>([
    ["var x, y in 1..3", 9],
    ["var x in {2, 3, 5, 3}", 3],
    ["param coins = [1, 2, 5]; var x in coins", 3],
    ["var a[2], b in bool", 8],
    ["param days = 1..3; var g[2][days] in 0..1", 64],
    ["var x in 5..4", 0],
    ["var a[0] in 1..9", 1],
    ["var x in 6..\nrequire x < 9", 3],
  ])("%s", (text, expected) => {
    expect(countOf(text)).toBe(expected);
  });

  test("unknowns are named by their own indices", () => {
    const model = parse("enum Side {left, right}; var g[2..3][Side] in bool");
    const names = [...model.unknowns.values()].map(({ name }) => name);
    expect(names).toEqual(["g[2][left]", "g[2][right]", "g[3][left]", "g[3][right]"]);
  });

  test("only keywords are reserved", () => {
    const [found] = solutionsOf("var __proto__, constructor, sum, 鸡翁 in 1..1; require sum(sum, 鸡翁) == 2");
    expect(Object.keys(found)).toEqual(["__proto__", "constructor", "sum", "鸡翁"]);
  });
});

describe("param", () => {
  const text = "enum Fuel {petrol, diesel}; param p; let value = [p]; show value";

  test.each<[Param, unknown]>([
    [12, 12],
    [true, true],
    ["2**4 - 1", 15],
    ["diesel", "diesel"],
    [
      [[1], ["2", 3]],
      [[1], [2, 3]],
    ],
  ])("takes %j", (p, expected) => {
    expect(solutionsOf(text, { params: { p } })).toEqual([{ value: [expected] }]);
  });

  test("a given value replaces the written one, and takes the declared indices", () => {
    const model = "param days = 1..2; param cost[days] = [1, 2]; var day in days; require cost[day] == 9";
    expect(solutionsOf(model, { params: { days: "4..6", cost: [0, 9, 0] } })).toEqual([{ day: 5 }]);
  });

  test("a name that objects inherit is not a given value", () => {
    expect(countOf("param constructor = 3; var x in 1..constructor")).toBe(3);
  });

  test.each<[string, Record<string, unknown>, RegExp]>([
    ["param n", {}, /1:7: .*`n` has no value.*--set n=/],
    ["param n = 1", { n: 0.1 + 0.2 }, /1:7: .*too many digits/],
    ["param n = 1", { n: null }, /null is not/],
    ["param n = 1", { n: 2 ** 60 }, /2\^53/],
    ["param n = 1", { n: "abc" }, /"abc" given for `n`.*not declared/],
    ["param n = 1", { n: [1] }, /should be a single value/],
    ["param a = [1]", { a: 1 }, /should be an array/],
    ["param a = [1]", { a: "1,2" }, /\[1, 2, 3\]/],
    ["param a[2][1..2]", { a: [[1, 2], [3]] }, /`a\[1\]` is declared with 2 items, but its value has 1/],
    ["param a[2]", { a: 5 }, /is a number/],
    ["var x in 1..2; param n = x", {}, /must be constant/],
  ])("%s refuses %j", (model, params, message) => {
    expect(faultIn(model, { params: params as Record<string, Param> })).toMatch(message);
  });

  test("a value for no param is refused", () => {
    expect(() => parse("param size", { params: { sise: 3 } })).toThrow(/no param `sise`; did you mean `size`/);
    expect(() => parse("var n in 1..2", { params: { n: 3 } })).toThrow(ModelError);
  });
});

test("values of an enum print by name", () => {
  const text = `enum Fuel {petrol, diesel, electric}
    var fuel in {diesel, electric}; var i in 0..0; var spare[1] in Fuel
    require fuel != electric && spare[0] == petrol
    let same = fuel; let picked = spare[i]; let chosen = i == 0 ? electric : fuel
    let fixed = [petrol, max(diesel, electric)]; let position = fuel * 1
    show same, picked, chosen
    show fixed, position`;
  expect(solutionsOf(text)).toEqual([
    { same: "diesel", picked: "petrol", chosen: "electric", fixed: ["petrol", "electric"], position: 1 },
  ]);
});

test("a Boolean prints as one, and as a number after arithmetic", () => {
  expect(solutionsOf("var b in {true}; let n = 1 * b; show b, n")).toEqual([{ b: true, n: 1 }]);
});

test("show projects", () => {
  expect(countOf("var x, y in 0..3; let total = x + y; show total")).toBe(7);
});

test("minimize and maximize", () => {
  const text = "param price[1..3] = [5, 30, 20]; var pick in 1..3";
  expect(solve(parse(`${text}; minimize price[pick]`)).objective).toBe(5);
  expect(solve(parse(`${text}; maximize price[pick]`)).objective).toBe(30);
});

test("lookup finds variables and lets, as arrays from 0", () => {
  const model = parse("var a[1..2] in 1..3; let total = sum(a)");
  model.require(model.lookup("total").equals(4));
  model.require(model.lookup<Expression[]>("a")[0].equals(3));
  expect(solve(model).solution).toEqual({ a: [3, 1] });
});

test("requirements carry a name and a place, one for each instance of all()", () => {
  const text = `enum Day {mon}; var g[1..2][1] in 0..9
require "rest": all(all(g[p][d] > 0 for d in Day) for p in 1..2)
require g[1][0] # first
   < 5; require "rows": all(sum(row) < 9 for row in g)
require all(g[a][b] != 3 for [a, b] in [[2, 0]])
require "items": all(v > 1 for v in [g[1][0], g[1][0] + 1])`;
  expect(parse(text, { file: "f" }).requirements.map(({ name, place }) => `${place} ${name}`)).toEqual([
    "f:2:1 rest (p=1, d=mon)",
    "f:2:1 rest (p=2, d=mon)",
    "f:3:1 g[1][0] < 5 (line 3)",
    "f:4:9 rows (row=g[1])",
    "f:4:9 rows (row=g[2])",
    "f:5:1 all(g[a][b] != 3 for [a, b] in [[2, 0]]) (line 5) (a=2, b=0)",
    "f:6:1 items (v=g[1][0])",
    "f:6:1 items (v=item 1)",
  ]);
});

test("a requirement's name keeps its own characters", () => {
  const model = parse('var x in 0..1; require “头：一”：x == 1; require "a “b” \\"c\\"": x == 1');
  expect(model.requirements.map(({ name }) => name)).toEqual(["头：一", 'a “b” "c"']);
});

test("an index that may pass its array draws one warning", () => {
  const warnings: string[] = [];
  const text = "var a[3], i in 1..3\nrequire all(a[i] != k for k in 1..2) && a[i - 1] > 0";
  parse(text, { onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([expect.stringMatching(/^model:2:15: warning: .*1\.\.3, but `a` is indexed 0\.\.2/)]);
});

describe("text as people save it", () => {
  const text = "// two\nvar x, y in 0..9 # digits\n/* a\nb */ require x + 2*y\n  - 1 <= 3";

  test.each<[string, string | Uint8Array]>([
    ["plain", text],
    ["BOM and CRLF", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["CR", text.replaceAll("\n", "\r")],
    ["no-break spaces", text.replaceAll(" ", "\u00a0")],
    ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["full width", "var x，y in ０。。９；require （x＋２×y）− 1 ≤ 3"],
  ])("%s", (_, saved) => {
    expect(countOf(saved)).toBe(9);
  });
});
