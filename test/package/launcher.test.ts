// The executable runs its bundle from a code cache, which must never change what it does.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratchFile, scratchFolder } from "../cli/executable.js";

function copyOfExecutable(): string {
  const stem = join(scratchFolder(), "unriddle");
  for (const ending of [".cjs", ".bundle.cjs", ".cache"])
    copyFileSync(join(ROOT, `dist/unriddle${ending}`), stem + ending);
  return stem;
}

function node(...args: string[]): string {
  return execFileSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
}

function rewrite(path: string, change: (bytes: Buffer) => Buffer | string): void {
  writeFileSync(path, change(readFileSync(path)));
}

test("V8 accepts the cache that the build made", () => {
  const spy = `const vm = require("node:vm");
    vm.Script = class extends vm.Script {
      constructor(...args) { super(...args); console.log("rejected:", this.cachedDataRejected); }
    };`;
  expect(node("--require", scratchFile("spy.cjs", spy), "dist/unriddle.cjs", "--version")).toContain("rejected: false");
});

test("a bundle that has changed, even to the same length, does not run from the old cache", () => {
  const stem = copyOfExecutable();
  rewrite(`${stem}.bundle.cjs`, (bytes) => String(bytes).replace("State the unknowns", "STATE THE UNKNOWNS"));
  expect(node(`${stem}.cjs`, "--help")).toContain("STATE THE UNKNOWNS");
});

test.each<[string, (path: string) => void]>([
  ["missing", (path) => rmSync(path)],
  ["empty", (path) => writeFileSync(path, "")],
  ["cut short", (path) => rewrite(path, (bytes) => bytes.subarray(0, -1000))],
])("a cache that is %s is done without", (_, damage) => {
  const stem = copyOfExecutable();
  damage(`${stem}.cache`);
  expect(node(`${stem}.cjs`, "count", "examples/fowls.riddle")).toBe("4\n");
});

test("it runs where code generation is forbidden", () => {
  const flag = "--disallow-code-generation-from-strings";
  expect(node(flag, "dist/unriddle.cjs", "count", "examples/fowls.riddle")).toBe("4\n");
});
