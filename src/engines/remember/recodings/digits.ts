// Numbers as their digits. With the digits of all in order of significance, a running total has about as many values as
// its weights add up to, however large the amounts are.
import { BOOLEAN, highest, interval, isSubset, lowest, sizeOf } from "../../../model/domain.js";
import { type NodeId, type Problem, type Variable, withDomains } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { tighten } from "../../../presolve/bounds/tighten.js";
import type { Linear } from "../../../presolve/normal-form/linear.js";
import { dropUnused } from "../../../presolve/prune.js";
import { withNumbersNamed } from "../../../presolve/restating/named-numbers.js";
import { Facts } from "../../loops/planning/facts.js";
import { splitIntoDigits } from "../../loops/reductions/digits.js";
import { MOST_ADDED, markRigid, type Recoding, recodingBySums, Substitution } from "./recoding.js";

/** The digits that the conditions read through `div` and `%`. */
export function* inDigits(problem: Problem): Steps<Recoding | undefined> {
  if (!problem.nodes.some(({ kind }) => kind === "divide" || kind === "remainder")) return undefined;
  const split = yield* splitIntoDigits(yield* Facts.of(yield* withNumbersNamed(problem)));
  return split && recodingBySums(split.problem, split.numbers, "digits");
}

/** The binary digits of the shown variables that are only added up and compared, if one has `leastSize` values. */
export function* inBits(problem: Problem, leastSize: number): Steps<Recoding | undefined> {
  const { variables } = problem;
  const isRigid = markRigid(problem);
  const split = problem.shown.filter((id) => isRigid[id] === 0 && sizeOf(variables[id].domain) > 2);
  if (!split.some((id) => sizeOf(variables[id].domain) >= leastSize)) return undefined;
  const bits: Variable[] = [];
  const numbers = new Map<NodeId, Linear>();
  const widened = variables.map(({ domain }) => domain);
  for (const id of split) {
    const { name, domain } = variables[id];
    const offset = lowest(domain);
    const weights: number[] = [];
    for (let place = 1; place <= highest(domain) - offset; place *= 2) weights.unshift(place);
    const operands = weights.map(
      (place) => variables.length + bits.push({ name: `${name}_${place}s`, domain: BOOLEAN }) - 1,
    );
    numbers.set(id, { operands, weights, offset });
    widened[id] = interval(offset, offset + (2 * weights[0] - 1));
    if (bits.length > MOST_ADDED || !Number.isSafeInteger(highest(widened[id]))) return undefined;
  }
  // A domain that the conditions imply need not be stated, and then costs no state.
  const implied = yield* tighten(withDomains(problem, widened));
  const substitution = new Substitution(yield* dropUnused(problem, bits), numbers);
  const inDomain = split
    .filter((id) => !implied || !isSubset(implied.variables[id].domain, variables[id].domain))
    .map((id) => substitution.isIn(id, variables[id].domain));
  return yield* substitution.finish("bits", [...problem.constraints.keys()], inDomain);
}
