import { describe, expect, it } from "vitest";
import { divisorSieve } from "../../src/engines/loops/divisor-sieve.js";
import {
  count,
  digitSum,
  digits,
  divisorCount,
  divisorSum,
  emit,
  factorial,
  fromDigits,
  gcd,
  lcm,
  Model,
  ModelError,
  parse,
  reverseDigits,
  solve,
  why,
} from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { readProblem, writeProblem } from "../../src/parallel/jobs/wire.js";
import { isMissing } from "../cli/programs.js";
import { numberTheoryModel } from "./number-model.js";
import { expectTruth, truthOf } from "./oracle.js";
import { runC, runJavaScript } from "./programs.js";

/** A longer run: `MODELS=2000 npx vitest run test/engines/number-theory`. */
const MODELS = Number(process.env.MODELS ?? 30);
const LIMIT = BigInt(Number.MAX_SAFE_INTEGER);

const euclid = (a: bigint, b: bigint): bigint => (b === 0n ? (a < 0n ? -a : a) : euclid(b, a % b));
const placesOf = (n: bigint, base: number) => [...n.toString(base)].map((digit) => BigInt(Number.parseInt(digit, 36)));
const total = (items: bigint[]) => items.reduce((sum, item) => sum + item, 0n);
function divisorsOf(n: bigint): bigint[] {
  const divisors = new Set<bigint>();
  for (let divisor = 1n; divisor * divisor <= n; divisor++)
    if (n % divisor === 0n) divisors.add(divisor).add(n / divisor);
  return [...divisors];
}

describe("random models", () => {
  const cases = Array.from({ length: MODELS }, (_, seed) => {
    const text = numberTheoryModel(seed);
    const model = parse(text);
    return { text, model, truth: truthOf(model) };
  });

  it.each(["auto", "loops", "learning", "components", "backtrack"] as const)(
    "agree with the evaluator on %s",
    (engine) => {
      for (const { text, model, truth } of cases) expectTruth(model, { engine }, text, truth);
    },
  );

  it.for([
    { language: "js", run: runJavaScript },
    { language: "c", run: runC },
  ] as const)("agree with it as programs in $language", ({ language, run }, { skip }) => {
    skip(language === "c" && isMissing("gcc"));
    const programs = cases.map(({ model }) => emit(model, language, { show: model.objective?.expression.plus(0) }));
    for (const [index, { lines }] of run(programs).entries()) {
      const { text, model, truth } = cases[index];
      if (!model.objective) expect(lines.sort(), text).toEqual(truth.lines);
      else expect(lines.at(-1), text).toBe(truth.best?.toString());
    }
  });

  it("are read back as they were written", () => {
    for (const { model } of cases) {
      const { problem } = finish(compile(model));
      expect(readProblem(JSON.parse(writeProblem(problem))).nodes).toEqual(problem.nodes);
    }
  });
});

describe("against BigInt", () => {
  const rows: [text: string, bits: number, truth: (n: bigint, m: bigint) => bigint][] = [
    ["gcd(N, -M)", 53, euclid],
    ["lcm(-N, M)", 34, (n, m) => (n * m) / euclid(n, m)],
    [
      "factorial(N)",
      4.5,
      (n) => Array.from({ length: Number(n) }).reduce<bigint>((all, _, k) => all * BigInt(k + 1), 1n),
    ],
    ["digitSum(N)", 53, (n) => total(placesOf(n, 10))],
    ["digitSum(N, 36)", 53, (n) => total(placesOf(n, 36))],
    ["reverseDigits(N)", 53, (n) => BigInt(placesOf(n, 10).reverse().join(""))],
    ["reverseDigits(N, 2)", 53, (n) => BigInt(`0b${placesOf(n, 2).reverse().join("")}`)],
    ["sum(digits(N, 20, 7))", 53, (n) => total(placesOf(n, 7))],
    ["fromDigits([M, N], 1000)", 48, (n, m) => 1000n * m + n],
    ["divisorCount(N)", 30, (n) => BigInt(divisorsOf(n).length)],
    ["divisorSum(N)", 30, (n) => total(divisorsOf(n))],
  ];

  it.each(rows)("%s is exact or refused, for constants and for unknowns", (text, bits, truth) => {
    const random = new Random(1);
    const draw = (share: number) => 1 + Math.floor(((1 + random.below(2 ** 30)) / 2 ** 30) * (2 ** (bits * share) - 4));
    let answers = 0;
    for (const share of [0.3, 0.5, 0.7, 0.9, 1, 1]) {
      const [n, m] = [draw(share), draw(share)];
      const values = [0n, 1n].map((step) => truth(BigInt(n) + step, BigInt(m)));
      const constant = () => parse(`var x in 0..0\nmaximize x + ${text.replace("N", `${n}`).replace("M", `${m}`)}`);
      if (values[0] > LIMIT) expect(constant).toThrow(/too large/);
      else expect(solve(constant()).objective).toBe(Number(values[0]));
      for (const engine of ["loops", "learning"] as const) {
        const model = parse(`var N in ${n}..${n + 1}\nvar M in ${m}..${m}\nmaximize ${text}`);
        let best: number | undefined;
        try {
          best = solve(model, { engine }).objective;
        } catch (error) {
          expect(String(error)).toContain("could pass");
          continue;
        }
        expect(BigInt(best as number), `${n}, ${m}`).toBe(values[0] > values[1] ? values[0] : values[1]);
        answers++;
      }
    }
    expect(answers).toBeGreaterThanOrEqual(6);
  });

  it.each([1, 2 ** 15 - 40, 2 ** 25 + 5, 2 ** 30 + 2 ** 15 - 40])("the sieve is right from %i on", (start) => {
    const [sums, counts] = [true, false].map((isSum) => divisorSieve(isSum, () => {}));
    // The same slot holds the blocks of both, in turn.
    for (const from of [start, start + 2 ** 25]) {
      for (let value = from; value < from + 90; value++) {
        const found = [sums(value), counts(value)];
        const divisors = value % 8 === 0 ? divisorsOf(BigInt(value)) : undefined;
        if (divisors) expect(found).toEqual([Number(total(divisors)), divisors.length]);
      }
    }
  });
});

describe("the library", () => {
  it("has every function", () => {
    const model = new Model();
    const n = model.int("n", { min: 120, max: 120 });
    const show = [
      [gcd(n, [-84, 18]), gcd(), gcd(0, 0), lcm(n, -50), lcm(), factorial(n.minus(115))],
      [...digits(n, 4), ...digits(n, 2, 16), fromDigits(digits(n, 60, 2), 2), fromDigits([])],
      [digitSum(n), digitSum(n, 2), reverseDigits(n), reverseDigits(n, 2), divisorCount(n), divisorSum(n)],
    ];
    expect(solve(model, { show }).solution).toEqual([
      [6, 0, 0, 600, 1, 120],
      [0, 1, 2, 0, 7, 8, 120, 0],
      [3, 4, 21, 15, 16, 360],
    ]);
  });

  it.each([
    [() => digitSum(5, 1), "digitSum() needs a base of at least 2, but got 1"],
    [() => digits(5, -1), "digits() gives from 0 to 10,000 digits, but was asked for -1"],
    [() => gcd(1.5, 2), "gcd() needs a whole number, but got 1.5"],
    [() => fromDigits(5 as never), "fromDigits() needs an array, but got 5"],
  ])("refuses a bad argument: %#", (call, message) => {
    expect(call).toThrow(new ModelError(message));
  });
});

describe("the language", () => {
  it.each([
    ["factorial(-1)", "`factorial` is undefined below 0, but got -1"],
    ["digits(-5, 2)[0]", "`digits` is undefined below 0, but got -5"],
    ["divisorSum(0)", "`divisorSum` is undefined below 1, but got 0"],
    ["digitSum(x, x)", "the base of `digitSum` must be constant"],
    ["digits(x, 10**9)[0]", "`digits` gives from 0 to 10,000 digits"],
    ["factorial(19)", "too large"],
  ])("refuses %s", (text, message) => {
    expect(() => parse(`var x in 0..9\nrequire x == ${text}`)).toThrow(message);
  });

  it("leaves the names free", () => {
    const model = parse("var gcd, digits in 1..6\nlet lcm = gcd(gcd, digits)\nrequire lcm == 3");
    expect(count(model).count).toBe(3n);
  });

  it("prints a function as it is written", () => {
    const model = parse("var n in -9..99\nrequire n > 0\nlet bits = digitSum(-n, 2)\nshow bits");
    expect(JSON.stringify(why(model).conflict)).toContain("digitSum(-n, 2) is defined");
  });
});

it.each([
  [
    "amicable pairs",
    "var a, b in 2..10**5\nrequire a < b and divisorSum(a) - a == b and divisorSum(b) - b == a",
    13n,
    110_000,
  ],
  ["palindromes", "var n in 1..10**8\nrequire reverseDigits(n) == n", 19_998n, 150_000],
  ["digit sums", "var n in 0..10**12-1\nrequire digitSum(n) == 50 and n % 7 == 0", 5236160496n, 200_000],
  ["pairs by their common divisor", "var a, b in 1..10**6\nrequire gcd(a, b) == 10**4", 6087n, 20_000],
  ["pairs by their common multiple", "var a, b in 1..10**7\nrequire lcm(a, b) == 3603600", 6075n, 150_000],
  ["a factorial with no end to its range", "var n in 0..\nrequire factorial(n) == 3628800", 1n, 20],
])("counts %s in few steps", (_, text, solutions, mostNodes) => {
  const result = count(parse(text));
  expect(result.count).toBe(solutions);
  expect(result.stats.nodes).toBeLessThan(mostNodes);
});
