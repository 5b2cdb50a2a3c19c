import { describe, expect, it, vi } from "vitest";
import { Incumbent } from "../../src/engines/incumbent.js";
import { Core } from "../../src/engines/learning/core/core.js";
import { LearningSearch } from "../../src/engines/learning/learning.js";
import { DEFAULT_PARAMETERS, type Parameters, STRATEGY_NAMES } from "../../src/engines/learning/parameters.js";
import { Improve } from "../../src/engines/learning/strategies/improve.js";
import { lower } from "../../src/engines/lowering/lower.js";
import { isSolution } from "../../src/evaluation/solution.js";
import { type Model, parse, solve } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import { confirm } from "../../src/solve/confirm.js";
import { costModel } from "./cost-model.js";
import { truthOf } from "./oracle.js";
import { randomModel } from "./random-model.js";

/** A longer run: `MODELS=20000 npx vitest run test/engines/strategies`. */
const MODELS = Number(process.env.MODELS ?? 120);

/** Optimises for at most `work`, confirming each solution. `onStep` sees the incumbent on the way. */
function optimize(
  model: Model,
  parameters: Partial<Parameters>,
  work: number,
  onStep?: (incumbent: Incumbent) => void,
) {
  const { problem } = finish(compile(model));
  const presolved = finish(presolve(problem));
  const incumbent = new Incumbent(problem);
  if (presolved.kind !== "ready") return undefined;
  const core = new Core(finish(lower(presolved)), { ...DEFAULT_PARAMETERS, ...parameters });
  const search = new LearningSearch(core, "optimize", presolved.problem.shown, incumbent);
  for (let outcome = "paused"; outcome !== "finished" && search.work < work; onStep?.(incumbent)) {
    outcome = search.run(1);
    if (outcome === "solution") confirm(problem, search.values);
  }
  return incumbent;
}

it("with each strategy alone and all together, every bound is true and every optimum is the evaluator's", () => {
  const teams = [...STRATEGY_NAMES.map((name) => [name]), STRATEGY_NAMES];
  const reached = teams.map(() => 0);
  let tried = 0;
  for (let seed = 0; seed < MODELS; seed++) {
    const model = seed % 6 === 5 ? randomModel(seed).model : costModel(seed - Math.floor(seed / 6));
    if (!model.objective) continue;
    const { best } = truthOf(model);
    const least = best === undefined ? Infinity : (model.objective.sense === "maximize" ? -best : best) + 0;
    tried++;
    for (const [team, strategies] of teams.entries()) {
      const label = `seed ${seed}, ${strategies}`;
      const incumbent = optimize(
        model,
        { strategies, headStart: 0, leastTurn: 300 },
        strategies.length > 1 ? Infinity : 150_000,
        ({ bound }) => {
          if (bound > least) expect(bound, label).toBe(least);
        },
      );
      if (incumbent?.isClosed) expect(incumbent.cost, label).toBe(least);
      reached[team] += Number((incumbent?.cost ?? Infinity) === least);
    }
  }
  expect(reached.at(-1)).toBe(tried);
  // Not every strategy can prove an optimum, but each but the probing should find it.
  for (const [team, [name]] of teams.entries())
    if (name !== "probe" && name !== "linear") expect(reached[team] / tried, name).toBeGreaterThan(0.85);
});

it.each(["neighbourhoods", "probe"])("%s leaves the work to the tree search when it has none", (name) => {
  // The best so far cannot be completed, and probing fixes every variable.
  const model = parse(`var x[4] in 0..9
    require allDifferent(x) && x[0] + x[1] <= 1 && x[0] <= x[1] && x[2] + x[3] <= 5 && x[2] <= x[3]
    minimize x[0] + x[1] + x[2] + x[3]`);
  const { problem } = finish(compile(model));
  const incumbent = new Incumbent(problem);
  incumbent.offer([9, 8, 7, 6]);
  const parameters = { ...DEFAULT_PARAMETERS, strategies: [name] };
  const core = new Core(finish(lower(finish(presolve(problem)))), parameters);
  const search = new LearningSearch(core, "optimize", problem.shown, incumbent);
  while (search.run(1) !== "finished" && search.work < 1e6);
  expect(incumbent).toMatchObject({ cost: 6, bound: 6 });
});

it("after the windows of an open range, strategies start only from a solution of what is left", () => {
  const { turn } = Improve.prototype;
  const starts = [];
  vi.spyOn(Improve.prototype, "turn").mockImplementation(function (allowance) {
    const { values } = this.incumbent;
    starts.push(!values || isSolution(this.core.lowered.presolved.written, values));
    return turn.call(this, allowance);
  });
  const model = parse(`var next[5] in 0..4
    var late in 0..
    require circuit(next) && late + 100 * next[0] >= 400
    minimize late + 500 * next[0] + next[1]`);
  expect(solve(model, { engine: "learning" })).toMatchObject({ status: "optimal", objective: 802, bound: 802 });
  vi.restoreAllMocks();
  expect(new Set(starts)).toEqual(new Set([true]));
});

describe("within a fixed amount of work", () => {
  const noise = (a: string, b: string, modulus: number) =>
    `(${a} * ${a} * 31 + ${b} * ${b} * ${b} * 17 + ${a} * ${b} * 101) % ${modulus}`;
  const assignment = parse(`param cost = [[${noise("w", "t", 997)} for t in 0..29] for w in 0..29]
    var task[30] in 0..29
    require allDifferent(task)
    minimize sum(cost[w][task[w]] for w in 0..29)`);

  it("the first answer to an assignment is no worse than a greedy program's", () => {
    const free = new Set(Array(30).keys());
    let greedy = 0;
    for (let w = 0; w < 30; w++) {
      const costOf = (t: number) => (w * w * 31 + t * t * t * 17 + w * t * 101) % 997;
      const task = [...free].reduce((best, other) => (costOf(other) < costOf(best) ? other : best));
      free.delete(task);
      greedy += costOf(task);
    }
    const costs: number[] = [];
    optimize(assignment, {}, 500_000, ({ cost }) => cost < Infinity && costs.push(cost));
    expect(costs[0]).toBeLessThanOrEqual(greedy);
  });

  it("neighbourhoods bring an assignment within 2% of its optimum", () => {
    const { objective } = solve(assignment);
    expect(optimize(assignment, { strategies: ["neighbourhoods"] }, 2e7).cost).toBeLessThan(1.02 * objective);
  });

  it("neighbourhoods bring a job shop near its optimum, by keeping the order of tasks", () => {
    const shop = parse(`param length = [[1 + ${noise("j", "k", 23)} for k in 0..5] for j in 0..7]
      var start[8][6] in 0..600
      require all(start[j][k] + length[j][k] <= start[j][k+1] for j in 0..7 for k in 0..4)
      require all(noOverlap([start[j][(m + j*j) % 6] for j in 0..7], [length[j][(m + j*j) % 6] for j in 0..7]) for m in 0..5)
      minimize max(start[j][5] + length[j][5] for j in 0..7)`);
    expect(optimize(shop, { strategies: ["neighbourhoods"] }, 1.5e7).cost).toBeLessThan(1.03 * solve(shop).objective);
  });

  it("cores prove a sum of penalties that are forced in many separate places", () => {
    const triangles = parse(`var side[60][3] in bool
      minimize sum((1 + t % 3) * (side[t][k] == side[t][(k + 1) % 3]) for t in 0..59 for k in 0..2)`);
    expect(optimize(triangles, { strategies: ["cores"] }, 1e7)).toMatchObject({ cost: 120, bound: 120 });
  });

  it("a loose schedule's first answer takes work in step with its size", () => {
    const nodes = [1000, 4000].map((n) => {
      const { status, stats } = solve(
        parse(`var start[${n}] in 0..${3 * n}
        require all(start[i] + 12 <= start[i + 1] for i in 0..${n - 2} if i % 5 == 0)
        require cumulative(start, [1 + 7*i % 11 for i in 0..${n - 1}], [1 for i in 0..${n - 1}], 4)`),
      );
      expect(status).toBe("satisfied");
      return stats.nodes;
    });
    expect(nodes).toEqual([0, 0]);
  });
});

describe("presolve", () => {
  it("sees that an objective is a multiple of a sum that a condition bounds", () => {
    const model = parse(`param amount = [(i * i * 7919) % 8999 + 300 for i in 0..59]
      var pick[60] in bool
      require sum(amount[i] * pick[i] for i in 0..59) >= 97730
      minimize sum(100 * amount[i] * pick[i] for i in 0..59)`);
    expect(optimize(model, { strategies: ["tree"] }, 100_000).bound).toBe(9_773_000);
  });

  it.each([
    ["var a, b in 1..\nrequire 10*a >= 11*b && 10*b >= 11*a", "unsatisfiable"],
    ["var a, b, c in 0..\nrequire a > b && b > c && c > a", "unsatisfiable"],
    ["var a, b in 0..\nrequire 10*a >= 11*b && 10*b >= 11*a", "satisfied"],
    ["var a, b in 1..\nrequire 10*a >= 11*b && 12*b >= 10*a", "satisfied"],
  ])("adds up the conditions on open ranges: %s", (text, status) => {
    expect(solve(parse(text)).status).toBe(status);
  });
});
