// A model may have a million variables, and must then fit a heap of a gigabyte. This is a twenty-fifth of that.
import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";

const VARIABLES = 40_000;
const OWN_MEGABYTES = 8;
const LIBRARY = new URL("../../dist/index.js", import.meta.url);

it.each([3, 1000])("solves a chain of != over %i values in a kilobyte of heap for each variable", (max) => {
  const program = `import { Model, solve } from ${JSON.stringify(LIBRARY)};
    const model = new Model();
    const x = model.ints("x", ${VARIABLES}, { min: 1, max: ${max} });
    for (let i = 1; i < x.length; i++) model.require(x[i].notEquals(x[i - 1]));
    console.log(solve(model).status);`;
  const heap = `--max-old-space-size=${OWN_MEGABYTES + VARIABLES / 1000}`;
  const { stdout } = spawnSync(
    process.execPath,
    [heap, "--max-semi-space-size=1", "--input-type=module", "-e", program],
    { encoding: "utf8" },
  );
  expect(stdout).toBe("satisfied\n");
});
