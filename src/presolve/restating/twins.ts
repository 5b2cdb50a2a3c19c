// Twins: an equation such as `e[i][j] == e[j][i]` or `beats[i][j] != beats[j][i]` makes one variable follow from another.
// To a count they are one, and a state need not carry the first until the second comes.
import { BOOLEAN, type Domain, haveSameItems, interval, isSingleton, lowest } from "../../model/domain.js";
import { type Node, type NodeId, type Problem, renumbered, withDomains } from "../../model/problem.js";
import { differenceOf } from "../normal-form/linear.js";
import type { Presolved } from "../presolve.js";

/** A variable equals `sign * first + offset`. */
interface Twin {
  readonly first: NodeId;
  readonly sign: number;
  readonly offset: number;
}

function twinIn(node: Node, { problem, ranges }: Presolved): [second: NodeId, twin: Twin] | undefined {
  const { nodes, variables } = problem;
  const linear = node.kind === "equal" || node.kind === "notEqual" ? differenceOf(node, nodes, ranges) : undefined;
  if (linear?.operands.length !== 2 || linear.operands.some((id) => id >= variables.length)) return undefined;
  const { operands, weights } = linear;
  const [first, second] = operands;
  const domains = operands.map((id) => variables[id].domain);
  if (weights.some((weight) => Math.abs(weight) !== 1)) return undefined;
  const [sign, offset] = [-weights[0] * weights[1], 0 - linear.offset * weights[1]];
  // The second must have just the values that the first gives it, so that nothing else need be asked of those.
  const image: Domain = (sign > 0 ? domains[0] : domains[0].toReversed()).map((end) => sign * end + offset);
  if (!haveSameItems(image, domains[1])) return undefined;
  if (node.kind === "equal") return [second, { first, sign, offset }];
  return domains.every((domain) => haveSameItems(domain, BOOLEAN))
    ? [second, { first, sign: -sign, offset: 1 - offset }]
    : undefined;
}

/** A problem with as many solutions, in which the second of each pair is fixed and unused. Undefined if it has no twins. */
export function withoutTwins(presolved: Presolved): Problem | undefined {
  const { variables, nodes: old, constraints, shown } = presolved.problem;
  const twins = new Map<NodeId, Twin>();
  const firsts = new Set<NodeId>();
  for (const { node } of constraints) {
    const [second = -1, twin] = twinIn(old[node], presolved) ?? [];
    if (!twin || isSingleton(variables[second].domain) || firsts.has(second)) continue;
    if (twins.has(second) || twins.has(twin.first)) continue;
    twins.set(second, twin);
    firsts.add(twin.first);
  }
  if (twins.size === 0) return undefined;
  const nodes = old.slice(0, variables.length);
  const moved: NodeId[] = [];
  for (const [id, node] of old.entries()) {
    const twin = twins.get(id);
    if (twin) nodes.push({ kind: "sum", operands: [twin.first], weights: [twin.sign], offset: twin.offset });
    else if (node.kind !== "variable") nodes.push(renumbered(node, moved));
    moved.push(twin || node.kind !== "variable" ? nodes.length - 1 : id);
  }
  const merged = {
    variables,
    nodes,
    constraints: constraints.map(({ node }) => ({ node: moved[node] })),
    shown: [...new Set(shown.map((id) => twins.get(id)?.first ?? id))],
  };
  return withDomains(
    merged,
    variables.map(({ domain }, id) => (twins.has(id) ? interval(lowest(domain), lowest(domain)) : domain)),
  );
}
