import { describe, expect, test } from "vitest";
import { c } from "../../src/engines/loops/emit/c-program.js";
import { javaScript } from "../../src/engines/loops/emit/javascript-program.js";
import { startLoops } from "../../src/engines/loops/loops.js";
import type { Search } from "../../src/engines/search.js";
import { findSymmetry, type Symmetry } from "../../src/engines/symmetry/cases.js";
import { writeCasesProgram } from "../../src/engines/symmetry/program.js";
import { CaseSearch } from "../../src/engines/symmetry/symmetric-search.js";
import { coverOf } from "../../src/engines/tightest/cover.js";
import { writeCoverProgram } from "../../src/engines/tightest/program.js";
import { TightestSearch } from "../../src/engines/tightest/tightest.js";
import { count, emit, explain, type Model, type Options, parse } from "../../src/index.js";
import { compile, shownBy } from "../../src/model/compile.js";
import { appendShown, jsonNotation, type LinePart } from "../../src/model/line.js";
import { finish } from "../../src/model/steps.js";
import { type Presolved, presolve } from "../../src/presolve/presolve.js";
import { isMissing } from "../cli/programs.js";
import { truthOf } from "./oracle.js";
import { runC, runJavaScript } from "./programs.js";
import { randomModel } from "./random-model.js";
import { symmetricModel } from "./symmetric-model.js";

/** A longer run: `MODELS=20000 npx vitest run test/engines/symmetry`. */
const MODELS = Number(process.env.MODELS ?? 200);

function presolved(model: Model, show?: Options["show"]) {
  const result = finish(presolve(finish(compile(model, show)).problem));
  return result.kind === "ready" ? result : undefined;
}

function countOf(search: Search, budget = 1e6) {
  while (search.run(budget) !== "finished");
  return search.count;
}

/** Holds each reduction that applies against the truth, and says which did. */
function check(model: Model, label: string, show?: Options["show"]) {
  const ready = presolved(model, show);
  const symmetry = ready && finish(findSymmetry(ready));
  const cover = ready && finish(coverOf(ready));
  if (!ready || !(symmetry || cover)) return {};
  const truth = count(model, { engine: "exhaustive", show }).count;
  if (symmetry) {
    for (const cases of [symmetry.cases, [symmetry.trunk]]) {
      const search = new CaseSearch(ready.written, cases, "loops", ({ problem }) => startLoops(problem, "count"));
      expect(countOf(search), `by cases: ${label}`).toBe(truth);
    }
  }
  if (cover) expect(countOf(finish(TightestSearch.of(cover)), 20), `tightest first: ${label}`).toBe(truth);
  return { symmetry, cover };
}

describe("seeded models", () => {
  test("with symmetry or an exact cover, and those that just miss, are counted right", () => {
    const seen = Array.from({ length: MODELS }, (_, seed) => {
      const { model, text, flaw } = symmetricModel(seed);
      return { flaw, ...check(model, `seed ${seed}\n${text}`) };
    });
    const share = (isWanted: (one: (typeof seen)[number]) => unknown) => seen.filter(isWanted).length / MODELS;
    expect(share(({ symmetry }) => symmetry)).toBeGreaterThan(0.3);
    for (const words of ["values of", "alternatives", "as the least", "interchangeable"])
      expect(
        share(({ symmetry }) => symmetry?.texts.join().includes(words)),
        words,
      ).toBeGreaterThan(0.005);
    expect(share(({ symmetry, flaw }) => symmetry && flaw === "hidden")).toBeGreaterThan(0.02);
    expect(share(({ cover }) => cover)).toBeGreaterThan(0.3);
    expect(share(({ cover }) => cover?.places)).toBeGreaterThan(0.02);
    expect(share(({ cover }) => cover && cover.shownNeeds < cover.needs)).toBeGreaterThan(0.02);
  });

  test("of any kind are counted right", () => {
    const seen = Array.from({ length: MODELS }, (_, seed) => {
      const { model, show } = randomModel(seed);
      return check(model, `seed ${seed}`, show);
    });
    expect(seen.filter(({ symmetry }) => symmetry).length).toBeGreaterThan(MODELS / 20);
  });
});

const latin = (size: number) =>
  `var g[${size}][${size}] in 1..${size}
   require all(allDifferent(g[i]) && allDifferent(g[r][i] for r in 0..${size - 1}) for i in 0..${size - 1})`;
const queens = (size: number) =>
  `var q[${size}] in 1..${size}
   require all(q[i] != q[j] && abs(q[i] - q[j]) != j - i for i in 0..${size - 1} for j in i+1..${size - 1})`;
const TRIANGLES = "var a, b, c in 1..2000\nrequire a*a + b*b == c*c";

describe("the multiples that are found", () => {
  const timesOf = (text: string) =>
    finish(findSymmetry(presolved(parse(text)) as Presolved))?.cases.map(({ times }) => times);

  test.each([
    ["an even number of queens", queens(8), [2n]],
    ["an odd number of queens", queens(9), [2n, 2n]],
    ["wide unknowns that can be swapped", TRIANGLES, [2n, 1n]],
    ["a permutation, past 64 bits", "var p[22] in 1..22\nrequire allDifferent(p)", [1124000727777607680000n]],
    [
      "magic squares",
      `var m[4][4] in 1..16
       require allDifferent(m) && all(sum(m[i]) == 34 && sum(m[r][i] for r in 0..3) == 34 for i in 0..3)
       require sum(m[i][i] for i in 0..3) == 34 && sum(m[i][3-i] for i in 0..3) == 34`,
      [32n],
    ],
    ["one coefficient apart", TRIANGLES.replace("a*a", "2*a*a"), undefined],
    ["one hole apart", `${TRIANGLES} && a != 7`, undefined],
    ["one hidden unknown apart", `${TRIANGLES}\nshow a, c`, undefined],
  ])("%s", (_, text, times) => expect(timesOf(text)).toEqual(times));

  test("Latin squares have their first row and column fixed, and are then split further", () => {
    const { trunk, cases } = finish(findSymmetry(presolved(parse(latin(6))) as Presolved)) as Symmetry;
    expect(trunk.times).toBe(720n * 120n);
    expect(cases.every(({ times }) => times > trunk.times)).toBe(true);
  });
});

const PATHS = `var next[26] in 0..25
  require circuit(next)
  require all(next[i] in [j for j in 0..25 if j == 25 or abs(i div 5 - j div 5) + abs(i mod 5 - j mod 5) == 1] for i in 0..24)`;

describe.each([
  ["js", javaScript, runJavaScript, false],
  ["c", c, runC, isMissing("gcc")],
] as const)("printed in %s", (name, language, run, isSkipped) => {
  test.skipIf(isSkipped)("the cases add up to the count, and tightest first lists every solution", () => {
    const programs = Array.from({ length: MODELS / 4 }, (_, seed) => symmetricModel(seed)).flatMap(({ model }) => {
      const ready = presolved(model);
      if (!ready) return [];
      const { written } = ready;
      const { lines } = truthOf(model);
      const [symmetry, cover] = [finish(findSymmetry(ready)), finish(coverOf(ready))];
      const line: LinePart[] = [];
      appendShown(shownBy(model, undefined), jsonNotation(), line);
      const isPlain = written.shown.every((id) => id < written.variables.length);
      const listing = { written, line, notes: [], warning: undefined };
      return [
        ...(symmetry
          ? [{ source: finish(writeCasesProgram(written, symmetry, name, language())), lines: [`${lines.length}`] }]
          : []),
        ...(cover && isPlain ? [{ source: writeCoverProgram(cover, listing, name, language()), lines }] : []),
      ];
    });
    expect(programs.length).toBeGreaterThan(MODELS / 8);
    const printed = run(programs.map(({ source }) => source));
    expect(printed.map(({ lines }) => lines.sort())).toEqual(programs.map(({ lines }) => lines));
  });

  test.skipIf(isSkipped)("emit chooses them where they pay", () => {
    const sources = [emit(parse(latin(6)), name, { count: true }), emit(parse(PATHS), name)];
    expect(sources.map((source) => source.match(/symmetry:|tightest:/)?.[0])).toEqual(["symmetry:", "tightest:"]);
    const [squares, paths] = run(sources);
    expect([squares.lines, new Set(paths.lines).size]).toEqual([["812851200"], 8648]);
  });
});

test("explain names them in the model's words", () => {
  expect(explain(parse(queens(8))).reductions).toContainEqual({
    rule: "symmetry",
    text: "values of q[0] that a symmetry exchanges have equally many solutions, so a count takes q[0] in 1..4 (2 times)",
  });
  const { reductions, count } = explain(parse(PATHS));
  expect([reductions.some(({ rule }) => rule === "tightest"), count]).toEqual([true, 8648n]);
});

describe("a count", () => {
  test.each(["auto", "loops"] as const)("by %s goes through few of the Latin squares", (engine) => {
    const result = count(parse(latin(6)), { engine });
    expect(result.count).toBe(812_851_200n);
    expect(result.stats.nodes).toBeLessThan(3_000_000);
  });

  test("of the paths through a grid takes few steps for each", () => {
    const result = count(parse(PATHS), { engine: "loops" });
    expect(result.count).toBe(8648n);
    expect(result.stats.nodes).toBeLessThan(1_000_000);
  });
});
