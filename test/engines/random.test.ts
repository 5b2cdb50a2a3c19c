import { describe, expect, it } from "vitest";
import { loadGlobals } from "../../src/constraints/catalogue.js";
import { any } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { ENGINE_NAMES } from "../../src/solve/types.js";
import { expectTruth, truthOf } from "./oracle.js";
import { randomModel } from "./random-model.js";

/** A longer run: `MODELS=100000 npx vitest run test/engines/random`. */
const MODELS = Number(process.env.MODELS ?? 1000);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);
const BATCH = 500;

it("the random models state every global", () => {
  const problems = Array.from({ length: BATCH }, (_, seed) => finish(compile(randomModel(seed).model)).problem);
  const stated = new Set(problems.flatMap(({ nodes }) => nodes.map(({ kind }) => kind)));
  expect(loadGlobals().filter((kind) => !stated.has(kind))).toEqual([]);
});

describe("every engine agrees with the evaluator", () => {
  for (let first = FIRST_SEED; first < FIRST_SEED + MODELS; first += BATCH) {
    it(`on the random models from seed ${first}`, () => {
      for (let seed = first; seed < first + BATCH; seed++) {
        const { model, show } = randomModel(seed);
        const truth = truthOf(model, show);
        // A condition that always holds makes the model large enough to be presolved in one round.
        if (seed % 3 === 0) model.require(any(Array(500).fill(true)));
        for (const engine of ENGINE_NAMES) expectTruth(model, { engine, show }, `seed ${seed}, ${engine}`, truth);
      }
    });
  }
});
