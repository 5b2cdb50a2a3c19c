import { expect, it } from "vitest";
import { count, explain, parse, solutions } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import { dice } from "../engines/number-model.js";

/** A longer run: `MODELS=500 npx vitest run test/presolve/unit-fractions`. */
const MODELS = Number(process.env.MODELS ?? 16);
const MOST = 500;

it("keeps every solution of three fractions, and of equations that are nearly such", () => {
  let reduced = 0;
  for (let seed = 0; seed < MODELS; seed++) {
    const { between, pick } = dice(seed);
    const [a, b, c] = [between(1, 3), pick(1, 1, 2, 2, -1), 1];
    const [top, bottom, extra, least] = [between(1, 4), between(2, 7), pick(0, 0, 0, 0, 6), pick(1, 1, 1, 4, -3)];
    const [condition, holds] = pick(
      ["true", () => true],
      ["x <= y <= z", (x, y, z) => x <= y && y <= z],
      ["x > z and y % 2 == 0", (x, y, z) => x > z && y % 2 === 0],
    );
    const cleared = `${bottom}*(${a}*y*z + ${b}*x*z + ${c}*x*y) + ${extra}*z == ${top}*x*y*z`;
    const equation = extra === 0 && between(0, 2) > 0 ? `${a}/x + ${b}/y + ${c}/z == ${top}/${bottom}` : cleared;
    const text = `var x in ${least}..${MOST}\nvar y, z in 1..${MOST}\nrequire ${equation} and ${condition} and x != 0`;
    const expected = [];
    for (let x = least; x <= MOST; x++) {
      for (let y = 1; y <= MOST; y++) {
        const z = (bottom * c * x * y) / (top * x * y - bottom * (a * y + b * x) - extra);
        if (Number.isInteger(z) && z >= 1 && z <= MOST && holds(x, y, z)) expected.push(`${x} ${y} ${z}`);
      }
    }
    const model = parse(text);
    const result = finish(presolve(finish(compile(model)).problem));
    if (result.kind === "ready" && result.findings.some(({ rule }) => rule === "unit fractions")) reduced++;
    const found = [...solutions(model, { engine: "loops" })].map(({ x, y, z }) => `${x} ${y} ${z}`);
    expect(found.sort(), text).toEqual(expected.sort());
  }
  expect(reduced).toBeGreaterThan(MODELS / 5);
  expect(reduced).toBeLessThan(MODELS);
});

it.each([
  ["var x[5] in 1..\nrequire nondecreasing(x) and sum(1/v for v in x) == 1", 147n],
  ["var x, y in 1..\nrequire x <= y and 1260*(x + y) == x*y", 113n],
])("gives ends to the ranges of %j", (text, solutions) => {
  expect(count(parse(text)).count).toBe(solutions);
});

it("is named by explain", () => {
  const { reductions } = explain(parse("var x[3] in 1..\nrequire sum(1/v for v in x) == 1"));
  expect(reductions.map(({ text }) => text).join()).toContain("at least their mean");
});
