import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Loaded } from "../data/load.js";
import type { DataFile, DataOptions } from "../data/options.js";
import { parse } from "../language/parse.js";
import type { Model } from "../model/model.js";
import type { ModelSource } from "../parallel/saving/source.js";
import { harmless } from "../text/errors.js";
import { UsageError } from "./errors.js";
import { readBytes, readSource } from "./input.js";
import { note } from "./terminal.js";

type Setting = readonly [name: string, value: string];

export interface ModelFlags {
  readonly set?: readonly Setting[];
  readonly data?: readonly string[];
  readonly decimalMark?: DataOptions["decimalMark"];
  readonly encoding?: string;
}

/** Adds the model's file as an argument, and the flags of `ModelFlags`. */
export function addModelArguments(command: Command, kinds = "a .riddle model"): Command {
  return command
    .argument("<file>", `${kinds}, or - for standard input`)
    .allowExcessArguments()
    .hook("preAction", refuseFurtherFiles)
    .option("--set <name=value>", "give a param its value; may be repeated", collectSetting)
    .option(
      "--data <file>",
      "fill params and enums from CSV or JSON, or one param as NAME=FILE; may be repeated",
      collectData,
    )
    .addOption(new Option("--decimal-mark <mark>", "how to read 1,234 and 1.234 in data").choices(["point", "comma"]))
    .option("--encoding <name>", "the encoding of the CSV files, such as windows-1252");
}

/** Other solvers take data files after the model, and a shell turns `--data *.csv` into the same. */
function refuseFurtherFiles({ args }: Command): void {
  if (args.length < 2) return;
  const advice = "give one model, and put --data before each data file";
  throw new UsageError(harmless(`too many arguments: ${args.join(", ")}; ${advice}`));
}

export function isFlatZinc(file: string): boolean {
  return /\.fzn$/i.test(file);
}

export async function readModel(file: string, flags: ModelFlags): Promise<Model> {
  return (await readModelFile(file, flags)).model;
}

/** The model in `file`, and all that it was made from. Where both name a param, `--set` wins over `--data`. */
export async function readModelFile(file: string, flags: ModelFlags): Promise<{ model: Model; source: ModelSource }> {
  if (isFlatZinc(file)) throw new UsageError("only solve, count and sample take a FlatZinc file");
  const { name, text } = await readSource(file);
  const options = { params: Object.fromEntries(flags.set ?? []), file: name, onWarning: note };
  const { model, params } = flags.data
    ? await loadWithData(text, flags.data, { ...options, decimalMark: flags.decimalMark, encoding: flags.encoding })
    : { model: parse(text, options), params: options.params };
  return { model, source: { language: "riddle", text, params } };
}

async function loadWithData(text: string, files: readonly string[], options: DataOptions): Promise<Loaded> {
  const data: DataFile[] = [];
  for (const file of files) data.push(await readDataFile(file));
  // A model that has no data starts without setting up what reads it.
  const { load } = await import("../data/load.js");
  return load(text, data, options);
}

function collectSetting(text: string, earlier: readonly Setting[] = []): Setting[] {
  const equals = text.indexOf("=");
  const [name, value] = [text.slice(0, equals).trim(), text.slice(equals + 1).trim()];
  if (equals < 0 || name === "" || value === "") throw new InvalidArgumentError("Write it as in --set n=12.");
  return [...earlier, [name, value]];
}

function collectData(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** `FILE` or `NAME=FILE`. A file's own name may hold `=` too. */
async function readDataFile(argument: string): Promise<DataFile> {
  const named = existsSync(argument) ? null : /^([^=/\\.]+)=(.+)$/s.exec(argument);
  const { name, bytes } = await readBytes(named ? named[2] : argument);
  return { file: name, text: bytes, param: named?.[1] };
}
