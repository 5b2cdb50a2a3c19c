// Random texts with decimals, functions, slices and unknown filters, against their meaning in exact fractions.
import { expect, test } from "vitest";
import { type Model, parse, solutions, solve } from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";
import { DECLARATIONS, type Exact, order, RandomTexts, whole } from "./random-texts.js";

/** A longer run: `MODELS=5000 npx vitest run test/language/random`. */
const MODELS = Number(process.env.MODELS ?? 120);
const ENGINES = ["backtrack", "learning", "loops"] as const;
const VALUES = [-2, -1, 0, 1, 2, 3];
const POINTS = VALUES.flatMap((x) => VALUES.map((y) => ({ x, y })));
const STATED_REFUSALS = /division by zero|too wide|too large|2\^53/;

const nearest = (value: Exact) => Number(value?.[0]) / Number(value?.[1]) + 0;
const exactly = ({ x, y }: { x: number; y: number }) => ({ x: whole(x), y: whole(y) });

/** A constant divisor of zero is a mistake, whose effect is wider than an unknown one's. */
function onWarning(message: string): void {
  if (message.includes("division by zero")) throw new Error(message);
}

/** Checks each seed's model, unless it is refused for a reason that the manual gives. Few may be. */
function forEachSeed(
  write: (texts: RandomTexts) => [string, (model: Model, engine: (typeof ENGINES)[number]) => void],
) {
  let refused = 0;
  for (let seed = 0; seed < MODELS; seed++) {
    const [text, check] = write(new RandomTexts(new Random(seed)));
    try {
      check(parse(DECLARATIONS + text, { onWarning }), ENGINES[seed % ENGINES.length]);
    } catch (error) {
      const { name, message } = error as Error;
      if (name === "AssertionError" || !STATED_REFUSALS.test(message))
        throw new Error(`seed ${seed}: ${text}`, { cause: error });
      refused++;
    }
  }
  expect(refused).toBeLessThan(MODELS / 5);
}

test("a condition has the solutions that it means", { timeout: 200 * MODELS }, () => {
  forEachSeed((texts) => {
    const { text, at } = texts.condition(2);
    return [
      `require ${text}`,
      (model, engine) => {
        const found = [...solutions(model, { engine })].map(({ x, y }) => `${x} ${y}`);
        expect(found.sort()).toEqual(
          POINTS.filter((point) => at(exactly(point)))
            .map(({ x, y }) => `${x} ${y}`)
            .sort(),
        );
      },
    ];
  });
});

test("a number shows each of its values once, and is optimised exactly", { timeout: 200 * MODELS }, () => {
  forEachSeed((texts) => {
    const { text, at } = texts.number(2);
    const values = POINTS.map((point) => at(exactly(point)))
      .filter(Boolean)
      .sort(order)
      .map(nearest);
    return [
      `let value = ${text}\nshow value`,
      (model, engine) => {
        const found = [...solutions(model, { engine })].map(({ value }) => value as number);
        expect(found.sort((left, right) => left - right)).toEqual([...new Set(values)]);
        model.maximize(model.lookup("value"));
        const { objective, bound } = solve(model, { engine });
        expect([objective, bound]).toEqual([values.at(-1), values.at(-1)]);
      },
    ];
  });
});
