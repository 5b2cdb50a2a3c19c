import { describe, expect, it, vi } from "vitest";
import type { Thresholds } from "../../src/encoding/thresholds.js";
import { Core } from "../../src/engines/learning/core/core.js";
import { LearningSearch } from "../../src/engines/learning/learning.js";
import { DEFAULT_PARAMETERS } from "../../src/engines/learning/parameters.js";
import { lower } from "../../src/engines/lowering/lower.js";
import { abs, allDifferent, count, Model, parse, solve } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { type Presolved, presolve } from "../../src/presolve/presolve.js";
import { SolutionReader } from "../../src/solve/reader.js";
import { checkCore, newTally } from "../propagation/checking.js";
import { costModel } from "./cost-model.js";
import { filterModel, THRESHOLDS } from "./filter-model.js";
import { hardModel } from "./hard-model.js";
import { randomModel } from "./random-model.js";
import { schedulingModel } from "./scheduling-model.js";

/** A longer run: `MODELS=100000 npx vitest run test/engines/learning`. */
const MODELS = Number(process.env.MODELS ?? 200);
const BATCH = 200;
const engine = "learning";

/** Restarts, forgetting and the other strategies all come early, so that small models reach them. */
const HASTY = {
  ...DEFAULT_PARAMETERS,
  conflictsPerGuidedRun: 4,
  conflictsPerActiveRun: 3,
  conflictsPerRephasing: 5,
  firstClauseLimit: 6,
  clauseLimitStep: 1,
  limitRisePerRepeat: 1,
  headStart: 2000,
  // A reason of the relaxation follows from a sum of rows, which `linear.test.ts` holds it against.
  strategies: DEFAULT_PARAMETERS.strategies.filter((name) => name !== "linear"),
  leastTurn: 1000,
};

function checkedSearch(
  presolved: Presolved,
  goal: "count" | "optimize",
  tally: ReturnType<typeof newTally>,
  thresholds?: Thresholds,
) {
  return new LearningSearch(
    checkCore(new Core(finish(lower(presolved, thresholds)), HASTY), tally),
    goal,
    presolved.problem.shown,
  );
}

function check(
  { model, show }: ReturnType<typeof randomModel>,
  peer: "exhaustive" | "loops",
  label: string,
  tally: ReturnType<typeof newTally>,
  thresholds: Thresholds,
) {
  const { problem } = finish(compile(model, show));
  const presolved = finish(presolve(problem));
  if (presolved.kind !== "ready") return;
  const counting = checkedSearch(presolved, "count", tally, thresholds);
  expect(counting.run(Infinity)).toBe("finished");
  expect(counting.count, label).toBe(count(model, { show, engine: peer }).count);
  if (!problem.objective) return;
  const reader = new SolutionReader(problem);
  const optimizing = checkedSearch(presolved, "optimize", tally, thresholds);
  while (optimizing.run(Infinity) === "solution") reader.read(optimizing.values);
  expect(reader.objective, label).toBe(solve(model, { show, engine: peer }).objective);
}

describe("with every explanation and learnt clause checked", () => {
  for (let first = 0; first < MODELS; first += BATCH) {
    it(`agrees with exhaustive on the random models from seed ${first}`, () => {
      const tally = newTally();
      for (let seed = first; seed < first + BATCH; seed++)
        check(randomModel(seed), "exhaustive", `seed ${seed}`, tally, THRESHOLDS[seed % 3]);
      expect(tally.reasons).toBeGreaterThan(1000);
    });

    it(`agrees with loops on schedules and packings, from seed ${first}`, () => {
      const tally = newTally();
      for (let seed = first; seed < first + BATCH / 10; seed++)
        check({ model: schedulingModel(seed), show: undefined }, "loops", `seed ${seed}`, tally);
      expect(tally.reasons).toBeGreaterThan(200);
    });

    it(`agrees with exhaustive under every strategy, from seed ${first}`, () => {
      const tally = newTally();
      for (let seed = first; seed < first + BATCH / 10; seed++) {
        const model = costModel(seed);
        const { problem } = finish(compile(model));
        const presolved = finish(presolve(problem));
        if (presolved.kind !== "ready") continue;
        const reader = new SolutionReader(problem);
        const search = checkedSearch(presolved, "optimize", tally);
        while (search.run(Infinity) === "solution") reader.read(search.values);
        expect(reader.objective, `seed ${seed}`).toBe(solve(model, { engine: "exhaustive" }).objective);
      }
      expect(tally.clauses).toBeGreaterThan(5);
    });

    it(`agrees with loops on models full of conflicts, from seed ${first}`, () => {
      const tally = newTally();
      for (let seed = first; seed < first + BATCH / 25; seed++)
        check(hardModel(seed), "loops", `hard seed ${seed}`, tally, THRESHOLDS[seed % 3]);
      expect(tally.clauses).toBeGreaterThan(100);
    });

    it(`agrees with exhaustive on models that the filters work on, from seed ${first}`, () => {
      const tally = newTally();
      for (let seed = first; seed < first + BATCH / 5; seed++)
        check(filterModel(seed), "exhaustive", `filter seed ${seed}`, tally, THRESHOLDS[seed % 3]);
      expect(tally.clauses).toBeGreaterThan(50);
    });
  }
});

describe("wide ranges", () => {
  it.each([
    ["a cycle", "var x, y in 0..2000000000\nrequire x < y && y < x"],
    ["a cycle through a sum", "var x, y in 0..10**15\nvar z in 0..9\nrequire x + z < y && y <= x"],
    ["a cycle under each choice", "var x, y, z in 0..10**12\nrequire x < y && y < z && (z < x || z < y)"],
    ["a cycle through a maximum", "var x, y in 0..10**12\nrequire max(x, y) < x"],
  ])("refutes %s without creeping", (_, text) => {
    const result = solve(parse(text), { engine });
    expect(result.status).toBe("unsatisfiable");
    expect(result.stats.nodes).toBeLessThan(200);
  });

  it("splits a range whose bounds only creep", () => {
    const text = "var x in {-1073741824, 2147483646, 2147483647}\nvar y in 0..1\nrequire x % max(x + y, 1) == 0";
    expect(count(parse(text), { engine, timeLimit: 20 })).toMatchObject({ status: "complete", count: 4n });
  });

  it("reaches a distant optimum in few steps", () => {
    const result = solve(parse("var x, y in 0..10**14\nrequire 3*x + 5*y <= 10**14 && x <= y\nmaximize x"), { engine });
    expect(result.objective).toBe(12_500_000_000_000);
    expect(result.stats.nodes).toBeLessThan(5000);
  });

  it("is exact where a slack passes 2^53", () => {
    const text = "var x, y in {-9007199254740991, -1, 9007199254740990, 9007199254740991}\nrequire x < y";
    expect(count(parse(text), { engine }).count).toBe(6n);
  });
});

it("refutes a Hall interval without search", () => {
  const result = solve(parse("var a[12] in 1..11\nvar b[5] in 1..40\nrequire allDifferent(a, b)"), { engine });
  expect([result.status, result.stats.nodes]).toEqual(["unsatisfiable", 0]);
});

it("counts exactly across restarts and forgotten clauses", () => {
  const model = new Model();
  const series = model.ints("series", 8, { min: 0, max: 7 });
  model.require(allDifferent(series));
  model.require(allDifferent(series.slice(1).map((value, index) => abs(value.minus(series[index])))));
  const presolved = finish(presolve(finish(compile(model)).problem)) as Presolved;
  const core = new Core(finish(lower(presolved)), HASTY);
  const compacting = vi.spyOn(core.network.clauses, "compact");
  const search = new LearningSearch(core, "count", presolved.problem.shown);
  expect([search.run(Infinity), search.count]).toEqual(["finished", 40n]);
  expect(compacting).toHaveBeenCalled();
});

it("gives the same answers for a seed, and may give others for another", () => {
  const model = parse(
    "var q[20] in 0..19\nrequire allDifferent(q) && allDifferent(q[i] + i for i in 0..19) && allDifferent(q[i] - i for i in 0..19)",
  );
  const found = (seed: number) => JSON.stringify(solve(model, { engine, seed }).solution);
  expect(found(3)).toBe(found(3));
  expect(new Set([1, 2, 3, 4].map(found)).size).toBeGreaterThan(1);
});
