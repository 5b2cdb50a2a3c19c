import { mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { replaceFile } from "../../parallel/saving/replace-file.js";
import { systemError } from "../errors.js";
import { print } from "../output.js";

/** The executable runs from dist/, beside this folder. */
const SHIPPED = join(__dirname, "../minizinc");
const CONFIGURATION = "unriddle.msc";
const isWindows = process.platform === "win32";

export function addMiniZincCommands(program: Command): void {
  program
    .command("minizinc")
    .description("use unriddle as a MiniZinc solver")
    .command("install")
    .description("register this copy of unriddle, for minizinc --solver unriddle")
    .option("--folder <path>", "where to write the solver configuration (default: MiniZinc's folder for this user)")
    .action(async ({ folder }: { folder?: string }) =>
      print(`Wrote ${await install(resolve(folder ?? userSolverFolder()))}`),
    );
}

function userSolverFolder(): string {
  const { APPDATA } = process.env;
  return isWindows && APPDATA ? join(APPDATA, "MiniZinc/solvers") : join(homedir(), ".minizinc/solvers");
}

/** Copies the configuration with its paths made absolute, and returns where to. */
async function install(folder: string): Promise<string> {
  const shipped: { executable: string; mznlib: string } = JSON.parse(
    readFileSync(join(SHIPPED, CONFIGURATION), "utf8"),
  );
  const launcher = join(SHIPPED, shipped.executable);
  // Windows does not run a script by its first line.
  const executable = isWindows ? [process.execPath, launcher] : launcher;
  const configuration = { ...shipped, executable, mznlib: join(SHIPPED, shipped.mznlib) };
  const path = join(folder, CONFIGURATION);
  try {
    mkdirSync(folder, { recursive: true });
    await replaceFile(path, `${JSON.stringify(configuration, undefined, 2)}\n`);
  } catch (error) {
    throw systemError(`write ${path}`, error as NodeJS.ErrnoException);
  }
  return path;
}
