import { describe, expect, test } from "vitest";
import {
  abs,
  allDifferent,
  cumulative,
  distinctCount,
  type Expression,
  element,
  ifElse,
  increasing,
  Model,
  max,
  parse,
  possible,
  product,
  Solver,
  solutions,
  solve,
  sum,
} from "../../src/index.js";
import { numberText } from "../../src/model/numbers/number-text.js";
import { warningsFor } from "../language/helpers.js";

describe("the library reads a number as the decimal that it prints as", () => {
  test.each<[string, (x: Expression) => Expression, number[]]>([
    ["plus", (x) => x.times(0.1).plus(0.2), [0.1, 0.2, 0.3]],
    ["minus", (x) => x.minus(x.dividedBy(-3)).negated(), [-4 / 3, 0, 4 / 3]],
    ["sum", (x) => sum(x.times(1.1), 2.2, x.equals(0)), [1.1, 3.2, 3.3]],
    ["product", (x) => product(x.plus(0.5), x.minus(0.25), 1e-7), [-1.25e-8, 6.25e-8, 1.125e-7]],
    ["max", (x) => max(abs(x.times(0.7)), 0.25), [0.25, 0.7]],
    ["element", (x) => element([0.5, 1.25], x), [0.5, 1.25]],
    ["ifElse", (x) => ifElse(increasing(-0.5, x, 0.5), 0.1, x), [-1, 0.1, 1]],
    ["pow", (x) => x.plus(0.1).pow(2), [0.01, 0.81, 1.21]],
    ["distinctCount", (x) => distinctCount(x.times(0.5), 0.5, 1).times(2).plus(x), [5, 6]],
    ["allDifferent", (x) => ifElse(allDifferent(x.times(0.5), 0.5, 0), x, 7), [-1, 7]],
    ["cumulative", (x) => ifElse(cumulative([x, 0.25], [1.25, 1], [0.5, 1.75], 2.2), x, 7), [-1, 7]],
    ["in", (x) => ifElse(x.times(0.25).plus(1).in([0.75, 1, 1.1]), x, 7), [-1, 0, 7]],
    ["notIn", (x) => ifElse(x.notIn([0.5, 1]), x, 7), [-1, 0, 7]],
    ["div", (x) => x.times(2.5).div(0.75), [-3, 0, 3]],
    ["mod", (x) => x.times(2.5).mod(0.75), [-0.25, 0, 0.25]],
  ])("in %s", (_, build, values) => {
    const model = new Model();
    const show = build(model.int("x", { min: -1, max: 1 }));
    expect(possible(model, { show }).possible).toEqual(values);
  });
});

function cafe() {
  const model = new Model();
  const [teas, buns] = model.ints("order", 2, { min: 0, max: 9 });
  const bill = teas.times(2.35).plus(buns.times(1.15));
  model.require(bill.atMost(7));
  return { model, teas, buns, bill };
}

test("scores are in the user's units", () => {
  const { model, teas, buns, bill } = cafe();
  model.prefer("no tea", teas.equals(0), 0.5);
  model.prefer("no buns", buns.equals(0), 0.125);
  model.maximize(bill.minus(model.penalty().times(0.1)));
  model.minimize(buns.dividedBy(3));
  const best = { solution: 7, objective: 6.9375, objectives: [6.9375, 2 / 3], bound: 6.9375, gap: 0 };
  expect(solve(model, { show: bill })).toMatchObject(best);
  expect(new Solver(model).solve({ assume: [model.penalty().lessThan(0.2)] }).objective).toBe(6.8875);
});

test("a hint may give a fraction", () => {
  const { model, bill } = cafe();
  model.maximize(bill);
  expect([...solutions(model, { show: bill, hint: 4.65, limit: 1 })]).toEqual([4.65]);
  expect(solve(model, { show: bill, hint: 1e300 }).objective).toBe(7);
});

test("in a text, penalty() may come before the weights that make it a fraction", () => {
  const model = parse("var x in 0..1; minimize penalty() + x; prefer weight 0.5: x == 1; prefer weight 1/3: x == 1");
  expect(solve(model)).toMatchObject({ objective: 5 / 6, solution: { x: 0 } });
});

test("a decimal that is looked for in a range draws a warning, and a quotient does not", () => {
  expect(warningsFor("var x in 1..9; require 0.5*x in 1..3")).toEqual([expect.stringMatching(/1:30: .*`a <= x <= b`/)]);
  expect(warningsFor("var x in 1..9; require x/2 in 1..3")).toEqual([]);
});

test("a ratio of prices is as narrow as one of cents", () => {
  const model = parse("var cost, price in 100..9_999; require price <= cost + 20; maximize 0.01*price / (0.01*cost)");
  expect(solve(model).objective).toBe(1.2);
});

test("a bound on a quotient is true at every step", () => {
  const listing = solutions(parse("var x, y in 1..30; require 7*x <= 5*y + 11; maximize x / (y + 9)"));
  for (const _ of listing) expect(listing.bound).toBeGreaterThanOrEqual(23 / 39);
  expect(listing.objective).toBe(23 / 39);
});

test.each([
  [7.75, "7.75"],
  [-1 / 3, "-1/3"],
  [1 / 1024, "0.0009765625"],
  [1.5e-7, "0.00000015"],
  [1234567.89, "1234567.89"],
  [0.123456789, "0.123456789"],
  [123456789 / 700, "123456789/700"],
])("%d prints as %s", (value, text) => {
  expect(numberText(value)).toBe(text);
});
