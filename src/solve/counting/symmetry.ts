// Symmetry in `explain` and `emit`, where no race shows whether it pays.
import { canGenerateCode, startLoops } from "../../engines/loops/loops.js";
import type { Sweep } from "../../engines/remember/sweep.js";
import type { Search } from "../../engines/search.js";
import { WORK_PER_STEP } from "../../engines/staged.js";
import type { Symmetry } from "../../engines/symmetry/cases.js";
import { CaseSearch } from "../../engines/symmetry/symmetric-search.js";
import { coverOf } from "../../engines/tightest/cover.js";
import { TightestSearch } from "../../engines/tightest/tightest.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import { PAYING_MERGING } from "./remembering.js";

/** About a tenth of a second. */
const TRIAL_WORK = 20_000_000;

/** Counts the cases by nested loops, or else tightest first. */
function countByCases({ written }: Presolved, { cases }: Symmetry, isTightest = false): Search {
  function* start(presolved: Presolved): Steps<Search> {
    const cover = isTightest ? yield* coverOf(presolved) : undefined;
    return yield* cover ? TightestSearch.of(cover) : startLoops(presolved.problem, "count");
  }
  return new CaseSearch(written, cases, "loops", start);
}

/** The nodes that a search takes, if it ends within the trial. */
function* nodesOf(search: Search): Steps<number> {
  for (; search.work < TRIAL_WORK; yield) if (search.run(WORK_PER_STEP) === "finished") return search.nodes;
  return Infinity;
}

/** Whether loops over the cases look quicker than remembering does. */
export function* areCasesQuicker(presolved: Presolved, symmetry: Symmetry, sweep: Sweep): Steps<boolean> {
  if (!canGenerateCode()) return false;
  const remembering = yield* nodesOf(sweep);
  const byCases = yield* nodesOf(countByCases(presolved, symmetry));
  return byCases < remembering || (remembering === Infinity && sweep.merging < PAYING_MERGING);
}
