import { describe, expect, it } from "vitest";
import { startLoops } from "../../src/engines/loops/loops.js";
import { count, emit, explain, parse, solve } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { type Presolved, presolve } from "../../src/presolve/presolve.js";
import { startAnyEngine } from "../../src/solve/counting/start.js";
import { startSearch } from "../../src/solve/start.js";
import { isMissing } from "../cli/programs.js";
import {
  bestFirstModel,
  digitsModel,
  divisorsModel,
  polynomialModel,
  sieveModel,
  squaresModel,
} from "./number-model.js";
import { expectTruth, truthOf } from "./oracle.js";
import { runC, runJavaScript } from "./programs.js";

/** A longer run: `MODELS=2000 npx vitest run test/engines/numbers`. */
const MODELS = Number(process.env.MODELS ?? 24);
const SEEDS = [...Array(MODELS).keys()];
const LOOPS = { engine: "loops" } as const;

describe.for([
  { rule: "digits", words: "// digits: ", modelOf: digitsModel, share: 1 },
  { rule: "divisors", words: "// divisors: ", modelOf: divisorsModel, share: 1 },
  { rule: "the sieve", words: "are sieved", modelOf: sieveModel, share: 0.5 },
  { rule: "best first", words: "cannot be beaten", modelOf: bestFirstModel, share: 1 },
  { rule: "roots", words: "walks the roots", modelOf: squaresModel, share: 1 },
  { rule: "polynomials", words: "// invert: ", modelOf: polynomialModel, share: 1 },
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

const problemOf = (text: string) => finish(compile(parse(text))).problem;

describe("digits", () => {
  it.each([
    "var n in 10**7..10**8-1\nrequire sum((n div 10**i % 10)**8 for i in 0..7) == n",
    "var n in 10**7..10**8-1\nvar d[8] in 0..9\nrequire sum(d[i] * 10**i for i in 0..7) == n and sum(x**8 for x in d) == n\nshow n",
  ])("lists the narcissistic numbers by meeting in the middle: %s", (text) => {
    const search = finish(startSearch(problemOf(text), "list", { engine: "auto", seed: 0 }, startAnyEngine));
    const found = [];
    for (let outcome = ""; outcome !== "finished"; ) {
      outcome = search.run(100_000);
      if (outcome === "solution") found.push(search.values[0]);
    }
    expect(found.sort()).toEqual([24678050, 24678051, 88593477]);
    expect(search.work).toBeLessThan(20_000_000);
  });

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

describe("few loops find", () => {
  it.each([
    ["the largest prime factor", "var p in 2..\nrequire 600851475143 % p == 0 and isPrime(p)\nmaximize p", 6857, 20],
    [
      "the largest palindromic product",
      `var a, b in 1000..9999
       require all(a*b div 10**i % 10 == a*b div 10**(7-i) % 10 for i in 0..3)
       maximize a*b`,
      99000099,
      20_000,
    ],
    [
      "the same, from its digits",
      `var a, b in 1000..9999; var d[4] in 0..9
       require a*b == sum(d[i] * (10**i + 10**(7-i)) for i in 0..3)
       maximize a*b`,
      99000099,
      1_000_000,
    ],
    [
      "the coconuts",
      `var pile[0..9] in 0..10**10; var share[0..9] in 0..10**10
       require all(pile[i] == 9*share[i] + 1 for i in 0..9) and all(pile[i+1] == 8*share[i] for i in 0..8)
       minimize pile[0]`,
      3486784393,
      20,
    ],
    [
      "the same, with div",
      `var pile[0..9] in 1..10**10
       require all(p % 9 == 1 for p in pile) and all(pile[i+1] == 8 * (pile[i] div 9) for i in 0..8)
       minimize pile[0]`,
      3486784393,
      20,
    ],
  ])("%s", (_, text, best, mostNodes) => {
    const { objective, stats } = solve(parse(text), LOOPS);
    expect(objective).toBe(best);
    expect(stats.nodes).toBeLessThan(mostNodes);
  });

  it.each([
    [
      "unit fractions that add up to another",
      "var x, y in 1..10**5\nrequire x <= y and x*y == 60*(x + y)",
      23n,
      110_000,
    ],
    ["the boxes of discs with even odds", "var b, n in 2..10**5\nrequire 2*b*(b - 1) == n*(n - 1)", 6n, 110_000],
    [
      "the triangular pentagonal numbers",
      "var n in 1..10**9\nrequire isSquare(8*n + 1) and isSquare(24*n + 1)",
      8n,
      110_000,
    ],
    [
      "pairs with a square sum and difference",
      "var a, b in 1..2000\nrequire isSquare(a + b) and isSquare(a - b)",
      780n,
      60_000,
    ],
  ])("%s", (_, text, solutions, mostNodes) => {
    const result = count(parse(text), LOOPS);
    expect(result.count).toBe(solutions);
    expect(result.stats.nodes).toBeLessThan(mostNodes);
  });

  it.each(["n, d", "d, n"])("each number's divisors, declared as %s", (names) => {
    const result = count(parse(`var ${names} in 1..5000\nrequire n % d == 0`), LOOPS);
    expect(result.count).toBe(43376n);
    expect(result.stats.nodes).toBeLessThan(500_000);
  });
});

it("explains divisors and best first in the user's words", () => {
  const model = parse(
    "var w, h in 1..720\nvar side in 1..720\nrequire w*h == 720 and (w + 700) % side == 0\nmaximize w*h + w",
  );
  expect(explain(model).reductions).toEqual(
    expect.arrayContaining([
      { rule: "divisors", text: "the divisors of 720 leave few values for w, found beforehand" },
      { rule: "divisors", text: "side is a divisor of w + 700, so the loop over side leaps ahead" },
      { rule: "best first", text: expect.stringMatching(/the objective favours a large|stops once the best so far/) },
    ]),
  );
});

it("charges a long formula for its length, so that its loop pauses in time", () => {
  const text = "var n in 1000..9999\nrequire sum(n % d for d in 2..600) % 1000 == 0";
  const { problem } = finish(presolve(problemOf(text))) as Presolved;
  const search = finish(startLoops(problem, "count"));
  expect(search.run(20_000)).toBe("paused");
  expect(search.nodes).toBeLessThan(100);
});
