import type { Command } from "commander";
import { countResultOf, runToEndAsync } from "../solve/questions.js";
import { addParallelFlags, addSearchFlags, type ParallelFlags, type SearchFlags } from "./flags.js";
import { addModelArguments, type ModelFlags } from "./model-file.js";
import { Run } from "./run.js";
import { readSubject, SUBJECT_KINDS } from "./subject.js";
import { note } from "./terminal.js";

export function addCountCommand(program: Command): void {
  const command = program.command("count").description("count the solutions exactly");
  addParallelFlags(addSearchFlags(addModelArguments(command, SUBJECT_KINDS)), "count").action(
    async (file: string, flags: ModelFlags & SearchFlags & ParallelFlags) => {
      const { model, source, sense } = await readSubject(file, flags, "count");
      if (sense) note("note: count ignores the objective, and counts every solution");
      const run = new Run(flags);
      await run.finishCount(countResultOf(await runToEndAsync(run.inquire(model, "count", {}, source))));
    },
  );
}
