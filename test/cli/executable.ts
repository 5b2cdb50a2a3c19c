// Runs the built command line as a user would.
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
export const EXECUTABLE: string = join(ROOT, "dist/unriddle.cjs");

export interface Outcome {
  readonly exit: number | null;
  readonly out: string;
  readonly err: string;
}

/** Runs `unriddle ARGS` to its end, from the project's root, with `input` as its standard input. */
export function unriddle(args: readonly string[], input: string | Uint8Array = ""): Outcome {
  const options = { cwd: ROOT, input, encoding: "utf8", maxBuffer: 1 << 28, timeout: 60_000 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [EXECUTABLE, ...args], options);
  return { exit: status, out: stdout, err: stderr };
}

/** Starts `unriddle ARGS`, for a test that deals with it while it runs. It does not outlive the test. */
export function startUnriddle(args: readonly string[], input = ""): ChildProcessWithoutNullStreams {
  const child = spawn(process.execPath, [EXECUTABLE, ...args], { cwd: ROOT });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.end(input);
  return child;
}

export function jsonLines(text: string): Record<string, unknown>[] {
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** An empty folder that is removed after the test. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "unriddle-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The path of a new file that is removed after the test. */
export function scratchFile(name: string, content: string | Uint8Array): string {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}
