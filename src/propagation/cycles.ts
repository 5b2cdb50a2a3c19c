import type { Explainer } from "./propagator.js";
import { BY_EXPLAINER, CYCLES, kindOf, referenceOf } from "./reasons.js";
import { LiteralStack } from "./storage.js";
import { NO_ENTRY, type Trail } from "./trail.js";

/**
 * Constraints like `x < y` and `y < x` raise each other's bounds one step at a time, across the whole range. This follows
 * an entry back through inferences that only add a constant. If they lead to a lower bound of a variable that is already
 * on the way, no value can satisfy them all: the conflict is reported, and the result is false.
 */
export function refuteCycle(trail: Trail, authors: readonly Partial<Explainer>[], start: number): boolean {
  const premises = new LiteralStack(Float64Array);
  const premisesAt = new Map<number, number>();
  for (let entry = start; entry !== NO_ENTRY && kindOf(trail.reasons[entry]) === BY_EXPLAINER; ) {
    const signed = trail.signed[entry];
    const from = premisesAt.get(signed);
    if (from !== undefined) {
      for (let index = from; index < premises.size; index += 2)
        trail.given(premises.data[index], premises.data[index + 1]);
      trail.author = CYCLES;
      return trail.contradict();
    }
    premisesAt.set(signed, premises.size);
    const source = authors[referenceOf(trail.reasons[entry])].explainShift?.(entry, premises) ?? -1;
    if (source < 0) break;
    entry = trail.entryOf(source, trail.lowerBefore(source, entry));
  }
  return true;
}
