// `next[next[i]] == i` reads a whole array, so nothing can be tested or forgotten until all of it is known. Said once for
// each value of the index, it is a set of conditions on two variables.
import { evaluateNodes } from "../../evaluation/evaluate.js";
import { domainOf, isSingleton, valuesOf } from "../../model/domain.js";
import { appendTo } from "../../model/multimap.js";
import { type Constraint, type Node, type NodeId, nodesBelow, type Problem, withDomains } from "../../model/problem.js";

const MOST_CONDITIONS = 20_000;
const COMPARISONS: ReadonlySet<string> = new Set(["equal", "notEqual", "lessEqual", "member"]);

const [NONE, SEVERAL] = [-1, -2];

/** By variable: the constraints on it alone. A user's test is left out, since it may be slow. */
function unaryConstraintsOf({ nodes, constraints }: Problem): Map<NodeId, NodeId[]> {
  const subjects: NodeId[] = [];
  for (const [id, { kind, operands }] of nodes.entries()) {
    const below = new Set(operands.map((operand) => subjects[operand]));
    below.delete(NONE);
    const [only = NONE] = below;
    subjects.push(kind === "variable" ? id : kind === "satisfies" || below.size > 1 ? SEVERAL : only);
  }
  const unary = new Map<NodeId, NodeId[]>();
  for (const { node } of constraints) appendTo(unary, subjects[node], node);
  return unary;
}

/** Takes a presolved problem, and returns it as it is if no constraint compares such a lookup with constants or its index. */
export function withLookupsOpened(problem: Problem): Problem {
  const { variables } = problem;
  const nodes = problem.nodes.slice();
  const add = (node: Node): NodeId => nodes.push(node) - 1;
  const isOpen = (id: NodeId): boolean => id < variables.length && !isSingleton(variables[id].domain);
  const isPlain = (id: NodeId): boolean => id < variables.length || nodes[id].kind === "constant";
  const domains = variables.map(({ domain }) => domain);
  let unary: Map<NodeId, NodeId[]> | undefined;
  let values: Float64Array | undefined;
  /** A cell's partner has the whole board for its range, but only a few values that its own conditions allow. */
  function allowedValues(index: NodeId): number[] {
    unary ??= unaryConstraintsOf(problem);
    values ??= new Float64Array(problem.nodes.length);
    const [known, conditions] = [values, unary.get(index) ?? []];
    const order = nodesBelow(nodes, conditions);
    const allowed = valuesOf(domains[index]).filter((value) => {
      known[index] = value;
      evaluateNodes(nodes, order, known);
      return conditions.every((id) => known[id] === 1);
    });
    domains[index] = domainOf(allowed);
    unary.delete(index);
    return allowed;
  }
  let room = MOST_CONDITIONS;
  const constraints = problem.constraints.flatMap((constraint): Constraint[] => {
    const comparison = nodes[constraint.node];
    const sides = comparison.operands.filter((id) => nodes[id].kind !== "constant");
    if (!COMPARISONS.has(comparison.kind) || sides.length !== 1) return [constraint];
    const side = nodes[sides[0]];
    // A comparison with the index itself, as in `leader[leader[i]] == leader[i]`, is one of their difference.
    const terms = side.kind === "sum" ? side.operands : sides;
    const lookup = nodes[terms.at(-1) as NodeId];
    if (lookup.kind !== "element") return [constraint];
    const [index, ...items] = lookup.operands;
    if (terms.slice(0, -1).some((term) => term !== index)) return [constraint];
    if (!isOpen(index) || !items.every(isPlain) || !items.some(isOpen)) return [constraint];
    if (room < 0) return [constraint];
    const allowed = allowedValues(index);
    room -= Math.max(allowed.length, 1);
    return allowed.map((value) => {
      const position = add({ kind: "constant", operands: [], value });
      const isOther = add({ kind: "notEqual", operands: [index, position] });
      const known = terms.map((term) => (term === index ? position : items[value - lookup.base]));
      const opened = side.kind === "sum" ? add({ ...side, operands: known }) : known[0];
      const operands = comparison.operands.map((id) => (id === sides[0] ? opened : id));
      return { node: add({ kind: "or", operands: [isOther, add({ ...comparison, operands })] }) };
    });
  });
  return room < 0 || room === MOST_CONDITIONS ? problem : withDomains({ ...problem, nodes, constraints }, domains);
}
