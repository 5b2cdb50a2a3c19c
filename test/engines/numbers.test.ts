import { describe, expect, it } from "vitest";
import { count, emit, parse, solve } from "../../src/index.js";
import { isMissing } from "../cli/programs.js";
import { bestFirstModel, digitsModel, divisorsModel, sieveModel } from "./number-model.js";
import { expectTruth, truthOf } from "./oracle.js";
import { runC, runJavaScript } from "./programs.js";

/** A longer run: `MODELS=2000 npx vitest run test/engines/numbers`. */
const MODELS = Number(process.env.MODELS ?? 40);
const SEEDS = [...Array(MODELS).keys()];
const LOOPS = { engine: "loops" } as const;

describe.for([
  { rule: "digits", words: "// digits: ", modelOf: digitsModel, share: 1 },
  { rule: "divisors", words: "// divisors: ", modelOf: divisorsModel, share: 1 },
  { rule: "the sieve", words: "are sieved", modelOf: sieveModel, share: 0.5 },
  { rule: "best first", words: "cannot be beaten", modelOf: bestFirstModel, share: 1 },
])("random models for $rule", ({ words, modelOf, share }) => {
  const cases = SEEDS.slice(0, share * MODELS).map((seed) => {
    const text = modelOf(seed);
    const model = parse(text);
    return { text, model, truth: truthOf(model) };
  });

  it("agree with the evaluator", () => {
    for (const { text, model, truth } of cases) expectTruth(model, LOOPS, text, truth);
  });

  it.for([
    { language: "js", run: runJavaScript },
    { language: "c", run: runC },
  ] as const)("agree with it as programs in $language", ({ language, run }, { skip }) => {
    skip(language === "c" && isMissing("gcc"));
    const programs = cases.map(({ model }) => emit(model, language, { show: model.objective?.expression.plus(0) }));
    const reduced = programs.filter((program) => program.includes(words));
    expect(reduced.length).toBeGreaterThan(cases.length / 8);
    expect(reduced.length).toBeLessThan(cases.length);
    for (const [index, { lines }] of run(programs).entries()) {
      const { text, model, truth } = cases[index];
      if (!model.objective) expect(lines.sort(), text).toEqual(truth.lines);
      else expect(lines.at(-1), text).toBe(truth.best?.toString());
    }
  });
});

describe("digits", () => {
  it("finds the palindromes among a trillion numbers without going through the rest", () => {
    const result = count(
      parse(`var n in 10**11..10**12-1
             require all(n div 10**i % 10 == n div 10**(11-i) % 10 for i in 0..5)`),
      LOOPS,
    );
    expect(result.count).toBe(900_000n);
    expect(result.stats.nodes).toBeLessThan(200_000);
  });

  it("finds the greatest prime with the digits 1 to 7", () => {
    const result = solve(
      parse(`var n in 10**6..10**7-1
             let d = [n div 10**i % 10 for i in 0..6]
             require allDifferent(d) and all(1 <= x <= 7 for x in d) and isPrime(n)
             maximize n`),
      LOOPS,
    );
    expect(result.objective).toBe(7652413);
    expect(result.stats.nodes).toBeLessThan(20_000);
  });

  it.each([
    ["is only divided with a remainder", "require all(n % k == 0 for k in 1..16)"],
    ["is a square", "require isSquare(n) and n div 10 % 10 == n div 1000 % 10"],
    ["is a product", "var a, b in 1..999\nrequire n == a * b and n div 10 % 10 == n div 1000 % 10"],
  ])("leaves a number whole that %s", (_, rest) => {
    expect(emit(parse(`var n in 1..999999\n${rest}`), "js")).not.toContain("// digits: ");
  });
});
