import { expect, test } from "vitest";
import * as u from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";
import { truthOf } from "../engines/oracle.js";
import { randomModel } from "../engines/random-model.js";

const MODELS = Number(process.env.MODELS ?? 80);
const text = (value: unknown) => JSON.stringify(value);

/** Runs `ask` on the model with the assumptions required. */
function assuming<Answer>(model: u.Model, assume: readonly u.Condition[], ask: () => Answer) {
  const { length } = model.requirements;
  for (const condition of assume) model.require(condition);
  try {
    return ask();
  } finally {
    model.requirements.length = length;
  }
}

function randomAssumption(unknowns: readonly u.Expression[], random: Random, depth = 2): u.Condition {
  const x = unknowns[random.below(unknowns.length)];
  const y = unknowns[random.below(unknowns.length)];
  const value = () => random.below(10) - 3;
  const part = () => randomAssumption(unknowns, random, depth - 1);
  const makers = [
    () => x.equals(value()),
    () => x.notEquals(value()),
    () => x.atLeast(value()),
    () => x.atMost(value() + 4),
    () => x.lessThan(value() + 4),
    () => x.greaterThan(value()),
    () => x.in([value(), value(), value(), value()]),
    () => x.notIn([value(), value()]),
    () => ("implies" in x ? (x as u.Condition) : x.in({ min: value() })),
    () => (random.below(2) ? x.plus(y).atLeast(value()) : x.mod(y).notEquals(1)),
    () => part().not(),
    () => part().or(part()),
    () => part().implies(part()),
    () => u.any(part().and(part()), part(), random.below(9) === 0),
  ];
  return makers[random.below(depth > 0 ? makers.length : 10)]();
}

test("random sequences of questions to one solver agree with the evaluator", async () => {
  for (let seed = 0; seed < MODELS; seed++) {
    const random = new Random(seed + 1);
    const { model, show: shown } = randomModel(seed);
    const unknowns = [...model.unknowns.keys()];
    const solver = new u.Solver(model);
    const unfinished: (() => unknown)[] = [];
    for (let turn = 0; turn < 10; turn++) {
      const label = `seed ${seed}, turn ${turn}`;
      const assume = Array.from({ length: random.below(3) }, () => randomAssumption(unknowns, random));
      const show = (random.below(2) && shown) || unknowns.filter(() => random.below(5) > 0);
      const engine = ([undefined, undefined, undefined, "learning", "backtrack"] as const)[random.below(5)];
      const options = { show, assume, engine, seed: random.below(2) * turn };
      const { lines, best } = assuming(model, assume, () => truthOf(model, show));
      const checkSolve = ({ status, solution, objective }: u.SolveResult<unknown>) => {
        expect(objective, label).toBe(best);
        if (lines.length === 0) expect(status, label).toBe("unsatisfiable");
        else expect(lines, label).toContain(text(solution));
      };
      const checkListing = (found: unknown[], listing: u.Listing, limit = Infinity) => {
        expect(lines, label).toEqual(expect.arrayContaining(found.map(text)));
        if (!model.objective) expect(new Set(found.map(text)).size, label).toBe(Math.min(lines.length, limit));
        if (!model.objective) expect(found.length, label).toBe(Math.min(lines.length, limit));
        else if (listing.status !== "satisfied") expect(listing.objective, label).toBe(best);
      };
      const checkPossible = (result: u.PossibleResult<unknown>) => {
        const columns = show.map((_, index) => [...new Set(lines.map((line) => JSON.parse(line)[index]))]);
        expect(result, label).toMatchObject({
          status: lines.length > 0 ? "complete" : "unsatisfiable",
          possible: columns.map((values) => values.sort((left, right) => left - right)),
        });
      };
      const questions = [
        () => checkSolve(solver.solve(options)),
        () => expect(solver.count(options).count, label).toBe(BigInt(lines.length)),
        () => checkPossible(solver.possible(options)),
        () => checkPossible(assuming(model, assume, () => u.possible(model, { show, engine }))),
        () => {
          const limit = 1 + random.below(4);
          const listing = solver.solutions({ ...options, limit });
          checkListing([...listing], listing, limit);
        },
        () => {
          const listing = solver.solutions(options);
          const iterator = listing[Symbol.iterator]();
          const found = Array.from({ length: 1 + random.below(4) }, () => iterator.next());
          const read = found.filter(({ done }) => !done).map(({ value }) => value);
          if (random.below(3) === 0) iterator.return?.();
          else unfinished.push(() => checkListing([...read, ...{ [Symbol.iterator]: () => iterator }], listing));
        },
        async () => {
          const controller = new AbortController();
          for await (const found of solver.solutionsAsync({ ...options, signal: controller.signal })) {
            expect(lines, label).toContain(text(found));
            controller.abort();
          }
          expect(solver.possible({ ...options, timeLimit: 0 }).status).toBe("stopped");
        },
        async () => {
          const listing = solver.solutionsAsync(options);
          const found: unknown[] = [];
          const read = async () => {
            for await (const solution of listing) found.push(solution);
          };
          const [, solved, counted, surveyed] = await Promise.all([
            read(),
            solver.solveAsync(options),
            solver.countAsync(options),
            solver.possibleAsync(options),
          ]);
          checkListing(found, listing);
          checkSolve(solved);
          checkPossible(surveyed);
          expect(counted.count, label).toBe(BigInt(lines.length));
        },
        async () =>
          expect((await solver.whyAsync(options)).status, label).toBe(lines.length > 0 ? "satisfied" : "unsatisfiable"),
      ];
      await questions[random.below(questions.length)]();
      if (random.below(4) === 0) unfinished.shift()?.();
    }
    for (const resume of unfinished) resume();
  }
}, 600_000);

function queens(size: number) {
  const model = new u.Model();
  const queen = model.ints("queen", size, { min: 0, max: size - 1 });
  for (const slope of [0, 1, -1]) model.require(u.allDifferent(queen.map((column, row) => column.plus(slope * row))));
  return { model, queen };
}

test("a long question passes to a fresh search, and no solution is lost or repeated", () => {
  const { model, queen } = queens(12);
  const solver = new u.Solver(model);
  const assume = [queen[0].atMost(1)];
  expect(solver.solve({ assume }).stats.engine).toBe("learning");
  expect(solver.count({ assume })).toMatchObject({ count: 1306n, stats: { engine: "loops" } });
  const listing = solver.solutions({ assume });
  const found = Array.from(listing, text);
  expect([found.length, new Set(found).size, listing.stats.engine]).toEqual([1306, 1306, "loops"]);
});

test("a question that is stopped anywhere leaves the solver sound", async () => {
  const model = new u.Model();
  const x = model.ints("x", 6, { min: 0, max: 99 });
  let interrupt = () => {};
  let callsLeft = Infinity;
  const isOdd = (a: number, b: number) => {
    if (--callsLeft === 0) interrupt();
    return (a + b) % 2 === 1;
  };
  for (let index = 1; index < 6; index++) model.require(u.satisfies([x[index - 1], x[index]], isOdd));
  const solver = new u.Solver(model);
  const expectSound = () => expect(solver.count({ assume: x.map((item) => item.atMost(3)) }).count).toBe(128n);
  for (const calls of [1, 7, 50, 3000]) {
    const controller = new AbortController();
    [interrupt, callsLeft] = [() => controller.abort(), calls];
    const assume = [x[0].atLeast(50)];
    expect((await solver.countAsync({ assume, signal: controller.signal })).status).toBe("stopped");
    expectSound();
    [interrupt, callsLeft] = [() => expect.fail("a fault of the user's"), calls];
    expect(() => [...solver.solutions({ assume })]).toThrow("a fault of the user's");
    expectSound();
  }
});

test("preferences, ranked objectives, hints and ties heed the assumptions", () => {
  const model = new u.Model();
  const [x, y] = model.ints("v", 2, { min: 0, max: 5 });
  model.prefer("small", x.plus(y).atMost(4), 3);
  model.maximize(y.div(2));
  const solver = new u.Solver(model);
  const show = [x, y];
  expect(solver.solve({ show, hint: [5, 5], assume: [x.equals(0)] })).toMatchObject({
    status: "optimal",
    solution: [0, 4],
    objectives: [0, 2],
  });
  expect(solver.solve({ assume: [x.equals(5)] })).toMatchObject({ objectives: [3, 2], bound: 3, broken: ["small"] });
  expect(solver.count({ allOptimal: true, assume: [x.atLeast(1)] }).count).toBe(3n);
  expect(solver.possible({ show, assume: [x.atLeast(4)] }).possible).toEqual([
    [4, 5],
    [0, 1, 2, 3, 4, 5],
  ]);
  expect(solver.possible({ show: y, assume: [x.atLeast(3), model.penalty().equals(0)] }).possible).toEqual([0, 1]);
  expect(solver.solve({ gap: 0.5 })).toMatchObject({ objective: 0, gap: 0 });
});

test("what one question prefers does not steer the next", () => {
  const { model, queen } = queens(6);
  const solver = new u.Solver(model);
  const ask = () => [0, 5].map((seed) => solver.solve({ show: queen, seed }).solution);
  const first = ask();
  expect(solver.possible({ show: queen[0] }).possible).toEqual([1, 2, 3, 4]);
  expect(ask()).toEqual(first);
});

test("a solver keeps the model as it stood", () => {
  const model = new u.Model();
  const x = model.int("x", { min: 1, max: 3 });
  const solver = new u.Solver(model);
  model.require(x.equals(1));
  model.maximize(x);
  const later = model.bool("later");
  expect([...solver.solutions()]).toEqual([{ x: 1 }, { x: 2 }, { x: 3 }]);
  expect(() => solver.solve({ assume: [later] })).toThrow(u.ModelError);
});

test("assumptions may bound an open range, or keep arithmetic exact", () => {
  const model = new u.Model();
  const n = model.int("n", { min: 1 });
  model.require(u.isPrime(n.times(n).plus(1)));
  const solver = new u.Solver(model);
  expect(solver.solve({ show: n, assume: [n.atLeast(7)] }).solution).toBe(10);
  expect(solver.possible({ show: n, assume: [n.atMost(10)] }).possible).toEqual([1, 2, 4, 6, 10]);
  expect(() => solver.possible()).toThrow(/range of n has no end/);
});

test("why names assumptions by their text", () => {
  const model = new u.Model();
  const [x, y] = model.ints("v", 2, { min: 0, max: 5 });
  model.require("five in all", x.plus(y).equals(5));
  expect(new u.Solver(model).why({ assume: [x.equals(1), y.atLeast(0), y.equals(1)] }).conflict).toEqual([
    "five in all",
    "v[0] == 1",
    "v[1] == 1",
  ]);
});

test("possible has the shape of show, with names and truth values", () => {
  const model = new u.Model();
  const fuel = model.choice("fuel", ["petrol", "diesel", "electric"]);
  const gears = model.int("gears", [1, 5, 6]);
  model.require(fuel.is("electric").iff(gears.equals(1)));
  const show = { fuel, more: [gears, gears.atLeast(5)] } as const;
  const { possible } = new u.Solver(model).possible({ show, assume: [fuel.isNot("electric")] });
  const typed: { fuel: ("petrol" | "diesel" | "electric")[]; more: [number[], boolean[]] } = possible;
  expect(typed).toEqual({ fuel: ["petrol", "diesel"], more: [[5, 6], [true]] });
  expect(u.possible(model).possible).toEqual({ fuel: ["petrol", "diesel", "electric"], gears: [1, 5, 6] });
});

test("possible costs by the values that it finds, not by the width of a range", () => {
  const { possible, stats } = u.possible(u.parse("var x, k in 0..10**12\nrequire x == 300000000000 * k + 7"));
  expect(possible).toEqual({ x: [7, 300000000007, 600000000007, 900000000007], k: [0, 1, 2, 3] });
  expect(stats.nodes).toBeLessThan(1000);
  expect(() => u.possible(u.parse("var x in 0..10**9"))).toThrow(/x has too many possible values.*100,000/);
});

test("possible does not search between the multiples that a total can be", () => {
  const model = u.parse(`param price = [0, 1010, 3070]
var pick[7] in 0..2
var total in 0..99999
require total == 5 + sum(price[pick[i]] * (i + 1) for i in 0..6)
show total`);
  const totals = Array.from(u.solutions(model), ({ total }) => Number(total)).sort((left, right) => left - right);
  expect(u.possible(model).possible).toEqual({ total: totals });
  const coins = u.parse("var coin[40] in bool\nlet total = sum(10 * (i + 1) * coin[i] for i in 0..39) - 3\nshow total");
  const { possible, stats } = u.possible(coins);
  expect(possible.total).toEqual(Array.from({ length: 821 }, (_, tens) => 10 * tens - 3));
  expect(stats.nodes).toBeLessThan(100_000);
});

test("a probe that proves long passes to a fresh search", () => {
  const model = u.parse("var x in 1..3000000\nrequire x*x % 1000003 == 4");
  expect(u.possible(model).possible).toEqual({ x: [2, 1000001, 1000005, 2000004, 2000008] });
});

test("bad questions are refused", async () => {
  const { model, queen } = queens(4);
  const solver = new u.Solver(model);
  expect(() => new u.Solver({} as u.Model)).toThrow(/expected a Model/);
  expect(() => solver.solve({ assume: queen[0].equals(1) as never })).toThrow(/assume must be an array of conditions/);
  expect(() => solver.solve({ assume: [queen[0] as never] })).toThrow(/assume needs a condition/);
  expect(() => solver.possible({ limit: 1 } as never)).toThrow(/only a listing/);
  await expect(solver.whyAsync({ asume: [] } as never)).rejects.toThrow(/no option "asume"/);
  expect(() => u.solve(model, { assume: [] } as never)).toThrow(/no option "assume" here; ask a Solver/);
});
