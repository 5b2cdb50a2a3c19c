import { describe, expect, it } from "vitest";
import { printDomain, printNode } from "../../src/evaluation/print.js";
import { parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { isGlobal, type Problem } from "../../src/model/problem.js";
import { finish } from "../../src/model/steps.js";
import { rangesOf } from "../../src/presolve/bounds/ranges.js";
import { tighten } from "../../src/presolve/bounds/tighten.js";
import { recogniseAllDifferent } from "../../src/presolve/normal-form/cliques.js";
import { showOnlyVariables } from "../../src/presolve/normal-form/projection.js";
import { simplify } from "../../src/presolve/normal-form/simplify.js";
import { totalise } from "../../src/presolve/normal-form/totalise.js";
import { refuseOverflow } from "../../src/presolve/overflow/overflow.js";
import { dropUnused } from "../../src/presolve/prune.js";

const stated = (text: string): Problem => finish(compile(parse(text))).problem;
const simplified = (text: string): Problem => finish(simplify(stated(text))) as Problem;
const conditions = (problem: Problem): string[] => problem.constraints.map(({ node }) => printNode(problem, node));

describe("totalise", () => {
  const total = (problem: Problem): string[] => conditions(finish(totalise(problem, finish(rangesOf(problem)))));

  it("guards the nearest condition", () => {
    expect(total(stated("var d in 0..3\nrequire 6 div d == 3"))).toEqual(["d != 0 && 6 div (d != 0 ? d : 1) == 3"]);
  });

  it("leaves alone what is always defined", () => {
    expect(total(stated("var d in {-1, 2}\nrequire 6 div d == 3"))).toEqual(["6 div d == 3"]);
  });
});

describe("simplify", () => {
  it.each([
    ["2*x + 4*y + x == x + 10", ["x + 2*y == 5"]],
    ["x < y && x < y && x + 1 > 0", ["x - y <= -1"]],
    ["!(x < 3 || y == 2)", ["3 <= x", "y != 2"]],
    ["x*x*x > abs(y)", ["y - x**3 <= -1"]],
  ])("puts %s in normal form", (condition, expected) => {
    expect(conditions(simplified(`var x, y in 0..9\nrequire ${condition}`))).toEqual(expected);
  });

  it("refutes an equation that no whole numbers meet", () => {
    expect(finish(simplify(stated("var x, y in 0..9\nrequire 2*x == 2*y + 1")))).toBeUndefined();
  });

  it("decomposes a global only where it is nested", () => {
    const hasGlobal = (condition: string): boolean =>
      simplified(`var p[3] in 0..9\nrequire ${condition}`).nodes.some((node) => isGlobal(node));
    expect([hasGlobal("allDifferent(p)"), hasGlobal("!allDifferent(p)")]).toEqual([true, false]);
  });
});

describe("tighten", () => {
  it.each([
    ["var x, y in 1..1000\nrequire x + y == 1234", ["234..1000", "234..1000"]],
    ["var x in 0..\nrequire x*x <= 50", ["0..7"]],
    ["var x in -5..5\nrequire abs(x) >= 4", ["{-5..-4, 4..5}"]],
    ["var x in 0..99\nrequire x div 10 == 3", ["30..39"]],
  ])("narrows %s", (text, expected) => {
    expect(finish(tighten(simplified(text)))?.variables.map(({ domain }) => printDomain(domain))).toEqual(expected);
  });

  it("gives up on bounds that only creep", () => {
    const tightened = finish(tighten(simplified("var x, y, z in 0..1000000000000\nrequire x < y < z < x")));
    expect(tightened?.variables[0].domain[0]).toBeLessThan(1e6);
  });
});

it("has one node for a disequality of two variables, however it is written", () => {
  const problem = simplified("var x, y in 1..5\nrequire y != x && x != y && !(x == y) && 2*x + 1 != 2*y + 1");
  expect(conditions(problem)).toEqual(["y != x"]);
});

it("recognises pairwise differences as allDifferent", () => {
  const problem = simplified("var x, y, z in 1..5\nrequire x != y && y != z && x != z");
  expect(conditions(finish(recogniseAllDifferent(problem)))).toEqual(["allDifferent(x, y, z)"]);
});

it("gives a shown expression a variable, unless shown variables decide it", () => {
  const shownBy = (show: string): string[] => {
    const problem = finish(showOnlyVariables(simplified(`var x, y in 1..5\nlet t = x + y\nshow ${show}`)));
    return problem.shown.map((id) => problem.variables[id].name);
  };
  expect([shownBy("t"), shownBy("x, y, t")]).toEqual([["(x + y)"], ["x", "y"]]);
});

it("drops the nodes that nothing uses", () => {
  const problem = stated("var x, y in 1..5\nrequire x * y > 3");
  expect(finish(dropUnused({ ...problem, constraints: [] })).nodes).toHaveLength(2);
});

it("names the expression that could overflow", () => {
  const problem = stated("var x, y in 1..100000000\nrequire x * y % 7 == 3");
  expect(() => refuseOverflow(problem, finish(rangesOf(problem)))).toThrow(/x \* y could pass/);
});
