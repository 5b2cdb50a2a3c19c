// The nest that `explain` describes and `emit` prints. No other engine races it, so the choice is made here.
//
// A nest has keys: the shown values or, for an optimum, the objective. Either their loops go outermost, so that no key
// comes twice, though all of their ranges are gone through. Or the loops go in the order that suits the conditions,
// as they would with everything shown, and a key may come again. Each way ends at once where the other takes years.
import { isSingleton } from "../../model/domain.js";
import { type Problem, variablesBelow } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { sieved } from "../../presolve/bounds/sieve.js";
import { showOnlyVariables } from "../../presolve/normal-form/projection.js";
import { type Presolved, presolve } from "../../presolve/presolve.js";
import type { Goal } from "../search.js";
import { canGenerateCode, LoopSearch } from "./loops.js";
import type { Plan } from "./plan.js";
import { type Outputs, outputsOf } from "./planning/outputs.js";
import { planLoops } from "./planning/planner.js";
import { Wording } from "./planning/wording.js";

export interface Nest extends Outputs {
  readonly plan: Plan;
  readonly estimatedWork: number;
  /** Whether the same keys can come twice. */
  readonly mayRepeat: boolean;
}

/** The nest that is easier to read stands if it takes less work than this, or not clearly more than its rival. */
const LITTLE_WORK = 100_000;
const CLEARLY_LESS = 0.5;
/** About a tenth of a second. */
export const TRIAL_WORK = 25_000_000;
const WORK_PER_STEP = 1_000_000;
/** What printing an improvement costs. */
const WORK_PER_LINE = 500;

/** The keys are `problem.shown`. */
function* keysFirst(presolved: Presolved, problem: Problem, goal: Goal): Steps<Nest> {
  const planned = yield* planLoops(problem, goal, Wording, true, presolved.without);
  const { plan, estimatedWork } = planned;
  return { plan, estimatedWork, mayRepeat: false, ...(yield* outputsOf(presolved, planned)) };
}

/** `problem.shown` are variables that decide the keys. */
function* conditionsFirst(presolved: Presolved, problem: Problem, goal: Goal): Steps<Nest> {
  const roots = [...problem.constraints.map(({ node }) => node), ...problem.shown];
  const nest = yield* keysFirst(presolved, { ...problem, shown: variablesBelow(problem.nodes, roots) }, goal);
  const keys = goal === "list" ? nest.shown : [nest.objective, nest.plan.cost];
  const lastStage = keys.reduce((last, key) => Math.max(last, key?.stage ?? 0), 0);
  const shownLoops = nest.plan.stages.slice(0, lastStage).filter((stage) => stage.loop).length;
  return { ...nest, plan: { ...nest.plan, shownLoops }, mayRepeat: shownLoops > 0 };
}

/** The problem without the variables that stand for shown expressions. Undefined if it turns out to have no solution. */
function* withoutNames(presolved: Presolved): Steps<Presolved | undefined> {
  const { written, problem } = presolved;
  if (problem.variables.length === written.variables.length) return presolved;
  const shown = [...variablesBelow(written.nodes, written.shown), ...written.shown];
  const result = yield* presolve({ ...written, shown }, presolved.without);
  return result.kind === "ready" ? yield* sieved({ ...result, written }) : undefined;
}

/** The work of running a nest to its end. Estimates can be far out, so it is tried, and foretold from the share done. */
export function* workOf({ plan, estimatedWork }: Nest): Steps<number> {
  if (!canGenerateCode()) return estimatedWork;
  const search = new LoopSearch(plan, !plan.cost);
  let printing = 0;
  for (let outcome = ""; outcome !== "finished" && search.work + printing < TRIAL_WORK; yield) {
    outcome = search.run(WORK_PER_STEP);
    if (outcome === "solution") printing += WORK_PER_LINE;
  }
  return search.share > 0 ? (search.work + printing) / search.share : Infinity;
}

/** `rival` is only planned if it is needed. */
function* quickerOf(plain: Nest, rival: Steps<Nest | undefined>): Steps<Nest | undefined> {
  const work = yield* workOf(plain);
  if (work < LITTLE_WORK) return plain;
  const other = yield* rival;
  if (!other) return undefined;
  const otherWork = yield* workOf(other);
  const areBothUnknown = work === Infinity && otherWork === Infinity;
  const ratio = areBothUnknown ? other.estimatedWork / plain.estimatedWork : otherWork / work;
  return ratio < CLEARLY_LESS ? other : plain;
}

/** Loops that come to every solution. Undefined if planning shows that there is none. */
export function* listingNest(presolved: Presolved): Steps<Nest | undefined> {
  const { problem } = presolved;
  const projected = yield* keysFirst(presolved, problem, "list");
  const shown = new Set(problem.shown);
  if (problem.variables.every(({ domain }, id) => shown.has(id) || isSingleton(domain))) return projected;
  function* unprojected(): Steps<Nest | undefined> {
    const unnamed = yield* withoutNames(presolved);
    return unnamed && (yield* conditionsFirst(unnamed, unnamed.problem, "list"));
  }
  return yield* quickerOf(projected, unprojected());
}

/** Loops that come to the best value of the objective, whatever is shown. Undefined if planning shows that it has none. */
export function* optimizingNest(presolved: Presolved): Steps<Nest | undefined> {
  const unnamed = yield* withoutNames(presolved);
  if (!unnamed?.problem.objective) return undefined;
  const { node, sense } = unnamed.problem.objective;
  const problem = { ...unnamed.problem, shown: [node] };
  function* projected(source: Presolved): Steps<Nest> {
    const named = yield* showOnlyVariables(problem);
    const isNamed = named.variables.length > problem.variables.length;
    return yield* keysFirst(
      source,
      isNamed ? { ...named, objective: { node: named.shown[0], sense } } : named,
      "optimize",
    );
  }
  const unprojected = yield* conditionsFirst(unnamed, problem, "optimize");
  return yield* quickerOf(unprojected, projected(unnamed));
}
