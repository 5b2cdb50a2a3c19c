// `next[next[i]] == i` reads a whole array, so nothing can be tested or forgotten until all of it is known. Said once for
// each value of the index, it is a set of conditions on two variables.
import { isSingleton, sizeOf, valuesOf } from "../model/domain.js";
import type { Constraint, Node, NodeId, Problem } from "../model/problem.js";

const MOST_CONDITIONS = 20_000;
const COMPARISONS: ReadonlySet<string> = new Set(["equal", "notEqual", "lessEqual", "member"]);

/** Takes a presolved problem, and returns it as it is if no constraint compares such a lookup with constants. */
export function withLookupsOpened(problem: Problem): Problem {
  const { variables } = problem;
  const nodes = problem.nodes.slice();
  const add = (node: Node): NodeId => nodes.push(node) - 1;
  const isOpen = (id: NodeId): boolean => id < variables.length && !isSingleton(variables[id].domain);
  const isPlain = (id: NodeId): boolean => id < variables.length || nodes[id].kind === "constant";
  let room = MOST_CONDITIONS;
  const constraints = problem.constraints.flatMap((constraint): Constraint[] => {
    const comparison = nodes[constraint.node];
    const sides = comparison.operands.filter((id) => nodes[id].kind !== "constant");
    const lookup = nodes[sides[0]];
    if (!COMPARISONS.has(comparison.kind) || sides.length !== 1 || lookup.kind !== "element") return [constraint];
    const [index, ...items] = lookup.operands;
    if (!isOpen(index) || !items.every(isPlain) || !items.some(isOpen)) return [constraint];
    room -= sizeOf(variables[index].domain);
    if (room < 0) return [constraint];
    return valuesOf(variables[index].domain).map((value) => {
      const isOther = add({ kind: "notEqual", operands: [index, add({ kind: "constant", operands: [], value })] });
      const operands = comparison.operands.map((id) => (id === sides[0] ? items[value - lookup.base] : id));
      return { node: add({ kind: "or", operands: [isOther, add({ ...comparison, operands })] }) };
    });
  });
  return room < 0 || room === MOST_CONDITIONS ? problem : { ...problem, nodes, constraints };
}
