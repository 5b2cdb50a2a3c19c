import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { count, explain, parse } from "../../src/index.js";
import { truthOf } from "./oracle.js";
import { randomModel } from "./random-model.js";

const sentences = (text: string): string[] => explain(parse(text)).reductions.map((reduction) => reduction.text);

it("gives the states that each way visits, and the reductions in the user's names", () => {
  const fowls = readFileSync(new URL("../../examples/fowls.riddle", import.meta.url), "utf8");
  const { visits, count: found, reductions } = explain(parse(fowls));
  expect([visits.exhaustive.states, visits.loops.states, found]).toEqual([1_030_301n, 4n, 4n]);
  expect(reductions).toContainEqual({ rule: "eliminate", text: "chick = 100 - cock - hen, so it needs no loop" });
});

it("says what is tested early", () => {
  expect(sentences("var a, b, c in 1..50\nrequire isPrime(a*b + 1) && isSquare(a + b*c)")).toContain(
    "isPrime(a * b + 1) is tested as soon as b is known",
  );
});

it("words conditions as people write them", () => {
  expect(sentences("var a, b in 1..9\nrequire a != b && b % 2 == 0").join("\n")).toMatch(/a != b/);
  expect(sentences("var a in 1..9\nrequire a % 2 == 0 || a == 3").join("\n")).toMatch(/a % 2 == 0/);
});

it("shortens a long list, and a long run of like sentences", () => {
  expect(sentences("var p[6] in 1..6\nrequire allDifferent(p)")[0]).toMatch(
    /^allDifferent\(p\[0\], p\[1\], …, p\[5\]\) /,
  );
  const chain = sentences("var x[12] in 0..12\nrequire all(x[i+1] == x[i] + 1 for i in 0..10)");
  expect(chain.filter((sentence) => sentence.endsWith("needs no loop"))).toHaveLength(3);
  expect(chain).toContainEqual(expect.stringMatching(/^likewise for .* and 5 more$/));
});

it("says where it cuts an open range", () => {
  expect(explain(parse("var x in 1..\nrequire x % 7 == 0")).notes[0]).toMatch(/range of x has no end/);
});

it("cuts an open range past its first solution, or says that it found none", () => {
  const far = explain(parse("var n in 1..\nrequire n % 100000007 == 100000000"));
  expect(far.notes).toEqual([
    expect.stringContaining("cut off at 100000015"),
    expect.stringContaining("more solutions may lie beyond"),
  ]);
  const none = explain(parse("var n in 94906260..\nrequire n * n % 1000000007 == 1000002"));
  expect(none.notes[1]).toMatch(/may be solutions beyond/);
});

it("counts only where the objective is defined", () => {
  expect(explain(parse("var x in 0..1\nmaximize 6 div x")).count).toBe(1n);
  for (let seed = 0; seed < 150; seed++) {
    const { model, show } = randomModel(seed);
    if (model.objective)
      expect(explain(model, { show }).count, `seed ${seed}`).toBe(BigInt(truthOf(model, show).lines.length));
  }
});

it("does not go through the whole range of what is shown", () => {
  const model = parse("var a, b in 1..300\nrequire a * b % 97 == 1\nlet n = 1000000007 * (a * a + b * b)\nshow n");
  const explanation = explain(model);
  expect([explanation.visits.loops.isExact, explanation.count]).toEqual([
    true,
    count(model, { engine: "backtrack" }).count,
  ]);
});
