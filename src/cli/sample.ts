import type { Command } from "commander";
import { samplingOf } from "../solve/counting/sample.js";
import { resultOf } from "../solve/questions.js";
import { addCsvFlag, addSearchFlags, type PrintFlags, type SearchFlags, wholeNumberFrom } from "./flags.js";
import { addModelArguments, type ModelFlags } from "./model-file.js";
import { Run } from "./run.js";
import { listingWriter } from "./solution-text.js";
import { printSolutions } from "./solve.js";
import { readSubject, SUBJECT_KINDS } from "./subject.js";
import { note } from "./terminal.js";

interface SampleFlags extends ModelFlags, SearchFlags, PrintFlags {
  readonly size?: number;
}

export function addSampleCommand(program: Command): void {
  const command = program.command("sample").description("draw solutions at random, each exactly as likely");
  addModelArguments(command, SUBJECT_KINDS).option(
    "--size <number>",
    "how many to draw (default: 1)",
    wholeNumberFrom(1),
  );
  addCsvFlag(addSearchFlags(command, "the same seed gives the same draws (default: 0)")).action(
    async (file: string, flags: SampleFlags) => {
      const subject = await readSubject(file, flags, "count");
      if (subject.sense) note("note: sample ignores the objective, and draws on every solution");
      const run = new Run(flags);
      const writer = await listingWriter(subject, flags, { isOne: (flags.size ?? 1) === 1, isScored: false });
      const inquiry = samplingOf(subject.model, { ...run.options, size: flags.size });
      await printSolutions(inquiry, writer, run.output);
      await run.finish(resultOf(inquiry), {}, inquiry.status === "unsatisfiable" ? "No solution." : undefined);
    },
  );
}
