import { expect, test } from "vitest";
import { count, emit, parse, solutions, solve } from "../../src/index.js";

const best = (text: string) => solve(parse(text));

test.each<[string, number, string[]]>([
  ["prefer x > 9", 1, ["x > 9 (line 2)"]],
  ['prefer "big": x > 9', 1, ["big"]],
  ["prefer weight 2 + 2: x > 9", 4, ["x > 9 (line 2)"]],
  ['prefer "big" weight (3): x > 9; prefer "free" weight 0: x < 0', 3, ["big", "free"]],
  ['prefer "is" weight w: x == v\n  for [v, w] in [[1, 5], [2, 1], [3, 9]] if v < 3', 1, ["is (v=2, w=1)"]],
  ['prefer "never": false', 1, ["never"]],
  ['prefer "all": all(x == v for v in 1..3)', 1, ["all"]],
  ["prefer x == v for v in []", 0, []],
  ["prefer 6 div (x - x) == 1", 1, ["6 div (x - x) == 1 (line 2)"]],
])("%j", (statement, objective, broken) => {
  expect(best(`var x in 0..9\n${statement}`)).toMatchObject({ status: "optimal", objective, broken });
});

test("the penalty comes first, unless an objective uses it, wherever that is written", () => {
  expect(best("var x in 0..9\nminimize x\nprefer weight 3: x >= 7").objectives).toEqual([0, 7]);
  expect(best("var x in 0..9\nlet cost = x + penalty()\nminimize cost\nprefer weight 3: x >= 7").objective).toBe(3);
  expect(best("var x in 0..9\nprefer weight 3: x >= 7\nminimize x\nminimize penalty()").objectives).toEqual([0, 3]);
  expect(count(parse("var x in 0..9\nprefer x >= 7\nrequire penalty() == 0")).count).toBe(3n);
  expect(best("var x in 0..9\nminimize x + penalty()")).not.toHaveProperty("broken");
});

test.each(["var x in 0..", "param n = 1\nvar x in 0..9\nshow x", "var x in 0..9\nlet y = x"])(
  "a preference may follow %j",
  (text) => expect(best(`${text}\nprefer (x == 4)`).solution).toEqual({ x: 4 }),
);

test("prefer, weight and penalty are still names", () => {
  const all = (text: string) => [...solutions(parse(text))];
  expect(all("param prefer = 0\nvar x in 0..\nprefer")).toEqual([{ x: 0 }]);
  expect(count(parse("var x in 0..1\nrequire all(x in 0..\nprefer for prefer in [0])")).count).toBe(1n);
  expect(all("var prefer,\nweight, penalty in 1..1\nrequire penalty ==\nprefer")).toHaveLength(1);
  expect(best("var weight in 0..9\nprefer weight - 1 == 3").solution).toEqual({ weight: 4 });
  expect(best("var weight in bool\nprefer weight\nprefer weight").solution).toEqual({ weight: true });
  expect(best("param weight = [4]\nvar prefer in 0..1\nprefer weight weight[0]: prefer > 1").objective).toBe(4);
});

test.each([
  ["prefer weight -1: x > 1", "2:15: a weight must be 0 or more, but this is -1"],
  ["prefer weight -0.5: x > 1", "2:15: a weight must be 0 or more, but this is -0.5"],
  ["prefer weight x: x > 1", "2:15: a weight must be constant"],
  ["prefer x > penalty()", "2:1: a preference cannot use `penalty()`"],
  ["prefer weight 2 x > 1", "expected `:` after the weight"],
  ['prefer "a" x > 1', "expected `:` or `weight`"],
  ["prefer x > 1 weight 2", "a name and a weight come first"],
  ["prefer x", "expected a condition, but this is a number"],
  ["prefer", "expected a value"],
  ["prefr x > 1", "did you mean `prefer`"],
  ["require x > 1 prefer x > 2", "put `;` or a line break before it"],
  ["minimize penalty(x)", "`penalty()` takes no arguments"],
])("%j is refused", (statement, message) => {
  expect(() => parse(`var x in 0..9\n${statement}`)).toThrow(message);
});

test("no program is emitted that would heed only the first objective", () => {
  expect(() => emit(parse("var x in 0..9\nprefer x > 3\nminimize x"), "js")).toThrow(/ranks several/);
});
