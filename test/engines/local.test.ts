import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Incumbent } from "../../src/engines/incumbent.js";
import { landscapeOf } from "../../src/engines/local/landscape.js";
import { LocalSearch } from "../../src/engines/local/local-search.js";
import { Walk } from "../../src/engines/local/walk.js";
import { evaluateNodes } from "../../src/evaluation/evaluate.js";
import { type Model, parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { contains } from "../../src/model/domain.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { OverflowError } from "../../src/presolve/overflow/overflow.js";
import { type Presolved, presolve } from "../../src/presolve/presolve.js";
import { confirm } from "../../src/solve/confirm.js";
import { hugeModel } from "./huge-model.js";
import { randomModel } from "./random-model.js";
import { shapedModel } from "./shaped-model.js";

/** A longer run: `MODELS=20000 npx vitest run test/engines/local`. */
const MODELS = Number(process.env.MODELS ?? 240);

function presolved(model: Model) {
  try {
    const result = finish(presolve(finish(compile(model)).problem));
    return result.kind === "ready" ? result : undefined;
  } catch (error) {
    if (error instanceof OverflowError) return undefined;
    throw error;
  }
}

describe("at every step, the walk and the evaluator agree on whether it is at a solution, and on the cost", () => {
  it.each([
    ["any model", (seed: number) => randomModel(seed).model],
    ["numbers near the limit", (seed: number) => hugeModel(seed, { optimizeOneIn: 1 }).model],
    ["tours, orders, choices and followers", shapedModel],
  ])("%s", (_, modelOf) => {
    let solutions = 0;
    for (let seed = 0; seed < MODELS; seed++) {
      const ready = presolved(modelOf(seed));
      if (!ready) continue;
      const { nodes, variables, constraints, objective } = ready.problem;
      const landscape = finish(landscapeOf(ready.problem, ready.ranges, seed % 7 > 0));
      const walk = new Walk(landscape, variables.length, new Random(seed));
      if (landscape.decisions.size === 0 || !walk.start()) continue;
      const values = new Float64Array(nodes.length);
      const order = [...nodes.keys()];
      for (let step = 0; step < 100; step++) {
        values.set(walk.graph.values.subarray(0, variables.length));
        evaluateNodes(nodes, order, values);
        const holds = constraints.every(({ node }) => values[node] === 1);
        const cost = objective ? (objective.sense === "maximize" ? -1 : 1) * values[objective.node] : 0;
        const isUnderCap = !landscape.costCells.whole || cost < walk.found;
        const isInDomains = variables.every(({ domain }, id) => contains(domain, values[id]));
        if (!isInDomains || walk.isFeasible !== (holds && isUnderCap) || walk.cost !== cost)
          expect.fail(`seed ${seed}, step ${step}`);
        if (holds) solutions++;
        walk.step(step % 50 < 10 ? 100 : 0.5);
        walk.penalties.adapt(1);
      }
    }
    expect(solutions).toBeGreaterThan(10 * MODELS);
  });
});

/** The costs that local search alone reports within some work, each confirmed; and its weight by then. */
function search(text: string, work: number, { seed = 0 } = {}) {
  const ready = presolved(parse(text)) as Presolved;
  const meter = {
    work: 0,
    charge: (amount: number) => {
      meter.work += amount;
    },
  };
  const incumbent = new Incumbent(ready.problem);
  const local = new LocalSearch(ready, incumbent, seed, meter);
  const costs: number[] = [];
  while (meter.work < work && !incumbent.isClosed && local.weight > 0) {
    let paused = meter.work;
    for (const solution of local.turn(1e6)) {
      if (solution) confirm(ready.problem, solution);
      if (solution) costs.push(incumbent.cost);
      if (costs.length > 1 && meter.work - paused > 150_000) expect.fail("it went too long without a pause");
      paused = meter.work;
    }
  }
  return { costs, best: incumbent.cost, weight: local.weight };
}

const benchModel = (name: string) =>
  readFileSync(new URL(`../../bench/models/${name}.riddle`, import.meta.url), "utf8");

describe("within a fixed amount of work", () => {
  it.each([
    ["tour-50", 5e6, 1.03 * 5831],
    ["vans-25", 2e7, 1.04 * 612],
    ["wedding-80", 1.5e7, -0.96 * 387],
    ["set-cover-150x300", 1.2e7, 1.02 * 839],
  ])("comes near the best for %s", (name, work, good) => {
    expect(search(benchModel(name), work).best).toBeLessThanOrEqual(good);
  });

  const sizes = "param kg = [20 + (i * i * 37 + i * 11) % 70 for i in 0..39]\n";
  it.each([
    `var bin[40] in 1..24
    require all(sum(kg[p] * (bin[p] == b) for p in 0..39) <= 150 for b in 1..24)
    minimize max(bin)`,
    `var holds[40][24] in bool; var used[24] in bool
    require all(count(parcel) == 1 for parcel in holds)
    require all(sum(kg[p] * holds[p][b] for p in 0..39) <= 150 * used[b] for b in 0..23)
    minimize count(used)`,
  ])("packs bins as tightly as their total allows, in integers or Booleans (%#)", (text) => {
    const kg = Array.from({ length: 40 }, (_, i) => 20 + ((i * i * 37 + i * 11) % 70));
    expect(search(sizes + text, 8e6).best).toBe(Math.ceil(kg.reduce((sum, one) => sum + one) / 150));
  });

  it("places 300 queens, where there is no objective", () => {
    const queens = `var q[300] in 0..299
      require allDifferent(q) and allDifferent(q[i] + i for i in 0..299) and allDifferent(q[i] - i for i in 0..299)`;
    expect(search(queens, 1e7).costs).toEqual([0]);
  });
});

it("takes the same course for the same seed, and another for another", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => search(benchModel("tour-50"), 1e6, { seed }).costs);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

it("gives way where it finds no solution, and claims more while it gains", () => {
  const pigeons = "var hole[12] in 1..5\nrequire all(count(h == k for h in hole) <= 2 for k in 1..5)";
  expect(search(pigeons, 3.5e7).weight).toBeLessThan(0.5);
  expect(search(benchModel("wedding-80"), 1e6).weight).toBeGreaterThan(1);
});

it("goes on from a solution that lacks the variables which presolve added", () => {
  const model = parse(`var x[6] in 0..9
    require sum(x) >= 20
    let gaps = 10 * x[0] * x[1]
    minimize sum((i + 1) * x[i] for i in 0..5)
    show gaps`);
  const ready = presolved(model) as Presolved;
  expect(ready.problem.variables.length).toBeGreaterThan(6);
  const walk = new Walk(finish(landscapeOf(ready.problem, ready.ranges, false)), 7, new Random(0));
  expect(walk.load([0, 0, 2, 0, 9, 9])).toBe(true);
  expect([...walk.graph.values.subarray(0, 7)]).toEqual([0, 0, 2, 0, 9, 9, 0]);
  expect(walk.load([0, 0, 2, 0, 9, 10])).toBe(false);
});
