// Booleans of which at most one is true are searched as one variable, whose value says which.
import type { Node, NodeId, Problem } from "../../model/problem.js";

const FEWEST_OPTIONS = 2;

export interface BooleanChoice {
  /** The constraint that the choice keeps true. */
  readonly constraint: NodeId;
  readonly options: readonly NodeId[];
  /** The value, from 1, that stands for each option. 0 stands for none. */
  readonly labels: readonly number[];
  readonly isOptional: boolean;
}

/** The sum in a comparison of a sum with a constant. */
function sumIn({ nodes }: Problem, { kind, operands }: Node): Node | undefined {
  if (kind !== "equal" && kind !== "lessEqual") return undefined;
  return operands.map((id) => nodes[id]).find((node) => node.kind === "sum");
}

function optionsOf(problem: Problem, node: Node): readonly NodeId[] {
  const [sum, limit] = node.operands.map((id) => problem.nodes[id]);
  if (!sumIn(problem, node) || sum.kind !== "sum" || limit.kind !== "constant" || limit.value - sum.offset !== 1)
    return [];
  const isBoolean = (id: NodeId): boolean => problem.variables[id]?.domain.join() === "0,1";
  return sum.weights.every((weight) => weight === 1) && sum.operands.every(isBoolean) ? sum.operands : [];
}

/**
 * Options of different choices that are added up in one constraint get the same label where they can, as the values of
 * a model in integers would. Swapping two choices' values then leaves such a sum as it was.
 */
function label(problem: Problem, groups: readonly (readonly NodeId[])[]): number[][] {
  const groupOf = new Map(groups.flatMap((options, group) => options.map((option) => [option, group])));
  const columnOf = new Map<NodeId, Node>();
  for (const { node } of problem.constraints) {
    const sum = sumIn(problem, problem.nodes[node]);
    const options = sum?.operands.filter((id) => groupOf.has(id)) ?? [];
    if (!sum || new Set(options.map((id) => groupOf.get(id))).size < options.length) continue;
    for (const id of options) if (sum.operands.length > (columnOf.get(id)?.operands.length ?? 2)) columnOf.set(id, sum);
  }
  const columnLabels = new Map<Node | undefined, number>();
  const labels = groups.map((): number[] => []);
  for (const group of [...groups.keys()].sort((left, right) => groups[right].length - groups[left].length)) {
    const known = groups[group].map((id) => columnLabels.get(columnOf.get(id)));
    const reserved = new Set(known);
    const taken = new Set<number>();
    let spare = 1;
    for (const [index, id] of groups[group].entries()) {
      while (reserved.has(spare)) spare++;
      const wanted = known[index];
      const value = wanted === undefined || taken.has(wanted) ? spare++ : wanted;
      taken.add(value);
      labels[group].push(value);
      if (wanted === undefined && columnOf.has(id)) columnLabels.set(columnOf.get(id), value);
    }
  }
  return labels;
}

/** Disjoint choices among the variables that are not `claimed`, which they join. Those that must be made come first. */
export function findChoices(problem: Problem, claimed: Set<NodeId>): BooleanChoice[] {
  const found: Omit<BooleanChoice, "labels">[] = [];
  for (const kind of ["equal", "lessEqual"]) {
    for (const { node } of problem.constraints) {
      const options = problem.nodes[node].kind === kind ? optionsOf(problem, problem.nodes[node]) : [];
      const isOptional = kind === "lessEqual";
      if (options.length < FEWEST_OPTIONS + Number(isOptional) || options.some((id) => claimed.has(id))) continue;
      for (const id of options) claimed.add(id);
      found.push({ constraint: node, options, isOptional });
    }
  }
  if (found.length === 0) return [];
  const labels = label(
    problem,
    found.map(({ options }) => options),
  );
  return found.map((choice, index) => ({ ...choice, labels: labels[index] }));
}
