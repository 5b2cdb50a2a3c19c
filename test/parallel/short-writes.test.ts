// A limit on the size of files stands in for a disk that fills up in the middle of a write.
import { spawnSync } from "node:child_process";
import { chmodSync, closeSync, lstatSync, openSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { replaceFile } from "../../src/parallel/saving/replace-file.js";
import { EXECUTABLE, ROOT, scratchFile } from "../cli/executable.js";
import { isMissing } from "../cli/programs.js";
import { queens, until, watch } from "./helpers.js";

const LIMIT = "--fsize=100";

function limited(args: readonly string[], output: number | "pipe" = "pipe") {
  const options = { cwd: ROOT, encoding: "utf8", stdio: ["ignore", output, "pipe"] } as const;
  const { status, stderr } = spawnSync("prlimit", [LIMIT, process.execPath, EXECUTABLE, ...args], options);
  return { exit: status, err: stderr };
}

const folderOf = (path: string) => readdirSync(dirname(path));

describe.skipIf(isMissing("prlimit"))("a short write", () => {
  test("at the start of a count is an error, and leaves the checkpoint whole", () => {
    const saved = readFileSync(new URL("fixtures/queens-15.checkpoint", import.meta.url), "utf8");
    const path = scratchFile("saved", saved);
    const err = expect.stringMatching(/^error: cannot write the checkpoint .*limit on a file's size/);
    expect(limited(["count", ...queens(15), "--checkpoint", path])).toEqual({ exit: 2, err });
    expect([readFileSync(path, "utf8"), folderOf(path)]).toEqual([saved, ["saved"]]);
  });

  test("later in a count is said, and leaves the checkpoint whole", async () => {
    const path = `${scratchFile("saved", "")}.json`;
    const run = watch(["count", ...queens(20), "--checkpoint", path, "--threads", "1"]);
    await until(() => folderOf(path).includes("saved.json"));
    spawnSync("prlimit", [LIMIT, "--pid", String(run.child.pid)]);
    await run.says("it keeps an earlier state");
    expect((await run.end("SIGINT")).exit).toBe(130);
    expect(JSON.parse(readFileSync(path, "utf8"))).toHaveProperty("checksum");
    expect(folderOf(path)).toEqual(["saved", "saved.json"]);
  });

  test("of output to a file is an error", () => {
    const output = openSync(scratchFile("solutions", ""), "w");
    const outcome = limited(["solve", ...queens(6), "--all"], output);
    closeSync(output);
    expect(outcome).toEqual({ exit: 2, err: expect.stringMatching(/^error: cannot write the output/) });
  });

  test("of MiniZinc's configuration is an error, and leaves the old one", () => {
    const path = scratchFile("unriddle.msc", "{}");
    const err = expect.stringMatching(/^error: cannot write .*unriddle.msc/);
    expect(limited(["minizinc", "install", "--folder", dirname(path)])).toEqual({ exit: 2, err });
    expect([readFileSync(path, "utf8"), folderOf(path)]).toEqual(["{}", ["unriddle.msc"]]);
  });
});

test("a file that is replaced keeps its permissions, and the links to it", async () => {
  const path = scratchFile("saved", "old");
  chmodSync(path, 0o660);
  symlinkSync(path, `${path}.link`);
  await replaceFile(`${path}.link`, [Buffer.from("ne"), Buffer.from("w")]);
  expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual(["new", 0o660]);
  expect(lstatSync(`${path}.link`).isSymbolicLink()).toBe(true);
});
