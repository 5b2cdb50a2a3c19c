// The flags that several commands share.
import { type Command, InvalidArgumentError, Option } from "commander";
import { MOST_THREADS } from "../parallel/options.js";
import { ENGINE_NAMES, type EngineName } from "../solve/types.js";

export interface ReportFlags {
  readonly json?: boolean;
  readonly stats?: boolean;
}

export interface SearchFlags extends ReportFlags {
  readonly engine?: EngineName;
  readonly timeLimit?: number;
  readonly seed?: number;
}

export interface ListFlags {
  readonly all?: boolean;
  readonly limit?: number;
}

export interface PrintFlags {
  readonly json?: boolean;
  readonly csv?: boolean;
}

export interface BestFlags {
  readonly gap?: number;
  readonly hint?: string;
  readonly allOptimal?: boolean;
}

export interface ParallelFlags {
  readonly threads?: number;
  readonly queue?: string;
  readonly checkpoint?: string;
}

export function addJsonFlag(command: Command): Command {
  return command.option("--json", "print JSON Lines, the last with the status");
}

export function addCsvFlag(command: Command): Command {
  return command.addOption(new Option("--csv", "print CSV, for a spreadsheet").conflicts("json"));
}

export function addTimeLimitFlag(command: Command): Command {
  return command.option("--time-limit <seconds>", "stop after this long, and print what was found", parseSeconds);
}

/** Adds the flags of `SearchFlags`. */
export function addSearchFlags(command: Command, aboutSeed = "vary the choices of engines that make any"): Command {
  addTimeLimitFlag(command)
    .addOption(new Option("--engine <name>", "how to search").choices(ENGINE_NAMES))
    .option("--seed <number>", aboutSeed, wholeNumberFrom(0))
    .option("--stats", "report the engine, the nodes and the time");
  return addJsonFlag(command);
}

/** Adds the flags of `ListFlags`. */
export function addListFlags(command: Command): Command {
  return command
    .addOption(new Option("--all", "print every solution").conflicts("limit"))
    .option("--limit <number>", "print at most this many solutions", wholeNumberFrom(1));
}

/** Adds the flags of `BestFlags` that a command can take. */
export function addBestFlags(command: Command, question: "solve" | "count"): Command {
  const verb = question === "solve" ? "print" : "count";
  command.addOption(new Option("--all-optimal", `${verb} the solutions that are as good as the best`).conflicts("gap"));
  if (question === "count") return command;
  command.option("--gap <share>", "stop once the answer is proved this near the best, such as 0.01 or 1%", parseGap);
  return command.option("--hint <file>", "start from the values in a JSON object, or in the output of --json");
}

export function addThreadsFlag(command: Command, byDefault: string): Command {
  const description = `search on this many threads (default: ${byDefault})`;
  return command.option("--threads <number>", description, wholeNumberFrom(1, MOST_THREADS));
}

/** Adds the flags of `ParallelFlags` that a command can take. */
export function addParallelFlags(command: Command, question: "solve" | "count"): Command {
  const queue = new Option("--queue <url>", "leave the search to the workers of this Redis").conflicts("threads");
  addThreadsFlag(command, question === "count" ? "every core, once the count proves long" : "1").addOption(queue);
  if (question === "count") command.option("--checkpoint <file>", "keep the progress in this file, and resume from it");
  return command;
}

/** A parser for a flag whose value is a whole number from `least` to `most`. */
export function wholeNumberFrom(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && Number.isSafeInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `It must be a whole number${most < Infinity ? ` from ${least} to ${most}` : `, ${least} or more`}.`,
    );
  };
}

function parseGap(text: string): number {
  const [, digits, sign] = /^\s*([\d.][\d.e-]*)\s*(%?)\s*$/i.exec(text) ?? [];
  const gap = Number(digits) / (sign ? 100 : 1);
  // A gap of 1 would accept any solution, so whoever writes it means 1%.
  if (gap === 1 && !sign) throw new InvalidArgumentError("It would accept any solution; for one percent, write 1%.");
  if (gap >= 0 && gap <= 1) return gap;
  throw new InvalidArgumentError("It must be a share from 0 to 1, such as 0.01, or a percentage, such as 1%.");
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && Number.isFinite(seconds)) return seconds;
  throw new InvalidArgumentError("It must be a number of seconds above 0, such as 10 or 0.5.");
}
