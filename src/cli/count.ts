import type { Command } from "commander";
import { countResultOf, runToEndAsync } from "../solve/questions.js";
import {
  addBestFlags,
  addParallelFlags,
  addSearchFlags,
  type BestFlags,
  type ParallelFlags,
  type SearchFlags,
} from "./flags.js";
import { addModelArguments, type ModelFlags } from "./model-file.js";
import { Run } from "./run.js";
import { readSubject, SUBJECT_KINDS } from "./subject.js";
import { note } from "./terminal.js";
import { describeScore } from "./verdict.js";

export function addCountCommand(program: Command): void {
  const command = program.command("count").description("count the solutions exactly");
  addParallelFlags(addSearchFlags(addBestFlags(addModelArguments(command, SUBJECT_KINDS), "count")), "count").action(
    async (file: string, flags: ModelFlags & SearchFlags & BestFlags & ParallelFlags) => {
      const subject = await readSubject(file, flags, "count");
      if (subject.sense && !flags.allOptimal) note("note: count ignores the objective, and counts every solution");
      const run = new Run(flags);
      const result = countResultOf(await runToEndAsync(run.inquire(subject.model, "count", {}, subject.source)));
      await run.finishCount(result, describeScore(subject, result.status === "complete" || result.count > 0n, result));
    },
  );
}
