// The linear strategy alone. All that it states or concludes is held against the problem's true solutions.
import { afterEach, expect, it, vi } from "vitest";
import { Rows } from "../../src/encoding/rows.js";
import { Incumbent } from "../../src/engines/incumbent.js";
import { Core } from "../../src/engines/learning/core/core.js";
import { LearningSearch } from "../../src/engines/learning/learning.js";
import { DEFAULT_PARAMETERS } from "../../src/engines/learning/parameters.js";
import { BranchAndCut } from "../../src/engines/linear/branch-and-cut.js";
import { Conclusions } from "../../src/engines/linear/conclusions.js";
import { Relaxation } from "../../src/engines/linear/relaxation.js";
import { Formulation } from "../../src/engines/linear/rows/formulation.js";
import { Tableau } from "../../src/engines/linear/simplex/tableau.js";
import { OpenNodes } from "../../src/engines/linear/tree/open-nodes.js";
import { lower } from "../../src/engines/lowering/lower.js";
import { Model, ModelError, sum } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import { not } from "../../src/propagation/literals.js";
import { LiteralStack } from "../../src/propagation/storage.js";
import { SolutionReader } from "../../src/solve/reader.js";
import { hugeModel } from "./huge-model.js";
import { linearModel } from "./linear-model.js";
import { truthOf } from "./oracle.js";
import { randomModel } from "./random-model.js";

const MODELS = Number(process.env.MODELS ?? 60);
const MOST_SOLUTIONS = 60;
const PARAMETERS = { ...DEFAULT_PARAMETERS, headStart: 0, strategies: ["linear"] as const };

afterEach(() => vi.restoreAllMocks());

function prepare(model: Model) {
  const { problem } = finish(compile(model));
  try {
    const presolved = finish(presolve(problem));
    return presolved.kind === "ready" ? { problem, presolved } : undefined;
  } catch (error) {
    if (error instanceof ModelError) return undefined;
    throw error;
  }
}

/** `watch` is given the incumbent before the search. Returns the costs and bounds on the way. */
function solveAlone({ problem, presolved }, watch?: (incumbent: Incumbent) => void) {
  const incumbent = new Incumbent(presolved.problem);
  const reader = new SolutionReader(problem);
  const search = new LearningSearch(new Core(finish(lower(presolved)), PARAMETERS), "optimize", [], incumbent);
  const bounds: number[] = [];
  watch?.(incumbent);
  for (let outcome = "paused"; outcome !== "finished"; bounds.push(incumbent.bound)) {
    outcome = search.run(1);
    if (outcome === "solution") reader.read(search.values);
  }
  return { best: reader.objective, cost: incumbent.cost, bounds };
}

it.each([
  ["linear models", (seed) => ({ model: linearModel(seed) })],
  ["models of every kind", (seed) => ({ model: randomModel(seed).model })],
  ["models of huge numbers", (seed) => hugeModel(seed, { showOneIn: 1e9, optimizeOneIn: 1 })],
])("finds the optimum of %s, and claims no bound beyond it", (_, make) => {
  let solved = 0;
  for (let seed = 0; seed < MODELS; seed++) {
    const { model, truth } = make(seed);
    const prepared = prepare(model);
    if (!prepared) continue;
    const { lines, best } = truth ?? truthOf(model);
    const found = solveAlone(prepared);
    expect(found.cost < Infinity, `seed ${seed}`).toBe(lines.length > 0);
    expect(found.best, `seed ${seed}`).toBe(best);
    expect(Math.max(...found.bounds), `seed ${seed}`).toBe(found.cost);
    solved++;
  }
  expect(solved).toBeGreaterThan(MODELS / 10);
});

/** A knapsack in three dimensions with some clashes: too large for the oracle, and large enough for a tree. */
function knapsack(seed: number): Model {
  const random = new Random(seed);
  const model = new Model();
  const picks = model.ints("x", 18, { min: 0, max: 1 + (seed % 2) });
  const weighed = () => sum(picks.map((pick) => pick.times(10 + random.below(90))));
  for (let left = 3; left > 0; left--) model.require(weighed().atMost(350));
  for (let left = seed % 20; left > 0; left--) model.require(sum(random.shuffled(picks).slice(0, 2)).atMost(1));
  model.maximize(weighed());
  return model;
}

it("agrees with the tree search when all its solutions come from open nodes", () => {
  for (const method of ["dive", "searchNearby"]) vi.spyOn(BranchAndCut.prototype, method).mockImplementation(() => []);
  const taken = vi.spyOn(OpenNodes.prototype, "take");
  for (let seed = 0; seed < MODELS / 5; seed++) {
    const prepared = prepare(knapsack(seed));
    const { cost, bounds } = solveAlone(prepared);
    const other = new Incumbent(prepared.presolved.problem);
    const core = new Core(finish(lower(prepared.presolved)), { ...PARAMETERS, strategies: ["tree"] });
    for (const search = new LearningSearch(core, "optimize", [], other); search.run(Infinity) !== "finished"; );
    expect([cost, Math.max(...bounds)], `seed ${seed}`).toEqual([other.cost, other.cost]);
  }
  expect(taken.mock.calls.length).toBeGreaterThan(MODELS / 2);
});

/** Some solutions, by signed variable, of a network that has the relaxation's variables but is searched without it. */
function solutionsOf(presolved): { at: number[]; cost: number }[] {
  const core = new Core(finish(lower(presolved)), { ...PARAMETERS, seed: 1 });
  const { trail, lowered } = core;
  if (!finish(core.propagateRoot())) return [];
  finish(new Formulation(lowered, new Rows(lowered.encoder)).build());
  core.grow();
  const solutions = [];
  while (solutions.length < MOST_SOLUTIONS && finish(core.solve([])) === "satisfied") {
    const at = Array.from(trail.lower.subarray(0, trail.signedCount));
    solutions.push({ at, cost: lowered.cost ? lowered.encoder.min(lowered.cost) : 0 });
    const sides = lowered.variables.flatMap(({ signed }) => [signed, signed ^ 1]);
    core.addClause(sides.map((signed) => not({ signed, bound: at[signed] })));
  }
  return solutions;
}

function totalOf(terms, at: (signed: number) => number): bigint {
  return terms.reduce((total, { weight, signed }) => total + BigInt(weight) * BigInt(at(signed)), 0n);
}

/** Checks that an entry's premises held before it, and with its opposite would break the inequality. */
function checkReason(conclusions, entry: number, bound: number): boolean {
  const { trail } = conclusions;
  const { terms, limit } = conclusions.statement();
  const stack = new LiteralStack(Float64Array);
  conclusions.explain(entry, bound, stack);
  const least = Array.from<number>(trail.rootLower);
  least[trail.signed[entry] ^ 1] = 1 - bound;
  for (let index = 0; index < stack.size; index += 2) {
    if (trail.lowerBefore(stack.data[index], entry) < stack.data[index + 1]) return false;
    least[stack.data[index]] = stack.data[index + 1];
  }
  const rising = terms.map(({ weight, signed }) => ({ weight: Math.abs(weight), signed: signed + Number(weight < 0) }));
  return totalOf(rising, (signed) => least[signed]) > BigInt(limit);
}

it("states no row, cut or sum that a better solution breaks, and gives reasons that follow from its sums", () => {
  // That would drop solutions on purpose.
  vi.spyOn(Relaxation.prototype, "breakDominance").mockImplementation(() => []);
  const { load } = Tableau.prototype;
  const { propagate } = Conclusions.prototype;
  const tally = { rows: 0, reasons: 0, conflicts: 0 };
  const faults = new Set<string>();
  let seed = 0;
  let better = () => [];
  const check = (terms, min: number, max: number) => {
    for (const { at } of better()) {
      const total = totalOf(terms, (signed) => at[signed]);
      if (total < min || total > max) faults.add(`seed ${seed}: a row`);
      tally.rows++;
    }
  };
  vi.spyOn(Tableau.prototype, "load").mockImplementation(function (rows, ...rest) {
    for (const { columns, weights, min, max } of rows.filter((row) => !this.rows.includes(row)))
      check(
        columns.map((column, term) => ({ signed: 2 * column, weight: weights[term] })),
        min,
        max,
      );
    load.call(this, rows, ...rest);
  });
  vi.spyOn(Conclusions.prototype, "propagate").mockImplementation(function () {
    const { trail } = this;
    const first = trail.size;
    const isConsistent = propagate.call(this);
    if (this.combination.isExact) check(this.statement().terms, -Infinity, this.statement().limit);
    for (let entry = first; entry < trail.size; entry++, tally.reasons++)
      for (const bound of [trail.after[entry], trail.before[entry] + 1])
        if (!checkReason(this, entry, bound)) faults.add(`seed ${seed}: a reason`);
    if (!isConsistent && !checkReason(this, trail.size, 1)) faults.add(`seed ${seed}: a conflict`);
    tally.conflicts += Number(!isConsistent);
    return isConsistent;
  });
  for (; seed < MODELS; seed++) {
    const prepared = prepare(seed % 5 === 4 ? randomModel(seed).model : linearModel(seed));
    if (!prepared) continue;
    const solutions = solutionsOf(prepared.presolved);
    solveAlone(prepared, (incumbent) => {
      better = () => solutions.filter(({ cost }) => cost < incumbent.cost);
    });
  }
  expect([...faults]).toEqual([]);
  expect(Math.min(tally.rows, tally.reasons, 10 * tally.conflicts)).toBeGreaterThan(MODELS / 2);
});
