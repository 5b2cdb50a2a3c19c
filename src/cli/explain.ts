import { type Command, Option } from "commander";
import { type Explanation, emit, explainAsync } from "../index.js";
import { harmless } from "../text/errors.js";
import { UsageError } from "./errors.js";
import { addJsonFlag, addTimeLimitFlag, type SearchFlags } from "./flags.js";
import { addModelArguments, type ModelFlags, readModel } from "./model-file.js";
import { print } from "./output.js";
import { Run } from "./run.js";
import { slide } from "./slide.js";

interface ExplainFlags extends ModelFlags, Pick<SearchFlags, "json" | "timeLimit"> {
  readonly emit?: "js" | "c";
  readonly count?: boolean;
  readonly plain?: boolean;
  readonly without?: readonly string[];
}

export function addExplainCommand(program: Command): void {
  const command = program.command("explain").description("show how the search is made smaller");
  const emitFlag = new Option("--emit <language>", "print the planned loops as a whole program instead");
  addModelArguments(command).addOption(emitFlag.choices(["js", "c"]).conflicts("json"));
  command.option("--plain", "with --emit: print the program that a teacher would write");
  command.option("--count", "with --emit: print a program that counts the solutions");
  command.option("--without <reductions>", "switch these reductions off, such as stride,test-early", addNames);
  addJsonFlag(addTimeLimitFlag(command)).action(async (file: string, flags: ExplainFlags) => {
    if (flags.count && !flags.emit) throw new UsageError("--count needs --emit js or --emit c");
    if (flags.plain && !flags.emit) throw new UsageError("--plain needs --emit js or --emit c");
    const model = await readModel(file, flags);
    if (flags.emit)
      return print(emit(model, flags.emit, { count: flags.count, plain: flags.plain, without: flags.without }));
    const run = new Run(flags);
    const explanation = await explainAsync(model, { ...run.options, without: flags.without });
    if (!flags.json) await run.output.line(harmless(slide(explanation, process.stdout.columns)));
    await run.finish(explanation, jsonFields(explanation));
  });
}

/** Counts are decimal strings, since they may pass what a JSON reader keeps exact. */
function jsonFields({ status, reason, stats, ...findings }: Explanation): object {
  return JSON.parse(JSON.stringify(findings, (_, value) => (typeof value === "bigint" ? String(value) : value)));
}

/** A hyphen may stand for the space in a name, which a shell would split at. */
function addNames(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim().toLowerCase().replaceAll("-", " "))];
}
