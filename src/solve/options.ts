import { ModelError } from "../model/errors.js";
import { checkByRules, type Rule } from "../model/options.js";
import { type AsyncOptions, ENGINE_NAMES, type ListOptions, type Options } from "./types.js";

export type AllOptions = Options & ListOptions & AsyncOptions;

const RULES: Record<keyof AllOptions, Rule> = {
  show: ["expressions, in arrays and objects", (value) => typeof value === "object"],
  engine: [`one of ${ENGINE_NAMES.join(", ")}`, (value) => ENGINE_NAMES.some((name) => name === value)],
  timeLimit: ["a number of seconds, 0 or more", (value) => typeof value === "number" && value >= 0],
  seed: ["a whole number", Number.isSafeInteger],
  limit: [
    "a whole number, 1 or more",
    (value) => value === Infinity || (Number.isInteger(value) && Number(value) >= 1),
  ],
  signal: ["an AbortSignal", (value) => typeof value === "object" && value !== null && "aborted" in value],
  onProgress: ["a function", (value) => typeof value === "function"],
};

/** Checks the options of a question. `more` has the rules of any further ones. */
export function checkOptions(options: AllOptions, more?: Readonly<Record<string, Rule>>): void {
  checkByRules(options, { ...RULES, ...more });
}

/** Checks the options of a function that runs no search under limits, and so takes only `show`. */
export function checkShowOption(options: Pick<Options, "show">): void {
  checkByRules(options, { show: RULES.show });
}

/** Only a listing has a limit. A count that ignored one might run for years. */
export function refuseLimit({ limit }: AllOptions): void {
  if (limit === undefined) return;
  throw new ModelError("only a listing takes the option limit; to look for a few, use solutions(model, { limit })");
}
