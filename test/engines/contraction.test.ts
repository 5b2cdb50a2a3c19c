import { describe, expect, it } from "vitest";
import { type ComponentSearch, startComponents } from "../../src/engines/components/components.js";
import { starOf, termsOf } from "../../src/engines/components/contraction/axis.js";
import { contract } from "../../src/engines/components/contraction/contraction.js";
import { tabulate } from "../../src/engines/components/pairs/tables.js";
import { count, type Expression, Model, parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { sizeOf } from "../../src/model/domain.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { type Presolved, presolve } from "../../src/presolve/presolve.js";
import { parsePuzzle, toModel } from "../../src/squares/index.js";
import { sparseModel } from "./components-model.js";

/** A longer run: `MODELS=10000 npx vitest run test/engines/contraction`. */
const MODELS = Number(process.env.MODELS ?? 60);

const presolved = (model: Model, show?: readonly Expression[]) =>
  finish(presolve(finish(compile(model, show)).problem));

/** With no search and no propagation, and in a random first order. Null if the model does not come to tables. */
function contracted(model: Model, seed = 0, bytes = 2 ** 27): bigint | undefined | null {
  const ready = presolved(model);
  const tables = ready.kind === "ready" ? finish(tabulate(ready)) : undefined;
  if (ready.kind !== "ready" || !tables) return null;
  const values = ready.problem.variables.map(({ domain }, variable) =>
    [...Array(sizeOf(domain)).keys()].filter((at) => (tables.masks[variable * tables.width + (at >> 5)] >>> at) & 1),
  );
  if (values.some(({ length }) => length === 0)) return null;
  const ranks = Int32Array.from(seed ? new Random(seed).shuffled([...values.keys()]) : values.keys());
  return finish(contract(tables, values, ranks, bytes, { work: 0, forecast: Infinity }));
}

/** Each link forbids a few blocks of pairs, so that many values are alike, or alike but for one pair. */
function clashingModel(seed: number): Model {
  const random = new Random(seed);
  const model = new Model();
  const sizes = Array.from({ length: 4 + random.below(3) }, () => 2 + random.below(5));
  const unknowns = sizes.map((size, index) => model.int(`x${index}`, { min: 0, max: size - 1 }));
  const isAmongSome = (index: number) =>
    unknowns[index].in(Array.from({ length: 1 + random.below(3) }, () => random.below(sizes[index])));
  for (let left = 3 + random.below(16); left > 0; left--) {
    const [one, other] = random.shuffled([...sizes.keys()]);
    model.require(isAmongSome(one).implies(isAmongSome(other).not()));
  }
  return model;
}

describe("a contraction", () => {
  it("agrees with exhaustive, also when its tables must be cut to fit", () => {
    let cut = 0;
    for (let seed = 1; seed <= MODELS; seed++) {
      const model = clashingModel(seed);
      const found = contracted(model, seed);
      if (found === null) continue;
      expect(found, `seed ${seed}`).toBe(count(model, { engine: "exhaustive" }).count);
      expect(contracted(model, seed, 160), `seed ${seed}`).toBe(found);
      if (contracted(model, seed, 8) === undefined) cut++;
    }
    expect(cut, "models that no cutting fits into one entry").toBeGreaterThan(MODELS / 2);
  });

  it("agrees with loops on sparse models, some with masks of several words", () => {
    let compared = 0;
    for (let seed = 1; seed <= MODELS; seed++) {
      const { model } = sparseModel(seed, true);
      const found = contracted(model, seed);
      if (found === null) continue;
      expect(found, `seed ${seed}`).toBe(count(model, { engine: "loops" }).count);
      compared++;
    }
    expect(compared).toBeGreaterThan(MODELS / 2);
  });

  it("is exact over many primes", () => {
    const ring = parse("var x[200] in 1..7\nrequire all(x[i] != x[(i+1) % 200] for i in 0..199)");
    expect(contracted(ring)).toBe(6n ** 200n + 6n);
  });

  it("is exact where a position stands for so many values that a term outgrows a double", () => {
    const ring = parse("var x[60] in 0..249\nrequire all(x[i] > 0 || x[(i+1) % 60] > 0 for i in 0..59)");
    // The trace of the 60th power of [[0, 249], [1, 249]].
    let [trace, next] = [2n, 249n];
    for (let step = 0; step < 60; step++) [trace, next] = [next, 249n * (next + trace)];
    expect(contracted(ring, 1)).toBe(trace);
  });

  it("takes an unknown with 64 links, but no more", () => {
    const hub = (links: number) => parse(`var x[${links + 1}] in 0..2\nrequire all(x[0] != x[i] for i in 1..${links})`);
    expect([contracted(hub(64)), contracted(hub(65))]).toEqual([3n * 2n ** 64n, undefined]);
  });

  it("gives up where everything depends on everything", () => {
    const clique = parse("var x[20] in 1..30\nrequire all(x[i] != x[j] + i for i in 0..19 for j in i+1..19)");
    expect(contracted(clique)).toBeUndefined();
  });
});

describe("an axis", () => {
  const lengthOf = (inside: number[], outside: number[]) => starOf(0, [inside, outside], { work: 0 }).axisOf(1n).length;

  it("merges values that the inside cannot tell apart, or the outside, or some of each", () => {
    expect(lengthOf([0, 0, 2, 2], [0, 1, 2, 3])).toBe(2);
    expect(lengthOf([0, 1, 2, 3], [0, 0, 2, 2])).toBe(2);
    expect(lengthOf([0, 0, 0, 3, 4, 5], [0, 1, 2, 3, 3, 3])).toBe(2);
  });

  it("keeps a value apart that differs on both sides", () => {
    expect(lengthOf([0, 0, 0, 3, 4, 5], [0, 1, 2, 3, 3, 5])).toBe(3);
  });

  it("gives values that no link tells apart one term, with their number as its weight", () => {
    const classes = [0, 0, 0, 3];
    const star = starOf(0, [classes, classes], { work: 0 });
    expect(termsOf(star.axisOf(1n), star.axisOf(2n), star.axisOf(3n))).toEqual([
      [0, 0, 0, 3],
      [1, 1, 0, 1],
    ]);
  });
});

describe("components, with a contraction beside the search,", () => {
  const loose =
    parsePuzzle(`24. 24. [(1,1,0),(12,9,1),(6,6,0),(3,13,0),(16,4,0),(22,13,0),(13,14,0),(4,16,0),(13,17,0),(3,10,1),
    (9,23,0),(1,11,0),(11,8,1),(19,21,0),(8,8,0),(22,8,0),(13,23,0),(21,23,0),(24,18,0),(18,24,0),
    (19,13,0),(17,18,0),(8,12,0),(15,20,0),(8,10,0),(14,1,0),(17,10,0),(5,9,0),(10,19,0),(15,13,0)].`);

  function run(model: Model, show: readonly Expression[], work: number): ComponentSearch {
    const search = finish(startComponents(presolved(model, show) as Presolved));
    for (let least = 0n; search.work < work && search.run(1e5) === "paused"; least = search.count)
      expect(search.count).toBeGreaterThanOrEqual(least);
    return search;
  }

  it("count a loose board of Squares", () => {
    const { model, choices } = toModel(loose);
    const search = run(model, choices, 2e7);
    expect([search.count, search.share]).toEqual([2_956_975_955_641_574_805_112n, 1]);
  });

  it("leave it to the search if one unknown is hidden", () => {
    const { model, choices } = toModel(loose);
    const search = run(model, choices.slice(1), 2e7);
    expect(search.workLeft).toBe(Infinity);
    expect(search.count).toBeLessThan(2_956_975_955_641_574_805_112n);
  });
});
