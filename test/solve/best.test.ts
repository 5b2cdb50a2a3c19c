// Ranked objectives, preferences, hints, gaps and bounds, held against plain enumeration by the evaluator.
import { describe, expect, test } from "vitest";
import {
  count,
  type Expression,
  Model,
  parse,
  Solver,
  solutions,
  solutionsAsync,
  solve,
  sum,
} from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";
import { Inquiry } from "../../src/solve/inquiry.js";
import { truthOf } from "../engines/oracle.js";
import { randomModel } from "../engines/random-model.js";

/** A longer run: `MODELS=20000 npx vitest run test/solve/best`. */
const MODELS = Number(process.env.MODELS ?? 120);
const ENGINES = ["auto", "learning", "loops", "backtrack"] as const;

function compare(left: readonly number[], right: readonly number[]): number {
  return left.map((cost, rank) => cost - right[rank]).find((difference) => difference !== 0) ?? 0;
}

/** A random model with some objectives and preferences, and each of its solutions, scored without their help. */
function randomCase(seed: number) {
  const { model, show: projection } = randomModel(seed);
  const random = new Random(seed + 1e6);
  const unknowns = [...model.unknowns.keys()];
  const unknown = () => unknowns[random.below(unknowns.length)];
  const some = <Item>(most: number, make: () => Item) => Array.from({ length: random.below(most + 1) }, make);
  const term = (): Expression =>
    [
      () => sum(some(3, () => unknown().times(random.below(7) - 3))),
      () => unknown().mod(3),
      () => unknown().div(unknown()),
    ][random.below(5) % 3]();
  model.objective = undefined;
  const wishes = some(4, () => ({ condition: term().atMost(random.below(4)), weight: random.below(4) }));
  const aims = some(2, () => ({ value: term(), sign: random.below(2) ? 1 : -1 }));
  if (wishes.length === 0) aims.push({ value: term(), sign: 1 });

  const show = projection ?? unknowns;
  const parts = [show, aims.map(({ value }) => value), wishes.map(({ condition }) => condition)];
  const signs = [...(wishes.length > 0 ? [1] : []), ...aims.map(({ sign }) => sign)];
  const rows = truthOf(model, parts).lines.map((line) => {
    const [solution, values, held] = JSON.parse(line);
    const penalty = wishes.reduce((total, { weight }, index) => total + (held[index] ? 0 : weight), 0);
    const objectives: number[] = wishes.length > 0 ? [penalty, ...values] : values;
    const broken = wishes.length > 0 ? wishes.flatMap((_, index) => (held[index] ? [] : `wish ${index}`)) : undefined;
    return { solution, objectives, broken, costs: objectives.map((value, rank) => signs[rank] * value) };
  });
  rows.sort((left, right) => compare(left.costs, right.costs));

  for (const { value, sign } of aims) model[sign === 1 ? "minimize" : "maximize"](value);
  for (const [index, { condition, weight }] of wishes.entries()) model.prefer(`wish ${index}`, condition, weight);
  return { model, show, rows, signs, random, engine: ENGINES[seed % ENGINES.length] };
}

const linesOf = (found: Iterable<unknown>) => Array.from(found, (solution) => JSON.stringify(solution)).sort();

describe("on random models", () => {
  const cases = Array.from({ length: MODELS }, (_, seed) => ({ label: `seed ${seed}`, ...randomCase(seed) }));

  test("each solution is scored truly and beats the last, every bound holds, and the last is the best", () => {
    for (const { label, model, show, rows, signs, engine } of cases) {
      const inquiry = new Inquiry(model, "list", { show, engine });
      let last: readonly number[] = [Infinity];
      for (let event = inquiry.step(); event !== "ended"; event = inquiry.step()) {
        const { objective = 0, objectives = [objective], broken, bound } = inquiry.score;
        if (bound !== undefined && rows.length > 0)
          expect(signs[0] * bound, label).toBeLessThanOrEqual(rows[0].costs[0]);
        if (event !== "solution") continue;
        const wanted = JSON.stringify([inquiry.solution(), objectives, broken]);
        const row = rows.find((row) => JSON.stringify([row.solution, row.objectives, row.broken]) === wanted);
        expect(row, label).toBeDefined();
        expect(compare(row?.costs ?? [], last), label).toBeLessThan(0);
        last = row?.costs ?? [];
      }
      expect(inquiry.status, label).toBe(rows.length > 0 ? "optimal" : "unsatisfiable");
      if (rows.length === 0) expect(inquiry.score, label).toEqual({});
      else
        expect([last, inquiry.score.bound, inquiry.score.gap], label).toEqual([
          rows[0].costs,
          rows[0].objectives[0],
          0,
        ]);
    }
  });

  test("allOptimal lists and counts the solutions that tie with the best, with a Solver too", () => {
    for (const { label, model, show, rows, engine } of cases) {
      const best = rows.filter(({ costs }) => compare(costs, rows[0].costs) === 0);
      const wanted = [...new Set(linesOf(best.map(({ solution }) => solution)))];
      const options = { show, engine, allOptimal: true };
      expect(linesOf(solutions(model, options)), label).toEqual(wanted);
      expect(new Solver(model).count(options).count, label).toBe(BigInt(wanted.length));
      expect(count(model, { show }).count, label).toBe(BigInt(new Set(linesOf(rows.map((row) => row.solution))).size));
    }
  });

  test("a hint that is a solution comes first, and no hint changes the best", () => {
    for (const { label, model, show, rows, engine, random } of cases) {
      const hint = rows.at(random.below(rows.length))?.solution ?? [];
      if (rows.length > 0) expect([...solutions(model, { show, engine, hint, limit: 1 })], label).toEqual([hint]);
      const spoilt = hint.map(
        (value: unknown) => [value, null, typeof value === "number" ? random.below(6) : true][random.below(3)],
      );
      const { objective, objectives = [objective] } = new Solver(model).solve({ show, engine, hint: spoilt });
      expect(objectives, label).toEqual(rows.at(0)?.objectives ?? [undefined]);
    }
  });

  test("a listing with a hint has each solution once", () => {
    for (let seed = 0; seed < MODELS; seed++) {
      const { model, show } = randomModel(seed);
      model.objective = undefined;
      const { lines } = truthOf(model, show);
      if (lines.length === 0) continue;
      const hint = JSON.parse(lines[seed % lines.length]);
      const found = [...solutions(model, { show, hint, engine: ENGINES[seed % ENGINES.length] })];
      expect([found[0], linesOf(found)], `seed ${seed}`).toEqual([hint, lines]);
    }
  });

  test("a search that ends on its gap is that near the best, and is optimal only if it is the best", () => {
    for (const { label, model, show, rows, signs, engine } of cases.filter(({ rows }) => rows.length > 0)) {
      const {
        status,
        objective = 0,
        objectives = [objective],
        bound = 0,
        gap,
      } = solve(model, { show, engine, gap: 0.6 });
      expect(gap, label).toBeLessThanOrEqual(0.6);
      expect(signs[0] * bound, label).toBeLessThanOrEqual(rows[0].costs[0]);
      if (status === "optimal") expect(objectives, label).toEqual(rows[0].objectives);
      else expect(status, label).toBe("satisfied");
    }
  });
});

describe("the gap", () => {
  const climbing = parse("var x in 1..100\nmaximize x");

  test("ends a search as soon as it is small enough", () => {
    const result = solve(climbing, { engine: "backtrack", gap: 0.25 });
    expect(result).toMatchObject({ status: "satisfied", objective: 75, bound: 100, gap: 0.25 });
    expect(solve(climbing, { engine: "backtrack", gap: 0.001 })).toMatchObject({ status: "optimal", gap: 0 });
  });

  test("counts if it is reached as the search is stopped", async () => {
    const controller = new AbortController();
    const listing = solutionsAsync(climbing, { engine: "backtrack", gap: 0.25, signal: controller.signal });
    for await (const { x } of listing) if (x === 75) controller.abort();
    expect(listing.status).toBe("satisfied");
  });

  test("is allowed to each objective in turn", () => {
    const model = parse("var x, y in 1..100\nmaximize x\nmaximize y");
    const result = solve(model, { gap: 0.25, hint: { x: 80, y: 1 }, engine: "backtrack" });
    expect(result).toMatchObject({ status: "satisfied", objectives: [80, 75], bound: 100, gap: 0.2 });
  });

  test.each([[-0.1], [5], [Number.NaN], ["1%"]])("cannot be %s", (gap) => {
    expect(() => solve(climbing, { gap: gap as number })).toThrow(/gap must be a share from 0 to 1/);
  });

  test("does not go with allOptimal, nor that with solve", () => {
    expect(() => solutions(climbing, { gap: 0.1, allOptimal: true })).toThrow(/cannot be given with a gap/);
    expect(() => solve(climbing, { allOptimal: true } as object)).toThrow(/only a listing or a count/);
  });
});

describe("a hint", () => {
  test("that breaks a condition is mended nearby", () => {
    const model = parse("var p[60] in 0..59\nrequire allDifferent(p)\nrequire p[7] != 52");
    const p = Array.from({ length: 60 }, (_, index) => 59 - index);
    const found = solve(model, { hint: { p } }).solution?.p as number[];
    expect(found.filter((value, index) => value !== p[index])).toHaveLength(2);
  });

  test("on expressions leads the unknowns behind them, even if it is partly wrong", () => {
    const model = parse(
      "var x, y in 0..999\nrequire x > y\nlet total = x + y\nlet lead = x - y\nlet twice = 2*x\nshow total, lead, twice",
    );
    expect(solve(model, { hint: { total: 700, lead: 100, twice: 2 } }).solution).toEqual({
      total: 700,
      lead: 100,
      twice: 800,
    });
  });

  const model = new Model();
  const show = {
    row: model.ints("row", 2, [1, 2]),
    lit: model.bool("lit"),
    fuel: model.choice("fuel", ["oil", "gas"]),
  };

  test.each<[unknown, string]>([
    [[1], "the hint must be an object of names, but is an array"],
    [{ rows: [] }, 'the hint names "rows", but a solution shows row, lit, fuel'],
    [{ row: 1 }, "the hint for row must be an array, but is 1"],
    [{ row: [1, 1, 1] }, "the hint for row has 3 items, but a solution has 2"],
    [{ row: [1, 1.5] }, "the hint for row[1] must be a whole number"],
    [{ lit: "yes" }, 'the hint for lit must be true or false, but is "yes"'],
    [{ fuel: 1 }, "the hint for fuel must be one of the names oil, gas, but is 1"],
  ])("of another shape is refused: %j", (hint, message) => {
    expect(() => solve(model, { show, hint: hint as object })).toThrow(message);
  });

  test("may hold values that are gone", () => {
    const hint = { row: [9, 2], lit: true, fuel: "coal" as "oil" };
    expect(solve(model, { show, hint }).solution).toMatchObject({ row: [expect.any(Number), 2], lit: true });
  });
});

test("ranges with no end take objectives, preferences, hints and allOptimal", () => {
  const model = parse("var x, y in 0..\nrequire x + y >= 40\nprefer x % 7 == 3\nminimize x + y\nmaximize y % 2");
  expect(solve(model)).toMatchObject({ status: "optimal", objectives: [0, 40, 1], bound: 0, broken: [] });
  expect(linesOf(solutions(model, { allOptimal: true, show: model.lookup("x") }))).toEqual(["17", "3", "31"]);
  const listing = solutions(parse("var x, y in 5..\nrequire y == x*x + 1\nminimize y"), {
    hint: { x: 5000 },
    limit: 1,
  });
  expect([...listing]).toEqual([{ x: 5000, y: 25_000_001 }]);
});

test("penalty() counts later preferences too, but a Solver's only those that it was made with", () => {
  const model = new Model();
  const x = model.int("x", { min: 0, max: 9 });
  const show = model.penalty();
  model.minimize(x.plus(show));
  model.prefer(x.atLeast(8), 5);
  const solver = new Solver(model);
  model.prefer("odd", x.mod(2).equals(1), 2);
  expect(solve(model, { show })).toMatchObject({ solution: 5, objective: 6, broken: ["8 <= x"] });
  expect(solver.solve({ show })).toMatchObject({ solution: 5, objective: 5 });
  expect(solver.solve({ show, assume: [show.equals(0)] })).toMatchObject({ solution: 0, objective: 8, broken: [] });
  model.prefer(show.atMost(3));
  expect(() => solve(model)).toThrow("a preference cannot use penalty()");
});
