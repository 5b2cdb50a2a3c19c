import { expect, it } from "vitest";
import { planLoops } from "../../src/engines/loops/planning/planner.js";
import { Wording } from "../../src/engines/loops/planning/wording.js";
import { count, parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";

// The last figure is the most values that the loops may try: what a careful programmer reaches by hand.
it.each<[string, string, bigint | undefined, number]>([
  ["test early", "var a, b, c in 1..100\nrequire a*b % 97 == 1 && (a*c + b) % 89 == 0", undefined, 21_000],
  ["eliminate", "var a, b in 1..1000\nrequire a + b == 1234", 767n, 767],
  ["narrow", "var a, b, c in 1..1000\nrequire a + b + c <= 1000 && a < b < c && c < a + 3", 332n, 1500],
  ["stride", "var n in 1..1000000\nrequire n % 101 == 7 && n % 103 == 9 && isPrime(n + 1)", undefined, 97],
  ["invert", "var a, b, c in 1..1000\nrequire a < b < c && a*a + b*b == c*c", 881n, 500_500],
  ["generate", "var n in 1..1000\nrequire isPrime(n)", 168n, 168],
  ["generate", "var n in 1000..9999\nrequire isSquare(n) && n % 10 > n div 1000", undefined, 68],
  ["order", "var d[4] in 1..6\nrequire allDifferent(d) && d[3] % 2 == 0", 180n, 78],
  [
    "mask",
    "var q[8] in 1..8\nrequire all(q[i] != q[j] && abs(q[i] - q[j]) != j - i for i in 0..7 for j in i+1..7)",
    92n,
    2056,
  ],
  ["tally", "var a, b in 1..100000\nrequire a < b", 4_999_950_000n, 100_000],
])("%s: %s", (rule, text, expected, mostNodes) => {
  const model = parse(text);
  const result = count(model, { engine: "loops" });
  expect(result.count).toBe(expected ?? count(model, { engine: "backtrack" }).count);
  expect(result.stats.nodes).toBeLessThanOrEqual(mostNodes);
  const presolved = finish(presolve(finish(compile(model)).problem));
  const planned = presolved.kind === "ready" ? finish(planLoops(presolved.problem, "count", Wording)) : undefined;
  expect(planned?.plan.reductions.map((reduction) => reduction.rule)).toContain(rule);
});

it("refutes a cycle of inequalities over a wide range without a loop", () => {
  const result = count(parse("var x, y, z in 0..1000000000000\nrequire x < y < z < x"), {
    engine: "loops",
    timeLimit: 10,
  });
  expect(result).toMatchObject({ status: "complete", count: 0n, stats: { nodes: 0 } });
});
