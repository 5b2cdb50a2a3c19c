// The command line among other processes: pipes, signals and terminals.
import { type ChildProcessWithoutNullStreams, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { EXECUTABLE, jsonLines, type Outcome, ROOT, startUnriddle } from "./executable.js";
import { isMissing } from "./programs.js";

const ENDLESS = "var digit[15] in 0..9";
/** Plain enumeration finds the one solution first, and then searches in vain for years. */
const ONE_THEN_SILENCE = "var digit[15] in 0..9\nrequire sum(digit) == 0";

async function outcomeOf(child: ChildProcessWithoutNullStreams): Promise<Outcome> {
  const [out, err, [exit]] = await Promise.all([child.stdout.toArray(), child.stderr.toArray(), once(child, "close")]);
  return { exit, out: Buffer.concat(out).toString(), err: Buffer.concat(err).toString() };
}

function shell(script: string, input = ""): Outcome {
  const env = { ...process.env, TERM: "xterm", NODE: process.execPath, UNRIDDLE: EXECUTABLE };
  const run = spawnSync("bash", ["-c", script], { cwd: ROOT, env, input, encoding: "utf8", timeout: 60_000 });
  return { exit: run.status, out: run.stdout, err: run.stderr };
}

test("a closed pipe ends an endless listing quietly", () => {
  const run = shell('set -o pipefail; "$NODE" "$UNRIDDLE" solve - --all | head -1', ENDLESS);
  expect(run).toEqual({ exit: 0, out: expect.stringMatching(/^digit = .*\n$/), err: "" });
});

test("Ctrl-C ends a listing with whole lines and a status", async () => {
  const child = startUnriddle(["solve", "-", "--all", "--json"], ENDLESS);
  await once(child.stdout, "readable");
  child.kill("SIGINT");
  const { exit, out } = await outcomeOf(child);
  const lines = jsonLines(out);
  expect(lines.pop()).toMatchObject({ status: "stopped", reason: "interrupted" });
  expect(lines.length > 0 && lines.every((line) => "solution" in line)).toBe(true);
  expect(exit).toBe(130);
});

test("a solution is printed while the search goes on", async () => {
  const child = startUnriddle(["solve", "-", "--all", "--engine", "exhaustive"], ONE_THEN_SILENCE);
  await once(child.stdout, "readable");
  child.kill("SIGINT");
  expect(await outcomeOf(child)).toEqual({
    exit: 130,
    out: `digit = [${Array(15).fill(0).join(", ")}]\n`,
    err: "Stopped: interrupted.\n1 solution so far.\n",
  });
});

test("Ctrl-C ends a listing whose reader has stalled", async () => {
  // One line is more than a pipe holds, so the write cannot finish.
  const child = startUnriddle(["solve", "-", "--all"], "var x[50000] in {1000000000000}");
  await once(child.stdout, "readable");
  child.kill("SIGINT");
  expect((await once(child, "exit"))[0]).toBe(130);
});

test.skipIf(!existsSync("/dev/full"))("a full disk is an error", () => {
  const run = shell('"$NODE" "$UNRIDDLE" solve - --all > /dev/full', ENDLESS);
  expect(run).toMatchObject({ exit: 2, err: "error: cannot write the output: the disk is full\n" });
});

const hasNoTerminal = process.platform !== "linux" || isMissing("script");

test.skipIf(hasNoTerminal)("progress shows the time left", () => {
  const command = '"$NODE" "$UNRIDDLE" count examples/queens.riddle --set n=19 --threads 1 --time-limit 2';
  expect(shell(`script --quiet --command '${command}' /dev/null`).out).toMatch(/% +\d+ (s|min|h|days) left; /);
});

test.skipIf(hasNoTerminal)("only a terminal is shown progress", () => {
  const command = '"$NODE" "$UNRIDDLE" count examples/queens.riddle --set n=20 --time-limit 2';
  const [beforeResult] = shell(`script --quiet --command '${command}' /dev/null`).out.split("at least");
  expect(beforeResult).toMatch(/\[[#.]{20}\] [\d.]+% .* nodes/);
  expect(beforeResult.endsWith("\r\x1b[K")).toBe(true);
  expect(shell(command).err).toMatch(/^Stopped: [^\r\n]*\n$/);
});
