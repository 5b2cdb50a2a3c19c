import { spawnSync } from "node:child_process";

/** Whether to skip the tests that need `program`. In CI it is never skipped: there, a missing program is a failure. */
export function isMissing(program: string): boolean {
  if (spawnSync(program, ["--version"]).error === undefined) return false;
  if (process.env.CI) throw new Error(`${program} is not installed, and CI may skip no test`);
  process.stderr.write(`${program} is not installed: the tests that need it are skipped\n`);
  return true;
}
