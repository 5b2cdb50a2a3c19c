import { describe, expect, it } from "vitest";
import { type EngineName, parse, sample, sampleAsync, solutions } from "../../src/index.js";
import { Lottery } from "../../src/solve/counting/lottery.js";
import { truthOf } from "../engines/oracle.js";
import { randomModel } from "../engines/random-model.js";

/** How many standard deviations the draws' chi-squared lies above what `kinds` equally likely outcomes give. */
function bias(draws: readonly unknown[], kinds: number): number {
  const tally = new Map<string, number>();
  for (const key of draws.map((draw) => JSON.stringify(draw))) tally.set(key, (tally.get(key) ?? 0) + 1);
  const expected = draws.length / kinds;
  const missing = (kinds - tally.size) * expected;
  const spread = [...tally.values()].reduce((total, seen) => total + (seen - expected) ** 2 / expected, missing);
  return (spread - (kinds - 1)) / Math.sqrt(2 * (kinds - 1));
}

const SORTED = "var a, b, c in 1..4\nrequire a <= b <= c";

describe("is uniform", () => {
  it.each<EngineName>(["auto", "exhaustive", "backtrack", "loops", "learning", "components"])("with %s", (engine) => {
    const { status, solutions } = sample(parse(SORTED), { size: 4000, engine });
    expect([status, solutions.length]).toEqual(["satisfied", 4000]);
    expect(bias(solutions, 20)).toBeLessThan(4);
  });

  it("over what is shown, however many ways lead to it, and whatever the objective", () => {
    const model = parse("var a, b in 1..6\nlet total = a + b\nshow total\nmaximize a");
    expect(bias(sample(model, { size: 4000 }).solutions, 11)).toBeLessThan(4);
  });

  it("among too many to list, from tables", () => {
    const drawn = sample(parse("var x[100] in 0..1; var free in 1..3\nrequire sum(x) == 50"), { size: 1200 }).solutions;
    const draws = drawn as { x: number[]; free: number }[];
    expect(draws.every(({ x }) => x.filter(Boolean).length === 50)).toBe(true);
    expect(new Set(draws.map(({ x }) => x.join())).size).toBe(1200);
    expect(
      bias(
        draws.map(({ x, free }) => [x[0], x[99], free]),
        12,
      ),
    ).toBeLessThan(4);
  });

  it("among too many to list, by splitting", () => {
    // A quarter of the pairs have b in the lower half, and as many have a in the upper.
    const model = parse("var a, b in 1..1000; var c in 1..1000\nrequire a <= b");
    const draws = sample(model, { size: 80, engine: "loops" }).solutions as { a: number; b: number; c: number }[];
    expect(draws.every(({ a, b }) => a <= b)).toBe(true);
    const quarter = ({ a, b, c }: (typeof draws)[0]) => (b <= 500 ? 0 : a > 500 ? 1 : c <= 500 ? 2 : 3);
    expect(bias(draws.map(quarter), 4)).toBeLessThan(4);
  });

  it("among too many to list, where hidden unknowns leave a choice", () => {
    const model = parse(`var x[30] in 0..1; var mark[30] in bool
      require all(mark[i] -> x[i] == 1 for i in 0..29) && all(mark[i] || mark[i+1] for i in 0..28)
      show x`);
    const draws = sample(model, { size: 2 }).solutions as { x: number[] }[];
    expect(new Set(draws.map(({ x }) => x.join(""))).size).toBe(2);
    expect(draws.filter(({ x }) => x.join("").includes("00"))).toEqual([]);
  });

  it("in its numbers, past 2^53 too", () => {
    const lottery = new Lottery(1);
    const draws = Array.from({ length: 6000 }, () => lottery.below(3n << 80n));
    expect(
      bias(
        draws.map((drawn) => `${drawn >> 80n} ${drawn & 3n}`),
        12,
      ),
    ).toBeLessThan(4);
  });
});

it("draws only solutions, and all of a few", () => {
  for (let seed = 0; seed < 40; seed++) {
    const { model, show } = randomModel(seed);
    const { lines } = truthOf(model, show);
    if (lines.length > 60) continue;
    const { status, solutions } = sample(model, { show, size: 900, seed });
    expect(status, `seed ${seed}`).toBe(lines.length > 0 ? "satisfied" : "unsatisfiable");
    expect([...new Set(solutions.map((found) => JSON.stringify(found)))].sort(), `seed ${seed}`).toEqual(lines);
  }
});

it("gives the same draws for the same seed, sync or async", async () => {
  const model = parse(SORTED);
  const { solutions: drawn } = sample(model, { size: 30, seed: 7 });
  expect((await sampleAsync(model, { size: 30, seed: 7 })).solutions).toEqual(drawn);
  expect(sample(model, { size: 30, seed: 8 }).solutions).not.toEqual(drawn);
  expect([...solutions(model)]).toContainEqual(sample(model).solutions[0]);
});

it("hands out nothing when it is stopped before it has counted", async () => {
  const model = parse(`var q[40] in 1..40
    require allDifferent(q) && allDifferent(q[i] + i for i in 0..39) && allDifferent(q[i] - i for i in 0..39)`);
  const controller = new AbortController();
  const result = await sampleAsync(model, { signal: controller.signal, onProgress: () => controller.abort() });
  expect(result).toMatchObject({ status: "stopped", solutions: [] });
});

it("says what is wrong", () => {
  const model = parse(SORTED);
  for (const size of [0, 1.5, Infinity, "3"])
    expect(() => sample(model, { size } as never)).toThrow(/size.*whole number/);
  expect(() => sample(model, { limit: 3 } as never)).toThrow("size, not limit");
  expect(() => sample(parse("var n in 1..\nrequire n mod 2 == 0"))).toThrow("the range of n has no end");
});
