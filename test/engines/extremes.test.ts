// Numbers near the limits of 32 and 53 bits, and models at the limits of size.
import { describe, expect, it } from "vitest";
import * as u from "../../src/index.js";
import { LIMIT } from "../../src/model/arithmetic.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/random.js";
import { finish } from "../../src/model/steps.js";
import { findOverflow, OverflowError } from "../../src/presolve/overflow.js";
import { rangesOf } from "../../src/presolve/ranges.js";
import { ENGINE_NAMES } from "../../src/solve/types.js";
import { expectTruth } from "./oracle.js";

/** An expression, and its exact value for the variables' values. No operation on the way is undefined. */
type Exact<Kind, Value> = readonly [Kind, (values: readonly bigint[]) => Value];

const CENTRES = [0, 0, 46341, 94906265, 2 ** 30, 2 ** 31, 2 ** 32, 2 ** 40, 2 ** 51, 2 ** 52, LIMIT];
const FACTORS = [1, 2, 3, 7, 33, 65537, 1e9 + 7, 2 ** 31 - 1, 2 ** 31, 2 ** 32 + 1, 2 ** 45 + 3, 2 ** 52 + 1, LIMIT];
/** Models that show an expression with few values, spread over a range too wide to loop through. */
const WIDE_SHOWN_SEEDS = [4412, 10156];
const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

function hugeModel(seed: number) {
  const random = new Random(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[random.below(items.length)];
  const clamp = (value: number): number => Math.max(Math.min(value, LIMIT), -LIMIT);
  const sharedCentre = pick(CENTRES) * pick([1, -1]);
  const model = new u.Model();
  const domains = Array.from({ length: 1 + random.below(3) }, () => {
    const centre = pick([sharedCentre, sharedCentre, pick(CENTRES) * pick([1, -1])]);
    const start = centre - random.below(5);
    const values = Array.from({ length: 2 + random.below(6) }, (_, index) => clamp(start + index));
    return [...new Set(random.below(6) === 0 ? [...values, pick(CENTRES) * pick([1, -1]) + 0] : values)];
  });
  const unknowns = domains.map((values, index): Exact<u.Expression, bigint> => {
    return [model.int(`x${index}`, values), (assigned) => assigned[index]];
  });
  const witness = domains.map((values) => BigInt(pick(values)));

  function number(depth: number): Exact<u.Expression, bigint> {
    if (depth === 0 || random.below(4) === 0) return pick(unknowns);
    const [[a, exactA], [b, exactB]] = [number(depth - 1), number(depth - 1)];
    const factor = pick(FACTORS.slice(0, pick([4, FACTORS.length]))) * pick([1, 1, -1]);
    const big = BigInt(factor);
    return pick<Exact<u.Expression, bigint>>([
      [a.plus(b), (v) => exactA(v) + exactB(v)],
      [a.minus(b), (v) => exactA(v) - exactB(v)],
      [a.minus(b), (v) => exactA(v) - exactB(v)],
      [a.minus(sharedCentre), (v) => exactA(v) - BigInt(sharedCentre)],
      [a.plus(factor), (v) => exactA(v) + big],
      [a.times(factor), (v) => exactA(v) * big],
      [a.times(b), (v) => exactA(v) * exactB(v)],
      [a.pow(2), (v) => exactA(v) ** 2n],
      [a.div(factor), (v) => exactA(v) / big],
      [a.mod(factor), (v) => exactA(v) % big],
      [a.mod(factor), (v) => exactA(v) % big],
      [a.mod(u.max(b, 1)), (v) => exactA(v) % (exactB(v) > 1n ? exactB(v) : 1n)],
      [u.abs(a), (v) => magnitude(exactA(v))],
      [u.min(a, b), (v) => (exactA(v) + exactB(v) - magnitude(exactA(v) - exactB(v))) / 2n],
    ]);
  }

  function condition(depth: number): Exact<u.Condition, boolean> {
    const [[a, exactA], [b, exactB], [c, exactC]] = [number(3), number(2), number(1)];
    // A target that the witness meets keeps most models satisfiable.
    const target = clamp(Number(exactA(witness)));
    const choices: Exact<u.Condition, boolean>[] = [
      [a.equals(target), (v) => exactA(v) === BigInt(target)],
      [a.equals(target), (v) => exactA(v) === BigInt(target)],
      [a.atMost(target), (v) => exactA(v) <= BigInt(target)],
      [a.greaterThan(target), (v) => exactA(v) > BigInt(target)],
      [a.notEquals(target), (v) => exactA(v) !== BigInt(target)],
      [a.lessThan(b), (v) => exactA(v) < exactB(v)],
      [b.equals(c), (v) => exactB(v) === exactC(v)],
      [u.allDifferent([a, b, c]), (v) => new Set([exactA(v), exactB(v), exactC(v)]).size === 3],
    ];
    if (depth === 0 || random.below(4) > 0) return pick(choices);
    const [[p, holdsP], [q, holdsQ]] = [pick(choices), condition(depth - 1)];
    return random.below(2) === 0 ? [p.or(q), (v) => holdsP(v) || holdsQ(v)] : [p.not(), (v) => !holdsP(v)];
  }

  const conditions = Array.from({ length: 1 + random.below(2) }, () => condition(1));
  for (const [stated] of conditions) model.require(stated);
  const shown = random.below(4) === 0 ? [number(2)] : unknowns;
  const goal = random.below(5) === 0 ? number(2) : undefined;
  if (goal) model.minimize(goal[0]);

  const found = domains
    .reduce<bigint[][]>((rows, values) => rows.flatMap((row) => values.map((value) => [...row, BigInt(value)])), [[]])
    .filter((values) => conditions.every(([, holds]) => holds(values)));
  const lines = [...new Set(found.map((values) => `[${shown.map(([, exact]) => exact(values))}]`))].sort();
  const best = goal && found.length > 0 ? Math.min(...found.map((values) => Number(goal[1](values)))) : undefined;
  return { model, show: shown.map(([expression]) => expression), truth: { lines, best } };
}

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
