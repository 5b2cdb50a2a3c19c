import { describe, expect, it } from "vitest";
import { Incumbent } from "../../src/engines/incumbent.js";
import { Core } from "../../src/engines/learning/core/core.js";
import { LearningSearch } from "../../src/engines/learning/learning.js";
import { DEFAULT_PARAMETERS } from "../../src/engines/learning/parameters.js";
import { lower } from "../../src/engines/lowering/lower.js";
import { parse, solve, why } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";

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

describe("the linear strategy alone proves, within a few million units of work,", () => {
  const random = new Random(1);
  const numbers = (count: number, least: number, most: number) =>
    Array.from({ length: count }, () => least + random.below(most - least + 1));
  const table = (count: number, ...row: [number, number, number]) =>
    JSON.stringify(Array.from({ length: count }, () => numbers(...row)));
  const towns = JSON.parse(table(25, 2, 0, 999));
  const km = towns.map(([x, y]) => towns.map(([u, v]) => Math.round(Math.hypot(x - u, y - v))));

  it.each([
    [
      "an assignment",
      `param cost = ${table(30, 30, 1, 999)}
      var task[30] in 0..29
      require allDifferent(task)
      minimize sum(cost[w][task[w]] for w in 0..29)`,
    ],
    [
      "a tour",
      `param km = ${JSON.stringify(km)}
      var next[25] in 0..24
      require circuit(next)
      minimize sum(km[t][next[t]] for t in 0..24)`,
    ],
    [
      "a cover",
      `param price = [${numbers(150, 10, 99)}]
      param hears = ${table(80, 6, 0, 149)}
      var build[150] in bool
      require all(any(build[m] for m in masts) for masts in hears)
      minimize sum(price[m] * build[m] for m in 0..149)`,
    ],
    [
      "where to open depots",
      `param km = ${JSON.stringify(km)}
      var open[25] in bool
      var serves[25][25] in bool
      require all(sum(serves[d][t] for d in 0..24) == 1 for t in 0..24)
      require all(sum(serves[d]) <= 25 * open[d] for d in 0..24)
      minimize 700 * sum(open) + sum(km[d][t] * serves[d][t] for d in 0..24 for t in 0..24)`,
    ],
    [
      "an even split",
      `var got[8] in 0..1003
      require sum(got) == 1003
      minimize sum(g * g for g in got)`,
    ],
  ])("%s", (_, text) => {
    const presolved = finish(presolve(finish(compile(parse(text))).problem));
    const core = new Core(finish(lower(presolved)), { ...DEFAULT_PARAMETERS, strategies: ["linear"] });
    const incumbent = new Incumbent(presolved.problem);
    const search = new LearningSearch(core, "optimize", [], incumbent);
    while (search.work < 10_000_000 && search.run(100_000) !== "finished");
    expect(incumbent.cost).toBeLessThan(Infinity);
    expect(incumbent.bound).toBe(incumbent.cost);
  });
});
