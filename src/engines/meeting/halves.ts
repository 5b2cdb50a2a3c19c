// Meet in the middle: an equation whose terms fall into two halves with no variable in common. The values of one half are
// tabled by their total, and each total of the other is looked up, so the work is their sum and not their product.
import { isSingleton, sizeOf } from "../../model/domain.js";
import { type NodeId, type Problem, variablesBelow } from "../../model/problem.js";
import { differenceOf, type Linear, LinearCollector } from "../../presolve/linear.js";
import type { Presolved } from "../../presolve/presolve.js";

/** Over fewer totals than this, many rows share each, and other methods do better. */
const LEAST_TOTALS = 10_000;
const TERMS = { least: 2, most: 200 };
/** A row costs about this many iterations of a loop, and must save a few times that. */
export const WORK_PER_ROW = 25;
const LEAST_GAIN = 2;

export interface Half {
  /** The conditions on this half alone. Its variables are what is shown. */
  readonly problem: Problem;
  /** Its side of each equation that separates. The two halves' keys are equal in a solution. */
  readonly keys: readonly Linear[];
  /** The most rows that it can have. */
  readonly size: number;
}

export interface Halves {
  readonly tabled: Half;
  readonly sought: Half;
  /** The widest equation that separates, and all the conditions that span both halves. */
  readonly equation: NodeId;
  readonly spanning: readonly NodeId[];
  readonly estimatedWork: number;
}

/** The equations that compare a sum with a constant, each as a sum that is 0; those with the most totals first. */
function equationsOf({ problem, ranges }: Presolved): { node: NodeId; sum: Linear; totals: number }[] {
  const { nodes } = problem;
  const equations = problem.constraints.flatMap(({ node }) => {
    const outer = nodes[node].kind === "equal" ? differenceOf(nodes[node], nodes, ranges) : undefined;
    if (!outer || outer.operands.length < TERMS.least) return [];
    const collector = new LinearCollector(nodes, ranges).addConstant(outer.offset);
    for (const [index, id] of outer.operands.entries()) collector.add(outer.weights[index], id, Infinity);
    const sum = collector.result();
    const [side] = nodes[node].operands;
    return sum && sum.operands.length <= TERMS.most
      ? { node, sum, totals: ranges.max[side] - ranges.min[side] + 1 }
      : [];
  });
  return equations.sort((left, right) => right.totals - left.totals);
}

/**
 * Undefined if no equation separates so that it pays. For one solution, matches that are many cost nothing.
 * With `isForced`, any equation that separates will do.
 */
export function halvesOf(presolved: Presolved, wantsOne: boolean, isForced = false): Halves | undefined {
  const { problem } = presolved;
  const { nodes, variables, constraints } = problem;
  const equations = equationsOf(presolved);
  const [widest] = equations;
  if (!widest || (widest.totals < LEAST_TOTALS && !isForced)) return undefined;
  const open = [...variables.keys()].filter((id) => !isSingleton(variables[id].domain));
  const scopeOf = (id: NodeId): NodeId[] => variablesBelow(nodes, [id]);
  const sizeOfAll = (ids: Iterable<NodeId>): number =>
    [...ids].reduce((product, id) => product * sizeOf(variables[id].domain), 1);

  // The first half is the variables of some first terms, as near to half of the whole as they can be.
  const whole = sizeOfAll(open);
  const scopes = widest.sum.operands.map(scopeOf).sort(([left], [right]) => left - right);
  const rowsWith = (half: ReadonlySet<NodeId>): number => sizeOfAll(half) + whole / sizeOfAll(half);
  let first: ReadonlySet<NodeId> | undefined;
  for (let cut = 1; cut < scopes.length; cut++) {
    const half = new Set(scopes.slice(0, cut).flat());
    const isSeparate = scopes.slice(cut).every((scope) => !scope.some((id) => half.has(id)));
    if (isSeparate && (!first || rowsWith(half) < rowsWith(first))) first = half;
  }
  if (!first) return undefined;
  const isFirstTabled = sizeOfAll(first) ** 2 <= whole;
  const isTabled = (id: NodeId): boolean => first.has(id) === isFirstTabled;
  const liesIn = (id: NodeId, tabled: boolean): boolean => scopeOf(id).every((part) => isTabled(part) === tabled);
  const isSpanning = (id: NodeId): boolean => !liesIn(id, true) && !liesIn(id, false);
  const separating = equations.filter(({ node, sum }) => isSpanning(node) && !sum.operands.some(isSpanning));

  const matches = separating.reduce((expected, { totals }) => expected / totals, whole);
  const estimatedWork = WORK_PER_ROW * (rowsWith(first) + (wantsOne ? 0 : matches));
  // Plain loops solve the equation for one variable.
  const plainWork = whole / Math.max(...open.map((id) => sizeOf(variables[id].domain)));
  if (!(LEAST_GAIN * estimatedWork < plainWork) && !isForced) return undefined;
  const [tabled, sought] = [true, false].map((side): Half => {
    const shown = open.filter((id) => isTabled(id) === side);
    const keys = separating.map(({ sum }) => {
      const isOwn = (_: number, index: number): boolean => liesIn(sum.operands[index], side);
      const weights = sum.weights.filter(isOwn).map((weight) => (side ? weight : -weight));
      return { operands: sum.operands.filter(isOwn), weights, offset: side ? sum.offset : 0 };
    });
    const own = constraints.filter(({ node }) => liesIn(node, side));
    return { problem: { variables, nodes, constraints: own, shown }, keys, size: sizeOfAll(shown) };
  });
  const spanning = constraints.map(({ node }) => node).filter(isSpanning);
  return { tabled, sought, equation: widest.node, spanning, estimatedWork };
}
