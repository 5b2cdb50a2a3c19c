import type { Steps } from "../../../model/steps.js";
import { atMost, not } from "../../../propagation/literals.js";
import type { Assignment, Incumbent } from "../../incumbent.js";
import type { Core } from "../core/core.js";

const MOST_COMPLETING_CONFLICTS = 1000;

/** Work that pauses now and then, and says when it has a solution to report. */
export type Outcomes<Result = void> = Generator<Assignment | undefined, Result, undefined>;

/** One way to improve the incumbent, or its bound. Strategies take turns. */
export interface Strategy {
  /** Its claim on the work as things stand, where the tree search's is 1 or more. With 0 it gets no turn. */
  readonly weight: number;
  /**
   * Works for about `allowance` units, and yields each solution that the incumbent takes. All of its work is done on the
   * core or a fork of it, or charged to the core's network. It leaves no scope open on the core.
   */
  turn(allowance: number): Outcomes;
}

/**
 * Tells the core to beat the incumbent, and what other strategies have proved; and the incumbent what the core's root then
 * says of the cost. Says whether a better solution may remain. Not within a scope of the strategy's own, whose root is not
 * the problem's.
 */
export function* confer(core: Core, incumbent: Incumbent): Steps<boolean> {
  const cost = incumbent.isOptimizing ? core.lowered.cost : undefined;
  if (incumbent.isClosed) return false;
  if (cost) {
    if (incumbent.cost < Infinity) core.addClause([atMost(cost, incumbent.cost - 1)]);
    if (incumbent.bound > -Infinity) core.addClause([not(atMost(cost, incumbent.bound - 1))]);
    core.adoptRoots();
  }
  if (!(yield* core.propagateRoot())) incumbent.raiseBound(Infinity);
  else if (cost) incumbent.raiseBound(core.lowered.encoder.min(cost));
  return !incumbent.isClosed;
}

/**
 * Fixes the problem's variables as in a solution from elsewhere, and searches for the helpers' values. `read` is called
 * while all are fixed, unless the root excludes the solution.
 */
export function* complete(core: Core, solution: Assignment, read: () => void): Steps<void> {
  const { variables } = core.lowered;
  if (!(yield* core.enterScope())) return;
  for (let variable = 0; variable < solution.length; variable++)
    core.network.fix(variables[variable].signed, solution[variable] - variables[variable].offset);
  core.branchByActivity();
  if ((yield* core.solveWithin(MOST_COMPLETING_CONFLICTS)) === "satisfied") read();
  core.leaveScope();
}

/** After "satisfied": offers the core's solution to the incumbent, and makes it the phases if it is the best so far. */
export function* harvest(core: Core, incumbent: Incumbent): Outcomes {
  const solution = core.readSolution(new Float64Array(core.lowered.variables.length));
  core.network.charge(solution.length);
  if (!incumbent.offer(solution)) return;
  if (incumbent.isOptimizing) core.keepAsPhases();
  yield solution;
}
