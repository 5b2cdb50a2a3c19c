// The moves of backtracking, told in the user's names.
import { conditionsOf } from "../../engines/backtrack/backtrack.js";
import { WatchfulBacktracker } from "../../engines/backtrack/watchful.js";
import { printNode } from "../../evaluation/print.js";
import { compile } from "../../model/compile.js";
import { highest, isBounded, lowest } from "../../model/domain.js";
import { ModelError } from "../../model/errors.js";
import type { Model } from "../../model/model.js";
import { type Constraint, type NodeId, type Problem, variablesBelow } from "../../model/problem.js";
import { type Assembler, type Shown, type Solution, takeApart, type Value } from "../../model/shown.js";
import { finish } from "../../model/steps.js";
import { rangesOf } from "../../presolve/bounds/ranges.js";
import { refuseOverflow } from "../../presolve/overflow/overflow.js";
import { constraintName } from "../conflicts/why.js";
import { checkShowOption } from "../options.js";
import type { Options } from "../types.js";
import { lessonOn, withMembers } from "./lesson.js";

/** One move of backtracking. `values` belong to the first unknowns; except in a step `back`, the last was just tried. */
export type TraceStep<Found = Solution> = { readonly values: readonly Value[] } & (
  | /** No condition is broken so far. */ { readonly kind: "pass" }
  /** `culprits` are the positions of the unknowns that break the condition, ascending. */
  | { readonly kind: "fail"; readonly condition: string; readonly culprits: readonly number[] }
  | { readonly kind: "solution"; readonly solution: Found }
  /** Every condition holds, but what is shown was found before. */
  | { readonly kind: "repeat" }
  /** The unknown after `values` has no value left to try. */
  | { readonly kind: "back" }
);

/** The steps of a backtracking search, made as they are asked for. Each loop over it starts the search afresh. */
export interface Trace<Found = Solution> extends Iterable<TraceStep<Found>> {
  /** In the order in which they are given values, each with the ends of the range that is searched. */
  readonly unknowns: readonly { readonly name: string; readonly min: number; readonly max: number }[];
  /** What a reader should know about this search, such as the window to which an open range was cut. */
  readonly notes: readonly string[];
}

/** For each condition that the engine tests, the first constraint that it is a part of. */
function ownersOf({ nodes, constraints }: Problem): Map<NodeId, Constraint> {
  const owners = new Map<NodeId, Constraint>();
  for (const constraint of constraints.toReversed()) {
    for (const id of conditionsOf({ nodes, constraints: [constraint] })) owners.set(id, constraint);
  }
  return owners;
}

/** Presolve vouches for the ends and the arithmetic of a problem only if it does not refute it first. */
function refuseUnsearchable(problem: Problem): void {
  if (problem.variables.some(({ domain }) => domain.length === 0)) return;
  const open = problem.variables.find(({ domain }) => !isBounded(domain));
  if (open) throw new ModelError(`there is no solution, and backtracking would try values of ${open.name} for ever`);
  refuseOverflow(problem, finish(rangesOf(problem)));
}

function* stepsOf(problem: Problem, assemble: Assembler, assembleUnknowns: Assembler): Generator<TraceStep<Value>> {
  const owners = ownersOf(problem);
  const search = new WatchfulBacktracker(problem, "list");
  const steps: TraceStep<Value>[] = [];
  const valuesAt = (depth: number): Value[] => (assembleUnknowns(search.values) as Value[]).slice(0, depth);
  const failure = (depth: number, condition: string, parts: readonly NodeId[]): TraceStep<Value> => ({
    kind: "fail",
    values: valuesAt(depth),
    condition,
    culprits: variablesBelow(problem.nodes, parts),
  });
  let isAssignmentWhole = false;
  search.observer = {
    passed(depth) {
      isAssignmentWhole = depth === problem.variables.length;
      if (depth > 0 && !isAssignmentWhole) steps.push({ kind: "pass", values: valuesAt(depth) });
    },
    failed: (depth, id, parts) =>
      steps.push(failure(depth, constraintName(owners.get(id) as Constraint, problem), parts)),
    steppedBack: (depth) => steps.push({ kind: "back", values: valuesAt(depth) }),
  };

  /** What became of an assignment that meets every condition. */
  function verdict(isNew: boolean): TraceStep<Value> {
    const depth = problem.variables.length;
    const shown = problem.shown.map((id) => search.values[id]);
    if (isNew) return { kind: "solution", values: valuesAt(depth), solution: assemble(shown) };
    const { objective } = problem;
    const outputs = objective ? [objective.node, ...problem.shown] : problem.shown;
    const culprit = outputs.find((id) => Number.isNaN(search.values[id]));
    if (culprit === undefined) return { kind: "repeat", values: valuesAt(depth) };
    const role = culprit === objective?.node ? "the objective" : "the shown value";
    return failure(depth, `${role} ${printNode(problem, culprit)} is defined`, [culprit]);
  }

  // The least budget is spent by one test, so the engine's values are still those that it tested.
  for (let outcome = "paused"; outcome !== "finished"; isAssignmentWhole = false) {
    outcome = search.run(1);
    if (isAssignmentWhole) steps.push(verdict(outcome === "solution"));
    yield* steps.splice(0);
  }
}

/** Plain backtracking for every solution, step by step: each value tried, each condition broken, each step back. */
export function trace<const Show extends Shown | undefined = undefined>(
  model: Model,
  options: Pick<Options<Show>, "show"> = {},
): Trace<Solution<Show>> {
  checkShowOption(options);
  const { problem: stated, assemble } = finish(compile(model, options.show));
  const { problem: cut, presolved, notes } = finish(lessonOn(withMembers(stated, model)));
  const problem = presolved?.written ?? cut;
  if (!presolved) refuseUnsearchable(problem);
  const assembleUnknowns = takeApart([...model.unknowns.keys()], []);
  return {
    unknowns: problem.variables.map(({ name, domain }) => ({ name, min: lowest(domain), max: highest(domain) })),
    notes: stated.objective ? [...notes, "The objective is left aside: this search looks for every solution."] : notes,
    [Symbol.iterator]: () => stepsOf(problem, assemble, assembleUnknowns) as Iterator<TraceStep<Solution<Show>>>,
  };
}
