import { type Command, InvalidArgumentError } from "commander";
import { parse } from "../language/parse.js";
import type { Model } from "../model/model.js";
import type { ModelSource } from "../parallel/saving/source.js";
import { UsageError } from "./errors.js";
import { readSource } from "./input.js";
import { note } from "./terminal.js";

type Setting = readonly [name: string, value: string];

export interface ModelFlags {
  readonly set?: readonly Setting[];
  readonly data?: string;
}

/** Adds the model's file as an argument, and the flags of `ModelFlags`. */
export function addModelArguments(command: Command, kinds = "a .riddle model"): Command {
  return command
    .argument("<file>", `${kinds}, or - for standard input`)
    .option("--set <name=value>", "give a param its value; may be repeated", collectSetting)
    .option("--data <file>", "give params their values from a JSON object");
}

export function isFlatZinc(file: string): boolean {
  return /\.fzn$/i.test(file);
}

export async function readModel(file: string, flags: ModelFlags): Promise<Model> {
  return (await readModelFile(file, flags)).model;
}

/** The model in `file`, and all that it was made from. Where both name a param, `--set` wins over `--data`. */
export async function readModelFile(file: string, flags: ModelFlags): Promise<{ model: Model; source: ModelSource }> {
  if (isFlatZinc(file)) throw new UsageError("only solve and count take a FlatZinc file");
  const { name, text } = await readSource(file);
  const data = flags.data === undefined ? {} : await readData(flags.data);
  const params = { ...data, ...Object.fromEntries(flags.set ?? []) };
  const model = parse(text, { params, file: name, onWarning: note });
  return { model, source: { language: "riddle", text, params } };
}

function collectSetting(text: string, earlier: readonly Setting[] = []): Setting[] {
  const equals = text.indexOf("=");
  const [name, value] = [text.slice(0, equals).trim(), text.slice(equals + 1).trim()];
  if (equals < 0 || name === "" || value === "") throw new InvalidArgumentError("Write it as in --set n=12.");
  return [...earlier, [name, value]];
}

/** An object whose values `parse` has yet to check. */
async function readData(file: string): Promise<object> {
  const { name, text } = await readSource(file);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${name} is not valid JSON: ${(error as SyntaxError).message}`);
  }
  if (typeof data === "object" && data !== null && !Array.isArray(data)) return data;
  throw new UsageError(`${name} must hold a JSON object with a value for each param, such as {"n": 12}`);
}
