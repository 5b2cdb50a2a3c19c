import { describe, expect, it } from "vitest";
import { count, emit, parse, solutions, solve } from "../../src/index.js";
import { isMissing } from "../cli/programs.js";
import { dice } from "../engines/number-model.js";
import { runC, runJavaScript } from "../engines/programs.js";

/** A longer run: `MODELS=1000 npx vitest run test/presolve/large-numbers`. */
const MODELS = Number(process.env.MODELS ?? 7);

type Term = [text: string, value: (a: bigint, b: bigint) => bigint];

const DIVIDENDS: Term[] = [
  ["a**b", (a, b) => a ** b],
  ["(3**b * a + 5)", (a, b) => 3n ** b * a + 5n],
  ["(a**b - b**7)", (a, b) => a ** b - b ** 7n],
  ["((a + b)**2)**20", (a, b) => (a + b) ** 40n],
  ["(7**b - 7**b + a)", (a) => a],
  ["(4000000000000001 * b - 4000000000000000 * b)", (_, b) => b],
  ["fromDigits([a, b, a, b, a, b], 10000)", (a, b) => (10000n * a + b) * 10000000100000001n],
];

function pairs(least: number) {
  const all = Array.from({ length: 7 * 71 }, (_, index) => [least + (index % 7), Math.floor(index / 7)]);
  return { head: `var a in ${least}..${least + 6}\nvar b in 0..70`, all: all.map((pair) => pair.map(BigInt)) };
}

function remainderCase(seed: number) {
  const { between, pick } = dice(seed);
  const [dividend, value] = DIVIDENDS[seed % DIVIDENDS.length];
  const [divisor, modulus] = pick<Term>(["13", () => 13n], ["-1000", () => -1000n], ["(b - 4)", (_, b) => b - 4n]);
  const isSigned = dividend.includes("-") || between(0, 3) === 0;
  const { head, all } = pairs(isSigned ? -2 : 0);
  const defined = all.filter(([a, b]) => modulus(a, b) !== 0n).map(([a, b]) => [a, b, value(a, b) % modulus(a, b)]);
  if (isSigned) {
    const lines = defined.filter(([, , rest]) => rest === 0n).map(([a, b]) => `{"a":${a},"b":${b}}`);
    return { text: `${head}\nrequire ${dividend} % ${divisor} == 0`, lines };
  }
  const lines = defined.filter(([, , rest]) => rest % 3n === 1n).map(([a, b, r]) => `{"a":${a},"b":${b},"r":${r}}`);
  return { text: `${head}\nlet r = ${dividend} % ${divisor}\nrequire r % 3 == 1\nshow a, b, r`, lines };
}

function powerCase(seed: number) {
  const { pick } = dice(seed);
  const { head, all } = pairs(pick(0, 1, 2));
  const limit = pick(1n, 80n, 3n ** 20n, 2n ** 51n);
  const [condition, holds] = pick<[string, (a: bigint, b: bigint) => boolean]>(
    [`p <= ${limit}`, (a, b) => a ** b <= limit],
    [`a**b == ${limit}`, (a, b) => a ** b === limit],
    [`p + 2**b < ${limit} and p % 2 == 1`, (a, b) => a ** b + 2n ** b < limit && a ** b % 2n === 1n],
  );
  const lines = all.filter(([a, b]) => holds(a, b)).map(([a, b]) => `{"a":${a},"b":${b},"p":${a ** b}}`);
  return { text: `${head}\nlet p = a**b\nrequire ${condition}\nshow a, b, p`, lines };
}

describe.for([
  { what: "the remainder of a number past the limit", caseOf: remainderCase },
  { what: "a power that the conditions bound", caseOf: powerCase },
])("$what", ({ caseOf }) => {
  const cases = [...Array(MODELS).keys()].map(caseOf);

  it.each(["exhaustive", "loops", "learning"] as const)("has the solutions that BigInt gives, on %s", (engine) => {
    for (const { text, lines } of cases) {
      const found = [...solutions(parse(text), { engine })].map((solution) => JSON.stringify(solution));
      expect(found.sort(), text).toEqual(lines.toSorted());
    }
  });

  it.for([
    { language: "js", run: runJavaScript },
    { language: "c", run: runC },
  ] as const)("has them in $language too", ({ language, run }, { skip }) => {
    skip(language === "c" && isMissing("gcc"));
    const printed = run(cases.map(({ text }) => emit(parse(text), language)));
    for (const [index, { text, lines }] of cases.entries())
      expect(printed[index].lines.sort(), text).toEqual(lines.toSorted());
  });
});

it("optimises a modular power", () => {
  expect(solve(parse("var x in 1..100\nmaximize 2**x % 101 - x")).objective).toBe(79);
});

it("counts the digits of a number past the limit by their remainder", () => {
  expect(count(parse("var d[18] in 0..9\nrequire sum(d) == 23 and fromDigits(d) % 23 == 0")).count).toBe(3764212001n);
});

it.each(["(a**b - 9) % 7 == 1", "a**b % 10**9 == 1", "a**b > 1000", "a**(b**b) % 7 == 1"])("refuses %s", (text) => {
  expect(() => solve(parse(`var a, b in 2..99\nrequire ${text}`))).toThrow("limit of exact arithmetic");
});
