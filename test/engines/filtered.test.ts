import { expect, it } from "vitest";
import { FilteredSearch } from "../../src/engines/loops/filtered.js";
import { startLoops } from "../../src/engines/loops/loops.js";
import { parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { valuesOf } from "../../src/model/domain.js";
import { finish } from "../../src/model/steps.js";
import { type Presolved, presolve } from "../../src/presolve/presolve.js";

const VALUES = valuesOf([-125, 125]);

it.each([
  ["as bits", 2, "n", 1],
  ["as bits, beside a free unknown", 2, "free, n", 2],
  ["as keys", 6, "n", 1],
])("the values of an expression are remembered %s", (_, exponent, shown, factor) => {
  const text = `var a, b in -125..125\nvar free in {-7, 3}\nlet n = a**${exponent} * b - b**3 + a\nshow ${shown}`;
  const { problem } = finish(presolve(finish(compile(parse(text))).problem)) as Presolved;
  const search = finish(startLoops(problem, "count"));
  expect(search).toBeInstanceOf(FilteredSearch);
  while (search.run(1e6) !== "finished");
  const values = new Set(VALUES.flatMap((a) => VALUES.map((b) => a ** exponent * b - b ** 3 + a)));
  expect(search.count).toBe(BigInt(factor * values.size));
});
