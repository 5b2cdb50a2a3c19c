// Plain programs against `solve`, on seeded models from the library and from text.
import { describe, expect, it } from "vitest";
import { emit, ModelError, parse, solve } from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";
import { hugeModel } from "../engines/huge-model.js";
import { bestFirstModel, divisorsModel, numberTheoryModel, squaresModel } from "../engines/number-model.js";
import { randomModel } from "../engines/random-model.js";
import { DECLARATIONS, RandomTexts } from "../language/random-texts.js";
import { type Case, expectAgreement, LANGUAGES } from "./agreement.js";
import { arrayModel } from "./array-model.js";

/** A longer run: `MODELS=2000 npx vitest run test/plain/random`. */
const MODELS = Number(process.env.MODELS ?? 0);

const textsOf = (seed: number) => new RandomTexts(new Random(seed));
const fromText = (write: (seed: number) => string) => (seed: number) => ({ model: parse(write(seed)) });
const NUMBER_MODELS = [numberTheoryModel, divisorsModel, squaresModel, bestFirstModel];

const KINDS: readonly { kind: string; seeds: number; make: (seed: number) => Omit<Case, "label"> }[] = [
  { kind: "arrays", seeds: 48, make: fromText(arrayModel) },
  { kind: "the library's expressions", seeds: 45, make: (seed) => randomModel(seed, { mayCallBack: false }) },
  { kind: "huge numbers", seeds: 30, make: (seed) => hugeModel(seed) },
  { kind: "number theory", seeds: 12, make: fromText((seed) => NUMBER_MODELS[seed % NUMBER_MODELS.length](seed)) },
  {
    kind: "fractions, functions, slices and filters",
    seeds: 36,
    make: fromText((seed) =>
      seed % 2
        ? `${DECLARATIONS}require ${textsOf(seed).condition(2).text}`
        : `${DECLARATIONS}let value = ${textsOf(seed).number(2).text}\nshow value\n${seed % 3 ? "" : "maximize value"}`,
    ),
  },
];

describe.for(LANGUAGES)("in $language", (dialect) => {
  it.skipIf(dialect.isSkipped).for(KINDS)(
    "plain programs agree with solve on $kind",
    { timeout: 60_000 + 200 * MODELS },
    ({ seeds, make }) => {
      const count = MODELS || (dialect.language === "c" ? seeds / 3 : seeds);
      const cases: Case[] = [];
      for (let seed = 0; seed < count; seed++) {
        let isValid = false;
        try {
          const { model, show } = make(seed);
          solve(model, { show });
          isValid = true;
          emit(model, dialect.language, { plain: true, show });
          cases.push({ label: `seed ${seed}`, model, show });
        } catch (error) {
          const isStated = error instanceof ModelError && /2\^53|constant that has no value/.test(error.message);
          if (isValid && !isStated) throw new Error(`seed ${seed}`, { cause: error });
        }
      }
      expect(cases.length).toBeGreaterThan(count / 2);
      expectAgreement(cases, dialect);
    },
  );
});
