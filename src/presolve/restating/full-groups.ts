// Pigeonholes: if Booleans fall into k groups in each of which at most one holds, and k of them must hold, then each
// group has exactly one. So twelve queens on a board of twelve rows, placed cell by cell, are one in each row.
import { BOOLEAN, haveSameItems } from "../../model/domain.js";
import { appendTo } from "../../model/multimap.js";
import type { Node, NodeId, Problem } from "../../model/problem.js";

const MOST_ITEMS = 2000;

/** `least <= sum(items) <= most` */
interface Tally {
  readonly items: readonly NodeId[];
  readonly least: number;
  readonly most: number;
}

/** A constraint as a count of Boolean variables, if it is one. */
function tallyIn(node: Node, { nodes, variables }: Problem): Tally | undefined {
  const isBoolean = (id: NodeId): boolean => id < variables.length && haveSameItems(variables[id].domain, BOOLEAN);
  const [left, right] = node.operands.map((id) => nodes[id]);
  if (node.kind === "not" && left.kind === "and" && left.operands.every(isBoolean))
    return { items: left.operands, least: 0, most: left.operands.length - 1 };
  if (node.kind === "or" && node.operands.every((id) => nodes[id].kind === "not" && isBoolean(nodes[id].operands[0])))
    return { items: node.operands.map((id) => nodes[id].operands[0]), least: 0, most: node.operands.length - 1 };
  if (node.kind !== "equal" && node.kind !== "lessEqual") return undefined;
  const [sum, bound] = left.kind === "sum" ? [left, right] : [right, left];
  if (sum.kind !== "sum" || bound.kind !== "constant") return undefined;
  if (!sum.operands.every(isBoolean) || sum.weights.some((weight) => weight !== 1)) return undefined;
  const limit = bound.value - sum.offset;
  const isEquation = node.kind === "equal";
  return {
    items: sum.operands,
    least: isEquation || sum === right ? limit : 0,
    most: isEquation || sum === left ? limit : Infinity,
  };
}

/** Each item joins the first group with all of whose members it shares an exclusion. */
function groupsOf(items: readonly NodeId[], exclusionsOf: ReadonlyMap<NodeId, readonly Tally[]>): NodeId[][] {
  const groups: NodeId[][] = [];
  for (const item of items) {
    const rivals = new Set(exclusionsOf.get(item)?.flatMap((exclusion) => exclusion.items));
    if (!groups.find((group) => group.every((member) => rivals.has(member)))?.push(item)) groups.push([item]);
  }
  return groups;
}

/** Takes a presolved problem, and returns it as it is if no count fills its groups. */
export function withFullGroups(problem: Problem): Problem {
  const tallies = problem.constraints.map(({ node }) => tallyIn(problem.nodes[node], problem));
  if (!tallies.some((tally) => tally && tally.least > 1)) return problem;
  const exclusionsOf = new Map<NodeId, Tally[]>();
  for (const tally of tallies) {
    if (tally?.most !== 1) continue;
    for (const item of tally.items) appendTo(exclusionsOf, item, tally);
  }
  const nodes = problem.nodes.slice();
  const add = (node: Node): NodeId => nodes.push(node) - 1;
  const constraints = problem.constraints.flatMap((constraint, position) => {
    const tally = tallies[position];
    if (!tally || tally.least < 2 || tally.items.length > MOST_ITEMS) return [constraint];
    const groups = tally.items.every((item) => exclusionsOf.has(item)) ? groupsOf(tally.items, exclusionsOf) : [];
    if (groups.length !== tally.least) return [constraint];
    return groups.map((operands) => {
      const sum = add({ kind: "sum", operands, weights: operands.map(() => 1), offset: 0 });
      return { node: add({ kind: "equal", operands: [sum, add({ kind: "constant", operands: [], value: 1 })] }) };
    });
  });
  return nodes.length === problem.nodes.length ? problem : { ...problem, nodes, constraints };
}
