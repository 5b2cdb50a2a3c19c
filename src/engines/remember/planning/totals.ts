// Running totals of the sums that are only compared with constants. A total that the terms to come cannot bring to
// hold is dropped, and those that they cannot bring to differ are clamped to one value. Sums that begin alike share
// their totals, so conditions on every prefix of a sequence cost one number.
import { complement, type Domain, highest, intersect, interval, lowest } from "../../../model/domain.js";
import type { NodeId, NodeOf } from "../../../model/problem.js";
import type { Range } from "../../../presolve/bounds/ranges.js";
import type { Addend } from "../../loops/formulas.js";
import type { Formula } from "../../loops/plan.js";
import { isMember } from "../../loops/planning/translate.js";
import type { Workspace } from "./workspace.js";

/** Within this, a total less a bound on it is still exact. */
const LARGEST_TOTAL = 2 ** 51;
/** Enough for a bound at each length of a number. */
const MOST_MIDDLES = 16;

/** The terms of some sums that are known by one stage. */
interface Total {
  readonly sum: NodeId;
  readonly earlier: Total | undefined;
  readonly stage: number;
  /** Those that this stage adds, and their range. */
  readonly terms: readonly (readonly [weight: number, node: NodeId])[];
  readonly range: Range;
  readonly later: Map<string, Total>;
  /** Outside these, a condition that must hold cannot. */
  least: number;
  greatest: number;
  /** To the stages after it, all values up to `low` are alike, as are all from `high` on. */
  low: number;
  high: number;
  /** So are the values in each of these ranges, which lie between those two: the prefixes that are safely inside two bounds. */
  middles: readonly Range[];
  /** Its value, and the clamped value that later stages go on from, with its range. */
  built?: { readonly exact: Addend; readonly kept: Addend; readonly range: Range };
}

/** A condition as "this total lies in that set". */
interface Test {
  readonly total: Total;
  readonly set: Domain;
  readonly isRoot: boolean;
}

/** Takes in a test for which all values up to `low` are alike, as are all from `high` on. The widest middles are kept. */
function tellApart(total: Total, low: number, high: number): void {
  const middles: Range[] =
    total.low > total.high
      ? []
      : [
          [total.high, low],
          [high, total.low],
        ];
  for (const [from, to] of total.middles) middles.push([from, Math.min(to, low)], [Math.max(from, high), to]);
  total.middles = middles
    .filter(([from, to]) => from < to)
    .sort((left, right) => right[1] - right[0] - (left[1] - left[0]))
    .slice(0, MOST_MIDDLES);
  total.low = Math.min(total.low, low);
  total.high = Math.max(total.high, high);
}

export class Totals {
  private readonly workspace: Workspace;
  private readonly formulaOf: (id: NodeId) => Formula;
  private readonly beginnings: Map<string, Total> = new Map();
  private readonly tests: Map<NodeId, Test> = new Map();

  constructor(workspace: Workspace, formulaOf: (id: NodeId) => Formula) {
    this.workspace = workspace;
    this.formulaOf = formulaOf;
  }

  /** Takes in a node if it compares a sum with constants. All are taken in before any is translated. */
  consider(id: NodeId, isRoot: boolean): void {
    const { nodes, table } = this.workspace.conditions;
    const node = nodes[id];
    const side = node.operands.findIndex((operand) => nodes[operand].kind === "sum");
    const other = node.operands[1 - side];
    if (side < 0) return;
    if (node.kind === "member") this.addTest(id, node.operands[0], node.set, isRoot);
    if (node.operands.length !== 2 || !table.isFixed(other)) return;
    const bound = table.min[other];
    const sum = node.operands[side];
    if (node.kind === "equal") this.addTest(id, sum, interval(bound, bound), isRoot);
    if (node.kind === "notEqual") this.addTest(id, sum, complement(interval(bound, bound)), isRoot);
    if (node.kind === "lessEqual")
      this.addTest(id, sum, side === 0 ? interval(-Infinity, bound) : interval(bound, Infinity), isRoot);
  }

  /** Whether a node holds, if it was taken in. Of one that must hold, only what the stages do not enforce already. */
  truthOf(id: NodeId): Formula | undefined {
    const { formulas } = this.workspace;
    const test = this.tests.get(id);
    if (!test) return undefined;
    const exact = this.build(test.total);
    if (test.isRoot && test.set.length === 2) return formulas.constant(1, "truth");
    return isMember(formulas.sumInOrder([exact], 0), test.set, formulas);
  }

  private addTest(id: NodeId, sum: NodeId, wanted: Domain, isRoot: boolean): void {
    const { offset } = this.workspace.conditions.nodes[sum] as NodeOf<"sum">;
    const chain = this.chainOf(sum);
    const magnitude = chain.reduce((total, { range }) => total + Math.max(-range[0], range[1]), Math.abs(offset));
    if (!(magnitude <= LARGEST_TOTAL)) return;
    let [restMin, restMax] = [0, 1].map((end) => chain.reduce((total, { range }) => total + range[end], 0));
    const set = intersect(wanted, interval(restMin + offset, restMax + offset)).map((end) => end - offset);
    if (set.length === 0 || chain.length === 0) return;
    const low = lowest(set) === restMin ? set[1] : lowest(set) - 1;
    const high = highest(set) === restMax ? set[set.length - 2] : highest(set) + 1;
    if (low >= high) return;
    const isBand = set.length === 2 && low < set[0] && set[1] < high;
    const edges: Range[] = isBand
      ? [
          [low, set[0]],
          [set[1], high],
        ]
      : [[low, high]];
    for (const total of chain) {
      restMin -= total.range[0];
      restMax -= total.range[1];
      if (isRoot) {
        total.least = Math.max(total.least, lowest(set) - restMax);
        total.greatest = Math.min(total.greatest, highest(set) - restMin);
      }
      if (total === chain.at(-1)) this.tests.set(id, { total, set, isRoot });
      else for (const [below, above] of edges) tellApart(total, below - restMax, above - restMin);
    }
  }

  /** The totals on the way to a sum, without its offset. */
  private chainOf(sum: NodeId): Total[] {
    const { workspace } = this;
    const { nodes, table } = workspace.conditions;
    const { operands, weights } = nodes[sum] as NodeOf<"sum">;
    const groups: [number, NodeId][][] = [];
    for (const position of workspace.inOrder(operands)) {
      const group = groups.at(-1);
      const term: [number, NodeId] = [weights[position], operands[position]];
      if (group && workspace.stages[group[0][1]] === workspace.stages[term[1]]) group.push(term);
      else groups.push([term]);
    }
    let earlier: Total | undefined;
    return groups.map((terms) => {
      const siblings = earlier?.later ?? this.beginnings;
      const key = terms.join();
      const end = (sign: number): number =>
        terms.reduce((total, [weight, id]) => total + weight * (sign * weight > 0 ? table.max : table.min)[id], 0);
      earlier = siblings.get(key) ?? {
        sum,
        earlier,
        stage: workspace.stages[terms[0][1]],
        terms,
        range: [end(-1), end(1)],
        later: new Map(),
        least: -Infinity,
        greatest: Infinity,
        low: Infinity,
        high: -Infinity,
        middles: [],
      };
      siblings.set(key, earlier);
      return earlier;
    });
  }

  private build(last: Total): Addend {
    const unbuilt: Total[] = [];
    for (let total: Total | undefined = last; total && !total.built; total = total.earlier) unbuilt.push(total);
    // Translating a term may build other totals, but none that has that term.
    for (const total of unbuilt.reverse()) total.built ??= this.extend(total);
    return (last.built as NonNullable<Total["built"]>).exact;
  }

  private extend(total: Total): Total["built"] {
    const { workspace } = this;
    const { formulas } = workspace;
    const before = total.earlier?.built;
    const added = total.terms.map(([weight, id]): Addend => [weight, this.formulaOf(id)]);
    // A lone term stays a weight and a formula, which the state may well hold anyway.
    const isLone = !before && added.length === 1;
    const exact: Addend = isLone ? added[0] : [1, formulas.sumInOrder(before ? [before.kept, ...added] : added, 0)];
    const reach: Range = [(before?.range[0] ?? 0) + total.range[0], (before?.range[1] ?? 0) + total.range[1]];
    const least = Math.max(reach[0], total.least);
    const greatest = Math.min(reach[1], total.greatest);
    if (least > greatest) workspace.check(formulas.constant(0, "truth"));
    else this.confine(total, exact, added, reach);
    if (total.low > total.high || least > greatest) return { exact, kept: exact, range: reach };

    const clamp = (value: number): number => Math.min(Math.max(value, total.low), total.high);
    const range: Range = [clamp(least), clamp(greatest)];
    const middles = total.middles
      .map(([from, to]) => [Math.max(from, least), Math.min(to, greatest)])
      .filter(([from, to]) => from < to);
    const isClamped = least < total.low || greatest > total.high || middles.length > 0;
    if (isLone && !isClamped) return { exact, kept: exact, range };
    let kept = formulas.sumInOrder([exact], 0);
    for (const [from, to] of middles)
      kept = formulas.apply("choose", formulas.between(from, kept, to), formulas.constant(from), kept);
    if (least < total.low) kept = formulas.apply("max", kept, formulas.constant(total.low));
    if (greatest > total.high) kept = formulas.apply("min", kept, formulas.constant(total.high));
    if (kept.stage === total.stage) workspace.narrowed.set(kept, range);
    return { exact, kept: [1, workspace.describe(kept, "total", total.sum)], range };
  }

  /** Keeps a total within its limits: by the ends of the loop, where its stage adds only that loop's variable. */
  private confine({ least, greatest, stage, earlier }: Total, exact: Addend, added: Addend[], reach: Range): void {
    const { workspace } = this;
    const { formulas } = workspace;
    const draft = workspace.drafts[stage];
    const [[weight, term]] = added;
    const isOwnLoop = added.length === 1 && term === draft.value;
    if (isOwnLoop && least === greatest) draft.isSolved = true;
    for (const [sign, limit] of [
      [-1, least > reach[0] ? least : undefined],
      [1, greatest < reach[1] ? greatest : undefined],
    ] as const) {
      if (limit === undefined) continue;
      if (!isOwnLoop || term.max - term.min === 1) {
        const sides = [formulas.sumInOrder([exact], 0), formulas.constant(limit)];
        workspace.check(formulas.apply("lessEqual", ...(sign > 0 ? sides : sides.reverse())));
        continue;
      }
      // Put off to this stage, so that the state holds the total and not the bounds that follow from it.
      const [factor, known] = earlier?.built?.kept ?? [0, formulas.constant(0)];
      const held = formulas.make("variable", "number", [known], [known.min, known.max], { stage });
      const room = formulas.floorDivide(formulas.sum([[-sign * factor, held]], sign * limit), Math.abs(weight));
      if (sign * weight > 0) draft.upper.push(room);
      else draft.lower.push(formulas.sum([[-1, room]]));
    }
  }
}
