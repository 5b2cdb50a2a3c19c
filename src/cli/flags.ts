// The flags that several commands share.
import { type Command, InvalidArgumentError, Option } from "commander";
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

export function addJsonFlag(command: Command): Command {
  return command.option("--json", "print JSON Lines, the last with the status");
}

export function addTimeLimitFlag(command: Command): Command {
  return command.option("--time-limit <seconds>", "stop after this long, and print what was found", parseSeconds);
}

/** Adds the flags of `SearchFlags`. */
export function addSearchFlags(command: Command): Command {
  addTimeLimitFlag(command)
    .addOption(new Option("--engine <name>", "how to search").choices(ENGINE_NAMES))
    .option("--seed <number>", "vary the choices of engines that make any", wholeNumberFrom(0))
    .option("--stats", "report the engine, the nodes and the time");
  return addJsonFlag(command);
}

/** Adds the flags of `ListFlags`. */
export function addListFlags(command: Command): Command {
  return command
    .addOption(new Option("--all", "print every solution").conflicts("limit"))
    .option("--limit <number>", "print at most this many solutions", wholeNumberFrom(1));
}

/** A parser for a flag whose value is a whole number, `least` or more. */
export function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && Number.isSafeInteger(value) && value >= least) return value;
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && Number.isFinite(seconds)) return seconds;
  throw new InvalidArgumentError("It must be a number of seconds above 0, such as 10 or 0.5.");
}
