// An equation between a number and its own digits, as for narcissistic numbers, only separates into two halves once the
// number is out of the way. Then the search is of the digits, and the number is worked out from each solution.
import { halvesOf } from "../../engines/meeting/halves.js";
import { withoutDefined } from "../../engines/remember/recodings/defined.js";
import { inDigits } from "../../engines/remember/recodings/digits.js";
import type { Recoding } from "../../engines/remember/recodings/recoding.js";
import type { Outcome, Search } from "../../engines/search.js";
import { WrappedSearch } from "../../engines/wrapped.js";
import type { Steps } from "../../model/steps.js";
import { simplify } from "../../presolve/normal-form/simplify.js";
import { type Presolved, presolve } from "../../presolve/presolve.js";

const MOST_VARIABLES = 40;
const MOST_NODES = 3000;
/** Past this, meeting is hopeless, and the other engines do better with the numbers as they were. */
const MOST_WORK = 1e11;

/** A search of a recoded problem, whose solutions are those of the original. */
class RestoredSearch extends WrappedSearch {
  private readonly recoding: Recoding;
  private restored: Float64Array = new Float64Array();

  constructor(search: Search, recoding: Recoding) {
    super(search);
    this.recoding = recoding;
  }

  override get values(): ArrayLike<number> {
    return this.restored;
  }

  override run(budget: number): Outcome {
    const outcome = this.inner.run(budget);
    if (outcome !== "solution") return outcome;
    this.restored = Float64Array.from(this.inner.values);
    this.recoding.restore(this.restored);
    return outcome;
  }
}

/** Starts a count or a listing over digits, if only that lets it meet in the middle, and otherwise over the problem itself. */
export function* startOverDigits(presolved: Presolved, start: (presolved: Presolved) => Steps<Search>): Steps<Search> {
  const { problem } = presolved;
  const isSmall = problem.variables.length <= MOST_VARIABLES && problem.nodes.length <= MOST_NODES;
  // Simplifying makes a plain sum of the equation that names a shown expression.
  const recoding =
    isSmall && ((yield* inDigits(problem)) ?? (yield* withoutDefined((yield* simplify(problem)) ?? problem)));
  if (!recoding) return yield* start(presolved);
  const recoded = yield* presolve({ ...recoding.problem, objective: undefined });
  const halves = recoded.kind === "ready" && halvesOf(recoded, false);
  if (!halves || halves.estimatedWork >= Math.min(halvesOf(presolved, false)?.estimatedWork ?? Infinity, MOST_WORK))
    return yield* start(presolved);
  return new RestoredSearch(yield* start(recoded), recoding);
}
