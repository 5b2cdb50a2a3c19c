// Differences that must all differ: their implied bounds, masks of several words, and an objective among them.
import { expect, it } from "vitest";
import { printNode } from "../../src/evaluation/print.js";
import { allDifferent, Model, parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { type Presolved, presolve } from "../../src/presolve/presolve.js";
import { impliedDistances } from "../../src/presolve/structure/distances.js";
import { expectTruth, truthOf } from "./oracle.js";

it("bounds a difference by the inequalities between its ends", () => {
  const text = "var a, b, c in 0..50\nrequire a < b && b + 3 <= c\nrequire allDifferent(c - a, c - b, b - a)";
  const { problem, ranges } = finish(presolve(finish(compile(parse(text))).problem)) as Presolved;
  const least = [...impliedDistances(problem, ranges)].map(([id, [min]]) => [printNode(problem, id), min]);
  expect(Object.fromEntries(least)).toEqual({ "c - a": 4, "c - b": 3, "b - a": 1 });
});

it("agrees with the evaluator on random rulers", () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = new Random(seed);
    const model = new Model();
    const marks = Array.from({ length: 5 }, (_, index) => {
      const least = index * random.below(9);
      return model.int(`mark${index}`, [least, least + 1, least + 2, least + 4, least + 3 + random.below(30)]);
    });
    const pairs = marks.flatMap((mark, index) => marks.slice(0, index).map((earlier) => [mark, earlier]));
    for (const [mark, earlier] of pairs) if (random.below(3) > 0) model.require(mark.greaterThan(earlier));
    model.require(allDifferent(pairs.map(([mark, earlier]) => mark.minus(earlier).plus(random.below(2)))));
    if (seed % 2 === 1) model[seed % 4 === 1 ? "minimize" : "maximize"](marks[random.below(5)]);
    const truth = truthOf(model);
    for (const engine of ["loops", "learning"] as const)
      expectTruth(model, { engine }, `seed ${seed}, ${engine}`, truth);
  }
});
