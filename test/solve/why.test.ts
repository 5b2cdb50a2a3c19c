import { expect, test } from "vitest";
import { allDifferent, constant, Model, ModelError, parse, satisfies, solve, why, whyAsync } from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";
import { ENGINE_NAMES } from "../../src/solve/types.js";
import { truthOf } from "../engines/oracle.js";
import { randomModel } from "../engines/random-model.js";

const FOUR_RULES = `var s, t in 0..9
require "A": s + t >= 15
require "B": s <= 4
require "C": t >= 2
require "D": s != t`;

const conflictOf = (text: string): readonly string[] => {
  const { status, conflict } = why(parse(text));
  expect(status).toBe("unsatisfiable");
  return conflict;
};

test.each(ENGINE_NAMES.filter((name) => name !== "components"))("%s finds the conditions at fault", (engine) => {
  expect(why(parse(FOUR_RULES), { engine })).toMatchObject({ status: "unsatisfiable", conflict: ["A", "B"] });
});

test("a model with a solution has no conflict", () => {
  expect(why(parse("var x in 1..3\nrequire x > 2\nminimize x"))).toMatchObject({ status: "satisfied", conflict: [] });
  expect(why(new Model())).toMatchObject({ status: "satisfied", conflict: [] });
});

test("unnamed conditions are given by their text, and instances by their indices", () => {
  expect(conflictOf('var a[4] in 0..9\nrequire "low": all(a[i] < 3 for i in 0..3)\nrequire a[2] > 5')).toEqual([
    "low (i=2)",
    "a[2] > 5 (line 3)",
  ]);
  const model = new Model();
  const x = model.int("x", { min: 0, max: 9 });
  model.require(x.mod(4).equals(3));
  model.require(x.lessThan(3));
  expect(why(model).conflict).toEqual(["x % 4 == 3", "x < 3"]);
});

test("an empty range is the whole conflict", () => {
  expect(conflictOf("var x in 1..2\nvar y in 5..4\nrequire x > 1")).toEqual(["y is in its empty range"]);
});

test("an objective or a shown value that is undefined takes part", () => {
  expect(conflictOf('var d in 0..3\nrequire "zero": d < 1\nminimize 6 div d')).toEqual([
    "zero",
    "the objective 6 div d is defined",
  ]);
  const model = new Model();
  const show = constant(6).mod(model.int("d", [0]));
  expect(why(model, { show }).conflict).toEqual(["the shown value 6 % d is defined"]);
});

test("a condition that bounds an open range is proved needed", () => {
  const text = 'var x, y in 1..\nrequire "odd": y % 2 == 1\nrequire "small": x < 50\nrequire "rest": x % 60 == 55';
  expect(conflictOf(text)).toEqual(["small", "rest"]);
});

test("a condition that keeps arithmetic exact is proved needed", () => {
  const text = 'var x, y in 1..10**12\nrequire "small": x + y < 9\nrequire "rest": x * y % 100 == 23';
  expect(conflictOf(text)).toEqual(["small", "rest"]);
});

test.each(["1..", "1..10**12"])("minimality that cannot be proved over %s is not claimed", (range) => {
  const text = `var x, y in ${range}\nrequire "small": x + y < 99\nrequire "root of two": x*x == 2*y*y`;
  expect(why(parse(text))).toMatchObject({
    status: "stopped",
    reason: expect.stringContaining('not proved that "small" is needed'),
    conflict: ["small", "root of two"],
  });
});

test("what solve refuses, why refuses", () => {
  expect(() => why(parse("var x, y in 1..10**12\nrequire x * y % 7 == 3"))).toThrow(ModelError);
  expect(() => why(new Model(), { timeLimit: -1 })).toThrow(/timeLimit/);
});

test("three conditions are found among thousands", () => {
  const text = `var x[3000] in 0..9
require "differ": all(x[i] != x[i+1] for i in 0..2998)
require "left": x[1700] == 4
require "right": x[1701] == 4`;
  expect(conflictOf(text)).toEqual(["differ (i=1700)", "left", "right"]);
});

test("a hard subset does not hide an easy conflict", () => {
  const text = `var hole[14] in 1..13
var x in 0..9
require "pigeons": all(hole[i] * hole[i] != hole[j] * hole[j] for i in 0..13 for j in i+1..13)
require "low": x < 3
require "high": x > 5`;
  expect(why(parse(text), { engine: "backtrack" })).toMatchObject({
    status: "unsatisfiable",
    conflict: ["low", "high"],
  });
});

test("a stop gives the smallest conflict so far, or none if none is proved", async () => {
  expect(why(parse(FOUR_RULES), { timeLimit: 0 })).toMatchObject({ status: "stopped", conflict: [] });

  // The test meets a large value only once the bound on x is dropped, which is after the needless conditions are.
  const controller = new AbortController();
  const model = new Model();
  const x = model.int("x", { min: 0, max: 10 ** 9 });
  const never = (value: number): boolean => {
    if (value > 5) controller.abort();
    return false;
  };
  model.require("never", satisfies([x], never));
  model.require("small", x.atMost(5));
  for (const value of [2, 3]) model.require("needless", x.notEquals(value));
  expect(await whyAsync(model, { signal: controller.signal })).toMatchObject({
    status: "stopped",
    conflict: ["never", "small"],
  });
});

test("on random models the evaluator confirms that each conflict is one, and is minimal", () => {
  let conflicts = 0;
  for (let seed = 0; seed < 500; seed++) {
    const { model } = randomModel(seed);
    model.objective = undefined;
    const named = model.requirements.map((requirement, index) => ({ ...requirement, name: String(index) }));
    const canHold = (names: readonly string[]): boolean => {
      model.requirements.splice(0, Infinity, ...names.map((name) => named[Number(name)]));
      return truthOf(model).lines.length > 0;
    };
    const hasSolution = canHold(named.map(({ name }) => name));
    const { status, conflict } = why(model);
    expect(status, `seed ${seed}`).toBe(hasSolution ? "satisfied" : "unsatisfiable");
    if (hasSolution) continue;
    conflicts++;
    expect(canHold(conflict), `seed ${seed}`).toBe(false);
    for (const name of conflict) expect(canHold(conflict.filter((other) => other !== name)), `seed ${seed}`).toBe(true);
  }
  expect(conflicts).toBeGreaterThan(50);
});

test("among many conditions, with globals or without, each conflict is one and is minimal", () => {
  let conflicts = 0;
  for (let seed = 1; seed <= 30; seed++) {
    const random = new Random(seed);
    const model = new Model();
    const x = model.ints("x", 6, { min: 0, max: 2 });
    const pick = () => x[random.below(6)];
    const atom = () => (random.below(2) ? pick().equals(random.below(3)) : pick().lessThan(pick()));
    const makers = [
      () => atom().or(atom()).or(atom()),
      () => atom().implies(atom()),
      () => pick().plus(pick()).notEquals(random.below(5)),
      () => atom().or(pick().div(pick()).equals(1)),
    ];
    const conditions = Array.from({ length: 40 }, (_, index) =>
      seed % 2 === 0 && index % 15 === 3
        ? allDifferent(x.slice(index % 4, (index % 4) + 3))
        : makers[random.below(4)](),
    );
    const canHold = (names: readonly string[]) => {
      model.requirements.length = 0;
      for (const name of names) model.require(name, conditions[Number(name)]);
      return solve(model, { engine: "backtrack" }).status === "satisfied";
    };
    if (canHold(Object.keys(conditions))) continue;
    conflicts++;
    const { status, conflict } = why(model);
    expect([status, canHold(conflict)], `seed ${seed}`).toEqual(["unsatisfiable", false]);
    expect(conflict).toEqual(conflict.toSorted((left, right) => Number(left) - Number(right)));
    for (const name of conflict) expect(canHold(conflict.filter((other) => other !== name)), `seed ${seed}`).toBe(true);
  }
  expect(conflicts).toBeGreaterThan(15);
});
