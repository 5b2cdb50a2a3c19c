// The option by which a lesson switches reductions off.
import type { Rule as Reduction } from "../../engines/loops/plan.js";
import { describeValue, ModelError } from "../../model/errors.js";
import type { OptionRule } from "../../model/options.js";
import type { ExplainOptions } from "../types.js";

const NAMES: Readonly<Record<Reduction, true>> = {
  "test early": true,
  eliminate: true,
  narrow: true,
  stride: true,
  invert: true,
  generate: true,
  order: true,
  mask: true,
  digits: true,
  divisors: true,
  meet: true,
  tightest: true,
  tally: true,
  symmetry: true,
  remember: true,
  "best first": true,
};

export const WITHOUT_RULE: Readonly<Record<"without", OptionRule>> = {
  without: ['an array of names of reductions, such as ["stride"]', Array.isArray],
};

/** Undefined if every reduction is on. */
export function switchedOff({ without = [] }: Pick<ExplainOptions, "without">): ReadonlySet<string> | undefined {
  for (const name of without) {
    if (typeof name === "string" && Object.hasOwn(NAMES, name)) continue;
    throw new ModelError(`there is no reduction ${describeValue(name)}; they are ${Object.keys(NAMES).join(", ")}`);
  }
  return without.length > 0 ? new Set(without) : undefined;
}
