import { expect, it } from "vitest";
import { planStages } from "../../src/engines/remember/planning/planner.js";
import { inDigits } from "../../src/engines/remember/recodings/digits.js";
import { sweepOf } from "../../src/engines/remember/remember.js";
import { count, parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { type Presolved, presolve } from "../../src/presolve/presolve.js";
import { casesOf, inCase } from "../../src/presolve/restating/number-cases.js";
import { startAnyEngine } from "../../src/solve/counting/start.js";
import { startSearch } from "../../src/solve/start.js";
import { describeNumbers } from "../../src/solve/teaching/explaining/numbers.js";
import { dice } from "./number-model.js";
import { truthOf } from "./oracle.js";

/** A longer run: `MODELS=200 npx vitest run test/engines/number-cases`. */
const MODELS = Number(process.env.MODELS ?? 8);
const LOOPS = { engine: "loops", seed: 0 } as const;

const problemOf = (text: string) => finish(compile(parse(text))).problem;

function toEnd(search, onSolution = () => {}) {
  for (let outcome = ""; outcome !== "finished"; ) {
    outcome = search.run(1_000_000);
    if (outcome === "solution") onSolution();
  }
  return search;
}

it.each([
  ["length", "var n in -5..1200000\nrequire reverseDigits(n) > 3*n or reverseDigits(n, 16) == n"],
  ["length", "var n in 900000..2000000\nvar k in 1..3\nrequire reverseDigits(n) % 7 == k\nshow n"],
  ["divisor", "var n in 0..1100000\nrequire not (n % (digitSum(n, 1000) % 5) == 0)"],
  ["factor", "var n in 0..1100000\nvar k in -1..2\nrequire digitSum(n) * 10**5 > k * n"],
  [undefined, "var n in 0..1100000\nvar k in -1..2\nrequire digitSum(n) * 10**5 > k * n\nshow n"],
  [undefined, "var n in 1..2000000\nlet r = reverseDigits(n) % 7\nshow r"],
])("cases by %s add up to the whole: %j", (by, text) => {
  const whole = finish(presolve(problemOf(text))) as Presolved;
  const cases = casesOf(whole);
  expect(cases?.by).toBe(by);
  if (!cases) return;
  const parts = cases.ranges.map((range) => finish(inCase(whole.problem, cases, range)));
  const counts = parts.map((part) => toEnd(finish(startSearch(part, "count", LOOPS))).count);
  expect(counts.reduce((total, own) => total + own)).toBe(count(parse(text), LOOPS).count);
});

it("lists the numbers that are a quarter of their reverse, a length at a time", () => {
  const text = "var n in 1..10**10\nrequire reverseDigits(n) == 4*n";
  const search = finish(startSearch(problemOf(text), "list", { engine: "auto", seed: 0 }, startAnyEngine));
  const found: number[] = [];
  toEnd(search, () => found.push(search.values[0]));
  expect(found.slice(0, 4)).toEqual([2178, 21978, 219978, 2199978]);
  expect(new Set(found).size).toBe(11);
  expect(found).toHaveLength(11);
  expect(search.nodes).toBeLessThan(3_000_000);
});

it("remembers the carries of a sum whose digits are read", () => {
  let recoded = 0;
  for (let seed = 0; seed < MODELS; seed++) {
    const { between, pick } = dice(seed);
    const sum = pick("3*n", "n + 7", "2*n + k", "900 - n", "n - 20", "n + 5*k");
    const text = `var n in 0..${between(200, 728)}\nvar k in 0..2
      require digitSum(n, 3) ${pick("==", "<")} digitSum(${sum}, ${pick(3, 3, 2)})\n${pick("", "show n")}`;
    const { problem } = finish(presolve(problemOf(text))) as Presolved;
    const recoding = finish(inDigits(problem));
    if (recoding && recoding.replaced.length > 1) recoded++;
    const sweep = toEnd(sweepOf(finish(planStages(problem, recoding)), {}));
    expect(sweep.count, text).toBe(BigInt(truthOf(parse(text)).lines.length));
  }
  expect(recoded).toBeGreaterThan(MODELS / 3);
});

it.each([
  ["var n in 0..10**12-1\nrequire digitSum(n) == digitSum(2*n)", 46507388184n, 2_000_000],
  ["var t, p in 1..10**5\nrequire t*(t+1) div 2 == p*(3*p-1) div 2", 5n, 200_000],
])("counts %j in few steps", (text, solutions, mostNodes) => {
  const result = count(parse(text));
  expect(result.count).toBe(solutions);
  expect(result.stats.nodes).toBeLessThan(mostNodes);
});

it("names the sieve and the cases", () => {
  const problem = problemOf("var n in 1..10**7\nrequire reverseDigits(n) == n and divisorCount(n) == 2");
  expect(describeNumbers(finish(presolve(problem)) as Presolved).map(({ text }) => text)).toEqual([
    expect.stringContaining("a sieve gives divisorCount(n)"),
    expect.stringContaining("one length of n at a time"),
  ]);
});

it("tests a number's length by its leading digits, and other bounds by the whole", () => {
  for (let seed = 0; seed < 2 * MODELS; seed++) {
    const { between, pick } = dice(seed);
    const bound = () => `n ${pick("<", "<", ">=", ">=", "<=", ">")} ${3 ** between(0, 5) + pick(0, 0, 0, -1)}`;
    const text = `var n in ${pick(0, 1, 10)}..${between(243, 400)}
      require count(${bound()}, ${bound()}, ${bound()}, digitSum(n, 3) % 2 == 0) ${pick("==", "!=")} 2`;
    const { problem } = finish(presolve(problemOf(text))) as Presolved;
    const sweep = toEnd(sweepOf(finish(planStages(problem, finish(inDigits(problem)))), {}));
    expect(sweep.count, text).toBe(BigInt(truthOf(parse(text)).lines.length));
  }
});
