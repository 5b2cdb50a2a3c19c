import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { count, explain, Model, ModelError, parse, trace } from "../../src/index.js";
import { ROOT } from "../cli/executable.js";
import { truthOf } from "../engines/oracle.js";
import { randomModel } from "../engines/random-model.js";

const QUEENS = readFileSync(join(ROOT, "examples/queens.riddle"), "utf8");

function kindsOf(text: string): string[] {
  return Array.from(trace(parse(text)), ({ kind, values }) => `${kind} ${values}`.trim());
}

test("four queens begin as in the textbook", () => {
  const search = trace(parse(QUEENS, { params: { n: 4 } }));
  expect(search.unknowns[0]).toEqual({ name: "queen[1]", min: 1, max: 4 });
  expect([...search].slice(0, 10)).toEqual([
    { kind: "pass", values: [1] },
    { kind: "fail", values: [1, 1], condition: "columns", culprits: [0, 1] },
    { kind: "fail", values: [1, 2], condition: "diagonals (i=1, j=2)", culprits: [0, 1] },
    { kind: "pass", values: [1, 3] },
    { kind: "fail", values: [1, 3, 1], condition: "columns", culprits: [0, 2] },
    { kind: "fail", values: [1, 3, 2], condition: "diagonals (i=2, j=3)", culprits: [1, 2] },
    { kind: "fail", values: [1, 3, 3], condition: "columns", culprits: [1, 2] },
    { kind: "fail", values: [1, 3, 4], condition: "diagonals (i=2, j=3)", culprits: [1, 2] },
    { kind: "back", values: [1, 3] },
    { kind: "pass", values: [1, 4] },
  ]);
  expect([...search].flatMap((step) => (step.kind === "solution" ? [step.solution] : []))).toEqual([
    { queen: [2, 4, 1, 3] },
    { queen: [3, 1, 4, 2] },
  ]);
});

test("it tries as many values as explain reports", () => {
  const model = parse(QUEENS, { params: { n: 6 } });
  const tried = [...trace(model)].filter(({ kind }) => kind !== "back");
  expect(BigInt(tried.length)).toBe(explain(model).visits.backtrack.states);
});

test("on random models it finds the evaluator's solutions, by the number of tries that explain reports", () => {
  for (let seed = 0; seed < 200; seed++) {
    const { model, show } = randomModel(seed);
    const steps = [...trace(model, { show })];
    const found = steps.flatMap((step) => (step.kind === "solution" ? [JSON.stringify(step.solution)] : []));
    const { lines } = truthOf(model, show);
    expect(found.sort(), `seed ${seed}`).toEqual(lines);
    if (lines.length === 0) continue;
    const tried = steps.filter(({ kind, values }) => kind !== "back" && values.length > 0);
    expect(BigInt(tried.length), `seed ${seed}`).toBe(explain(model, { show }).visits.backtrack.states);
    expect(tried.length, `seed ${seed}`).toBeLessThanOrEqual(count(model, { show, engine: "backtrack" }).stats.nodes);
  }
});

// In each of these, values that break nothing can always be completed, so a move is approved just if a solution begins so.
test.each([
  ["circuit(x)", "var x[1..5] in 0..6"],
  ["subcircuit(x)", "var x[5] in -1..4"],
  ["inverse(f, g)", "var f[1..3] in -1..2\nvar g[3] in 1..4"],
  ["allDifferentExcept(x, 0)", "var x[4] in 0..2"],
  ["table([c, a, b], [[0, 1, 2], [2, 1, 0], [1, 2, 2]])", "var a, b, c in 0..2"],
  ["lexLess(a, b)", "var a[3] in 0..1\nvar b[3] in 0..2"],
  ["lexAtMost(a, b)", "var a[3], b[3] in 0..1"],
  ["noOverlap(x, [2, 3, 1])", "var x[3] in 0..6"],
  ["noOverlap(x, [2, 3, 1], on)", "var on[3] in bool\nvar x[3] in 0..6"],
  ["cumulative(x, [2, 2, 2, 1], [1, 1, 2, 1], 2)", "var x[4] in 0..7"],
  ["cumulative(x, [2, 2, 1], [1, 2, 1], 2, on)", "var on[3] in bool\nvar x[3] in 0..4"],
  ["noOverlap2d(x, y, [2, 2, 1], [2, 1, 1])", "var x[3] in 0..1\nvar y[3] in 0..3"],
  ["automaton(x, [[0, 0, 0], [0, 1, 1], [1, 1, 2], [2, 0, 2]], 0, [2])", "var x[5] in 0..1"],
  ["runs(x, [2, 1, 1])", "var x[8] in bool"],
  ["connected(x)", "var x[3][3] in bool"],
  ["connected(x, [[0, 4], [4, 1], [1, 2], [0, 3]])", "var x[5] in bool"],
])("%s fails at the very move that breaks it", (condition, declarations) => {
  const model = parse(`${declarations}\nrequire ${condition}`);
  const solutions = truthOf(model, undefined).lines.map((line) => Object.values(JSON.parse(line)).flat(2));
  const beginnings = new Set(solutions.flatMap((values) => values.map((_, at) => `${values.slice(0, at + 1)}`)));
  const moves = [...trace(model)].filter(({ kind }) => kind !== "back");
  expect(moves.filter(({ kind, values }) => (kind === "fail") === beginnings.has(`${values}`))).toEqual([]);
  expect(moves.filter(({ kind }) => kind === "solution")).toHaveLength(solutions.length);
});

test("only the places on a short loop are blamed for it, and a task that may yet lower a load is waited for", () => {
  const steps = [...trace(parse("var next[5] in 0..4\nrequire circuit(next)"))];
  expect(steps.find(({ values }) => `${values}` === "1,3,4,0")).toMatchObject({ kind: "fail", culprits: [0, 1, 3] });
  expect(kindsOf("var x[2] in 0..0\nrequire cumulative(x, [1, 1], [3, -2], 1)")).toContain("solution 0,0");
});

test("a condition with no name is given with the names of its values", () => {
  const model = new Model();
  model.require(model.choice("fuel", ["petrol", "diesel"]).is("diesel"));
  expect([...trace(model)][0]).toMatchObject({ condition: "fuel in {diesel}" });
});

test("values go by their names, and a part of a condition by the whole", () => {
  const [step] = trace(
    parse('enum Fuel {petrol, diesel}\nvar f in Fuel\nvar b in bool\nrequire "both": f == diesel && b'),
  );
  expect(step).toEqual({ kind: "fail", values: ["petrol"], condition: "both", culprits: [0] });
});

test("what is shown comes once, and must be defined", () => {
  expect(kindsOf("var a in 1..2\nvar b in 1..1\nshow b").filter((step) => /^(solution|repeat)/.test(step))).toEqual([
    "solution 1,1",
    "repeat 2,1",
  ]);
  const [step] = trace(parse("var d in 0..1\nlet q = 6 div d\nshow q"));
  expect(step).toEqual({ kind: "fail", values: [0], condition: "the shown value 6 div d is defined", culprits: [0] });
});

test("an objective must be defined, as it must for solutions", () => {
  const model = parse("var x in 0..1\nmaximize 6 div x");
  expect([...trace(model)]).toEqual([
    { kind: "fail", values: [0], condition: "the objective 6 div x is defined", culprits: [0] },
    { kind: "solution", values: [1], solution: { x: 1 } },
    { kind: "back", values: [] },
  ]);
  expect(() => trace(parse("var x in 94906264..94906267\nmaximize x*x"))).toThrow(/limit of exact arithmetic/);
});

test("an open range is followed to where the objective is defined", () => {
  const steps = [...trace(parse("var x in 0..\nminimize 6 div (x div 40)"))];
  expect(steps.find(({ kind }) => kind === "solution")?.values).toEqual([40]);
});

test("a search may end before any value", () => {
  expect(kindsOf("var x in 1..0")).toEqual([]);
  expect(kindsOf("var x in 1..9\nrequire false")).toEqual(["fail"]);
});

test("steps are made only when asked for, and notes say what is left out", () => {
  const [first] = trace(parse("var x[50] in 0..9"));
  expect(first).toEqual({ kind: "pass", values: [0] });
  expect(trace(parse("var n in 1..\nrequire isPrime(n)\nminimize n")).notes).toEqual([
    expect.stringContaining("cut off at"),
    expect.stringContaining("objective is left aside"),
  ]);
});

test("a search that could not end, or could not be exact, is refused", () => {
  expect(() => trace(parse("var n in 1..\nrequire n < 0"))).toThrow(/try values of n for ever/);
  expect(() => trace(parse("var n in 1..99\nrequire n**40 > 0\nrequire n < 0"))).toThrow(ModelError);
});
