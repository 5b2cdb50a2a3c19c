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
import { type EngineSettings, startEngine } from "../choosing/engine.js";
import { engineBeforeSearch } from "../types.js";
import { startWithoutArranged } from "./arrangements.js";
import { type CountingSettings, startAutoCount } from "./auto.js";
import { startByCases } from "./by-cases.js";
import { startLoopsCount } from "./loops.js";
import { startOverDigits } from "./over-digits.js";

function* startCount(presolved: Presolved, settings: EngineSettings & CountingSettings): Steps<Search> {
  switch (settings.engine) {
    case "auto": {
      const merged = withoutTwins(presolved);
      const single = merged ? yield* presolve(merged) : presolved;
      if (single.kind !== "ready") return emptySearch("presolve");
      return yield* startWithoutArranged(single, (rest) => startAutoCount(rest, settings));
    }
    case "loops":
      return startLoopsCount(presolved);
    case "components":
      return yield* startComponents(presolved);
    default:
      return yield* startEngine(presolved, "count", settings);
  }
}

/** Like `startEngine`, with all that only a count needs. */
export function* startAnyEngine(
  whole: Presolved,
  goal: Goal,
  settings: EngineSettings & CountingSettings,
): Steps<Search> {
  const plain = goal === "count" && settings.engine === "auto" ? yield* restated(whole) : whole;
  const presolved = plain && (yield* sieved(plain));
  if (!presolved) return emptySearch(engineBeforeSearch(settings.engine));
  const start = (chosen: Presolved): Steps<Search> =>
    goal === "count" ? startCount(chosen, settings) : startEngine(chosen, goal, settings);
  const wantsAll = settings.engine === "auto" && (goal === "count" || goal === "list");
  return yield* wantsAll ? startByCases(presolved, goal, (one) => startOverDigits(one, start)) : start(presolved);
}
