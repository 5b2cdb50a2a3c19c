// The printed programs that keep a table: those that count by remembering, and those that meet in the middle.
import { describe, expect, it } from "vitest";
import * as u from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";
import { isMissing } from "../cli/programs.js";
import { runC, runJavaScript } from "./programs.js";
import { randomModel } from "./random-model.js";
import { amountsModel, orderedModel, sequenceModel } from "./remember-model.js";

const MODELS = Number(process.env.MODELS ?? 12);

/** Eighteen items, with weights so wide that meeting pays, and so alike that many subsets have the same total. */
function subsetModel(seed: number) {
  const random = new Random(seed);
  const model = new u.Model();
  const x = model.ints("x", 18, { min: 0, max: 1 });
  const weights = x.map(() => (random.below(9) - 3) * 1_000_000_007 + random.below(4));
  const target = weights.reduce((total, weight) => total + weight * random.below(2), 0);
  model.require(u.sum(x.map((item, index) => item.times(weights[index]))).equals(target));
  model.require([x[0].atMost(x[1]), x[2].notEquals(x[17]), u.lexLess(x.slice(0, 3), x.slice(15))][seed % 3]);
  if (seed % 4 === 1) model.maximize(u.sum(x));
  return { model, show: seed % 4 === 1 ? [u.sum(x)] : seed % 4 === 2 ? [x[0], x[5].plus(x[16])] : undefined };
}

describe.each([
  ["js", runJavaScript, false],
  ["c", runC, isMissing("gcc")],
] as const)("in %s", (language, run, isSkipped) => {
  it.skipIf(isSkipped)("a counting program prints the count", () => {
    const makers = [
      sequenceModel,
      amountsModel,
      orderedModel,
      (seed: number) => randomModel(seed, { mayCallBack: false }),
    ];
    const models = makers.flatMap((make) => Array.from({ length: MODELS }, (_, seed) => make(seed).model));
    models.push(
      u.parse("var x[130] in bool; var free[3] in 1..10**9\nrequire sum(x) == 65"),
      u.parse("var a, b, c in 0..10**6\nrequire a + 2*b + 5*c == 10**6"),
      u.parse("var from, reach, state in {1, 5, 6, 10**12}\nrequire from <= reach && reach != state"),
    );
    const printed = run(models.map((model) => u.emit(model, language, { count: true })));
    expect(printed.map(({ lines }) => lines)).toEqual(models.map((model) => [String(u.count(model).count)]));
  });

  it.skipIf(isSkipped)("a program that meets in the middle prints the solutions", () => {
    const cases = Array.from({ length: MODELS / 2 }, (_, seed) => subsetModel(seed));
    const sources = cases.map(({ model, show }) => u.emit(model, language, { show }));
    expect(sources.filter((source) => source.includes("// meet: ")).length).toBeGreaterThan(cases.length / 2);
    for (const [seed, { lines }] of run(sources).entries()) {
      const { model, show } = cases[seed];
      const listed = [...u.solutions(model, { show, engine: "loops" })].map((found) => JSON.stringify(found));
      if (model.objective) expect(lines.at(-1), `seed ${seed}`).toBe(listed.at(-1));
      else expect(lines.sort(), `seed ${seed}`).toEqual(listed.sort());
    }
  });
});

it("a count that cannot be written out is refused", () => {
  const refusal = (text: string) => () => u.emit(u.parse(text), "js", { count: true });
  expect(refusal("var n in 1..\nrequire n mod 2 == 0")).toThrow("has no end");
  expect(refusal("var a, b in 1..9\nrequire a * b mod 7 == 1\nshow a")).toThrow("not shown");
});

it("explain names both, in the model's words", () => {
  const textOf = (rule: string, { reductions }: u.Explanation) => reductions.find((each) => each.rule === rule)?.text;
  const digits = u.explain(
    u.parse("var d[6] in 0..9\nrequire sum(d) == 20 && sum(d[i] * 10**i for i in 0..5) mod 3 == 2"),
  );
  expect(textOf("remember", digits)).toMatch(
    /depends only on the running total of d\[0\] \+ d\[1\].* the remainder of /,
  );
  expect([digits.count, digits.counting?.isExact]).toEqual([35127n, true]);
  expect(textOf("meet", u.explain(subsetModel(0).model))).toMatch(/separates, so x\[\d+\], .* are tabled/);
  expect(textOf("remember", u.explain(u.parse("var a, b, c in 1..30\nrequire a*a + b*b == c*c")))).toBeUndefined();
});
