import { Random } from "../../../model/numbers/random.js";
import type { NodeId } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import type { View } from "../../../propagation/literals.js";
import type { Assignment } from "../../incumbent.js";
import type { Core } from "../core/core.js";

/** The work after which half of the values are given up. Each time, twice as much is allowed for the rest. */
const FIRST_BUDGET = 30_000_000;

/**
 * Finds a solution that keeps as many of the wanted values as it readily can; undefined if there is none at all. The
 * values are assumed, and of those that cannot hold together the last is given up. It still sets its variable's phase.
 */
export function* followHint(
  core: Core,
  wanted: readonly { readonly variable: NodeId; readonly value: number }[],
): Steps<Assignment | undefined> {
  const { variables, encoder, cost } = core.lowered;
  if (!(yield* core.propagateRoot())) return undefined;
  if (cost) core.activity.preferLow(cost.signed);
  const allowed = wanted
    .map(({ variable, value }) => ({ view: variables[variable], value }))
    .filter(({ view, value }) => encoder.allows(view, value));
  leadTowards(core, allowed);

  const random = new Random(core.parameters.seed);
  let kept = allowed.map(({ view, value }) => [encoder.atLeast(view, value), encoder.atMost(view, value)]);
  for (let budget = FIRST_BUDGET; ; budget *= 2) {
    for (const end = core.work + budget; core.work < end; yield) {
      core.network.charge(kept.length);
      const verdict = yield* core.solve(kept.flat(), kept.length > 0 ? end - core.work : Infinity);
      if (verdict === "satisfied") return core.readSolution(new Float64Array(variables.length));
      if (verdict === "unknown") break;
      const blamed = new Set(core.failedAssumptions().map(({ signed }) => signed >> 1));
      if (blamed.size === 0) return undefined;
      const last = kept.findLastIndex((bounds) => bounds.some(({ signed }) => blamed.has(signed >> 1)));
      kept.splice(last, 1);
    }
    kept = kept.filter(() => random.next() < 0.5);
  }
}

/** Makes values that the root allows the phases of their views, and of their flags. */
function leadTowards(core: Core, values: readonly { readonly view: View; readonly value: number }[]): void {
  const { equalities } = core.network;
  const phases = new Float64Array(core.trail.signedCount >> 1).fill(Number.NaN);
  for (const { view, value } of values) {
    const { signed, offset } = view;
    phases[signed >> 1] = signed & 1 ? offset - value : value - offset;
    if (equalities.hasFlags(signed)) phases[equalities.flagOf(signed, value - offset) >> 1] = 1;
  }
  core.setPhases((variable) => phases[variable]);
}
