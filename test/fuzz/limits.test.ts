// Each stated limit is met with a message, in a process whose heap is limited to 1 GB.
import { spawnSync } from "node:child_process";
import { rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { EXECUTABLE, scratchFolder } from "../cli/executable.js";

const PAIRS = "for i in 1..100000 for j in 1..100000";

it.each<[string, string, () => string | number, RegExp]>([
  ["variables", "m.riddle", () => "var x[100000][100000] in 1..2", /1,000,000 variables/],
  ["steps", "m.riddle", () => `var x in 1..2\nrequire all(x > 0 ${PAIRS} if i == j)`, /20,000,000 to unroll/],
  ["operations", "m.riddle", () => `var x in 1..2\nrequire all(x > 0 ${PAIRS})`, /4,000,000 operations/],
  ["nesting", "m.riddle", () => `require ${"(".repeat(100_000)}`, /200 levels/],
  ["words", "m.riddle", () => `param a = [${"1,".repeat(5_000_000)}1]`, /8,000,000 words/],
  ["bytes", "m.riddle", () => 270_000_000, /256 MB/],
  ["array items", "m.fzn", () => `array [1..9] of int: a = [${"1,".repeat(21_000_000)}1];`, /20,000,000 items/],
  ["rows", "puzzle.txt", () => "513. 513. []", /512 rows/],
])("refuses too many %s", (_, name, content, message) => {
  const file = join(scratchFolder(), name);
  const textOrSize = content();
  writeFileSync(file, typeof textOrSize === "string" ? textOrSize : "");
  if (typeof textOrSize === "number") truncateSync(file, textOrSize);
  const command = name.endsWith(".txt") ? ["squares", "solve"] : ["solve"];
  const run = spawnSync(process.execPath, ["--max-old-space-size=1024", EXECUTABLE, ...command, file], {
    encoding: "utf8",
  });
  rmSync(file);
  expect(run.stderr).toMatch(message);
  expect(run.status).toBe(2);
});
