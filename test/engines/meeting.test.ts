import { expect, it } from "vitest";
import { Incumbent } from "../../src/engines/incumbent.js";
import { halvesOf } from "../../src/engines/meeting/halves.js";
import { startMeeting } from "../../src/engines/meeting/meeting.js";
import { count, parse, solutions, solve } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import { SolutionReader } from "../../src/solve/reader.js";
import { truthOf } from "./oracle.js";
import { separableModel } from "./remember-model.js";

const MODELS = Number(process.env.MODELS ?? 80);

it("counts, lists and optimises as the evaluator does, also with a tiny table", () => {
  let met = 0;
  for (let seed = 0; seed < MODELS; seed++) {
    const { model, show } = separableModel(seed);
    const { problem, assemble } = finish(compile(model, show));
    const presolved = finish(presolve(problem));
    const halves = presolved.kind === "ready" && halvesOf(presolved, false, true);
    if (!halves) continue;
    met++;
    const { lines, best } = truthOf(model, show);
    const reader = new SolutionReader(problem);
    const run = (goal: "count" | "list" | "optimize", incumbent?: Incumbent) => {
      const search = finish(startMeeting(presolved.problem, halves, goal, incumbent, seed % 2 ? 3 : undefined));
      const found: string[] = [];
      for (let outcome = search.run(1); outcome !== "finished"; outcome = search.run(1)) {
        if (outcome !== "solution") continue;
        reader.read(search.values);
        found.push(JSON.stringify(assemble(reader.shown)));
      }
      return goal === "count" ? search.count : found.sort();
    };
    expect([run("count"), run("list")], `seed ${seed}`).toEqual([BigInt(lines.length), lines]);
    if (best === undefined) continue;
    const incumbent = new Incumbent(problem);
    run("optimize", incumbent);
    expect(-incumbent.cost + 0, `seed ${seed}`).toBe(best + 0);
  }
  expect(met).toBeGreaterThan(MODELS / 2);
});

it("answers for auto where an equation separates", () => {
  const weights = Array.from({ length: 30 }, (_, index) => Number(7n ** BigInt(index + 20) % 1_000_000_000_039n));
  const taken = weights.map((_, index) => Number(index % 3 === 0));
  const target = weights.reduce((total, weight, index) => total + weight * taken[index], 0);
  const model = parse(
    `param w = [${weights}]\nvar x[30] in 0..1\nrequire sum(w[i] * x[i] for i in 0..29) == ${target}`,
  );
  expect(solve(model)).toMatchObject({ solution: { x: taken }, stats: { engine: "meeting" } });
  expect(count(model)).toMatchObject({ count: 1n, stats: { engine: "meeting" } });
  expect([...solutions(model)]).toEqual([{ x: taken }]);
});

it("stays out where one term ties the halves together", () => {
  const halvesIn = (text: string, more = "") => {
    const presolved = finish(
      presolve(finish(compile(parse(`var a, b, c, d in 1..2000\n${more}\nrequire ${text}`))).problem),
    );
    return presolved.kind === "ready" && halvesOf(presolved, false) !== undefined;
  };
  expect(halvesIn("a**3 + b**3 == c**3 + d**3 + 1")).toBe(true);
  expect(halvesIn("n == a**3 + b**3 && n == c**3 + d**3", "var n in 1..10**10")).toBe(true);
  expect(halvesIn("a*b + b*c == c*d + d*a + 1")).toBe(false);
});
