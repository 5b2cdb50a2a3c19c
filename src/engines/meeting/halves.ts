// Meet in the middle: an equation whose terms fall into two halves with no variable in common. The values of one half are
// tabled by their total, and each total of the other is looked up, so the work is their sum and not their product.
import { isSingleton, sizeOf } from "../../model/domain.js";
import { type NodeId, type Problem, variablesBelow } from "../../model/problem.js";
import { differenceOf, type Linear, LinearCollector } from "../../presolve/normal-form/linear.js";
import type { Presolved } from "../../presolve/presolve.js";

/** Over fewer totals than this, many rows share each, and other methods do better. */
const LEAST_TOTALS = 10_000;
const MOST_EQUATIONS = 8;
const TERMS = { least: 2, most: 200 };
/** A row costs about this many iterations of a loop: it is a miss in the cache of the processor. */
export const WORK_PER_ROW = 50;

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
  const equations = equationsOf(presolved).slice(0, MOST_EQUATIONS);
  const [widest] = equations;
  if (!widest || (widest.totals < LEAST_TOTALS && !isForced)) return undefined;
  const open = [...variables.keys()].filter((id) => !isSingleton(variables[id].domain));
  const scopeOf = (id: NodeId): NodeId[] => variablesBelow(nodes, [id]);
  const sizeOfVariable = (id: NodeId): number => sizeOf(variables[id].domain);
  const sizeOfAll = (ids: readonly NodeId[]): number => ids.reduce((product, id) => product * sizeOfVariable(id), 1);
  // An equation within a half spares the loop over its widest plain term.
  const savings = equations.map(({ node, sum }) => ({
    scope: scopeOf(node),
    factor: Math.max(1, ...sum.operands.filter((id) => id < variables.length).map(sizeOfVariable)),
  }));
  const rowsOf = (half: readonly NodeId[]): number =>
    Math.max(
      savings.reduce(
        (rows, { scope, factor }) => (scope.every((id) => half.includes(id)) ? rows / factor : rows),
        sizeOfAll(half),
      ),
      1,
    );

  // One half is the variables of some first terms, and the other those of the rest. Any further ones join either.
  const scopes = widest.sum.operands.map(scopeOf).sort(([left], [right]) => left - right);
  let best: { halves: NodeId[][]; rows: number } | undefined;
  for (let cut = 1; cut < scopes.length; cut++) {
    const [before, after] = [new Set(scopes.slice(0, cut).flat()), new Set(scopes.slice(cut).flat())];
    if ([...before].some((id) => after.has(id))) continue;
    for (const exact of [before, after]) {
      const halves = [open.filter((id) => exact.has(id)), open.filter((id) => !exact.has(id))];
      const rows = rowsOf(halves[0]) + rowsOf(halves[1]);
      if (!best || rows < best.rows) best = { halves, rows };
    }
  }
  if (!best) return undefined;
  const [smaller, larger] = best.halves.sort((left, right) => sizeOfAll(left) - sizeOfAll(right));
  const isTabled = (id: NodeId): boolean => smaller.includes(id);
  const liesIn = (id: NodeId, tabled: boolean): boolean => scopeOf(id).every((part) => isTabled(part) === tabled);
  const isSpanning = (id: NodeId): boolean => !liesIn(id, true) && !liesIn(id, false);
  const separating = equations.filter(({ node, sum }) => isSpanning(node) && !sum.operands.some(isSpanning));

  const pairs = rowsOf(smaller) * rowsOf(larger);
  const matches = separating.reduce((expected, { totals }) => expected / totals, pairs);
  const estimatedWork = WORK_PER_ROW * (best.rows + (wantsOne ? 0 : matches));
  // Plain loops solve the equation for one variable.
  const plainWork = pairs / Math.max(1, ...open.map(sizeOfVariable).filter((size) => size <= best.rows));
  if (!(estimatedWork < plainWork) && !isForced) return undefined;
  const [tabled, sought] = [true, false].map((side): Half => {
    const shown = side ? smaller : larger;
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
