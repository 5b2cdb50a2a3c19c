// A rising list of whose items the same is asked, as of the squares of so many pieces, is a set. With a truth value for
// each possible member, a state holds how many are chosen, and only those of them that a later one could clash with.
import { BOOLEAN, haveSameItems } from "../../../model/domain.js";
import { type Node, type NodeId, nodesBelow, type Problem, VARIABLE_NODE } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { type Demand, List } from "../../../presolve/structure/lists.js";
import { decline } from "../planning/conditions.js";

const LEAST_ITEMS = 4;
const LARGEST_TOTAL = 2 ** 50;
const COMPARISONS: ReadonlySet<string> = new Set(["equal", "notEqual", "less", "lessEqual", "member"]);

/** Variable `i` says whether the list has its `i`th possible member. */
class Subset {
  private readonly list: List;
  private readonly flags: readonly NodeId[];
  private readonly nodes: Node[];
  private readonly roots: NodeId[] = [];

  constructor(list: List) {
    this.list = list;
    this.flags = [...list.members.keys()];
    this.nodes = list.members.map(() => VARIABLE_NODE);
  }

  *problemOf(demands: readonly Demand[], isRising: boolean): Steps<Problem> {
    const { list, flags } = this;
    const { length } = list;
    this.requireSum("equal", flags, length);
    for (const demand of demands.filter(({ items }) => items.length > 2)) this.requireTotal(demand);
    for (const family of yield* list.familiesOf(demands.filter(({ items }) => items.length <= 2))) {
      const [{ order, items, truth }] = family;
      if (family.length !== (items.length === 1 ? length : (length * (length - 1)) / 2))
        decline("its items are not asked the same");
      for (const one of flags) {
        for (const chosen of items.length === 1 ? [[one]] : flags.slice(one + 1).map((other) => [one, other])) {
          if (this.valueOf(order, isRising ? chosen : chosen.toReversed()) !== truth)
            this.requireSum("lessEqual", chosen, chosen.length - 1);
        }
        yield* list.pay();
      }
    }
    return {
      variables: list.members.map((member) => ({ name: `has ${member}`, domain: BOOLEAN })),
      nodes: this.nodes,
      constraints: this.roots.map((node) => ({ node })),
      shown: flags,
    };
  }

  private valueOf(order: readonly NodeId[], positions: readonly number[]): number {
    const value = this.list.valueOf(order, positions);
    return Number.isNaN(value) ? decline("a value is undefined") : value;
  }

  /** A comparison of sums to which each item adds the same function of itself. */
  private requireTotal({ id, truth }: Demand): void {
    const node = this.list.problem.nodes[id];
    if (!COMPARISONS.has(node.kind)) decline("a condition on many items compares no sums");
    const comparison = this.add({ ...node, operands: node.operands.map((side) => this.totalOf(side)) });
    this.roots.push(truth ? comparison : this.add({ kind: "not", operands: [comparison] }));
  }

  private totalOf(side: NodeId): NodeId {
    const { nodes, variables } = this.list.problem;
    const tables = variables.map(() => this.flags.map(() => 0));
    const weights = new Map([[side, 1]]);
    let [offset, magnitude] = [0, 0];
    // A node's users come after it, so its weight is whole by the time that it is reached.
    for (const id of nodesBelow(nodes, [side]).reverse()) {
      const [node, weight] = [nodes[id], weights.get(id)];
      if (weight === undefined) continue;
      if (node.kind === "sum" || node.kind === "constant") {
        const own = weight * (node.kind === "sum" ? node.offset : node.value);
        offset += own;
        magnitude += Math.abs(own) + Math.abs(weight);
        if (node.kind === "sum")
          for (const [at, term] of node.operands.entries())
            weights.set(term, (weights.get(term) ?? 0) + weight * node.weights[at]);
        continue;
      }
      const order = nodesBelow(nodes, [id]);
      if (order[0] >= variables.length || order[1] < variables.length) decline("a term is not on one item");
      for (const position of this.flags) {
        const value = weight * this.valueOf(order, [position]);
        tables[order[0]][position] += value;
        magnitude += Math.abs(value);
      }
    }
    if (!(magnitude <= LARGEST_TOTAL)) decline("its numbers are too large");
    if (tables.some((table) => !haveSameItems(table, tables[0]))) decline("its items do not add the same");
    return this.add({ kind: "sum", operands: this.flags, weights: tables[0], offset });
  }

  private requireSum(kind: "equal" | "lessEqual", operands: readonly NodeId[], value: number): void {
    const sum = this.add({ kind: "sum", operands, weights: operands.map(() => 1), offset: 0 });
    this.roots.push(this.add({ kind, operands: [sum, this.add({ kind: "constant", operands: [], value })] }));
  }

  private add(node: Node): NodeId {
    return this.nodes.push(node) - 1;
  }
}

/** Takes a problem as it was written, and gives one with as many solutions. Declines unless it is such a list, rising or falling. */
export function* asSubset(problem: Problem): Steps<Problem> {
  const list = List.of(problem, LEAST_ITEMS) ?? decline("it is no list of like items");
  const demands = yield* list.demands();
  const orderings = demands.filter((demand) => list.isPlain(demand, "less"));
  /** How many places later in the list the greater item is. */
  const leapOf = ({ id }: Demand): number => problem.nodes[id].operands[1] - problem.nodes[id].operands[0];
  const isChain = (leap: number): boolean =>
    new Set(orderings.filter((one) => leapOf(one) === leap).map(({ items }) => items[0])).size === list.length - 1;
  const direction = [1, -1].find(isChain) ?? decline("its items are in no order");
  const isImplied = (demand: Demand): boolean =>
    list.isPlain(demand, "allDifferent") || (list.isPlain(demand, "less") && direction * leapOf(demand) > 0);
  return yield* new Subset(list).problemOf(
    demands.filter((demand) => !isImplied(demand)),
    direction > 0,
  );
}
