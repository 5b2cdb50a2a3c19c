import { expect, it } from "vitest";
import { printNode } from "../../src/evaluation/print.js";
import { parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import { expectTruth, truthOf } from "../engines/oracle.js";

function conditionsOf(text) {
  const { problem } = finish(presolve(finish(compile(parse(text))).problem));
  return problem.constraints.map(({ node }) => printNode(problem, node));
}

const TABLES = "param a = [3, 0, 2, 1]\nparam b = [7, 5, 9, 5]\nvar x in 0..3\nvar y in 0..20\n";

it.each([
  ["b[a[x]] == y", "y - [5, 7, 9, 5][x] == 0"],
  ["b[x] == 5 || y == 2", "x in {1, 3} || y == 2"],
  ["a[x] + 2*x + y + b[x] <= 25", "y + [10, 7, 15, 12][x] <= 25"],
])("%s becomes %s", (condition, merged) => {
  expect(conditionsOf(`${TABLES}require ${condition}`)).toEqual([merged]);
});

it("indices that follow from one variable in the same way become one", () => {
  const conditions = conditionsOf(`param b = [7, 5, 9]\nvar x in 0..3\nvar i, j in 0..2\nvar y in 0..20
    require (x == 3 || i == x) && (x != 3 || i == 0) && (x == 3 || j == x) && (x != 3 || j == 0)
    require b[i] + b[j] <= y`);
  expect(conditions).toEqual(["0 <= y + [-14, -10, -18, -14][x]", "i - [0, 1, 2, 0][x] == 0", "i - j == 0"]);
});

it("seeded models of lookups keep their solutions and their optimum", () => {
  for (let seed = 0; seed < Number(process.env.MODELS ?? 40); seed++) {
    const random = new Random(seed);
    const pick = (...items) => items[random.below(items.length)];
    const table = () => `[${Array.from({ length: 4 + random.below(2) }, () => random.below(5))}]`;
    const name = () => pick("x", "x", "i", "j", "z");
    const number = (depth, of = name()) =>
      depth === 0
        ? of
        : pick(
            () => `${table()}[${number(depth - 1, of)}]`,
            () => `${table()}[${of}] - 2*${table()}[${of}] + ${number(depth - 1)}`,
            () => `[${of}, 2, ${number(depth - 1, of)}, 0, ${name()}][${of}]`,
            () => `(${number(depth - 1, of)}) div (${table()}[${of}])`,
          )();
    const test = () => `${number(1 + random.below(2))} ${pick("==", "!=", "<=", ">")} ${pick(random.below(4), name())}`;
    const tie = (index, source) =>
      pick(
        `${index} == ${table()}[${source}]`,
        `(${source} == 4 || ${index} == ${source}) && (${source} != 4 || ${index} == ${random.below(5)})`,
        `${source} > 2 || ${index} == ${source} + 1`,
      );
    const text = `var x in ${pick("0..4", "{0, 1, 3, 4}", "-1..5")}\nvar i, j in 0..${3 + random.below(2)}\nvar z in 0..4
      require ${tie("i", "x")}\nrequire ${tie("j", pick("x", "i", "z"))}\nrequire ${test()} || ${test()}
      ${pick("", `minimize ${number(2)}`, `let v = ${number(2)}\nshow v, z`, `require ${test()}`)}`;
    const model = parse(text);
    const truth = truthOf(model);
    for (const engine of ["learning", "loops", "components"]) expectTruth(model, { engine }, text, truth);
  }
});
