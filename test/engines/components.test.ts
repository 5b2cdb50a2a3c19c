import { describe, expect, it } from "vitest";
import { CountCache } from "../../src/engines/components/cache.js";
import { type ComponentSearch, startComponents } from "../../src/engines/components/components.js";
import { count, type Model, ModelError, type Options, parse, solutions, solve } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import { sparseModel } from "./components-model.js";
import { randomModel } from "./random-model.js";

/** A longer run: `MODELS=10000 npx vitest run test/engines/components`. */
const MODELS = Number(process.env.MODELS ?? 300);
/** Room for about four entries. */
const TINY_CACHE = 300;

/** Undefined if presolve alone finds that there is no solution. */
function start(model: Model, show?: Options["show"], cacheBytes?: number): ComponentSearch | undefined {
  const presolved = finish(presolve(finish(compile(model, show)).problem));
  return presolved.kind === "ready" ? finish(startComponents(presolved, cacheBytes)) : undefined;
}

/** Counts in slices, and says whether the count ever fell: if not, it was a lower bound at every pause. */
function countInSlices(search: ComponentSearch | undefined, budget: number): { count: bigint; hasFallen: boolean } {
  let latest = 0n;
  let hasFallen = false;
  for (let isFinished = false; search && !isFinished; latest = search.count) {
    isFinished = search.run(budget) === "finished";
    hasFallen ||= search.count < latest;
  }
  return { count: latest, hasFallen };
}

function counted(text: string): ComponentSearch {
  const search = start(parse(text)) as ComponentSearch;
  expect(search.run(2e8), "finished within its budget").toBe("finished");
  return search;
}

function binomial(n: number, k: number): bigint {
  let result = 1n;
  for (let step = 1; step <= k; step++) result = (result * BigInt(n - k + step)) / BigInt(step);
  return result;
}

describe("counts, and lower bounds at every pause, with a large cache and a tiny one", () => {
  function expectCount(model: Model, show: Options["show"], wanted: bigint, label: string): ComponentSearch[] {
    const searches = [start(model, show), start(model, show, TINY_CACHE)];
    for (const search of searches)
      expect(countInSlices(search, 300), label).toEqual({ count: wanted, hasFallen: false });
    return searches.filter((search) => search !== undefined);
  }

  it("agree with exhaustive on small random models", () => {
    for (let seed = 50_000; seed < 50_000 + 2 * MODELS; seed++) {
      const { model, show } = randomModel(seed);
      expectCount(model, show, count(model, { show, engine: "exhaustive" }).count, `seed ${seed}`);
    }
  });

  it.each([true, false])("agree with loops on sparse models (only pairs: %s)", (hasOnlyPairs) => {
    let helped = 0;
    for (let seed = 0; seed < MODELS; seed++) {
      const { model, show } = sparseModel(seed, hasOnlyPairs);
      const [large, tiny] = expectCount(model, show, count(model, { show, engine: "loops" }).count, `seed ${seed}`);
      if (large && large.nodes < tiny.nodes) helped++;
    }
    expect(helped, "models that the tiny cache was too small for").toBeGreaterThan(MODELS / 10);
  });
});

describe("a key keeps only what still matters", () => {
  it("of a sum, the total", () => {
    const search = counted("var x[60] in bool\nrequire sum(x) == 30");
    expect(search.count).toBe(binomial(60, 30));
    expect(search.nodes).toBeLessThan(60 * 60);
  });

  it("of a sum of conditions, the total and which conditions are open", () => {
    const search = counted("var x[41] in 1..2\nrequire count(x[i] != x[i+1] for i in 0..39) == 20");
    expect(search.count).toBe(2n * binomial(40, 20));
  });

  it("of an allDifferent, nothing once the taken values are removed", () => {
    const search = counted("var x[10] in 1..10\nrequire allDifferent(x)");
    expect(search.count).toBe(3_628_800n);
    expect(search.nodes).toBeLessThanOrEqual(5 * 2 ** 10);
  });

  it("of an allDifferent over wide ranges, the values that could be repeated", () => {
    const search = counted("var x[2] in 1..5\nvar y[2] in 1..300\nrequire allDifferent(x, y)");
    expect(search.count).toBe(5n * 4n * 298n * 297n);
  });

  it("of a clause, which of its conditions are open", () => {
    const search = counted("var x[30] in 0..2\nrequire any(v == 1 for v in x) && any(v == 2 for v in x)");
    expect(search.count).toBe(3n ** 30n - 2n * 2n ** 30n + 1n);
    expect(search.nodes).toBeLessThan(400);
  });

  it("of constraints on pairs, the domains", () => {
    const search = counted("var x[12] in 1..40\nrequire all(x[i] < x[i+1] for i in 0..10)");
    expect(search.count).toBe(binomial(40, 12));
    expect(search.nodes).toBeLessThan(12 * 40 * 40);
  });
});

it("takes a free variable, however wide, as a factor", () => {
  const search = counted("var x[3] in -4000000000000000..4000000000000000\nvar hidden in 1..9\nshow x");
  expect([search.count, search.nodes]).toEqual([8_000_000_000_000_001n ** 3n, 0]);
});

it("does not branch on the last variable of an inequality", () => {
  const search = counted("var x in 1..10\nvar y in 0..1000000000000\nrequire 7 * x + y <= 1000000000000");
  expect([search.count, search.nodes]).toEqual([10n * (10n ** 12n + 1n) - 7n * 55n, 10]);
});

it("finds the hidden factors of a shown product by propagation, though one may have either sign", () => {
  const search = counted("var x in -6..45\nvar y in 4..44\nlet v = (24 - 3*x) * y\nshow v");
  const products = Array.from({ length: 52 * 41 }, (_, at) => (42 - 3 * (at % 52)) * (4 + Math.floor(at / 52)));
  expect(search.count).toBe(BigInt(new Set(products).size));
  expect(search.nodes).toBeLessThan(20_000);
});

it("cuts a long chain in the middle", () => {
  const search = counted("var x[4000] in 1..3\nrequire all(x[i] != x[i+1] for i in 0..3998)");
  expect(search.count).toBe(3n * 2n ** 3999n);
});

it("counts nothing while a part that may have no solution is waiting", () => {
  const text = `var x[2] in 1..4\nrequire x[0] < x[1]
var hole[6] in 1..5\nrequire all(hole[i] == hole[j] -> hole[i] * hole[j] > 99 + i for i in 0..5 for j in i+1..5)`;
  expect(countInSlices(start(parse(text)), 1)).toEqual({ count: 0n, hasFallen: false });
});

it("has a lower bound above zero long before it ends", () => {
  const search = start(parse("var x[25] in 1..25\nrequire allDifferent(x)")) as ComponentSearch;
  expect(search.run(5e6)).toBe("paused");
  expect(search.count).toBeGreaterThan(1000n);
});

it("declines every question but a count", () => {
  const model = parse("var x in 1..3");
  expect(() => solve(model, { engine: "components" })).toThrow(ModelError);
  expect(() => [...solutions(model, { engine: "components" })]).toThrow(/only counts/);
});

describe("the cache", () => {
  const keyOf = (number: number): Uint8Array => Uint8Array.of(number & 255, number >> 8);

  it("stays within its capacity, and keeps the newest entries", () => {
    const cache = new CountCache(20_000);
    for (let number = 0; number < 3000; number++) {
      cache.set(keyOf(number), 3n ** BigInt(number));
      expect(cache.bytes).toBeLessThanOrEqual(20_000);
      expect(cache.get(keyOf(number), 2)).toBe(3n ** BigInt(number));
    }
    expect(cache.get(keyOf(2995), 2)).toBe(3n ** 2995n);
    expect(cache.get(keyOf(0), 2)).toBeUndefined();
  });

  it("withdraws the entries between two moments, also after older ones were dropped", () => {
    const cache = new CountCache(2000);
    for (let number = 0; number < 100; number++) cache.set(keyOf(number), BigInt(number));
    cache.withdraw(cache.moment - 3, cache.moment - 1);
    expect([96, 97, 98, 99].map((number) => cache.get(keyOf(number), 2))).toEqual([96n, undefined, undefined, 99n]);
    cache.set(keyOf(97), 5n);
    expect(cache.get(keyOf(97), 2)).toBe(5n);
  });
});
