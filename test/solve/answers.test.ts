import { expect, it } from "vitest";
import { count, explain, parse, solve } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { confirm } from "../../src/solve/confirm.js";

it("refuses to pass on a solution that breaks a condition", () => {
  const { problem } = finish(compile(parse("var x, y in 1..3\nrequire x < y")));
  expect(() => confirm(problem, [1, 2])).not.toThrow();
  for (const wrong of [
    [2, 2],
    [1, 4],
  ])
    expect(() => confirm(problem, wrong)).toThrow("breaks a condition");
});

it("leaves out an assignment whose objective is undefined, in an explanation as in a count", () => {
  const model = parse("var d in 0..2\nminimize 6 div d");
  expect([count(model).count, explain(model).count]).toEqual([2n, 2n]);
});

it("varies a first solution with the seed, though the loops could answer", () => {
  const model = parse("var x[6] in 1..6\nrequire allDifferent(x)");
  expect(new Set([1, 2, 3, 4].map((seed) => JSON.stringify(solve(model, { seed }).solution))).size).toBeGreaterThan(2);
});
