import { expect, test } from "vitest";
import { faultIn, solutionsOf } from "./helpers.js";

const HEAD = "param w[1..3] = [1, 2, 4]\nvar n in 1..3\n";

/** What an expression is for each `n` that gives it a value. */
function valuesOf(expression: string): unknown[] {
  return solutionsOf(`${HEAD}let value = ${expression}\nshow n, value`).map(({ value }) => value);
}

test.each([
  ["all(i < n -> w[i] < w[i+1] for i in 1..n)", [true, true, true]],
  ["all(w[i] < w[i+1] || i == n for i in 1..n)", [true, true, true]],
  ["any(i < n && w[i+1] == 4 for i in 1..n)", [false, false, true]],
  ["any(i < n < w[i+1] for i in 1..n)", [false, false, true]],
  ["sum(i < n ? w[i+1] : w[1] for i in 1..n)", [1, 3, 7]],
  ["sum(i == n ? 0.5 : w[i+1] > 2 ? w[i+1] : 0 for i in 1..n)", [0.5, 0.5, 4.5]],
  ["sum(w[i] for i in 1..n if i == n or w[i+1] > 2)", [1, 2, 6]],
  ["sum(i < n ? 6 div (3 - i) : 0 for i in 1..n)", [0, 3, 9]],
  ["sum(i < n ? (n > 1 ? w[i+1] : w[i+1]) : 0 for i in 1..n)", [0, 2, 6]],
])("conditions on unknowns keep %s from a constant with no value", (expression, expected) => {
  expect(valuesOf(expression)).toEqual(expected);
});

test.each([
  ["all(i <= n -> w[i] < w[i+1] for i in 1..n)", [true, true, false]],
  ["any(i == 1 || n > 1 && w[i+1] > 0 for i in 1..n)", [true, true, false]],
  ["all((i == n ? w[i+1] > 0 : true) || w[i+1] > 0 for i in 1..n)", [true, true, false]],
  ["sum(i == n ? w[i+1] : 0 for i in 1..n)", [2, 4]],
  ["sum(i == n ? w[i+1] : w[i+1] for i in 1..n)", [2, 6]],
])("%s has no value where they do not", (expression, expected) => {
  expect(valuesOf(expression)).toEqual(expected);
});

test("the instances of a requirement and of a preference are guarded in the same way", () => {
  for (const statement of ["require", "prefer"]) {
    const text = `${HEAD}${statement} i < n -> w[i] < w[i+1] for i in 1..n\nmaximize n`;
    expect(solutionsOf(text).at(-1)).toEqual({ n: 3 });
  }
});

test("in an item that is always there, such a constant is an error", () => {
  expect(faultIn(`${HEAD}require all(i < n -> w[i] < w[i+1] for i in 1..3)`)).toMatch(/index 4 is out of range/);
});
