// The loops as a count runs them: case by case where there is symmetry, and in a fixed order or tightest first.
import { refuseWithoutCodeGeneration, startLoops } from "../../engines/loops/loops.js";
import type { Search } from "../../engines/search.js";
import { SymmetricSearch } from "../../engines/symmetry/symmetric-search.js";
import type { Presolved } from "../../presolve/presolve.js";
import { Race } from "../race.js";
import { enterTightest } from "./tightest.js";

export function nestedCount(presolved: Presolved): Search {
  return new SymmetricSearch(presolved, "loops", ({ problem }) => startLoops(problem, "count"));
}

export function startLoopsCount(presolved: Presolved): Search {
  refuseWithoutCodeGeneration();
  const nested = { search: nestedCount(presolved), handicap: 0, favour: () => 1 };
  return new Race([nested, enterTightest(presolved, [nested])], "count");
}
