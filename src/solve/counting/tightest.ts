// How tightest first shares a count with the engines that go through solutions in a fixed order.
import type { Search } from "../../engines/search.js";
import type { SymmetryFinder } from "../../engines/symmetry/cases.js";
import { SymmetricSearch } from "../../engines/symmetry/symmetric-search.js";
import { startTightest } from "../../engines/tightest/tightest.js";
import { forecast, SOON, solutionRate } from "../choosing/forecast.js";
import type { Entrant } from "../choosing/race.js";

const HANDICAP = 2_000_000;
/** The work in which it must show what it can do. */
const TRIAL = 4_000_000;

/** The solutions for each unit of work, where that is known without the work of getting ready. */
function paceOf(search: Search): number {
  return search instanceof SymmetricSearch ? Number(search.count) / (search.searchWork + 1) : solutionRate(search);
}

/** How much work it gets for each unit of the most favoured rival. All go through the same solutions. */
function favourOf(tightest: SymmetricSearch, rivals: readonly Search[]): number {
  const lead = paceOf(tightest) / Math.max(...rivals.map(paceOf));
  if (lead > 1.5) return Math.min(3 * lead, 100);
  if (tightest.isTurning) return 1;
  if (tightest.searchWork < TRIAL)
    return rivals.some((rival) => forecast(rival) < Math.min(SOON, 4 * rival.work) && rival.engine === "loops")
      ? 0.05
      : 0.3;
  // Nobody has found a solution.
  if (Number.isNaN(lead)) return forecast(tightest) < SOON ? 3 : 0.3;
  return Math.max(0.1 * lead ** 2, 0.01);
}

export function enterTightest(finder: SymmetryFinder, rivals: readonly Entrant[]): Entrant {
  const search = new SymmetricSearch(finder, "loops", startTightest);
  const searches = rivals.map((rival) => rival.search);
  return {
    search,
    handicap: HANDICAP,
    favour: () => favourOf(search, searches) * Math.max(...rivals.map((rival) => rival.favour())),
  };
}
