import { type Command, Option } from "commander";
import { type Explanation, emit, explainAsync, type Visits } from "../index.js";
import { harmless } from "../text/errors.js";
import { UsageError } from "./errors.js";
import { addJsonFlag, addTimeLimitFlag, type SearchFlags } from "./flags.js";
import { addModelArguments, type ModelFlags, readModel } from "./model-file.js";
import { print } from "./output.js";
import { Run } from "./run.js";
import { counted, grouped } from "./wording.js";

interface ExplainFlags extends ModelFlags, Pick<SearchFlags, "json" | "timeLimit"> {
  readonly emit?: "js" | "c";
  readonly count?: boolean;
}

/** A number with more digits than this is easier to read as a power of ten. */
const MOST_DIGITS = 18;

export function addExplainCommand(program: Command): void {
  const command = program.command("explain").description("show how the search is made smaller, and by how much");
  const emitFlag = new Option("--emit <language>", "print the planned loops as a whole program instead");
  addModelArguments(command).addOption(emitFlag.choices(["js", "c"]).conflicts("json"));
  command.option("--count", "with --emit: print a program that counts the solutions");
  addJsonFlag(addTimeLimitFlag(command)).action(async (file: string, flags: ExplainFlags) => {
    if (flags.count && !flags.emit) throw new UsageError("--count needs --emit js or --emit c");
    const model = await readModel(file, flags);
    if (flags.emit) return print(emit(model, flags.emit, { count: flags.count }));
    const run = new Run(flags);
    const explanation = await explainAsync(model, run.options);
    if (!flags.json) await run.output.line(harmless(slide(explanation)));
    await run.finish(explanation, jsonFields(explanation));
  });
}

/** Counts are decimal strings, since they may pass what a JSON reader keeps exact. */
function jsonFields({ visits, reductions, count, notes }: Explanation): object {
  const entries = Object.entries(visits).map(([way, { states, isExact }]) => [way, { states: `${states}`, isExact }]);
  return { count: String(count), visits: Object.fromEntries(entries), reductions, notes };
}

function slide({ visits, reductions, count, notes }: Explanation): string {
  const figures = [visits.exhaustive, visits.backtrack, visits.loops].map(describeVisits);
  const figureWidth = Math.max(...figures.map((figure) => figure.length));
  const ways = ["Plain enumeration", "Backtracking", "Planned loops"];
  const table = ways.map((way, row) => `  ${way.padEnd(ways[0].length)}  ${figures[row].padStart(figureWidth)}`);
  const ruleWidth = reductions.reduce((widest, { rule }) => Math.max(widest, rule.length), 0);
  const sentences = reductions.map(({ rule, text }) => `  ${rule.padEnd(ruleWidth)}  ${text}`);
  const sections = [
    ["States visited", ...table],
    ["Reductions", ...(sentences.length > 0 ? sentences : ["  None applies."])],
    [`${visits.loops.isExact ? "" : "At least "}${counted(count, "solution")}.`, ...notes],
  ];
  return sections.map((lines) => lines.join("\n")).join("\n\n");
}

function describeVisits({ states, isExact }: Visits): string {
  const digits = String(states);
  if (digits.length <= MOST_DIGITS) return isExact ? grouped(states) : `at least ${grouped(states)}`;
  return `${isExact ? "about" : "at least"} ${digits[0]}.${digits[1]} × 10^${digits.length - 1}`;
}
