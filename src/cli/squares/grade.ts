// `unriddle squares grade`.
import { LADDER } from "../../squares/deductions/ladder.js";
import { type AssessResult, assessAsync } from "../../squares/index.js";
import type { SearchFlags } from "../flags.js";
import { Run } from "../run.js";
import { counted } from "../wording.js";
import { EXIT_REJECTED, finishUnsolvable, readPuzzle } from "./puzzles.js";

export async function gradeCommand(file: string, flags: SearchFlags): Promise<void> {
  const puzzle = await readPuzzle(file);
  const run = new Run(flags);
  const result = await assessAsync(puzzle, run.options);
  const { status, grade = null, solutions, deductions } = result;
  if (status === "stopped") return run.finish(result, { grade });
  if (status === "unsatisfiable") return finishUnsolvable(run, result, puzzle, { grade, solutions });
  if (!flags.json) await run.output.line(describe(result));
  await run.finish(result, { grade, solutions, deductions });
  if (solutions === "several") process.exitCode = EXIT_REJECTED;
}

function describe({ grade, solutions, deductions }: AssessResult): string {
  if (solutions === "several") return "No grade: the puzzle has more than one solution.";
  if (!deductions) return "No grade: the puzzle has one solution, but needs a deeper search than a hard one.";
  const width = Math.max(...LADDER.map(({ name }) => name.length));
  const uses = LADDER.map(({ name, difficulty }) => {
    const often = deductions[name] === 0 ? "never" : counted(deductions[name], "time");
    return `  ${name.padEnd(width)}  ${difficulty.padEnd("medium".length)}  ${often}`;
  });
  return [grade, ...uses].join("\n");
}
