import { postTable } from "../../constraints/table/encoding.js";
import type { Encoder } from "../../encoding/encoder.js";
import { countAssignments, someAssignment } from "../../evaluation/assignments.js";
import { evaluateNodes } from "../../evaluation/evaluate.js";
import { sizeOf, valuesOf } from "../../model/domain.js";
import { isGlobal, type Kind, type NodeId, nodesBelow, type Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Views } from "./views.js";

const MOST_VALUES = 400;
/** For one table, and for all. */
const MOST_EVALUATIONS = 1_000_000;
const EVALUATION_BUDGET = 25_000_000;
/** The operations that holes do not cross. */
const OPAQUE: ReadonlySet<Kind> = new Set([
  "abs",
  "multiply",
  "divide",
  "remainder",
  "power",
  "gcd",
  "lcm",
  "isPrime",
  "isSquare",
]);
const NONE = -1;
const MANY = -2;

/**
 * Where arithmetic says which values two items of an `allDifferent` may have together, as it does for the steps of a tour,
 * it also becomes a table. The values that are taken elsewhere then tell on the neighbours, which bounds never would.
 */
export function* postPairTables(problem: Problem, views: Views, encoder: Encoder): Steps<void> {
  const { nodes, variables } = problem;
  const pairs = constraintsByPair(problem, (id) => encoder.hasFlags(views.viewOf(id)));
  const values = new Float64Array(pairs.length > 0 ? nodes.length : 0);
  let budget = EVALUATION_BUDGET;
  for (const { items, conditions } of pairs) {
    const below = nodesBelow(nodes, [...items, ...conditions]);
    const inputs = below.filter((id) => id < variables.length);
    if (
      !below.some((id) => OPAQUE.has(nodes[id].kind)) ||
      inputs.some((id) => sizeOf(variables[id].domain) > MOST_VALUES)
    )
      continue;
    const choices = inputs.map((id) => valuesOf(variables[id].domain));
    const count = countAssignments(choices);
    if (count * below.length > Math.min(budget, MOST_EVALUATIONS)) continue;
    budget -= count * below.length;
    const rows: number[][] = [];
    const isLoose = someAssignment(inputs, choices, values, () => {
      evaluateNodes(nodes, below, values);
      return conditions.every((id) => values[id] === 1) && 2 * rows.push(items.map((id) => values[id])) > count;
    });
    if (!isLoose)
      yield* postTable(
        items.map((id) => views.viewOf(id)),
        rows,
        encoder,
      );
    yield;
  }
}

/** The constraints that use only the variables of one or two items. */
function constraintsByPair(
  { nodes, constraints }: Problem,
  hasFlags: (id: NodeId) => boolean,
): { items: NodeId[]; conditions: NodeId[] }[] {
  const groups = constraints.filter(({ node }) => nodes[node].kind === "allDifferent");
  if (groups.length === 0 || !nodes.some(({ kind }) => OPAQUE.has(kind))) return [];
  // By node: the one or two items that it depends on.
  const firsts = new Int32Array(nodes.length).fill(NONE);
  const seconds = firsts.slice();
  for (const item of groups.flatMap(({ node }) => nodes[node].operands).filter(hasFlags)) {
    for (const id of nodes[item].kind === "sum" ? nodes[item].operands : [item])
      if (nodes[id].kind === "variable" && firsts[id] === NONE) firsts[id] = item;
  }
  const include = (id: NodeId, item: NodeId): void => {
    if (item === NONE || item === firsts[id] || item === seconds[id] || firsts[id] === MANY) return;
    if (item === MANY || seconds[id] !== NONE) firsts[id] = MANY;
    else (firsts[id] === NONE ? firsts : seconds)[id] = item;
  };
  for (const [id, node] of nodes.entries()) {
    if (node.kind === "satisfies" || isGlobal(node) || (node.kind === "variable" && firsts[id] === NONE))
      firsts[id] = MANY;
    for (const operand of node.operands) {
      include(id, firsts[operand]);
      include(id, seconds[operand]);
    }
  }
  const pairs = new Map<string, { items: NodeId[]; conditions: NodeId[] }>();
  for (const { node } of constraints) {
    if (firsts[node] < 0) continue;
    const items = [firsts[node], seconds[node]].filter((item) => item >= 0).sort();
    if (!pairs.get(`${items}`)?.conditions.push(node)) pairs.set(`${items}`, { items, conditions: [node] });
  }
  // Disequalities alone rule out too little.
  return [...pairs.values()].filter(({ conditions }) => conditions.some((id) => nodes[id].kind !== "notEqual"));
}
