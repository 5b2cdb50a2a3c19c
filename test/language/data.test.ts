import { describe, expect, test } from "vitest";
import { type Param, parse } from "../../src/index.js";
import { readDeclarations } from "../../src/language/declarations.js";
import { ParamError } from "../../src/language/param-error.js";
import { quoted } from "../../src/language/values/enums.js";
import { faultIn, solutionsOf } from "./helpers.js";

const Item = ["tent", "camp stove", "kg", "1+1", "7", "__proto__", "in"];

describe("an enum from data", () => {
  test.each([
    ["tent", "tent"],
    ['"camp stove"', "camp stove"],
    ['Item."1+1"', "1+1"],
    ["Item.kg", "kg"],
    ["Item.in", "in"],
    ["kg", "tent"],
  ])("has %s", (written, pick) => {
    const text = `enum Item; param kg = 0; var pick in Item; require ${written} == pick`;
    expect(solutionsOf(text, { params: { Item } })).toEqual([{ pick }]);
  });

  test.each([...Item.filter((name) => name !== "7").map((name) => [name, name]), [quoted("7"), "7"], ["7", 7]])(
    "lets a param be given %s",
    (best, same) => {
      const text = "enum Item; param kg = 0; param best; let same = best; show same";
      expect(solutionsOf(text, { params: { Item, best } })).toEqual([{ same }]);
    },
  );

  test.each(['a, "b c"', '[a, "b c"]', '{a, "b c"}'])("may be listed as %s", (Item) => {
    expect(solutionsOf("enum Item; var x in Item", { params: { Item } })).toEqual([{ x: "a" }, { x: "b c" }]);
  });

  test("must be given", () => {
    expect(faultIn("enum Item\nvar x in Item")).toMatch(/1:6: .*no members.*--data/);
    expect(() => parse("enum Item {a}", { params: { Item } })).toThrow(/lists the members/);
  });
});

const GRID = "enum Who; param cost[Who][1..2]; let cents = [[c * 100 == 250 for c in row] for row in cost]; show cents";

test("objects give items by member and by index, and decimals are exact", () => {
  const params = { Who: ["a", "b"], cost: { b: { 2: 2.5, 1: "2.50" }, a: [0.1, "5/2"] } };
  const cents = [
    [false, true],
    [true, true],
  ];
  expect(solutionsOf(GRID, { params })).toEqual([{ cents }]);
});

test.each<[Record<string, Param>, string, (string | number)[], string]>([
  [{ cost: { a: [1, "n/a"] } }, "cost", ["a", 1], "value"],
  [{ cost: { a: { 1: 5 } } }, "cost", ["a", "2"], "missing"],
  [{ cost: {} }, "cost", ["a"], "missing"],
  [{}, "cost", [], "missing"],
  [{ cost: { a: [1, 2], z: [1, 2] } }, "cost", ["z"], "key"],
  [{ cost: [[1]] }, "cost", [0], "length"],
  [{ cost: [3] }, "cost", [0], "kind"],
  [{ Who: ["a", "b", "a"] }, "Who", [2], "value"],
])("the fault in %j is placed", (params, param, indices, kind) => {
  const read = () => parse(GRID, { params: { Who: ["a"], ...params } });
  expect(read).toThrow(ParamError);
  expect(read).toThrow(
    expect.objectContaining({ name: "ParseError", flaw: expect.objectContaining({ param, indices, kind }) }),
  );
});

test("arrays remember their axes", () => {
  const { axes } = parse(`enum Who {a, b, c}; param days = 1..2; var on[Who][days] in bool
    let load = [sum(on[p]) for p in b..c]; let idle = [not any(row) for row in on]; let ragged = [[1], [2, 3]]`);
  const who = { name: "Who", min: 0, length: 3, members: ["a", "b", "c"] };
  expect(Object.fromEntries(axes)).toEqual({
    on: [who, { name: "days", min: 1, length: 2 }],
    load: [{ ...who, min: 1, length: 2 }],
    idle: [who],
    ragged: [{ min: 0, length: 2, axesOfItem: expect.any(Function) }],
  });
});

test("declarations are read without their data", () => {
  expect(readDeclarations("enum Item; enum Day {mon}; param n = 2; param kg[Item][1..n]")).toEqual({
    enums: [{ name: "Item" }, { name: "Day", members: ["mon"] }],
    params: [
      { name: "n", dimensions: [], isArray: false },
      { name: "kg", dimensions: ["Item", undefined], isArray: undefined },
    ],
  });
});
