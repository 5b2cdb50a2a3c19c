// Switching reductions off changes the work, and never the solutions.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { count, type Explanation, emit, explain, parse } from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";
import { ROOT } from "../cli/executable.js";
import { bestFirstModel, digitsModel, divisorsModel } from "../engines/number-model.js";
import { truthOf } from "../engines/oracle.js";
import { runJavaScript } from "../engines/programs.js";
import { randomModel } from "../engines/random-model.js";
import { symmetricModel } from "../engines/symmetric-model.js";

/** A longer run: `MODELS=5000 npx vitest run test/solve/without`. */
const MODELS = Number(process.env.MODELS ?? 36);
const IN_LOOPS = [
  "test early",
  "eliminate",
  "narrow",
  "stride",
  "invert",
  "generate",
  "order",
  "mask",
  "digits",
  "divisors",
];
const RULES = [...IN_LOOPS, "meet", "tightest", "tally", "symmetry", "remember", "best first"];

const example = (name: string, params = {}) =>
  parse(readFileSync(join(ROOT, "examples", `${name}.riddle`), "utf8"), { params });
const rulesOf = ({ reductions }: Explanation) => reductions.map(({ rule }) => rule);

const listing = ({ visits }: Explanation) => visits.loops.states;
const counting = (explanation: Explanation) => explanation.counting?.states ?? listing(explanation);
const optimizing = (explanation: Explanation) => explanation.optimizing?.states;

const CASES = [
  ["test early", parse("var a, b, c in 1..50\nrequire isPrime(a*b + 1) && isSquare(a + b*c)"), listing],
  ["eliminate", parse("var a, b in 1..100\nrequire a + b == 123"), listing],
  ["narrow", parse("var a, b in 1..100\nrequire a + b == 123"), listing],
  ["stride", parse("var a, b in 0..100\nrequire 7*a + 4*b == 100"), listing],
  ["invert", example("triangles", { n: 40 }), listing],
  ["generate", example("plate"), listing],
  ["order", example("even-arrangements"), listing],
  ["mask", example("queens", { n: 6 }), listing],
  ["digits", parse("var n in 1000..9999\nrequire n div 1000 + n div 100 % 10 + n div 10 % 10 + n % 10 == 5"), listing],
  ["divisors", parse("var a, b in 1..300\nrequire a * b == 720"), listing],
  ["tally", example("choices"), counting],
  ["symmetry", example("queens"), counting],
  ["remember", parse("var x[6] in 0..5\nrequire sum(x[i] * (i + 2) for i in 0..5) <= 50"), counting],
  ["best first", example("golomb", { n: 4 }), optimizing],
] as const;

test.each(CASES)("without %s the work grows, and the count stays", (rule, model, statesOf) => {
  const [on, off] = [explain(model), explain(model, { without: [rule] })];
  expect([rulesOf(on).includes(rule), rulesOf(off).includes(rule)]).toEqual([true, false]);
  expect(statesOf(off)).toBeGreaterThan(statesOf(on));
  expect([off.count, off.isCountExact]).toEqual([count(model).count, true]);
});

test("without masks the loops are plain backtracking, and without early tests too, plain enumeration", () => {
  const model = example("queens", { n: 5 });
  const { visits } = explain(model, { without: RULES.filter((rule) => rule !== "test early") });
  expect(visits.loops).toEqual(visits.backtrack);
  expect(listing(explain(model, { without: RULES }))).toBe(5n + 25n + 125n + 625n + 3125n);
});

const MAKERS = [
  (seed: number) => randomModel(seed, { mayCallBack: false }),
  (seed: number) => ({ model: symmetricModel(Math.floor(seed / 3)).model, show: undefined }),
  (seed: number) => ({
    model: parse([digitsModel, divisorsModel, bestFirstModel][Math.floor(seed / 3) % 3](seed)),
    show: undefined,
  }),
];

test("whichever are off, the program prints the evaluator's solutions, and explain counts them", () => {
  const programs = Array.from({ length: MODELS }, (_, seed) => {
    const random = new Random(seed);
    const share = random.next();
    const without = RULES.filter(() => random.next() < share);
    const label = `seed ${seed} without ${without}`;
    const { model, show: shown } = MAKERS[seed % MAKERS.length](seed);
    // With the objective shown last, the last line says how good the program's best is.
    const show = model.objective ? [shown ?? [], model.objective.expression.plus(0)] : shown;
    const truth = truthOf(model, show);
    const explanation = explain(model, { show, without });
    expect(explanation.count, label).toBe(BigInt(truth.lines.length));
    if (truth.lines.length > 0)
      expect(
        rulesOf(explanation).filter((rule) => without.includes(rule)),
        label,
      ).toEqual([]);
    return { label, truth, source: emit(model, "js", { show, without }) };
  });
  for (const [at, { lines }] of runJavaScript(programs.map(({ source }) => source)).entries()) {
    const { label, truth } = programs[at];
    if (truth.best === undefined) expect(lines.sort(), label).toEqual(truth.lines);
    else
      expect([truth.lines.includes(lines.at(-1)), JSON.parse(lines.at(-1))[1]], label).toEqual([true, truth.best + 0]);
  }
});

test("a name that is no reduction is refused, with those that are", () => {
  const model = example("fowls");
  expect(() => explain(model, { without: ["strides"] })).toThrow(
    /no reduction "strides"; they are test early, .*stride/,
  );
  expect(() => explain(model, { without: "stride" as never })).toThrow(/array of names/);
  expect(() => emit(model, "js", { without: ["constructor"] })).toThrow(/no reduction/);
  expect(() => emit(model, "js", { count: true, without: ["mask"] })).toThrow(/program that counts/);
});
