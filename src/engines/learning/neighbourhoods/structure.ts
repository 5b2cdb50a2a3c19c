// What neighbourhoods need to know of a problem's shape.
import { definitionOf, named } from "../../../constraints/registry.js";
import { isGlobal, type NodeId, type Problem } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import type { Literal, View } from "../../../propagation/literals.js";
import type { Lowered } from "../../lowering/lower.js";
import { resourcesOf } from "../../lowering/resources.js";
import { type PriceList, type ValueCosts, valueCostsOf } from "../value-costs.js";

/** The nodes that may be visited to find the variables of constraints, for each node that the problem has. */
const VISITS_PER_NODE = 30;
/** A variable with no flags and more values than this is a quantity, unless the model's search names it. */
const MOST_CHOICE_VALUES = 8;

export interface Task {
  readonly start: View;
  readonly duration: View;
  readonly present: View | undefined;
  readonly variables: readonly NodeId[];
}

export interface Structure {
  readonly costs: ValueCosts;
  /** The variables that the root leaves open. */
  readonly variables: readonly NodeId[];
  /** By variable: 1 for a quantity, such as a time or a load, which tends to follow from the choices around it. */
  readonly isQuantity: Uint8Array;
  /** The variables of each term of the cost, and then those of each constraint. */
  readonly scopes: readonly (readonly NodeId[])[];
  /** By variable: the scopes that it is in. */
  readonly scopesOf: readonly (readonly number[])[];
  readonly priceLists: ReadonlyMap<NodeId, PriceList>;
  readonly tours: readonly { readonly next: readonly NodeId[]; readonly base: number }[];
  /** The tasks of each resource. */
  readonly resources: readonly (readonly Task[])[];
  /** The comparisons between quantities that a solution is free to meet or not. */
  readonly orderings: readonly { readonly literal: Literal; readonly variables: readonly NodeId[] }[];
}

/** Finds the open variables below some nodes. Once its visits are used up, it only looks at their operands. */
function variableFinder(
  { nodes, variables }: Problem,
  isOpen: (variable: NodeId) => boolean,
): (...roots: NodeId[]) => NodeId[] {
  const seenIn = new Int32Array(nodes.length);
  let search = 0;
  let visitsLeft = VISITS_PER_NODE * nodes.length;
  return (...roots) => {
    const found = [...roots];
    search++;
    for (let index = 0; index < found.length && (index < roots.length || visitsLeft > 0); index++) {
      for (const operand of nodes[found[index]].operands) {
        if (seenIn[operand] !== search) found.push(operand);
        seenIn[operand] = search;
        visitsLeft--;
      }
    }
    return found.filter((id) => id < variables.length && isOpen(id));
  };
}

/** Only at a root that is propagated. */
export function* structureOf(lowered: Lowered): Steps<Structure> {
  const { problem, network, views, encoder } = lowered;
  const { nodes, constraints } = problem;
  const costs = yield* valueCostsOf(lowered);
  const isOpen = (variable: NodeId): boolean => encoder.span(lowered.variables[variable]) > 1;
  const variables = [...problem.variables.keys()].filter(isOpen);
  const isQuantity = Uint8Array.from(lowered.variables, (view) =>
    Number(!encoder.hasFlags(view) && encoder.span(view) > MOST_CHOICE_VALUES),
  );
  const below = variableFinder(problem, isOpen);

  const scopes: NodeId[][] = [];
  const scopesOf = problem.variables.map((): number[] => []);
  for (const { node } of [...costs.terms, ...constraints]) {
    const scope = below(node);
    if (scope.length > 1) for (const variable of scope) scopesOf[variable].push(scopes.length);
    network.charge(50 + 20 * scope.length);
    if (scopes.push(scope) % 256 === 0) yield;
  }

  const tours = constraints.flatMap((constraint) => {
    const node = nodes[constraint.node];
    return (isGlobal(node) && definitionOf(node.kind).tour?.(named(node, node.operands))) || [];
  });
  const resources = resourcesOf(problem, (id) => id).map(({ starts, durations, demands, present }) =>
    starts.flatMap((id, task): Task[] => {
      const [start, duration] = [views.byNode[id], views.byNode[durations[task]]];
      if (id < isQuantity.length) isQuantity[id] = 1;
      return start && duration
        ? [
            {
              start,
              duration,
              present: present && views.byNode[present[task]],
              variables: below(id, durations[task], demands?.[task] ?? id, present?.[task] ?? id),
            },
          ]
        : [];
    }),
  );
  yield;
  const orderings = nodes.flatMap(({ kind }, id) => {
    const literal = kind === "lessEqual" ? views.literals[id] : undefined;
    const own = literal && network.trail.isFixed(literal.signed) === false ? below(id) : [];
    return literal && own.filter((variable) => isQuantity[variable] === 1).length === 2
      ? [{ literal, variables: own }]
      : [];
  });
  const priceLists = new Map(costs.priceLists.map((list) => [list.variable, list]));
  return { costs, variables, isQuantity, scopes, scopesOf, priceLists, tours, resources, orderings };
}
