// Two ways to say that items all differ without the word: they have as many values as there are items, or each of that
// many values occurs among them. As an `allDifferent`, that is a mask to the loops and a set of clashes to symmetry.
import { domainOf } from "../../model/domain.js";
import type { Node, NodeId, Problem } from "../../model/problem.js";

const LEAST_ITEMS = 3;

/** `least <= subject`, or `subject == least`. */
interface Bound {
  readonly subject: Node;
  readonly least: number;
}

/** Conditions that each say that one value occurs among the same items. */
interface Family {
  readonly items: readonly NodeId[];
  readonly values: Set<number>;
  readonly conditions: NodeId[];
}

/** The operands of a comparison of something with a constant, and whether the constant came first. */
function againstConstant({ operands }: Node, nodes: readonly Node[]): [NodeId, number, boolean] | undefined {
  const [left, right] = operands.map((id) => nodes[id]);
  if (left.kind === "constant") return [operands[1], left.value, true];
  return right.kind === "constant" ? [operands[0], right.value, false] : undefined;
}

function boundIn(node: Node, nodes: readonly Node[]): Bound | undefined {
  const { kind } = node;
  const sides = kind === "equal" || kind === "lessEqual" || kind === "less" ? againstConstant(node, nodes) : undefined;
  if (!sides || (kind !== "equal" && !sides[2])) return undefined;
  return { subject: nodes[sides[0]], least: sides[1] + Number(kind === "less") };
}

/** The items and the value of `any(x == v for …)`, or of `count(x == v for …)` that is 1, or at least 1. */
function occurrenceIn(node: Node, nodes: readonly Node[]): [items: NodeId[], value: number] | undefined {
  const { subject, least } = boundIn(node, nodes) ?? { subject: node, least: 0 };
  const isCount = subject.kind === "sum" && subject.offset === 0 && subject.weights.every((weight) => weight === 1);
  if (node.kind !== "or" && !(isCount && least === 1)) return undefined;
  const items: NodeId[] = [];
  let value: number | undefined;
  for (const id of subject.operands) {
    const sides = nodes[id].kind === "equal" ? againstConstant(nodes[id], nodes) : undefined;
    value ??= sides?.[1];
    if (!sides || sides[1] !== value) return undefined;
    items.push(sides[0]);
  }
  return value === undefined ? undefined : [items.sort((left, right) => left - right), value];
}

/** Takes a problem as it was written, and returns it as it is if there is nothing to restate. */
export function withPermutationsNamed(problem: Problem): Problem {
  const nodes = problem.nodes.slice();
  const add = (node: Node): NodeId => nodes.push(node) - 1;
  const kept = new Set(problem.constraints.map(({ node }) => node));
  const named: NodeId[] = [];
  const families = new Map<string, Family>();
  // A set's iterator also visits what is added on the way.
  for (const id of kept) {
    const node = nodes[id];
    const bound = boundIn(node, nodes);
    const [items, value = 0] = occurrenceIn(node, nodes) ?? [];
    if (node.kind === "and") {
      for (const operand of node.operands) kept.add(operand);
    } else if (bound?.subject.kind === "distinctCount" && bound.least === bound.subject.operands.length) {
      named.push(add({ kind: "allDifferent", operands: bound.subject.operands }));
      kept.delete(id);
    } else if (items) {
      const family: Family = families.get(`${items}`) ?? { items, values: new Set(), conditions: [] };
      families.set(`${items}`, family);
      family.values.add(value);
      family.conditions.push(id);
    }
  }
  for (const { items, values, conditions } of families.values()) {
    if (items.length < LEAST_ITEMS || values.size !== items.length) continue;
    named.push(add({ kind: "allDifferent", operands: items }));
    for (const item of items) named.push(add({ kind: "member", operands: [item], set: domainOf([...values]) }));
    for (const id of conditions) kept.delete(id);
  }
  if (named.length === 0) return problem;
  const others = [...kept].filter((id) => nodes[id].kind !== "and");
  return { ...problem, nodes, constraints: [...others, ...named].map((node) => ({ node })) };
}
