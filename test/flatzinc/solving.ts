// Solves FlatZinc text in this process, or through the built executable.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { advised } from "../../src/flatzinc/hinting.js";
import { readFlatZinc } from "../../src/flatzinc/read.js";
import type { Problem } from "../../src/model/problem.js";
import { Inquiry } from "../../src/solve/inquiry.js";
import type { EngineName } from "../../src/solve/types.js";
import { type Outcome, ROOT } from "../cli/executable.js";

export const SOLVER: string = join(ROOT, "dist/fzn-unriddle.cjs");

export function problemOf(text: string): Problem {
  return readFlatZinc({ name: "model.fzn", text }).problem;
}

/** The output values of every solution, joined by commas, sorted. */
export function allSolutions(text: string, engine: EngineName = "learning"): string[] {
  const problem = advised(problemOf(text), true);
  const inquiry = new Inquiry({ problem, assemble: Array.from<number> }, "list", { engine });
  const found: string[] = [];
  while (inquiry.status === undefined) if (inquiry.step() === "solution") found.push(inquiry.values.join());
  return found.sort();
}

export function fznUnriddle(flags: readonly string[], input: string): Outcome {
  const options = { input, encoding: "utf8", timeout: 60_000 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [SOLVER, ...flags, "-"], options);
  return { exit: status, out: stdout, err: stderr };
}
