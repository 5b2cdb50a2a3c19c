// The loops as a count runs them: case by case where there is symmetry, and in a fixed order or tightest first.
import { refuseWithoutCodeGeneration, startLoops } from "../../engines/loops/loops.js";
import type { Search, SearchSettings } from "../../engines/search.js";
import { SymmetryFinder } from "../../engines/symmetry/cases.js";
import { SymmetricSearch } from "../../engines/symmetry/symmetric-search.js";
import type { Steps } from "../../model/steps.js";
import { type Presolved, presolve } from "../../presolve/presolve.js";
import { asCircuit } from "../../presolve/restating/paths.js";
import { enterListers } from "../choosing/auto.js";
import { type Entrant, Race } from "../choosing/race.js";
import { enterTightest } from "./tightest.js";

export function nestedCount(finder: SymmetryFinder, leeway?: number): SymmetricSearch {
  return new SymmetricSearch(finder, "loops", ({ problem }) => startLoops(problem, "count"), leeway);
}

/** The entrants that go through a count's solutions one by one. */
export function* enterCountingListers(
  finder: SymmetryFinder,
  nested: SymmetricSearch,
  settings: SearchSettings,
): Steps<Entrant[]> {
  const { presolved } = finder;
  const listers = enterListers(presolved, "count", settings, nested).map((entrant) =>
    entrant.search === nested
      ? { ...entrant, favour: () => Math.max(entrant.favour(), Number(nested.isTurning)) }
      : entrant,
  );
  if (presolved.problem.search?.isStrict) return listers;
  const circuit = yield* asCircuit(presolved.written);
  const tour = circuit && (yield* presolve(circuit));
  return [...listers, enterTightest(tour?.kind === "ready" ? new SymmetryFinder(tour) : finder, listers)];
}

export function startLoopsCount(presolved: Presolved): Search {
  refuseWithoutCodeGeneration();
  const finder = new SymmetryFinder(presolved);
  const nested = { search: nestedCount(finder), handicap: 0, favour: () => 1 };
  return new Race([nested, enterTightest(finder, [nested])]);
}
