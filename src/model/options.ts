import { describeValue, ModelError } from "./errors.js";

/** What an option must be, in words and as a test. */
export type OptionRule = readonly [wanted: string, accepts: (value: unknown) => boolean];

/** Refuses options that would otherwise be silently ignored or misread. One that is undefined counts as left out. */
export function checkByRules(options: object, rules: Readonly<Record<string, OptionRule>>): void {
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
