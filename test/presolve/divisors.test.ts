import { expect, it } from "vitest";
import { parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { sizeOf, valuesOf } from "../../src/model/domain.js";
import { finish } from "../../src/model/steps.js";
import { type Presolved, presolve } from "../../src/presolve/presolve.js";
import { truthOf } from "../engines/oracle.js";

it.each([
  ["x % y == 0 and 60 % x == 0", true],
  ["2*x % (y + 1) == 0 and 36 % (3*x) == 0", true],
  ["-x % y == 0 and x*y == 72", true],
  ["(x + 1) % y == 0 and 60 % x == 0", false],
  ["x % y == 1 and 60 % x == 0", false],
  ["x % y == 0 and 60 % (x + 1) == 0", false],
  ["x % y == 0 and (60 % x == 0 or x == 7)", false],
])("what divides a divisor keeps its values: %s", (condition, isNarrowed) => {
  const model = parse(`var x, y in -70..70\nrequire ${condition}\nshow y`);
  const { problem } = finish(presolve(finish(compile(model)).problem)) as Presolved;
  const { domain } = problem.variables[1];
  expect(sizeOf(domain) < 30).toBe(isNarrowed);
  expect(valuesOf(domain)).toEqual(expect.arrayContaining(truthOf(model).lines.map((line) => JSON.parse(line).y)));
});
