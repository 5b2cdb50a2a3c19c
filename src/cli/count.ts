import type { Command } from "commander";
import { countAsync } from "../index.js";
import { addSearchFlags, type SearchFlags } from "./flags.js";
import { addModelArguments, type ModelFlags, readModel } from "./model-file.js";
import { Run } from "./run.js";
import { note } from "./terminal.js";

export function addCountCommand(program: Command): void {
  const command = program.command("count").description("count the solutions exactly");
  addSearchFlags(addModelArguments(command)).action(async (file: string, flags: ModelFlags & SearchFlags) => {
    const model = await readModel(file, flags);
    if (model.objective) note("note: count ignores the objective, and counts every solution");
    const run = new Run(flags);
    await run.finishCount(await countAsync(model, run.options));
  });
}
