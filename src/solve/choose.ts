import { Backtracker } from "../engines/backtrack/backtrack.js";
import { startComponents } from "../engines/components/components.js";
import { Incumbent } from "../engines/incumbent.js";
import { startLearning } from "../engines/learning/learning.js";
import { startLoops } from "../engines/loops/loops.js";
import type { Brief, Goal, Search } from "../engines/search.js";
import type { Steps } from "../model/steps.js";
import type { Presolved } from "../presolve/presolve.js";
import { leastCostOf } from "../presolve/ranges.js";
import { startAuto } from "./auto.js";
import type { EngineName } from "./types.js";

/** How a problem is searched. */
export interface Method extends Brief {
  readonly engine: EngineName;
}

export function* startEngine(presolved: Presolved, goal: Goal, method: Method): Steps<Search> {
  const { engine } = method;
  const incumbent = goal === "optimize" ? (method.incumbent ?? new Incumbent(presolved.written)) : undefined;
  incumbent?.raiseBound(leastCostOf(presolved.problem, presolved.ranges));
  switch (engine) {
    case "auto":
      return startAuto(presolved, goal, { ...method, incumbent });
    case "loops":
      return yield* startLoops(presolved.problem, goal, incumbent);
    case "learning":
      return yield* startLearning(presolved, goal, { ...method, incumbent });
    case "components":
      return yield* startComponents(presolved, goal);
    default:
      return new Backtracker(presolved.written, goal, engine, incumbent);
  }
}
