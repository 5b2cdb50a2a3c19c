// A rising list of whose items the same is asked, as of the squares of so many pieces, is a set. With a truth value for
// each possible member, a state holds how many are chosen, and only those of them that a later one could clash with.
import { evaluateNodes } from "../../../evaluation/evaluate.js";
import { BOOLEAN, haveSameItems, sizeOf, valuesOf } from "../../../model/domain.js";
import { type Node, type NodeId, nodesBelow, type Problem, VARIABLE_NODE } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { decline } from "../planning/conditions.js";

const LEAST_ITEMS = 4;
const MOST_VALUES = 400;
const MOST_NODES = 50_000;
const NODES_PER_PAUSE = 2000;
const LARGEST_TOTAL = 2 ** 50;
const COMPARISONS: ReadonlySet<string> = new Set(["equal", "notEqual", "less", "lessEqual", "member"]);

/** Conditions that differ only in which one or two items they are about. */
interface Family {
  /** One of them: its nodes, of which the items come first and the condition last; and the truth value that it must have. */
  readonly order: readonly NodeId[];
  readonly items: readonly NodeId[];
  readonly truth: number;
  readonly scopes: Set<string>;
}

/** The smallest conditions that together say what the constraints do, each with the truth value that it must have. */
function* conditionsIn({ nodes, constraints }: Problem): Generator<[id: NodeId, truth: number]> {
  const pending = new Set(constraints.map(({ node }) => 2 * node + 1));
  for (const entry of pending) {
    const [id, truth] = [entry >> 1, entry & 1];
    const { kind, operands } = nodes[id];
    if (kind === "not") pending.add(2 * operands[0] + 1 - truth);
    else if (kind === (truth ? "and" : "or")) for (const operand of operands) pending.add(2 * operand + truth);
    else yield [id, truth];
  }
}

class Subset {
  private readonly list: Problem;
  /** In the order in which the items take them. */
  private readonly members: readonly number[];
  private readonly values: Float64Array;
  private readonly nodes: Node[];
  private readonly roots: NodeId[] = [];
  private readonly families: Map<string, Family> = new Map();
  private readonly shapes: Map<string, number> = new Map();
  private unpaidNodes = 0;

  constructor(list: Problem, members: readonly number[]) {
    this.list = list;
    this.members = members;
    this.values = new Float64Array(list.nodes.length);
    this.nodes = members.map(() => VARIABLE_NODE);
  }

  *problemOf(conditions: readonly (readonly [id: NodeId, truth: number])[]): Steps<Problem> {
    const { list, members } = this;
    const { length } = list.variables;
    const flags = [...members.keys()];
    this.requireSum("equal", flags, length);
    for (const [id, truth] of conditions) {
      const order = nodesBelow(list.nodes, [id]);
      const items = order.filter((part) => part < length);
      if (items.length > 2) this.requireTotal(list.nodes[id], truth);
      else this.file({ order, items, truth, scopes: new Set() });
      yield* this.pay(order.length);
    }
    for (const { order, items, truth, scopes } of this.families.values()) {
      if (scopes.size !== (items.length === 1 ? length : (length * (length - 1)) / 2))
        decline("its items are not asked the same");
      for (const one of flags) {
        for (const chosen of items.length === 1 ? [[one]] : flags.slice(one + 1).map((other) => [one, other])) {
          if (this.valueOf(order, chosen) !== truth) this.requireSum("lessEqual", chosen, chosen.length - 1);
        }
        yield* this.pay(0);
      }
    }
    return {
      variables: members.map((member) => ({ name: `has ${member}`, domain: BOOLEAN })),
      nodes: this.nodes,
      constraints: this.roots.map((node) => ({ node })),
      shown: flags,
    };
  }

  private *pay(nodes: number): Steps<void> {
    for (this.unpaidNodes += nodes; this.unpaidNodes > NODES_PER_PAUSE; this.unpaidNodes -= NODES_PER_PAUSE) yield;
  }

  /** Adds a condition to the family of those with its shape. */
  private file(condition: Family): void {
    const { order, items, truth } = condition;
    const names = new Map(items.map((item, position) => [item, -1 - position]));
    for (const id of order.slice(items.length)) {
      const node = this.list.nodes[id];
      const shape = JSON.stringify({ ...node, operands: node.operands.map((operand) => names.get(operand)) });
      if (!this.shapes.has(shape)) this.shapes.set(shape, this.shapes.size);
      names.set(id, this.shapes.get(shape) as number);
    }
    const key = `${names.get(order[order.length - 1])} ${truth}`;
    const family = this.families.get(key) ?? condition;
    this.families.set(key, family);
    family.scopes.add(items.join());
  }

  /** The value of the last node of `order`, if its items are the members at these positions. */
  private valueOf(order: readonly NodeId[], chosen: readonly number[]): number {
    const { values } = this;
    for (const [index, position] of chosen.entries()) values[order[index]] = this.members[position];
    evaluateNodes(this.list.nodes, order, values);
    this.unpaidNodes += order.length / 8;
    const value = values[order[order.length - 1]];
    return Number.isNaN(value) ? decline("a value is undefined") : value;
  }

  /** A comparison of sums to which each item adds the same function of itself. */
  private requireTotal(node: Node, truth: number): void {
    if (!COMPARISONS.has(node.kind)) decline("a condition on many items compares no sums");
    const comparison = this.add({ ...node, operands: node.operands.map((side) => this.totalOf(side)) });
    this.roots.push(truth ? comparison : this.add({ kind: "not", operands: [comparison] }));
  }

  private totalOf(side: NodeId): NodeId {
    const { nodes, variables } = this.list;
    const tables = variables.map(() => this.members.map(() => 0));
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
      for (const position of this.members.keys()) {
        const value = weight * this.valueOf(order, [position]);
        tables[order[0]][position] += value;
        magnitude += Math.abs(value);
      }
    }
    if (!(magnitude <= LARGEST_TOTAL)) decline("its numbers are too large");
    if (tables.some((table) => !haveSameItems(table, tables[0]))) decline("its items do not add the same");
    return this.add({ kind: "sum", operands: [...this.members.keys()], weights: tables[0], offset });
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
export function* asSubset(list: Problem): Steps<Problem> {
  const { variables, nodes, shown, objective } = list;
  const { length } = variables;
  const domain = variables.at(0)?.domain ?? [];
  const isList =
    length >= LEAST_ITEMS &&
    sizeOf(domain) <= MOST_VALUES &&
    variables.every((variable) => haveSameItems(variable.domain, domain)) &&
    new Set(shown).size === length &&
    shown.every((id) => id < length);
  if (!isList || objective || nodes.length > MOST_NODES || nodes.some(({ kind }) => kind === "satisfies"))
    decline("it is no list of like items");
  const conditions = [...conditionsIn(list)];
  const isOnItems = ([id, truth]: readonly number[], kind: string): boolean =>
    truth === 1 && nodes[id].kind === kind && nodes[id].operands.every((operand) => operand < length);
  const orderings = new Set(
    conditions.filter((one) => isOnItems(one, "less")).map(([id]) => nodes[id].operands.join()),
  );
  const isChain = (shift: number): boolean =>
    variables.slice(1).every((_, id) => orderings.has(`${id + shift},${id + 1 - shift}`));
  const direction = isChain(0) ? 1 : isChain(1) ? -1 : decline("its items are in no order");
  const isImplied = (condition: readonly number[]): boolean => {
    const { operands } = nodes[condition[0]];
    if (isOnItems(condition, "allDifferent")) return new Set(operands).size === operands.length;
    return isOnItems(condition, "less") && direction * (operands[1] - operands[0]) > 0;
  };
  const members = direction > 0 ? valuesOf(domain) : valuesOf(domain).reverse();
  const subset = new Subset(list, members);
  return yield* subset.problemOf(conditions.filter((condition) => !isImplied(condition)));
}
