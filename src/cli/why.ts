import type { Command } from "commander";
import { whyAsync } from "../index.js";
import { addSearchFlags, type SearchFlags } from "./flags.js";
import { addModelArguments, type ModelFlags, readModel } from "./model-file.js";
import { Run } from "./run.js";

export function addWhyCommand(program: Command): void {
  const command = program.command("why").description("name conditions that cannot hold together");
  addSearchFlags(addModelArguments(command)).action(async (file: string, flags: ModelFlags & SearchFlags) => {
    const model = await readModel(file, flags);
    const run = new Run(flags);
    await run.finishWhy(await whyAsync(model, run.options), "condition", String);
  });
}
