import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { jsonLines, scratchFile, scratchFolder, unriddle } from "../cli/executable.js";
import { LONG, LONG_COUNT, queens, until, watch } from "./helpers.js";

/** Written by version 1 of the format, part of the way through 15 queens. */
const FIXTURE = readFileSync(new URL("fixtures/queens-15.checkpoint", import.meta.url), "utf8");

function countIn(path: string): number {
  return existsSync(path) ? Number(JSON.parse(readFileSync(path, "utf8")).count) : -1;
}

test("the count is exact after kill -9 at several moments, with any number of threads", async () => {
  const path = join(scratchFolder(), "progress.json");
  const command = (threads: number) => [...LONG, "--checkpoint", path, "--threads", String(threads)];
  // As soon as the file is there, and then twice just after it has gained a result.
  for (const threads of [2, 1, 2]) {
    const before = countIn(path);
    const run = watch(command(threads));
    await until(() => countIn(path) > before || run.child.exitCode !== null);
    await run.end("SIGKILL");
  }
  expect(countIn(path)).toBeGreaterThan(0);
  expect(unriddle(command(3))).toMatchObject({ exit: 0, out: LONG_COUNT });

  const again = unriddle([...command(1), "--json"]);
  expect(jsonLines(again.out)).toMatchObject([{ status: "complete", count: "2279184", stats: { nodes: 0 } }]);
  expect(again.err).toContain("holds the finished search");
});

test("Ctrl-C keeps what was settled, and prints no less", async () => {
  const path = join(scratchFolder(), "progress.json");
  const run = watch(["count", ...queens(17), "--checkpoint", path]);
  await until(() => countIn(path) > 0);
  const { exit, out } = await run.end("SIGINT");
  expect(exit).toBe(130);
  expect(Number(out.replace("at least ", ""))).toBeGreaterThanOrEqual(countIn(path));
});

test("a checkpoint of version 1 resumes, however it was laid out, and whatever the model's file is called", () => {
  const relaid = `\ufeff${JSON.stringify(JSON.parse(FIXTURE), undefined, 2).replaceAll("\n", "\r\n")}`;
  const model = scratchFile("renamed.riddle", `// A comment\n${unriddle(["examples", "queens"]).out}`);
  const path = scratchFile("saved", relaid);
  const run = unriddle(["count", model, "--set", "n=15", "--checkpoint", path, "--json"]);
  const [{ count, stats }] = jsonLines(run.out);
  expect([count, run.err]).toEqual(["2279184", expect.stringMatching(/resuming from .* \d+\.\d% done/)]);
  expect(stats.nodes).toBeLessThan(120_000_000);
  expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({ version: 2, count, problem: { form: 1 } });
});

test("Squares takes a checkpoint", () => {
  const path = join(scratchFolder(), "progress.json");
  expect(unriddle(["squares", "count", "examples/squares-7x7.txt", "--checkpoint", path]).out).toBe("1\n");
  expect(countIn(path)).toBe(1);
});

describe("a checkpoint is refused, and left as it is,", () => {
  test.each([
    ["for other params", FIXTURE, 14, "another model"],
    ["if it is cut short", FIXTURE.slice(0, -40), 15, "damaged"],
    ["if its count was changed", FIXTURE.replace('"count":"', '"count":"1'), 15, "checksum"],
    ["if a part was changed", FIXTURE.replace(",15]", ",14]"), 15, "checksum"],
    ["if it is of a later format", FIXTURE.replace('"version":1', '"version":3'), 15, "version 3"],
    ["if it is empty", "", 15, "empty"],
    ["if it is some other file", "param n = 8\n", 15, "not a checkpoint"],
    ["if it is other JSON", "null", 15, "not a checkpoint"],
  ])("%s", (_, content, n, reason) => {
    const path = scratchFile("saved", content);
    const { exit, out, err } = unriddle(["count", ...queens(n), "--checkpoint", path]);
    expect([exit, out, readFileSync(path, "utf8")]).toEqual([2, "", content]);
    expect(err).toMatch(new RegExp(`^error: cannot resume from the checkpoint .*saved: .*${reason}.*\n$`));
  });
});

test("a checkpoint that cannot be written is said before the search", () => {
  const errorFor = (path: string) => unriddle(["count", ...queens(20), "--checkpoint", path]).err;
  expect(errorFor(join(scratchFolder(), "missing/progress.json"))).toContain("its folder does not exist");
  expect(errorFor(scratchFolder())).toContain("it is a folder");
});
