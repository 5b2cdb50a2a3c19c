import { describeValue, ModelError } from "../model/errors.js";
import { type AsyncOptions, ENGINE_NAMES, type ListOptions, type Options } from "./types.js";

export type AllOptions = Options & ListOptions & AsyncOptions;

export type Rule = readonly [wanted: string, accepts: (value: unknown) => boolean];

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

/** Refuses options that would otherwise be silently ignored or misread. `more` has the rules of any further ones. */
export function checkOptions(options: AllOptions, more?: Readonly<Record<string, Rule>>): void {
  const rules: Readonly<Record<string, Rule>> = { ...RULES, ...more };
  if (typeof options !== "object" || options === null) {
    throw new ModelError(`options must be an object, but got ${describeValue(options)}`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(rules, name)) {
      throw new ModelError(`there is no option ${describeValue(name)}; there are ${Object.keys(rules).join(", ")}`);
    }
    const [wanted, accepts] = rules[name];
    if (!accepts(value)) throw new ModelError(`the option ${name} must be ${wanted}, but got ${describeValue(value)}`);
  }
}
