import type { Command } from "commander";
import { Inquiry } from "../solve/inquiry.js";
import { finishAsync } from "../solve/pacer.js";
import { resultOf, runToEnd } from "../solve/questions.js";
import { addSearchFlags, type SearchFlags } from "./flags.js";
import { addModelArguments, type ModelFlags } from "./model-file.js";
import { Run } from "./run.js";
import { readSubject, SUBJECT_KINDS } from "./subject.js";
import { note } from "./terminal.js";

export function addCountCommand(program: Command): void {
  const command = program.command("count").description("count the solutions exactly");
  addSearchFlags(addModelArguments(command, SUBJECT_KINDS)).action(
    async (file: string, flags: ModelFlags & SearchFlags) => {
      const { model, sense } = await readSubject(file, flags, "count");
      if (sense) note("note: count ignores the objective, and counts every solution");
      const run = new Run(flags);
      const inquiry = await finishAsync(runToEnd(new Inquiry(model, "count", run.options)));
      await run.finishCount({ ...resultOf(inquiry), count: inquiry.count });
    },
  );
}
