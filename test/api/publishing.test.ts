// What registries, bundlers and compilers make of the built package.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { ROOT, scratchFolder } from "../cli/executable.js";

/** A tarball of what is already built. Packing in place would run `prepare`, which may build under the other tests. */
function pack(): string {
  const folder = scratchFolder();
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const path of [...manifest.files, "LICENSE"]) cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  return join(folder, execFileSync("npm", ["pack", "--silent"], { cwd: folder, encoding: "utf8" }).trim());
}

test("publint and arethetypeswrong find nothing wrong", () => {
  const tarball = pack();
  for (const [tool, ...flags] of [
    ["publint", "--strict"],
    ["attw", "--profile", "esm-only", "--no-definitely-typed"],
  ]) {
    const run = spawnSync(join(ROOT, "node_modules/.bin", tool), [tarball, ...flags], { encoding: "utf8" });
    expect(run.status, run.stdout + run.stderr).toBe(0);
  }
});

test("a program that solves a model bundles for a browser from the library's own files, in under 160 kB gzipped", () => {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: ROOT,
    stdin: { contents: 'export { Model, solve } from "./dist/index.js";', resolveDir: ROOT },
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    metafile: true,
    write: false,
  });
  expect(Object.keys(metafile.inputs).filter((input) => !input.startsWith("dist/"))).toEqual(["<stdin>"]);
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(160_000);
  // The name under which an engine reports itself survives minifying.
  expect(outputFiles[0].text).toContain('engine="loops"');
  expect(outputFiles[0].text, "what only a count needs").not.toMatch(/engine="(components|remember)"/);
  expect(outputFiles[0].text.match(/definitions:\[/g), "the encodings of allDifferent and table").toHaveLength(2);
});

test("a bundled program has the globals that a count restates its model with", () => {
  const contents = `import { abs, allDifferent, count, Model } from "./dist/index.js";
    const model = new Model();
    const visit = model.ints("visit", 16, { min: 1, max: 16 });
    model.require(allDifferent(visit));
    for (let step = 1; step < 16; step++) model.require(abs(visit[step].minus(visit[step - 1])).atMost(2));
    console.log(String(count(model).count));`;
  const { outputFiles } = buildSync({ stdin: { contents, resolveDir: ROOT }, bundle: true, write: false });
  expect(execFileSync(process.execPath, [], { input: outputFiles[0].text, encoding: "utf8" })).toBe("2262\n");
});
