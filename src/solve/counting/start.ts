// The way into every count. Only the questions that can count import this folder, so a program that only solves or
// lists is bundled without the code that it brings in.
import { startComponents } from "../../engines/components/components.js";
import type { Goal, Search } from "../../engines/search.js";
import { emptySearch } from "../../engines/staged.js";
import type { Steps } from "../../model/steps.js";
import { sieved } from "../../presolve/bounds/sieve.js";
import { type Presolved, presolve } from "../../presolve/presolve.js";
import { restated } from "../../presolve/restating/restate.js";
import { withoutTwins } from "../../presolve/restating/twins.js";
import { type Method, startEngine } from "../choosing/engine.js";
import { engineBeforeSearch } from "../types.js";
import { startWithoutArranged } from "./arrangements.js";
import { type CountingBrief, startAutoCount } from "./auto.js";
import { startByCases } from "./by-cases.js";
import { startLoopsCount } from "./loops.js";
import { startOverDigits } from "./over-digits.js";

function* startCount(presolved: Presolved, method: Method & CountingBrief): Steps<Search> {
  switch (method.engine) {
    case "auto": {
      const merged = withoutTwins(presolved);
      const single = merged ? yield* presolve(merged) : presolved;
      if (single.kind !== "ready") return emptySearch("presolve");
      return yield* startWithoutArranged(single, (rest) => startAutoCount(rest, method));
    }
    case "loops":
      return startLoopsCount(presolved);
    case "components":
      return yield* startComponents(presolved);
    default:
      return yield* startEngine(presolved, "count", method);
  }
}

/** Like `startEngine`, with all that only a count needs. */
export function* startAnyEngine(whole: Presolved, goal: Goal, method: Method & CountingBrief): Steps<Search> {
  const plain = goal === "count" && method.engine === "auto" ? yield* restated(whole) : whole;
  const presolved = plain && (yield* sieved(plain));
  if (!presolved) return emptySearch(engineBeforeSearch(method.engine));
  const start = (chosen: Presolved): Steps<Search> =>
    goal === "count" ? startCount(chosen, method) : startEngine(chosen, goal, method);
  const wantsAll = method.engine === "auto" && (goal === "count" || goal === "list");
  return yield* wantsAll ? startByCases(presolved, goal, (one) => startOverDigits(one, start)) : start(presolved);
}
