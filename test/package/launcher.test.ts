// The executable runs its bundle from a code cache that it keeps for the user, which must never change what it does.
import { execFile } from "node:child_process";
import {
  chmodSync,
  chownSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ROOT, scratchFile, scratchFolder } from "../cli/executable.js";

const COUNT = ["count", join(ROOT, "examples/fowls.riddle")];
const COLD = "4\n";
const WARM = "cached\n4\n";

/** Prints a line when V8 takes a cache. */
const SPY = `const vm = require("node:vm");
  vm.Script = class extends vm.Script {
    constructor(...args) { super(...args); if (this.cachedDataRejected === false) console.log("cached"); }
  };`;

/** A copy of the executable, and a user who has never run it. */
class Installation {
  readonly dist = scratchFolder();
  readonly home = scratchFolder();
  readonly caches = join(this.home, ".cache/unriddle");
  private readonly spy = scratchFile("spy.cjs", SPY);

  constructor() {
    for (const name of ["unriddle.cjs", "unriddle.bundle.cjs"])
      copyFileSync(join(ROOT, "dist", name), join(this.dist, name));
  }

  get cache(): string {
    return join(this.caches, readdirSync(this.caches)[0]);
  }

  async run(args = COUNT, env: NodeJS.ProcessEnv = {}): Promise<string> {
    const command = ["--require", this.spy, join(this.dist, "unriddle.cjs"), ...args];
    const { stdout, stderr } = await promisify(execFile)(process.execPath, command, {
      env: { HOME: this.home, ...env },
    });
    return stdout + stderr;
  }
}

function rewrite(path: string, change: (bytes: Buffer) => Buffer | string): void {
  writeFileSync(path, change(readFileSync(path)));
}

test("no cache is shipped", () => {
  expect(readdirSync(join(ROOT, "dist")).filter((name) => name.includes("cache"))).toEqual([]);
});

test("first runs side by side leave one private cache, and nothing where the package is installed", async () => {
  const copy = new Installation();
  for (const output of await Promise.all([copy.run(), copy.run(), copy.run()])) expect([COLD, WARM]).toContain(output);
  expect(await copy.run()).toBe(WARM);
  expect([readdirSync(copy.caches).length, readdirSync(copy.dist).length]).toEqual([1, 2]);
  expect([copy.caches, copy.cache].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test("a run of a new kind adds to the cache, and another like it does not write", async () => {
  const copy = new Installation();
  await copy.run(["count", "--help"]);
  const small = statSync(copy.cache);
  await copy.run();
  const grown = statSync(copy.cache);
  await copy.run();
  expect(grown.size).toBeGreaterThan(small.size);
  expect(statSync(copy.cache).mtimeMs).toBe(grown.mtimeMs);
});

test("a bundle that has changed, even to the same length, does not run from the old cache", async () => {
  const copy = new Installation();
  await copy.run(["--help"]);
  rewrite(join(copy.dist, "unriddle.bundle.cjs"), (bytes) =>
    String(bytes).replace("State the unknowns", "STATE THE UNKNOWNS"),
  );
  expect(await copy.run(["--help"])).toContain("STATE THE UNKNOWNS");
});

test("a cache that is damaged, or for other settings of V8, is replaced", async () => {
  const copy = new Installation();
  await copy.run();
  const flipBit = (bytes: Buffer): Buffer => {
    const place = bytes.lastIndexOf("State the unknowns", bytes.lastIndexOf("State the unknowns") - 1);
    return bytes.fill(bytes[place] ^ 1, place, place + 1);
  };
  for (const damage of [() => "", (bytes: Buffer) => bytes.subarray(0, -1000), flipBit]) {
    rewrite(copy.cache, damage);
    expect(await copy.run()).toBe(COLD);
  }
  expect(await copy.run()).toBe(WARM);
  const env = { NODE_OPTIONS: "--disallow-code-generation-from-strings" };
  expect([await copy.run(COUNT, env), await copy.run(COUNT, env)]).toEqual([COLD, WARM]);
});

test("a cache that another user could have written is not loaded", async () => {
  const copy = new Installation();
  await copy.run();
  const { mtimeMs } = statSync(copy.cache);
  chmodSync(copy.caches, 0o770);
  expect([await copy.run(), statSync(copy.cache).mtimeMs]).toEqual([COLD, mtimeMs]);
  chmodSync(copy.caches, 0o700);

  const elsewhere = scratchFolder();
  symlinkSync(copy.caches, join(elsewhere, "unriddle"));
  expect(await copy.run(COUNT, { XDG_CACHE_HOME: elsewhere })).toBe(COLD);

  chmodSync(copy.cache, 0o602);
  expect(await copy.run()).toBe(COLD);
  // Only root can give a file away.
  if (process.geteuid?.() !== 0) return;
  chownSync(copy.cache, 1, 1);
  expect(await copy.run()).toBe(COLD);
});

test("it runs without a cache where none can be kept, or none is wanted", async () => {
  const copy = new Installation();
  for (const env of [{ HOME: "" }, { HOME: scratchFile("file", "") }, { NODE_DISABLE_COMPILE_CACHE: "1" }]) {
    expect(await copy.run(COUNT, env)).toBe(COLD);
  }
  expect(readdirSync(copy.home)).toEqual([]);
});

test("the caches of old versions do not pile up", async () => {
  const copy = new Installation();
  mkdirSync(copy.caches, { recursive: true, mode: 0o700 });
  for (let age = 1; age <= 20; age++) {
    writeFileSync(join(copy.caches, `old-${age}`), "");
    utimesSync(join(copy.caches, `old-${age}`), 100 - age, 100 - age);
  }
  expect([await copy.run(), await copy.run(), readdirSync(copy.caches).length]).toEqual([COLD, WARM, 8]);
});
