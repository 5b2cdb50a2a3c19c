// The benchmark's machinery, on small cases. Times are not judged here.
import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Outcome, ROOT, scratchFolder } from "../cli/executable.js";
import { isMissing } from "../cli/programs.js";

function bench(pattern: string, env = process.env): Outcome {
  const run = spawnSync(process.execPath, ["bench/run.mjs", pattern], { cwd: ROOT, env, encoding: "utf8" });
  return { exit: run.status, out: run.stdout, err: run.stderr };
}

test.skipIf(isMissing("minizinc") || isMissing("fzn-gecode"))("Gecode counts the same magic squares", () => {
  const { exit, out } = bench("magic");
  expect(out).toMatch(/7,040 .* Gecode .*× faster \(target 15×/);
  expect(exit).toBe(0);
});

test("a Squares answer is checked, and held against its target", () => {
  expect(bench("thrash-1")).toMatchObject({ exit: 0, out: expect.stringMatching(/thrash-1 +found .*\(target 2 s/) });
});

test("a missing peer is named and skipped", () => {
  const folder = scratchFolder();
  symlinkSync(spawnSync("bash", ["-c", "command -v bash"], { encoding: "utf8" }).stdout.trim(), join(folder, "bash"));
  const { exit, out } = bench("magic", { PATH: folder });
  expect(out).toMatch(/Gecode +skipped: minizinc is not installed/);
  expect(exit).toBe(0);
});

test("a pattern that matches nothing lists the cases", () => {
  expect(bench("no such case")).toMatchObject({ exit: 2, err: expect.stringContaining("16 queens") });
});

test.skipIf(isMissing("minizinc") || isMissing("fzn-gecode"))(
  "the MiniZinc benchmark runs what a checkout holds, and holds each solver to the best known result",
  () => {
    const checkout = scratchFolder();
    mkdirSync(join(checkout, "photo"));
    writeFileSync(join(checkout, "photo/photo.mzn"), "int: most; var 0..most: met; solve maximize met;");
    const withMost = (most) => {
      writeFileSync(join(checkout, "photo/photo2.dzn"), `most = ${most};`);
      const args = ["bench/minizinc/run.mjs", checkout, "--peer", "bench/minizinc/gecode.msc"];
      return spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
    };
    expect(withMost(12)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Finished +1 +1$/m) });
    expect(withMost(11)).toMatchObject({ status: 1, stderr: expect.stringContaining("contradicts the best known") });
  },
);
