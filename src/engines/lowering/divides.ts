import { definitionOf } from "../../constraints/registry.js";
import type { Encoder } from "../../encoding/encoder.js";
import { isGlobal, type Node, type NodeId, type Problem } from "../../model/problem.js";
import { type Literal, not } from "../../propagation/literals.js";

/** A comparison, as the side of a divide that a sum is on: at most `limit`, or else at least `limit + gap`. */
export interface Divide {
  readonly sum: NodeId;
  readonly limit: number;
  readonly gap: number;
  /** Whether the comparison holds on the lower side. */
  readonly isBelow: boolean;
}

/**
 * The comparisons of sums with constants. A sum has no variable, so nothing else would tell the search that `x < y` and
 * `y <= x` are opposites, or that `x + 5 <= y` implies `x < y`.
 */
export class Divides {
  private readonly problem: Problem;
  /** By sum, and by limit: the literal that holds on the lower side. */
  private readonly literals: Map<NodeId, Map<number, Literal>> = new Map();
  /** By node: the constraints that keep it apart from their other operands. */
  private groups: Map<NodeId, NodeId[]> | undefined;

  constructor(problem: Problem) {
    this.problem = problem;
  }

  divideOf({ kind, operands }: Node): Divide | undefined {
    const { nodes } = this.problem;
    const isBelow = nodes[operands[0]].kind === "sum";
    const [sum, bound] = isBelow ? operands : operands.toReversed();
    const constant = kind === "lessEqual" ? nodes[bound] : undefined;
    if (constant?.kind !== "constant" || nodes[sum].kind !== "sum") return undefined;
    const limit = isBelow ? constant.value : constant.value - 1;
    const skipsZero = (limit === 0 || limit === -1) && this.isNeverZero(nodes[sum]);
    return { sum, limit: skipsZero ? -1 : limit, gap: skipsZero ? 2 : 1, isBelow };
  }

  /** The literal that holds on a divide's lower side. */
  literalOf({ sum, limit }: Divide, encoder: Encoder): Literal {
    const byLimit = this.literals.get(sum) ?? new Map<number, Literal>();
    const literal = byLimit.get(limit) ?? encoder.newLiteral();
    this.literals.set(sum, byLimit.set(limit, literal));
    return literal;
  }

  /** Once all have their literals: to be below one divide is to be below the next. */
  chain(encoder: Encoder): void {
    for (const byLimit of this.literals.values()) {
      if (byLimit.size < 2) continue;
      const rising = [...byLimit].sort(([left], [right]) => left - right);
      for (let index = 1; index < rising.length; index++) encoder.clause(not(rising[index - 1][1]), rising[index][1]);
    }
  }

  private isNeverZero(node: Node): boolean {
    if (node.kind !== "sum" || node.offset !== 0 || String(node.weights) !== "1,-1") return false;
    const { nodes, constraints } = this.problem;
    if (!this.groups) {
      this.groups = new Map();
      for (const { node: id } of constraints) {
        const global = nodes[id];
        if (global.kind !== "allDifferent" && !(isGlobal(global) && definitionOf(global.kind).areOperandsDistinct))
          continue;
        for (const item of global.operands) if (!this.groups.get(item)?.push(id)) this.groups.set(item, [id]);
      }
    }
    const [left, right] = node.operands.map((item) => this.groups?.get(item) ?? []);
    return left.some((group) => right.includes(group));
  }
}
