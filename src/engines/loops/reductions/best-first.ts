// Best first: a loop runs from the end that the objective favours, and stops once not even the best that the later loops
// could add would reach the target. Any inequality that only gets harder to meet as a loop goes on stops it likewise.
// Narrow already does this for the terms that are whole by then; here a term such as `a * b` may be only partly known.
import { type NodeId, nodesBelow } from "../../../model/problem.js";
import type { Formula, Loop } from "../plan.js";
import type { Facts } from "../planning/facts.js";
import type { Source } from "../planning/loop-shapes.js";
import { combineRows, type Row, weightIn } from "../planning/rows.js";
import { translate } from "../planning/translate.js";
import { TARGET, type Workspace } from "../planning/workspace.js";

/** A bound is worked out anew at every stage, so only for a row with at most this many nodes. */
const MOST_NODES = 100;
/** A shorter loop is only stopped by the objective: going through it is as cheap as the further test. */
const LEAST_LENGTH = 32;

/** How one value moves as another rises: 1 for up, -1 for down, 0 for not at all, and NaN if it may go either way. */
type Slope = number;

/** By operand. */
function slopesOf(id: NodeId, { nodes, min, max }: Facts["table"]): Slope[] {
  const node = nodes[id];
  const [left, right] = node.operands.map((operand) => (min[operand] >= 0 ? 1 : max[operand] <= 0 ? -1 : NaN));
  if (node.kind === "sum") return node.weights.map(Math.sign);
  if (node.kind === "multiply") return [right, left];
  if (node.kind === "divide" && min[node.operands[1]] > 0) return [1, -left];
  if (node.kind === "power" && left > 0) return [1, min[node.operands[0]] > 0 ? 1 : NaN];
  return node.operands.map(() => (node.kind === "min" || node.kind === "max" ? 1 : NaN));
}

function together(slopes: readonly Slope[]): Slope {
  return slopes.reduce((all, slope) => (slope === 0 || slope === all ? all : all === 0 ? slope : NaN), 0);
}

/** A row that must be at most 0, and the nodes below it in order. */
interface Limit {
  readonly row: Row;
  readonly below: readonly NodeId[];
}

/** The same value in every solution. A term such as `a * b` gives way to what an equation gives it from earlier stages. */
export function knownEarlier(value: Row, workspace: Workspace): Row {
  return workspace.facts.congruences.reduce((row, { form }) => {
    const [last, ...others] = [...form.terms.keys()].sort(
      (left, right) => workspace.stageOf(right) - workspace.stageOf(left),
    );
    const weight = weightIn(form, last);
    const isGiven =
      form.modulus === 0n &&
      weight * weight === 1n &&
      others.every((atom) => workspace.stageOf(atom) < workspace.stageOf(last));
    return isGiven && last >= workspace.facts.table.domains.length
      ? combineRows(1n, row, -weight * weightIn(row, last), form)
      : row;
  }, value);
}

export class BestFirst {
  private readonly workspace: Workspace;
  private readonly cost: Row | undefined;
  /** Those with a term that is not linear. */
  private readonly limits: Limit[] = [];

  /** `cost` is the row that holds the objective to its target. */
  constructor(workspace: Workspace, cost: Row | undefined) {
    this.workspace = workspace;
    this.cost = cost;
    if (cost) this.watch(cost);
  }

  /** Lets `row <= 0` or `row == 0`, which something else enforces, stop the loops. */
  watch(row: Row, isEquation = false): void {
    const { nodes, domains } = this.workspace.facts.table;
    const atoms = [...row.terms.keys()].filter((atom) => atom !== TARGET);
    const below = atoms.some((atom) => atom >= domains.length) ? nodesBelow(nodes, atoms) : undefined;
    if (!below || below.length > MOST_NODES) return;
    this.limits.push({ row, below });
    if (isEquation) this.limits.push({ row: combineRows(-1n, row), below });
  }

  /** Whether the objective favours a variable's greater values. */
  isDescending(variable: NodeId): boolean {
    const { cost, limits } = this;
    if (!cost) return false;
    return ((limits[0]?.row === cost && this.slopeOf(limits[0], variable)) || weightIn(cost, variable)) < 0;
  }

  /** Adds the checks that bound each row, now that `variable` is known. Its loop ends where one of them stays failed. */
  withStops(variable: NodeId, { loop, isDescending }: Source): Loop | undefined {
    if (!loop?.isGuess) return loop;
    const { workspace } = this;
    const stage = workspace.stageOf(variable);
    const { facts, formulas, wording } = workspace;
    if (isDescending && this.isDescending(variable))
      workspace.note("best first", variable, (name) => `the objective favours a large ${name}, so its loop runs down`);
    const stops: Formula[] = [];
    for (const limit of this.limits) {
      const isCost = limit.row === this.cost;
      const isInProduct = (id: NodeId): boolean =>
        facts.table.nodes[id].kind !== "power" && facts.table.nodes[id].operands.includes(variable);
      if ((!isCost && loop.most < LEAST_LENGTH) || !limit.below.some(isInProduct)) continue;
      const isStop = loop.last !== undefined && this.slopeOf(limit, variable) === (isDescending ? -1 : 1);
      if (!isStop && !isCost) continue;
      const check = formulas.apply("lessEqual", this.leastOf(limit, stage), formulas.constant(0));
      if (check.stage < stage || !check.isExact) continue;
      workspace.check(stage, check);
      if (!isStop) continue;
      stops.push(check);
      workspace.note(isCost ? "best first" : "narrow", variable, (name) => {
        const aim = isCost ? "the best so far cannot be beaten" : `${wording.equation(limit.row, "<=")} cannot hold`;
        return `the loop over ${name} stops once ${aim}`;
      });
    }
    return { ...loop, stops };
  }

  private slopeOf({ row, below }: Limit, variable: NodeId): Slope {
    const { table } = this.workspace.facts;
    const slopes = new Map([[variable, 1]]);
    const through = (id: NodeId, slope: Slope): Slope =>
      (slopes.get(id) ?? 0) === 0 ? 0 : slope * (slopes.get(id) as Slope);
    for (const id of below) {
      const { operands } = table.nodes[id];
      if (id !== variable)
        slopes.set(id, together(slopesOf(id, table).map((slope, at) => through(operands[at], slope))));
    }
    return together([...row.terms].map(([atom, weight]) => through(atom, Math.sign(Number(weight)))));
  }

  /** The least that a row can still come to, once the variables up to `stage` are known. */
  private leastOf({ row, below }: Limit, stage: number): Formula {
    const { workspace } = this;
    const { formulas } = workspace;
    const { table } = workspace.facts;
    const ranges = new Map<NodeId, Formula[]>();
    /** A node's least value, or its greatest if `slope` is negative. */
    const endOf = (id: NodeId, slope: Slope): Formula => ranges.get(id)?.[Number(slope < 0)] ?? workspace.formulaOf(id);
    for (const id of below.filter((part) => workspace.stageOf(part) > stage)) {
      const node = table.nodes[id];
      const slopes = slopesOf(id, table);
      const isMonotone = slopes.length > 0 && slopes.every((slope, at) => slope || !ranges.has(node.operands[at]));
      const corner = (side: number): Formula =>
        translate(
          node,
          node.operands.map((operand, at) => endOf(operand, side * slopes[at])),
          formulas,
        );
      ranges.set(id, isMonotone ? [1, -1].map(corner) : workspace.rangeOf(id).map((end) => formulas.constant(end)));
    }
    const terms = [...row.terms].map(([atom, weight]) => [Number(weight), endOf(atom, Number(weight))] as const);
    return formulas.sum(terms, Number(row.offset));
  }
}
