import { ModelError } from "../model/errors.js";
import { checkByRules, type OptionRule } from "../model/options.js";
import {
  type AsyncOptions,
  ENGINE_NAMES,
  type ListOptions,
  type OptimalOptions,
  type Options,
  type SolveOptions,
} from "./types.js";

export type AllOptions = Options & ListOptions & AsyncOptions;
/** With those that only solving, listing and counting take. */
export type InquiryOptions = AllOptions & OptimalOptions & Pick<SolveOptions, "gap"> & { readonly hint?: unknown };

const RULES: Record<keyof AllOptions, OptionRule> = {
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

const INQUIRY_RULES: Record<Exclude<keyof InquiryOptions, keyof AllOptions>, OptionRule> = {
  gap: ["a share from 0 to 1, such as 0.01", (value) => typeof value === "number" && value >= 0 && value <= 1],
  // Its shape is checked against what is shown.
  hint: ["values in the shape of a solution", (value) => typeof value !== "function"],
  allOptimal: ["true or false", (value) => typeof value === "boolean"],
};

/** Checks the options of a question. `more` has the rules of any further ones. */
export function checkOptions(options: AllOptions, more?: Readonly<Record<string, OptionRule>>): void {
  if (!more?.assume && (options as { assume?: unknown } | null)?.assume !== undefined)
    throw new ModelError('there is no option "assume" here; ask a Solver, as in new Solver(model).solve({ assume })');
  checkByRules(options, { ...RULES, ...more });
}

export function checkInquiryOptions(options: InquiryOptions, more?: Readonly<Record<string, OptionRule>>): void {
  checkOptions(options, { ...INQUIRY_RULES, ...more });
  if (options.allOptimal && options.gap)
    throw new ModelError("allOptimal needs the best to be proved, so it cannot be given with a gap");
}

/** Checks the options of a function that runs no search under limits, and so takes only `show` and `more`. */
export function checkShowOption(options: Pick<Options, "show">, more?: Readonly<Record<string, OptionRule>>): void {
  checkByRules(options, { show: RULES.show, ...more });
}

/** Only a listing has a limit. A count that ignored one might run for years. */
export function refuseLimit({ limit }: AllOptions): void {
  if (limit === undefined) return;
  throw new ModelError("only a listing takes the option limit; to look for a few, use solutions(model, { limit })");
}
