import { sizeOf } from "../../../model/domain.js";
import { type NodeId, type Problem, variablesBelow } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import type { Goal } from "../../search.js";
import { workPerSolution } from "../filtered.js";
import type { Plan } from "../plan.js";
import { type Planned, planLoops } from "./planner.js";

/** A plan that is cheaper than this is not worth a second one. */
const LEAST_WORK = 100_000;

/** The variables that only name an expression, and so add no solutions. */
function namesIn({ nodes, constraints }: Problem): Set<NodeId> {
  const equations = constraints.map(({ node }) => nodes[node]).filter(({ kind }) => kind === "equal");
  const definitions = equations.filter(({ operands }) => nodes[operands[1]].operands.length > 0);
  return new Set(definitions.map(({ operands }) => operands[0]));
}

/**
 * Loops over what is shown never repeat a solution, but go through its whole range. Where the hidden variables have far
 * fewer values than that, this gives a plan that lists those too, and whose repeats must be filtered out. For a count
 * it leaves out the variables that no condition mentions, as the projected plan does.
 */
export function* planUnprojected(problem: Problem, goal: Goal, projected: Planned): Steps<Plan | undefined> {
  if (goal !== "list" && goal !== "count") return undefined;
  const shownLoops = projected.plan.stages.flatMap(({ loop }) => loop ?? []).slice(0, projected.plan.shownLoops);
  const widest = Math.max(0, ...shownLoops.map((loop) => loop.most));
  if (Math.max(projected.estimatedWork, widest) < LEAST_WORK) return undefined;
  const roots = problem.constraints.map(({ node }) => node);
  const mentioned = new Set(variablesBelow(problem.nodes, roots));
  const shown = problem.shown.filter((variable) => goal === "list" || mentioned.has(variable));
  const all = [...new Set([...shown, ...mentioned])];
  if (all.length === shown.length) return undefined;

  const { plan, estimatedWork } = yield* planLoops({ ...problem, shown: all }, "list");
  const spaceOf = (variables: readonly NodeId[]): number =>
    variables.reduce((product, variable) => product * sizeOf(problem.variables[variable].domain), 1);
  const names = namesIn(problem);
  const mostListed = Math.min(
    plan.stages.reduce((product, { loop }) => product * (loop?.most ?? 1), 1),
    spaceOf(all.filter((variable) => !names.has(variable))),
  );
  const domains = problem.shown.map((variable) => problem.variables[variable].domain);
  const work = workPerSolution(domains, Math.min(mostListed, spaceOf(shown)));
  // An estimate can be far too low where ranges are sparse, so the worst cases are compared too.
  return estimatedWork * work < projected.estimatedWork || mostListed * work < widest ? plan : undefined;
}
