import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../cli/executable.js";

/** What the compiler finds wrong with `files`, under the options of a strict project in `folder`. */
export function typeErrors(folder: string, files: readonly string[]): string {
  const strict = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"];
  const args = [join(ROOT, "node_modules/typescript/bin/tsc"), ...strict, ...files];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  return status === 0 ? "" : `exit ${status}\n${stdout}${stderr}`;
}
