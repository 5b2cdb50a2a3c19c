import { planLoops } from "../../engines/loops/planning/planner.js";
import { Declined, type Goal } from "../../engines/search.js";
import { findSymmetry } from "../../engines/symmetry/cases.js";
import { isSingleton } from "../../model/domain.js";
import { type NodeId, type Problem, variablesBelow } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { presolve } from "../../presolve/presolve.js";
import { restated } from "../../presolve/restating/restate.js";
import type { Question } from "../../solve/start.js";
import { type Part, partsOf, type Restriction } from "./part.js";

/**
 * A variable on which to split a problem, with the two or more values that presolve leaves it; if there is one.
 * A count or a listing is split only on shown variables, for otherwise two parts could hold the same solution.
 * Where the loops search, it is their outermost: the parts then add up to no more work than the whole.
 */
export function* findSplit(question: Question, isLooping: boolean): Steps<Restriction | "open" | undefined> {
  const { goal, problem: written } = question;
  const presolved = yield* presolve(written);
  if (presolved.kind !== "ready") return presolved.kind === "open" ? "open" : undefined;
  const { problem } = presolved;
  const allowed = new Set(goal === "count" || goal === "list" ? written.shown : written.variables.keys());
  const canSplit = (id: NodeId): boolean =>
    id < written.variables.length && allowed.has(id) && !isSingleton(problem.variables[id].domain);

  const roots = problem.constraints.map(({ node }) => node);
  if (goal === "optimize" && problem.objective) roots.push(problem.objective.node);
  const variable = [
    ...(isLooping ? yield* loopedVariables(problem, goal) : []),
    ...(problem.search?.strategies.flatMap((strategy) => strategy.variables) ?? []),
    ...variablesBelow(problem.nodes, roots),
    // A variable that nothing constrains is work only if its values are to be listed.
    ...(goal === "list" ? allowed : []),
  ].find(canSplit);
  return variable === undefined ? undefined : [variable, problem.variables[variable].domain];
}

/** The parts that a count's symmetry leaves, if it has any. Splitting by values alone would hide it from every job. */
export function* findCases({ problem, engine }: Question): Steps<Part[] | undefined> {
  const presolved = engine === "auto" || engine === "loops" ? yield* presolve(problem) : undefined;
  const plain = presolved?.kind === "ready" ? yield* restated(presolved) : undefined;
  const symmetry = plain && (yield* findSymmetry(plain));
  return symmetry && partsOf(symmetry.cases);
}

/** Outermost first. */
function* loopedVariables(problem: Problem, goal: Goal): Steps<NodeId[]> {
  try {
    const { plan } = yield* planLoops(problem, goal);
    return plan.stages.filter((stage) => stage.loop).map((stage) => stage.variable);
  } catch (error) {
    if (error instanceof Declined) return [];
    throw error;
  }
}
