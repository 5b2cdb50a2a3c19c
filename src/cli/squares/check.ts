// `unriddle squares check`.
import { check } from "../../squares/index.js";
import type { ReportFlags } from "../flags.js";
import { Run } from "../run.js";
import { counted } from "../wording.js";
import { EXIT_REJECTED, NO_SEARCH, readAnswer, readPuzzle } from "./puzzles.js";

export async function checkCommand(file: string, answerFile: string, flags: ReportFlags): Promise<void> {
  const puzzle = await readPuzzle(file);
  const violations = check(puzzle, await readAnswer(answerFile));
  const valid = violations.length === 0;
  const run = new Run(flags);
  if (!flags.json) {
    await run.output.line(valid ? "The answer is right." : `The answer has ${counted(violations.length, "fault")}:`);
    for (const { message } of violations) await run.output.line(`  ${message}`);
  }
  await run.finish(NO_SEARCH, { valid, violations });
  if (!valid) process.exitCode = EXIT_REJECTED;
}
