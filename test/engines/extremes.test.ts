// Numbers near the limits of 32 and 53 bits, and models at the limits of size.
import { describe, expect, it } from "vitest";
import * as u from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { LIMIT } from "../../src/model/numbers/arithmetic.js";
import { finish } from "../../src/model/steps.js";
import { rangesOf } from "../../src/presolve/bounds/ranges.js";
import { findOverflow, OverflowError } from "../../src/presolve/overflow/overflow.js";
import { ENGINE_NAMES } from "../../src/solve/types.js";
import { hugeModel } from "./huge-model.js";
import { expectTruth } from "./oracle.js";

/** Models that show an expression with few values, spread over a range too wide to loop through. */
const WIDE_SHOWN_SEEDS = [4412, 10156];

it("answers a model of huge numbers exactly, or refuses it because what was written could overflow", () => {
  const models = Number(process.env.MODELS ?? 600);
  let refused = 0;
  for (const seed of [...Array(models).keys(), ...WIDE_SHOWN_SEEDS]) {
    const { model, show, truth } = hugeModel(seed);
    try {
      for (const engine of ENGINE_NAMES) expectTruth(model, { engine, show }, `seed ${seed}, ${engine}`, truth);
    } catch (error) {
      const { problem } = finish(compile(model, show));
      const mayOverflow = findOverflow(problem, finish(rangesOf(problem))) >= 0;
      expect.soft(error instanceof OverflowError && mayOverflow, `seed ${seed}: ${error}`).toBe(true);
      refused++;
    }
  }
  expect(refused).toBeLessThan(models / 2);
});

const countOf = (text: string): bigint => u.count(u.parse(text), { engine: "loops", timeLimit: 10 }).count;

describe("wide ranges", () => {
  it.each([31, 32, 33, 63, 64, 65, 70])("keeps three of %i values distinct", (n) => {
    const ways = BigInt(n * (n - 1) * (n - 2));
    expect(countOf(`var p[3] in 1..${n}\nrequire allDifferent(p)`)).toBe(ways);
    const text = `var a in -3..28; var b in ${n - 34}..${n - 3}; var c in 9..${n}\nrequire allDifferent(a, b + 1, c - 2)`;
    expect(countOf(text)).toBe(u.count(u.parse(text), { engine: "backtrack" }).count);
  });

  it("places 20 queens, whose diagonals need two words", () => {
    const text =
      "var q[1..20] in 1..20\nrequire all(q[i] != q[j] && abs(q[i] - q[j]) != j - i for i in 1..20 for j in i+1..20)";
    const queens = u.solve(u.parse(text), { engine: "loops" }).solution?.q as number[];
    for (const slope of [0, 1, -1]) expect(new Set(queens.map((queen, row) => queen + slope * row)).size).toBe(20);
  });

  it("tallies past 2^53", () => {
    expect(countOf(`var a in 1..1001; var b in 1..${LIMIT}\nrequire a <= b`)).toBe(1001n * BigInt(LIMIT) - 500500n);
    expect(countOf(`var a, b in -${LIMIT}..${LIMIT}`)).toBe((2n * BigInt(LIMIT) + 1n) ** 2n);
  });

  it("walks primes and squares at any height", () => {
    expect(countOf("var n in 1..20000000\nrequire isPrime(n)")).toBe(1_270_607n);
    expect(countOf(`var n in ${LIMIT - 120}..${LIMIT}\nrequire isPrime(n)`)).toBe(1n);
    expect(countOf(`var n in -5..${LIMIT}\nrequire isSquare(n)`)).toBe(94_906_266n);
    expect(countOf(`var n in ${94906265 ** 2 - 9}..${94906265 ** 2 - 1}\nrequire isSquare(n)`)).toBe(0n);
  });

  it("does not go through the whole range of a shown product", () => {
    const model = u.parse(`var x in ${2 ** 50}..${2 ** 50 + 4}\nlet t = x * (x - ${2 ** 50})\nshow t`);
    expect(u.count(model, { engine: "loops", timeLimit: 10 })).toMatchObject({ status: "complete", count: 5n });
  });

  it.each([9, 299])("does not go through the whole range of a shown expression, over 0..%i", (last) => {
    const model = u.parse(
      `var x in 0..${last}; var y, z in 0..9; var w in 1..3\nlet t = 1000000000000*x + y*y + z*z\nshow t, w`,
    );
    const { count, stats } = u.count(model, { engine: "loops", timeLimit: 10 });
    expect(count).toBe(u.count(model, { engine: "backtrack" }).count);
    expect(stats.nodes).toBeLessThan(300 * (last + 1));
    expect(BigInt([...u.solutions(model, { engine: "loops", timeLimit: 10 })].length)).toBe(count);
  });
});

describe.each(["auto", "backtrack"] as const)("large models, with the engine %s", (engine) => {
  const LINKS = 100_000;
  type Link = (chain: u.Condition, x: u.Expression, index: number) => u.Condition;

  it("adds a chain nested to the right", () => {
    const model = new u.Model();
    const x = model.int("x", { min: 0, max: 9 });
    let total = x;
    for (let index = 1; index < LINKS; index++) total = x.plus(total);
    model.require(total.equals(7 * LINKS));
    expect(u.solve(model, { engine }).solution).toEqual({ x: 7 });
  });

  it.each<[string, Link, number, bigint]>([
    ["and", (chain, x, index) => x.notEquals(index + 5).and(chain), LINKS, 2n],
    ["or", (chain, x, index) => x.equals(index + 5).or(chain), LINKS, 7n],
    ["alternating", (chain, x, index) => (index % 2 ? x.equals(9).or(chain) : x.atLeast(1).and(chain)), 20_000, 2n],
    ["shared", (chain, x) => chain.and(x.atLeast(1)).or(chain.and(x.atMost(3))), 5000, 2n],
  ])("follows a chain of conditions: %s", (_, link, links, expected) => {
    const model = new u.Model();
    const x = model.int("x", { min: 0, max: 9 });
    let chain = x.atMost(1);
    for (let index = 0; index < links; index++) chain = link(chain, x, index);
    model.require(chain);
    expect(u.count(model, { engine }).count).toBe(expected);
  });

  it("solves for very many unknowns that nothing constrains", () => {
    const model = new u.Model();
    const free = model.ints("free", 200_000, { min: 1, max: 2 });
    expect(u.solve(model, { engine, show: free }).solution).toHaveLength(200_000);
    expect([...u.solutions(model, { engine, limit: 2 })]).toHaveLength(2);
  });
});

describe("a divisor that only an equation fixes", () => {
  it.each([30_011, 65_536, 100_000])("at %i may pass 32 bits when multiplied by the quotient's range", (divisor) => {
    const model = new u.Model();
    const x = model.int("x", { min: 0, max: 100_000_000 });
    const larger = u.max(model.ints("side", 2, { min: 1, max: divisor }));
    model.require(larger.equals(divisor));
    model.require(x.div(larger).plus(x.mod(2)).equals(51));
    model.minimize(x);
    expect(u.solve(model, { engine: "learning" }).objective).toBe(50 * divisor + 1);
  });
});

describe("a budget of work", () => {
  it("counts the calls of a JavaScript test, which may be slow, so that a stop is soon heard", async () => {
    const model = new u.Model();
    const stop = new AbortController();
    let calls = 0;
    const test = (): boolean => {
      stop.abort();
      return ++calls > 0;
    };
    model.require(u.satisfies(model.ints("x", 2, { min: 1, max: 150 }), test));
    expect((await u.countAsync(model, { engine: "loops", signal: stop.signal })).status).toBe("stopped");
    expect(calls).toBeLessThan(50);
  });
});

describe("a large cumulative", () => {
  const tasks = (range: string, demand: string) =>
    u.parse(`var s[600] in ${range}\nrequire cumulative(s, [1 for i in 0..599], [${demand} for i in 0..599], 598)`);

  it("may have a negative demand", () => {
    // All 600 run at once, and so fit only by what the first gives back.
    expect(u.solve(tasks("0..0", "i == 0 ? -1 : 1")).status).toBe("satisfied");
    const model = tasks("0..1", "i == 0 ? -1 : 1");
    const starts = model.lookup<u.Expression[]>("s");
    model.require(u.sum(starts.slice(1)).equals(0));
    expect([...u.solutions(model, { show: starts[0] })]).toEqual([0]);
  });

  it("is refused for its true reason if its times are enormous", () => {
    expect(() => u.solve(tasks(`0..${2 ** 51}`, "1"))).toThrow("this cumulative is too large to have values past 2^50");
  });
});
