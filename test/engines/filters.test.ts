// Problems that one filter settles with little or no search, each stated in several ways.
import { describe, expect, it } from "vitest";
import { lower } from "../../src/engines/lowering/lower.js";
import { count, Model, parse, solve, table } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { type Presolved, presolve } from "../../src/presolve/presolve.js";
import { filterModel } from "./filter-model.js";

const engine = "learning";
const networkOf = (model: Model) =>
  finish(lower(finish(presolve(finish(compile(model)).problem)) as Presolved)).network;

it.each([
  "var p[25] in [2*h for h in 1..24]\nrequire allDifferent(p)",
  "var p[25] in [1000*h*h for h in 1..24]\nvar q in [1000*h*h for h in 1..30]\nrequire allDifferent(p, q)",
  "var p[13] in [2*h for h in 1..12]\nvar q[9] in 1..40\nrequire allDifferent(p, q)",
  "var p[13] in 1..12\nrequire allDifferent(2*p[i] for i in 0..12)",
  "var x in 0..1000000\nrequire (339*x*x + 6*x + 5) % 3 == 0",
  "var x, y in -1000000..1000000\nrequire (x*x + y**2) % 4 == 3",
  "var x in 0..10**12\nrequire (x**3 + 2*x) % 3 > 0",
  "var x, y, z in 1..1000000\nrequire x*x + y*y == 4*z + 3",
  "var x, y in 1..10**12\nrequire x*x - 3*y*y == 2",
  "var b[60] in 0..1\nrequire all((b[i] + b[(i+1)%60] + b[(i+7)%60] + b[(i+20)%60]) % 2 == (i == 0) for i in 0..59)",
])("refutes %j without search", (text) => {
  const { status, stats } = solve(parse(text), { engine, timeLimit: 20 });
  expect([status, stats.nodes]).toEqual(["unsatisfiable", 0]);
});

it("refutes remainders of polynomials that only fail together, by their residues", () => {
  const text = "var x, y in 0..1000000\nrequire (x*x + y*y) % 7 == 0 and (x*y + 1) % 7 == 3";
  const { status, stats } = solve(parse(text), { engine, timeLimit: 20 });
  expect(status).toBe("unsatisfiable");
  expect(stats.nodes).toBeLessThan(50);
});

it("solves a long permutation with no flag and no conflict", () => {
  const model = parse("var a[3000] in 1..3000\nrequire allDifferent(a)");
  expect(networkOf(model).trail.signedCount).toBeLessThan(6010);
  const { solution, stats } = solve(model, { engine });
  expect(new Set(solution.a).size).toBe(3000);
  expect(stats.nodes).toBeLessThan(3001);
});

it("gives a large table no variable or clause for its rows, and bounds its cost column", () => {
  const model = new Model();
  const [x, y] = model.ints("x", 2, { min: 0, max: 149 });
  const cost = model.int("cost", { min: 0, max: 1e9 });
  const costOf = (index: number) => 1000 + ((index * 7919 + 13) % 22_501) * 1000;
  const rows = Array.from({ length: 22_500 }, (_, index) => [index % 150, Math.floor(index / 150), costOf(index)]);
  model.require(table([x, y, cost], rows));
  model.minimize(cost);
  expect(networkOf(model).trail.signedCount).toBeLessThan(1000);
  expect(solve(model, { engine }).objective).toBe(1000);
});

describe("a panel of lamps", () => {
  const near = "sum(press[a][b] for [a, b] in [[r,c],[r-1,c],[r+1,c],[r,c-1],[r,c+1]] if 0 <= a < n && 0 <= b < n)";
  const panel = (size: number, condition: string) =>
    `param n = ${size}\nvar press[n][n] in 0..1\nrequire all(${condition} for r in 0..n-1 for c in 0..n-1)\n`;

  it.each([`${near} % 2 == 1`, `(${near} + 1) % 2 == 0`, `${near} in {1, 3, 5}`])(
    "is solved by elimination, as %s",
    (condition) => {
      const { status, stats } = solve(parse(panel(20, condition)), { engine, timeLimit: 20 });
      expect([status, stats.nodes]).toEqual(["satisfied", 0]);
    },
  );

  it("is counted without going through its solutions", () => {
    const result = count(parse(panel(19, `${near} % 2 == 1`)), { engine: "components" });
    expect(result.count).toBe(2n ** 16n);
    expect(result.stats.nodes).toBeLessThan(100);
  });

  it("is solved in the fewest presses", () => {
    const text = `${panel(9, `${near} % 2 == 1`)}minimize sum(press)`;
    expect(solve(parse(text), { engine })).toMatchObject({ status: "optimal", objective: 25 });
  });
});

it("counts as a plain search does, after refuting by residues and leaving out dependent truth values", () => {
  for (let seed = 0; seed < Number(process.env.MODELS ?? 60); seed++) {
    const { model, show } = filterModel(seed);
    expect(count(model, { show, engine: "components" }).count, `seed ${seed}`).toBe(
      count(model, { show, engine: "backtrack" }).count,
    );
  }
});
