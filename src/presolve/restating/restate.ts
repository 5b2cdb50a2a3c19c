// Further steps after presolve that only a count takes, so that a program that only solves is bundled without them.
import type { Steps } from "../../model/steps.js";
import { type Presolved, presolve } from "../presolve.js";
import { withFullGroups } from "./full-groups.js";
import { withLookupsOpened } from "./opened-lookups.js";
import { withPermutationsNamed } from "./permutations.js";

/** The same solutions over the same variables, in the forms that the counting engines read best. Undefined if there are none. */
export function* restated(presolved: Presolved): Steps<Presolved | undefined> {
  const { written, without, findings } = presolved;
  const named = withPermutationsNamed(written);
  const first = named === written ? presolved : yield* presolve(named, without);
  if (first.kind !== "ready") return undefined;
  const opened = withFullGroups(withLookupsOpened(first.problem));
  if (first === presolved && opened === first.problem) return presolved;
  const second = opened === first.problem ? first : yield* presolve(opened, without);
  return second.kind === "ready" ? { ...second, written, findings } : undefined;
}
