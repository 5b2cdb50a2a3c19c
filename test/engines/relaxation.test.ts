import { describe, expect, it } from "vitest";
import { Core } from "../../src/engines/learning/core/core.js";
import { LearningSearch } from "../../src/engines/learning/learning.js";
import { DEFAULT_PARAMETERS } from "../../src/engines/learning/parameters.js";
import { lower } from "../../src/engines/lowering/lower.js";
import { allDifferent, any, element, Model, parse, solve, sum, why } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/random.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import { SolutionReader } from "../../src/solve/reader.js";
import { truthOf } from "./oracle.js";
import { randomModel } from "./random-model.js";

const MODELS = Number(process.env.MODELS ?? 300);

/** Sums, counts, choices and costs, tight enough that adding them up often says something. */
function linearModel(seed: number): Model {
  const random = new Random(seed);
  const between = (min: number, max: number) => min + random.below(max - min + 1);
  const model = new Model();
  const least = [0, -2, 1000][seed % 3];
  const items = model.ints("x", 5, { min: least, max: least + 4 });
  const shifted = items.map((item) => item.minus(least));
  const linear = () => sum(shifted.map((item) => item.times(between(-3, 4))));
  const counted = () => sum(shifted.map((item) => item.equals(between(0, 2))));
  const priced = () =>
    sum(
      shifted.map((item) =>
        element(
          [0, 1, 2, 3, 4].map(() => between(-5, 20)),
          item,
        ),
      ),
    );
  if (random.below(3) === 0) model.require(allDifferent(items));
  for (let left = between(2, 6); left > 0; left--) {
    const conditions = [
      linear().atMost(between(-4, 6)),
      counted().atLeast(between(1, 3)),
      priced().atMost(between(10, 40)),
    ];
    model.require([...conditions, any(conditions.slice(1))][random.below(4)]);
  }
  model[random.below(2) ? "minimize" : "maximize"](random.below(2) ? linear() : priced());
  return model;
}

it("never changes an optimum, or whether there is one", () => {
  for (let seed = 0; seed < MODELS; seed++) {
    const model = seed % 4 === 3 ? randomModel(seed).model : linearModel(seed);
    const { problem } = finish(compile(model));
    const presolved = finish(presolve(problem));
    if (presolved.kind !== "ready" || !problem.objective) continue;
    const core = new Core(finish(lower(presolved)), {
      ...DEFAULT_PARAMETERS,
      headStart: 0,
      strategies: ["linear", "tree"],
    });
    const reader = new SolutionReader(problem);
    const search = new LearningSearch(core, "optimize", presolved.problem.shown);
    while (search.run(Infinity) === "solution") reader.read(search.values);
    expect(reader.objective, `seed ${seed}`).toBe(truthOf(model).best);
  }
});

describe("a week's rota for 20 people, who can work 100 shifts", () => {
  const rota = (need: number[]) =>
    parse(`enum Shift {off, early, late, night}
      param need[1..3] = [${need}]
      var work[20][7] in Shift
      require "cover": all(count(week[day] == shift for week in work) >= need[shift] for day in 0..6 for shift in 1..3)
      require "five days": all(count(shift != off for shift in week) <= 5 for week in work)
      require "rest": all(week[day] == night -> week[day + 1] in {off, night} for week in work for day in 0..5)`);

  it.each([
    [[5, 5, 3], "satisfied"],
    [[6, 5, 3], "satisfied"],
    [[6, 6, 3], "unsatisfiable"],
  ])("with %j needed each day is %s", (need, status) => {
    const result = solve(rota(need), { engine: "learning" });
    expect(result.status).toBe(status);
    expect(result.stats.nodes).toBeLessThan(100_000);
  });

  it("blames the cover and the days off for a shortage, and not the rest after a night", () => {
    const { conflict } = why(rota([6, 6, 3]));
    expect(new Set(conflict.map((name) => name.split(" (")[0]))).toEqual(new Set(["cover", "five days"]));
  });
});

it("proves that the items need as many bins as their total size does", () => {
  const model = parse(`param size = [${Array.from({ length: 30 }, (_, item) => 21 + ((17 * item) % 40))}]
    var bin[30] in 1..16
    require all(sum(size[item] * (bin[item] == place) for item in 0..29) <= 135 for place in 1..16)
    minimize max(bin)`);
  expect(solve(model, { engine: "learning" })).toMatchObject({ status: "optimal", objective: 10 });
});

it("proves the cheapest way to ship goods", () => {
  // Each town has a depot that serves it for 1, and every depot has enough for its own town.
  const model = parse(`var load[6][6] in 0..50
    require all(sum(load[depot]) <= 45 for depot in 0..5)
    require all(sum(load[depot][town] for depot in 0..5) >= 30 + town for town in 0..5)
    minimize sum((1 + (5 * depot + town) % 6) * load[depot][town] for depot in 0..5 for town in 0..5)`);
  expect(solve(model, { engine: "learning" })).toMatchObject({ status: "optimal", objective: 195 });
});
