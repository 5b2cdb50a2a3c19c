import { expect, it } from "vitest";
import { count, parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { truthOf } from "../engines/oracle.js";
import { faultIn, warningsFor } from "./helpers.js";

/** A longer run: `MODELS=5000 npx vitest run test/language/long-ranges`. */
const MODELS = Number(process.env.MODELS ?? 50);

/** A fold of which only divisors count, or nearly so, or a series. `_` stands where a second `for` may go. */
function randomFold(seed: number): string {
  const random = new Random(seed);
  const pick = (...options: string[]) => options[random.below(options.length)];
  const n = pick("n", "n", "n", "n", "(n + k)", "(2*n - 3)", "(n div k)", "(150 - n)");
  const other = pick(n, n, n, n, n, n, "n");
  const last = pick(
    other,
    other,
    `${other} - 1`,
    `${other} div 2`,
    `${other} + 1`,
    `min(${n}, n + 6)`,
    `${n} div 3`,
    "70",
    "140",
  );
  const range = `d in ${pick("1", "1", "1", "2", "2", "3", "k + 1")}..${last} _`;
  const more = pick(
    ...["", "", "", "", "", ""],
    ...[
      `d < ${n}`,
      `${n} != d`,
      "d > 1",
      "not d == 1",
      `d*d <= ${n}`,
      `d**2 < ${n}`,
      `2*d <= ${n}`,
      "(n + 6) % d == 0",
    ],
    ...["d % 2 == 1", "isPrime(d)", "d != k", `d + 1 div k - 1 div k < ${n}`],
  );
  const divides = `${pick(`${n} % d == 0`, `0 == ${n} mod d`, `not ${n} % d != 0`)}${more && ` and ${more}`}`;
  const addend = pick("d", "d", "1", "3*d - 2", "d*d", `${n} div d`, "k", "d**3 - d", "(d + 1)*(d - 4)", "d + 0 div k");
  const fold = pick(
    `sum(${addend} for ${range} if ${divides})`,
    `sum(${divides} ? ${addend} : 0 for ${range})`,
    `sum(${addend} for ${range})`,
    `count(${divides} for ${range})`,
    `any(${divides} for ${range})`,
    `any(${pick("true", "false", "d > 5")} for ${range} if ${divides})`,
    `all(not (${divides}) for ${range})`,
    `all(${n} % d != 0 for ${range} if ${more || "true"})`,
    `product(1 + d % 2 for ${range} if ${divides})`,
  );
  return `var n in ${pick("1", "1", "2", "-5")}..${pick("90", "140")}\nvar k in ${pick("0..1", "1..2")}\nlet v = ${fold}\nshow n, k, v`;
}

const sizeOf = (text: string) => finish(compile(parse(text))).problem.nodes.length;

it("gives a fold the value that it has when it is written out", () => {
  let shortened = 0;
  for (let seed = 0; seed < MODELS; seed++) {
    const [short, long] = ["", "for once in 0..0"].map((loop) => randomFold(seed).replace("_", loop));
    if (sizeOf(short) === sizeOf(long)) continue;
    shortened++;
    expect(truthOf(parse(short)).lines, short).toEqual(truthOf(parse(long)).lines);
  }
  expect(shortened).toBeGreaterThan(MODELS / 4);
});

it.each([
  ["var n in 2..10**5\nrequire sum(d for d in 1..n-1 if n % d == 0) == n", 4n],
  ["var n in 2..10**5\nrequire sum(d for d in 1..50000 if d < n and n % d == 0) == n", 4n],
  ["var n in 2..10**4\nlet s(m) = sum(d for d in 1..m div 2 if m % d == 0)\nrequire s(s(n)) == n != s(n)", 10n],
  ["var n in 2..10**5\nrequire all(n % d != 0 for d in 2..n if d*d <= n)", 9592n],
  ["var a, b in 1..300\nrequire not any(a % d == 0 and b % d == 0 for d in 2..min(a, b))", 54_795n],
  ["var n in 2..10**4\nvar m in 1..10**6\nrequire sum(i*i for i in 1..n) == m*m", 1n],
])("writes out nothing of %j", (text, solutions) => {
  expect(sizeOf(text)).toBeLessThan(50);
  expect(count(parse(text)).count).toBe(solutions);
});

it.each([
  "6 div (d - 3) == 2",
  "n % (d div 3) == 0",
  "digitSum(d - 2) > 1",
  "n / (d - 3) > 2",
  "n / (d % 3) > 2",
  "6 / (d % 3) > 2",
  "n / 2 % (d % 3) == 0",
])("has no value where it reaches a constant with none, as in %s, however long its range", (item) => {
  const [short, long] = ["", "for once in 0..0"].map((loop) =>
    parse(`var n in 1..90\nlet v = count(${item} for d in 1..n ${loop} if n % d == 0)\nshow n, v`),
  );
  expect(truthOf(short).lines).toEqual(truthOf(long).lines);
});

it("goes through other divisors in pairs", () => {
  const text = "var n in 1..2500\nrequire isSquare(sum(d*d for d in 1..n if n % d == 0))";
  expect(sizeOf(text)).toBeLessThan(1500);
  expect(count(parse(text)).count).toBe(8n);
});

it.each(["sum(n % d == 0 ? d : 0 for d in 1..999 if d % 2 == 1)", "count(n > d for d in 1..999 if 720 % d == 0)"])(
  "writes out %s, as version 0.1.0 did",
  (fold) => {
    const text = `var n in 1..999\nrequire ${fold} > 5`;
    expect(sizeOf(text)).toBe(sizeOf(text.replace(" if ", " for once in 0..0 if ")));
  },
);

it("draws no warning and hides no fault by looking at an item", () => {
  expect(
    warningsFor("var w[1..99] in 0..1\nvar n in 1..99\nrequire sum(w[d] for d in 1..n if n % d == 0) > 3"),
  ).toEqual([]);
  expect(faultIn("var n in 1..999\nrequire any(d for d in 1..n if n % d == 0)")).toContain("condition");
});
