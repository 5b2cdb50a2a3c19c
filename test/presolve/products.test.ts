import { describe, expect, it } from "vitest";
import { count, emit, parse, solutions, solve } from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";
import { isMissing } from "../cli/programs.js";
import { runC, runJavaScript } from "../engines/programs.js";

const MODELS = Number(process.env.MODELS ?? 60);
const ENGINES = ["exhaustive", "backtrack", "loops", "learning", "auto"] as const;
const RELATIONS = {
  "==": (left: bigint, right: bigint) => left === right,
  "<=": (left: bigint, right: bigint) => left <= right,
  "<": (left: bigint, right: bigint) => left < right,
  ">=": (left: bigint, right: bigint) => left >= right,
};

/** A product of three unknowns with a few values each, some huge, against a limit that one assignment just meets. */
function productCase(seed: number) {
  const random = new Random(seed + 1);
  const pick = <Item>(...items: Item[]) => items[random.below(items.length)];
  const least = () => pick(1, 1, 1, 0, -3);
  const domains = [0, 1, 2].map(() => [
    least(),
    2 + random.below(3),
    94906265,
    2 ** pick(30, 40, 50) + random.below(2),
  ]);
  const [left, truthAt] = pick<[string, (a: bigint, b: bigint, c: bigint) => bigint]>(
    ["a * b * c", (a, b, c) => a * b * c],
    ["a * (c * b)", (a, b, c) => a * b * c],
    ["(a * b) * (c * a)", (a, b, c) => a * b * c * a],
    ["3 * a * b * c", (a, b, c) => 3n * a * b * c],
    ["a * b * c - 5", (a, b, c) => a * b * c - 5n],
    ["(a + 1) * b + c", (a, b, c) => (a + 1n) * b + c],
    ["-(a * b * c)", (a, b, c) => -a * b * c],
  );
  const all = domains[0].flatMap((a) => domains[1].flatMap((b) => domains[2].map((c) => ({ a, b, c }))));
  const values = all.map(({ a, b, c }) => truthAt(BigInt(a), BigInt(b), BigInt(c)));
  const limit = pick(...values.filter((value) => Number.isSafeInteger(Number(value))));
  const relation = pick("==", "==", "<=", "<=", "<", ">=") as keyof typeof RELATIONS;
  const isAreaShown = random.below(3) === 0;
  const text = [
    ...domains.map((domain, index) => `var ${"abc"[index]} in {${domain.join(", ")}}`),
    `require ${left} ${relation} ${limit}`,
    isAreaShown ? "let area = a * c\nshow a, b, c, area" : "",
  ].join("\n");
  const lines = all
    .filter((_, index) => RELATIONS[relation](values[index], limit))
    .map(({ a, b, c }) => `{"a":${a},"b":${b},"c":${c}${isAreaShown ? `,"area":${BigInt(a) * BigInt(c)}` : ""}}`);
  return { text, lines: lines.sort(), isPlain: left === "a * b * c" && relation === "==" && !isAreaShown };
}

function isRefused(text: string) {
  try {
    solve(parse(text));
    return false;
  } catch (error) {
    expect(String(error)).toMatch(/limit of exact arithmetic/);
    return true;
  }
}

describe("a product that could overflow", () => {
  const cases = [...Array(MODELS).keys()].map(productCase);
  const accepted = cases.filter(({ text }) => !isRefused(text));

  it("is mostly accepted, and always in a plain equation", () => {
    expect(accepted.length).toBeGreaterThan(MODELS / 2);
    expect(accepted).toEqual(expect.arrayContaining(cases.filter(({ isPlain }) => isPlain)));
  });

  it.each(ENGINES)("has the solutions that BigInt gives, on %s", (engine) => {
    for (const { text, lines } of accepted) {
      const found = [...solutions(parse(text), { engine })].map((solution) => JSON.stringify(solution));
      expect(found.sort(), text).toEqual(lines);
    }
  });

  it("is counted by components", () => {
    for (const { text, lines } of accepted)
      expect(count(parse(text), { engine: "components" }).count, text).toBe(BigInt(lines.length));
  });

  it.for([
    { language: "js", run: runJavaScript },
    { language: "c", run: runC },
  ] as const)("has them in $language too", ({ language, run }, { skip }) => {
    skip(language === "c" && isMissing("gcc"));
    const printed = run(accepted.map(({ text }) => emit(parse(text), language)));
    for (const [index, { text, lines }] of accepted.entries()) expect(printed[index].lines.sort(), text).toEqual(lines);
  });

  it.each(["loops", "learning"] as const)("gives the box with the least surface, on %s", (engine) => {
    const box = parse("var w, h, d in 1..360360\nrequire w*h*d == 360360 and w <= h <= d\nminimize w*h + h*d + w*d");
    expect(solve(box, { engine }).objective).toBe(15228);
  });

  it("may be the objective, under its own bound", () => {
    const model = parse("var w, h, d in 2..10**6\nrequire w*h*d <= 10**6 + 2 and w*h % 2 == 1\nmaximize d*w*h");
    expect(solve(model, { engine: "loops" }).objective).toBe(1_000_002);
  });

  it("is still refused where nothing bounds it", () => {
    expect(isRefused("var w, h, d in 1..10**6\nrequire w*h*d == 10**6 or w == h\nmaximize w*h*d")).toBe(true);
  });
});
