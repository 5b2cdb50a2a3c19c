// An application that is bundled into one file, and runs where no package is installed.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { ROOT, scratchFolder } from "../cli/executable.js";

// However short a listing is, the threads make all of it.
const APPLICATION = `
import { allDifferent, Model } from "unriddle";
import { countAsync, solutionsAsync } from "unriddle/parallel";

const model = new Model();
const rows = model.ints("rows", 8, { min: 1, max: 8 });
for (const slope of [-1, 0, 1]) model.require(allDifferent(rows.map((row, column) => row.plus(slope * column))));

async function main() {
  const options = { threads: 2, onNotice: console.error };
  let listed = 0;
  for await (const _ of solutionsAsync(model, options)) listed++;
  console.log(listed + " " + (await countAsync(model, { ...options, checkpoint: "queens.json" })).count);
}
main();
`;

test.each([
  ["esm", "application.mjs"],
  ["cjs", "application.cjs"],
] as const)("threads and checkpoints work from a minified %s bundle", (format, name) => {
  const folder = scratchFolder();
  const stdin = { contents: APPLICATION, resolveDir: ROOT };
  const outfile = join(folder, name);
  buildSync({
    stdin,
    outfile,
    format,
    bundle: true,
    minify: true,
    keepNames: true,
    platform: "node",
    logLevel: "error",
  });
  const options = { cwd: folder, env: { ...process.env, NODE_PATH: "" }, encoding: "utf8", timeout: 60_000 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [name], options);
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: "92 92\n", stderr: "" });
});
