// A rising list as a set, and a list of places as a circuit: seeded models that are one, or just are not.
import { expect, it } from "vitest";
import { planStages } from "../../src/engines/remember/planning/planner.js";
import { asSubset } from "../../src/engines/remember/recodings/subset.js";
import { sweepOf } from "../../src/engines/remember/remember.js";
import { Declined } from "../../src/engines/search.js";
import { startTightest } from "../../src/engines/tightest/tightest.js";
import { count, parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import { asCircuit } from "../../src/presolve/restating/paths.js";

const MODELS = Number(process.env.MODELS ?? 120);

function modelOf(seed: number): string {
  const random = new Random(seed);
  const oneOf = (...items) => items[random.below(items.length)];
  const mostly = (usual, ...others) => oneOf(usual, usual, usual, usual, oneOf(...others));
  const pair = oneOf("x[j] - x[i] != 2", "x[i] + x[j] != 7", "x[i] * 2 != x[j]", "6 div x[i] != x[j]");
  const pairs = `for i in 0..3 for j in ${mostly(oneOf("i+1..3", "0..3 if j != i"), "i+1..2", "0..3 if j == i + 1")}`;
  const term = mostly(oneOf("x[i]", "x[i] * x[i] - 3", "x[i] % 2 == 1"), "i * x[i]", "6 div x[i]");
  const total = `sum(${term} for i in 0..${mostly(3, 2)})`;
  const condition = () =>
    oneOf(
      `all(${pair} ${pairs})`,
      `!any(!(${pair}) ${pairs})`,
      `all(x[i] != 3 for i in 0..${mostly(3, 2)})`,
      oneOf(`${total} >= 3`, `${total} <= 14`, `2 * ${total} != sum(x)`, `!(${total} in 2..12)`),
      mostly("allDifferent(x)", "x[3] < x[1]", "x[0] < x[2]"),
    );
  return `var x[4] in ${oneOf("0..8", "1..9", "{1, 2, 3, 5, 6, 8, 9}")}
    require ${mostly(oneOf("increasing(x)", "x[0] > x[1] > x[2] > x[3]"), "nondecreasing(x)", "x[0] < x[1] < x[2]")}
    require ${condition()} && ${condition()}`;
}

it("a set has as many solutions as its list", () => {
  let solved = 0;
  for (let seed = 0; seed < MODELS; seed++) {
    const text = modelOf(seed);
    const model = parse(text);
    try {
      const ready = finish(presolve(finish(asSubset(finish(compile(model)).problem))));
      const sweep = ready.kind === "ready" ? sweepOf(finish(planStages(ready.problem))) : undefined;
      while (sweep?.run(1e5) === "paused");
      expect(sweep?.count ?? 0n, text).toBe(count(model, { engine: "backtrack" }).count);
      if (sweep?.count) solved++;
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
    }
  }
  expect(solved).toBeGreaterThan(MODELS / 4);
});

it("counts pieces that are stated by their squares", () => {
  const text = `var p[16] in 0..63\nrequire increasing(p)
    require all(abs(p[i] div 8 - p[j] div 8) > 1 || abs(p[i] % 8 - p[j] % 8) > 1 for i in 0..15 for j in i+1..15)`;
  const { count: counted, stats } = count(parse(text));
  expect([counted, stats.engine]).toEqual([281571n, "remember"]);
});

function pathOf(seed: number): string {
  const random = new Random(seed);
  const oneOf = (...items) => items[random.below(items.length)];
  const step = oneOf("isPrime(A + B)", "abs(A - B) > 1", "(A + 2*B) % 3 != 0", "B - A < 3");
  const rule = (one, other) => step.replace("A", one).replace("B", other);
  return `var p[6] in ${oneOf("1..6", "1..6", "{1, 2, 3, 5, 6, 8}", "0..5", "0..6")}
    require allDifferent(${oneOf("p", "p", "p", "p", "p[0], p[1], p[2], p[3], p[4]")})
    require all(${rule("p[i]", "p[i+1]")} for i in 0..${oneOf(4, 4, 4, 4, 3)})
    require ${oneOf("true", rule("p[5]", "p[0]"), rule("p[0]", "p[5]"), "p[0] < p[5]", rule("p[0]", "p[2]"))}
    require ${oneOf("true", "p[0] == 1", "p[5] > 2", "!(p[0] == 2 || p[5] == 3)", "p[3] > 1")}`;
}

it("a circuit has as many solutions as its path", () => {
  let solved = 0;
  for (let seed = 0; seed < MODELS; seed++) {
    const text = pathOf(seed);
    const model = parse(text);
    const circuit = finish(asCircuit(finish(compile(model)).problem, 4));
    if (!circuit) continue;
    const ready = finish(presolve(circuit));
    const search = ready.kind === "ready" ? finish(startTightest(ready)) : undefined;
    while (search?.run(1e5) === "paused");
    expect(search?.count ?? 0n, text).toBe(count(model, { engine: "backtrack" }).count);
    if (search?.count) solved++;
  }
  expect(solved).toBeGreaterThan(MODELS / 8);
});
