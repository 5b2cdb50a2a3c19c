// Variables that another can always stand in for, such as a dearer item that covers no more.
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import { markUsed, type NodeId } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { differenceOf, type Linear, LinearCollector, negate } from "../normal-form/linear.js";
import type { Presolved } from "../presolve.js";

const MOST_COMPARISONS = 1_000_000;

/** Moving a unit from `worse` to `better` breaks no constraint, and costs nothing. */
type Dominance = readonly [better: NodeId, worse: NodeId];

/** Sums that must not grow: the cost, and those that are at most 0. `others` are the nodes that they do not explain. */
function linearPart({ problem, ranges }: Presolved): { sums: Linear[]; others: NodeId[] } {
  const { nodes, variables, constraints, objective } = problem;
  const [sums, equations, others]: [Linear[], Linear[], NodeId[]] = [[], [], []];
  for (const { node } of constraints) {
    const { kind } = nodes[node];
    const linear = kind === "lessEqual" || kind === "equal" ? differenceOf(nodes[node], nodes, ranges) : undefined;
    if (linear) (kind === "equal" ? equations : sums).push(linear);
    else others.push(node);
  }
  const collect = ({ operands, weights, offset }: Linear, factor: number): LinearCollector =>
    operands.reduce(
      (collector, id, at) => collector.add(factor * weights[at], id, Infinity),
      new LinearCollector(nodes, ranges).addConstant(factor * offset),
    );
  const sign = objective?.sense === "maximize" ? -1 : 1;
  let cost = objective && collect({ operands: [objective.node], weights: [1], offset: 0 }, sign).result();
  cost &&= collect(cost, 1).result();
  if (objective && !cost) others.push(objective.node);

  // A cost that is a variable of its own only follows the equation that defines it, if it is free to fall with the rest.
  const total = cost?.operands.length === 1 && cost.operands[0] < variables.length ? cost.operands[0] : -1;
  const defining = equations.filter(({ operands }) => operands.includes(total));
  const weight = defining.length === 1 ? defining[0].weights[defining[0].operands.indexOf(total)] : 0;
  const isUsed = sums.some(({ operands }) => operands.includes(total));
  const terms = [...sums, ...equations].flatMap(({ operands }) => operands.filter((id) => id >= variables.length));
  const isFree = !isUsed && markUsed(nodes, others.concat(terms))[total] === 0;
  if (cost && Math.abs(weight) === 1 && isFree && variables[total].domain.length === 2) {
    const direction = Math.sign(cost.weights[0]);
    const value = collect(defining[0], -direction * weight)
      .add(direction, total)
      .result();
    const leastOf = (id: NodeId, factor: number): number => Math.min(factor * ranges.min[id], factor * ranges.max[id]);
    const least = value?.operands.reduce((sum, id, at) => sum + leastOf(id, value.weights[at]), value.offset) ?? NaN;
    if (Math.abs(least) < LARGEST_ADDEND && least >= leastOf(total, direction)) {
      cost = value;
      equations.splice(equations.indexOf(defining[0]), 1);
    }
  }
  const all = sums.concat(equations, equations.map(negate), cost ?? []);
  return {
    sums: all,
    others: others.concat(all.flatMap(({ operands }) => operands.filter((id) => id >= variables.length))),
  };
}

/**
 * If there is a best solution, there is one in which no `worse` is above its least unless its `better` is at its greatest.
 * That holds for all the pairs together, since they follow one order of the variables.
 */
export function* dominancesOf(presolved: Presolved): Steps<Dominance[]> {
  const { nodes, variables } = presolved.problem;
  const { sums, others } = linearPart(presolved);
  const isBound = markUsed(nodes, others);
  /** By variable that is only in the sums: its weight in each. */
  const columns = new Map<NodeId, Map<number, number>>();
  for (const [row, { operands, weights }] of sums.entries()) {
    for (const [at, id] of operands.entries()) {
      const domain = isBound[id] === 0 ? variables[id].domain : [];
      if (domain.length === 2 && domain[0] < domain[1])
        columns.set(id, (columns.get(id) ?? new Map()).set(row, weights[at]));
    }
  }
  let comparisons = 0;
  const isNoHeavier = (one: ReadonlyMap<number, number>, other: ReadonlyMap<number, number>): boolean => {
    comparisons++;
    for (const [row, weight] of other) if ((one.get(row) ?? 0) > weight) return false;
    for (const [row, weight] of one) if (weight > (other.get(row) ?? 0)) return false;
    return true;
  };
  // A column that is no heavier anywhere has no greater total. Each is paired with the nearest before it, which makes chains.
  const ranked = [...columns]
    .map(([id, column]) => ({ id, column, total: [...column.values()].reduce((total, weight) => total + weight, 0) }))
    .sort((left, right) => left.total - right.total);
  const found: Dominance[] = [];
  for (let rank = 1; rank < ranked.length && comparisons < MOST_COMPARISONS; rank++) {
    let better = rank - 1;
    while (better >= 0 && !isNoHeavier(ranked[better].column, ranked[rank].column)) better--;
    if (better >= 0) found.push([ranked[better].id, ranked[rank].id]);
    if (rank % 32 === 0) yield;
  }
  return found;
}
