import { describe, expect, it } from "vitest";
import { Diagram } from "../../src/engines/remember/diagram.js";
import { planStages } from "../../src/engines/remember/planning/planner.js";
import { ProjectedSweep } from "../../src/engines/remember/projected.js";
import { withoutDefined } from "../../src/engines/remember/recodings/defined.js";
import { inBits, inDigits } from "../../src/engines/remember/recodings/digits.js";
import { byValue } from "../../src/engines/remember/recodings/values.js";
import { PlainSweep } from "../../src/engines/remember/sweep.js";
import { SymmetricSweep } from "../../src/engines/remember/symmetric-sweep.js";
import { Declined, type Search } from "../../src/engines/search.js";
import { SymmetryFinder } from "../../src/engines/symmetry/cases.js";
import { count, type Model, type Options, parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import type { Problem } from "../../src/model/problem.js";
import { finish } from "../../src/model/steps.js";
import { type Presolved, presolve } from "../../src/presolve/presolve.js";
import { confirm } from "../../src/solve/confirm.js";
import { SolutionReader } from "../../src/solve/reader.js";
import { sparseModel } from "./components-model.js";
import { hugeModel } from "./huge-model.js";
import { truthOf } from "./oracle.js";
import { randomModel } from "./random-model.js";
import { amountsModel, orderedModel, sequenceModel } from "./remember-model.js";

const MODELS = Number(process.env.MODELS ?? 45);

function countOf(search: Search, budget = 1e6) {
  while (search.run(budget) !== "finished");
  return search.count;
}

function planOf(text: string) {
  const presolved = finish(presolve(finish(compile(parse(text))).problem));
  if (presolved.kind !== "ready") throw new Error(presolved.kind);
  return finish(planStages(presolved.problem));
}

/** Holds every way of planning a model against the evaluator, and says which of them applied. */
function expectRemembered(model: Model, show: Options["show"], label: string): string[] {
  const { problem: stated, assemble } = finish(compile(model, show));
  const presolved = finish(presolve(stated));
  if (presolved.kind !== "ready") return [];
  const problem: Problem = { ...presolved.problem, objective: undefined };
  const { lines } = truthOf(model, show);
  const recodings = [inBits(problem, 3), inDigits(problem), withoutDefined(problem), byValue(problem)].map(finish);
  return [{ problem, replaced: [], restore() {} }, ...recodings.filter((found) => !!found)].flatMap((recoding) => {
    const plan = finish(planStages(problem, recoding));
    const way = plan.predecessors ? "takers" : (plan.way ?? "plain");
    expect(countOf(new ProjectedSweep(plan)), `${label}, ${way}, as sets`).toBe(BigInt(lines.length));
    if (plan.mayRepeat) return [way, "projected"];
    expect(countOf(new PlainSweep(plan)), `${label}, ${way}`).toBe(BigInt(lines.length));
    const cramped = new PlainSweep(plan, { mostBytes: 300 });
    expect(countOf(cramped, 1), `${label}, ${way}, with tiny tables`).toBe(BigInt(lines.length));

    const reader = new SolutionReader(stated);
    const diagram = finish(Diagram.of(plan, Infinity)) as Diagram;
    const numbered = finish(diagram.solutionsAt(lines.map((_, rank) => BigInt(rank)))).map((values) => {
      confirm(stated, values);
      reader.read(values);
      return JSON.stringify(assemble(reader.shown));
    });
    expect(numbered.sort(), `${label}, ${way}, by number`).toEqual(lines);
    return cramped.hasSpilled ? [way, "spilled"] : [way];
  });
}

describe("counts and numbers the solutions as the evaluator does", () => {
  it.each([
    ["sequences", sequenceModel, ["plain", "bits", "projected", "spilled"]],
    ["amounts", amountsModel, ["bits", "digits", "sums"]],
    ["ordered permutations", orderedModel, ["takers", "values"]],
    ["models of any kind", randomModel, ["plain", "projected"]],
  ])("%s", (_, make, ways) => {
    const seen = new Set<string>();
    for (let seed = 0; seed < MODELS; seed++) {
      const { model, show } = make(seed);
      for (const way of expectRemembered(model, show, `seed ${seed}`)) seen.add(way);
    }
    expect([...seen]).toEqual(expect.arrayContaining(ways));
  });
});

it.each([
  ["local conditions", (seed: number) => sparseModel(seed, false)],
  ["huge numbers", hugeModel],
])("agrees with the loops on %s, or declines", (_, make) => {
  let compared = 0;
  for (let seed = 0; seed < MODELS / 2; seed++) {
    const { model, show } = make(seed);
    try {
      const presolved = finish(presolve(finish(compile(model, show)).problem));
      if (presolved.kind !== "ready") continue;
      const plan = finish(planStages(presolved.problem));
      const sweep = plan.mayRepeat ? new ProjectedSweep(plan) : new PlainSweep(plan);
      if (sweep.run(2e7) !== "finished") continue;
      expect(sweep.count, `seed ${seed}`).toBe(count(model, { show, engine: "loops" }).count);
      compared++;
    } catch (error) {
      if (!(error instanceof Declined) && !/exact arithmetic/.test(String(error))) throw error;
    }
  }
  expect(compared).toBeGreaterThan(MODELS / 10);
});

describe("finds an order and a state that keep the work small", () => {
  it.each([
    [
      "dominoes, in two arrays",
      12_988_816n,
      `var h[1..8][1..7] in bool; var v[1..7][1..8] in bool
       require all((c < 8 ? h[r][c] : 0) + (c > 1 ? h[r][c-1] : 0) + (r < 8 ? v[r][c] : 0) + (r > 1 ? v[r-1][c] : 0) == 1
                   for r in 1..8 for c in 1..8)`,
    ],
    [
      "a ladder, in one flat array",
      6n * 3n ** 49n,
      `var g[100] in 1..3
       require all(g[i] != g[i+50] for i in 0..49) && all(g[i] != g[i+1] for i in 0..98 if i != 49)`,
    ],
    ["change for a large amount", 50_000_400_001n, "var a, b, c in 0..10**6\nrequire a + 2*b + 5*c == 10**6"],
    [
      "digit sums",
      5_236_160_496n,
      "var n in 0..10**12-1\nrequire sum(n div 10**i mod 10 for i in 0..11) == 50 && n mod 7 == 0",
    ],
    [
      "digit sums between two bounds",
      1_690_369_058n,
      "var n in 123456789012..987654321098\nrequire sum(n div 10**i mod 10 for i in 0..11) == 45 && n mod 13 == 5",
    ],
    [
      "numbers of any length whose digits differ",
      8_877_690n,
      "var n in 1..10**10-1\nrequire allDifferent(n >= 10**i ? n div 10**i % 10 : 10 + i for i in 0..9)",
    ],
    [
      "a total between several pairs of bounds",
      4_000_000_000n,
      "var d[10] in 0..9\nrequire count(fromDigits(d) < k * 10**9 + 5 for k in {1, 3, 6, 8}) % 2 == 1",
    ],
    [
      "every prefix of a walk",
      3_814_986_502_092_304n,
      "var up[1..60] in bool\nrequire all(2*sum(up[j] for j in 1..k) >= k for k in 1..60) && sum(up) == 30",
    ],
    [
      "tableaux with more values than cells",
      24_024n * 735_471n,
      `var t[4][4] in 1..24
       require allDifferent(t) && all(t[r][c] < t[r][c+1] && t[c][r] < t[c+1][r] for r in 0..3 for c in 0..2)`,
    ],
    [
      "a permutation of more than one mask",
      165_580_141n,
      "var p[40] in 0..39\nrequire allDifferent(p) && all(i - 1 <= p[i] <= i + 1 for i in 0..39)",
    ],
    [
      "two rows of a tableau, in more than one mask",
      6_564_120_420n,
      `var t[2][20] in 1..40
       require allDifferent(t) && increasing(t[0]) && increasing(t[1]) && all(t[0][c] < t[1][c] for c in 0..19)`,
    ],
    ["runs", 4_426_165_368n, "var row[79] in bool\nrequire runs(row, [2, 2, 2, 2, 2, 2, 2, 2])"],
  ])("%s", (_, solutions, text) => {
    const sweep = new PlainSweep(planOf(text));
    expect([sweep.run(3e6), sweep.count]).toEqual(["finished", solutions]);
  });
});

it("gives a true lower bound at every pause, and does the same work under any budget", () => {
  const plan = planOf("var x[24] in 0..2\nrequire sum(x) == 24 && sum(i * x[i] for i in 0..23) mod 5 == 0");
  const whole = new PlainSweep(plan);
  const total = countOf(whole);
  const sliced = new PlainSweep(plan);
  expect([countOf(sliced, 1), sliced.nodes, sliced.work]).toEqual([total, whole.nodes, whole.work]);
  const cramped = new PlainSweep(plan, { mostBytes: 4000 });
  const bounds = [0n];
  while (cramped.run(1000) !== "finished" && bounds.length < 2000) bounds.push(cramped.count);
  expect(bounds.every((bound, index) => bound >= (bounds[index - 1] ?? 0n) && bound <= total)).toBe(true);
  expect(bounds.at(-1)).toBeGreaterThan(0n);
});

it("declines when its sets of states do not fit", () => {
  const plan = planOf("var b[12] in bool\nlet s = sum((i*i + 1) * b[i] for i in 0..11)\nshow s");
  expect(() => countOf(new ProjectedSweep(plan, { mostBytes: 10_000 }))).toThrow(Declined);
});

it("begins again on the trunk of a symmetry, if that has far fewer states", () => {
  const text = `var x[2][11] in 1..11
    require allDifferent(x[0]) && allDifferent(x[1]) && all(x[0][c] != x[1][c] for c in 0..10)`;
  const finder = new SymmetryFinder(finish(presolve(finish(compile(parse(text))).problem)) as Presolved);
  finish(finder.find(1));
  const sweep = new SymmetricSweep(finder, {});
  expect(countOf(sweep, 1e4)).toBe(39_916_800n * 14_684_570n);
  expect(sweep.work).toBeLessThan(1e7);
});
