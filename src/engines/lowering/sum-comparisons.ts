import { definitionOf } from "../../constraints/registry.js";
import type { Encoder } from "../../encoding/encoder.js";
import { opposite, postAtMost } from "../../encoding/linear.js";
import { appendTo } from "../../model/multimap.js";
import { isGlobal, type Node, type NodeId, type Problem } from "../../model/problem.js";
import { type Literal, not } from "../../propagation/literals.js";
import { BOTH, IMPLIED, IMPLIES } from "./roles.js";
import type { Views } from "./views.js";

/** `sum <= limit` if `isBelow`, and otherwise its negation. */
interface Comparison {
  readonly sum: NodeId;
  readonly limit: number;
  readonly isBelow: boolean;
}

/** In every solution a sum is at most `below`, or at least `above`. */
type Gap = readonly [below: number, above: number];

interface SplitPoint {
  /** It holds on the lower side. */
  readonly literal: Literal;
  /** The ways in which it is tied to its sum so far. */
  tied: number;
}

/**
 * The comparisons of sums with constants. A sum has no variable, so nothing else would tell the search that `x < y` and
 * `y <= x` are opposites, or that `x + 5 <= y` implies `x < y`. Comparisons that part the sum's possible values at the
 * same place share one literal. So one literal chooses between two orderings of which one must hold.
 */
export class SumComparisons {
  private readonly nodes: readonly Node[];
  private readonly views: Views;
  private readonly encoder: Encoder;
  /** By sum, and by the greatest value on the lower side. */
  private readonly splitPoints: Map<NodeId, Map<number, SplitPoint>> = new Map();
  /** By sum: a gap that a constraint states, as `x + 3 <= y || y + 5 <= x` does. */
  private readonly gaps: Map<NodeId, Gap> = new Map();
  /** The constraints whose operands all differ; and, once it is needed, those that each node is in. */
  private readonly groups: Node[] = [];
  private groupsOf: Map<NodeId, Node[]> | undefined;

  constructor({ nodes, constraints }: Problem, views: Views, encoder: Encoder) {
    this.nodes = nodes;
    this.views = views;
    this.encoder = encoder;
    for (const constraint of constraints) {
      const node = nodes[constraint.node];
      if (node.kind === "or" && node.operands.length === 2) this.noteGap(node);
      if (node.kind === "allDifferent" || (isGlobal(node) && definitionOf(node.kind).areOperandsDistinct))
        this.groups.push(node);
    }
    encoder.defer(() => this.chain());
  }

  /** The literal of such a comparison, tied as far as `need` asks. Undefined for any other node. */
  literalOf(node: Node, need: number): Literal | undefined {
    const comparison = this.comparisonOf(node);
    if (!comparison) return undefined;
    const { encoder } = this;
    const { sum, isBelow } = comparison;
    const [below, above] = this.gapAt(comparison);
    const ofSum = this.splitPoints.get(sum) ?? new Map<number, SplitPoint>();
    const point = ofSum.get(below) ?? { literal: encoder.newLiteral(), tied: 0 };
    this.splitPoints.set(sum, ofSum.set(below, point));
    const missing = (isBelow || need === BOTH ? need : BOTH ^ need) & ~point.tied;
    const terms = this.views.addendsOf(sum);
    point.tied |= missing;
    if (missing & IMPLIES) postAtMost(terms, below, point.literal, encoder);
    if (missing & IMPLIED) postAtMost(opposite(terms), 0 - above, not(point.literal), encoder);
    return isBelow ? point.literal : not(point.literal);
  }

  private comparisonOf({ kind, operands }: Node): Comparison | undefined {
    if (kind !== "lessEqual") return undefined;
    const { nodes } = this;
    const isBelow = nodes[operands[0]].kind === "sum";
    const sum = operands[isBelow ? 0 : 1];
    const bound = nodes[operands[isBelow ? 1 : 0]];
    if (bound.kind !== "constant" || nodes[sum].kind !== "sum") return undefined;
    return { sum, limit: isBelow ? bound.value : bound.value - 1, isBelow };
  }

  private noteGap({ operands }: Node): void {
    const [one, other] = operands.map((id) => this.comparisonOf(this.nodes[id]));
    if (!one || one.sum !== other?.sum || one.isBelow === other.isBelow) return;
    const [lower, upper] = one.isBelow ? [one, other] : [other, one];
    if (lower.limit < upper.limit) this.gaps.set(one.sum, [lower.limit, upper.limit + 1]);
  }

  /** Each sum has at most one wide gap, so that two of its split points never overlap. */
  private gapAt({ sum, limit }: Comparison): Gap {
    const isAtZero = limit === 0 || limit === -1;
    const gap = this.gaps.get(sum) ?? (isAtZero && this.isNeverZero(this.nodes[sum]) ? [-1, 1] : undefined);
    return gap && gap[0] <= limit && limit < gap[1] ? gap : [limit, limit + 1];
  }

  private isNeverZero(node: Node): boolean {
    if (node.kind !== "sum" || node.offset !== 0 || String(node.weights) !== "1,-1") return false;
    if (!this.groupsOf) {
      this.groupsOf = new Map();
      for (const group of this.groups) for (const item of group.operands) appendTo(this.groupsOf, item, group);
    }
    const [left, right] = node.operands.map((item) => this.groupsOf?.get(item) ?? []);
    return left.some((group) => right.includes(group));
  }

  /** Once all have their literals: to be below one divide is to be below the next. */
  private chain(): void {
    for (const ofSum of this.splitPoints.values()) {
      if (ofSum.size < 2) continue;
      const rising = [...ofSum].sort(([left], [right]) => left - right).map(([, { literal }]) => literal);
      for (let index = 1; index < rising.length; index++) this.encoder.clause(not(rising[index - 1]), rising[index]);
    }
  }
}
