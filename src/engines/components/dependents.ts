import { BitMatrix } from "../../model/numbers/bit-matrix.js";
import { markUsed, type NodeId, withDomains } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { type Presolved, presolve } from "../../presolve/presolve.js";
import { parityEquationsOf } from "../../presolve/structure/parity.js";

/**
 * A problem with as many solutions. A truth value that only equations modulo 2 use, and that they determine from the
 * others, has one value in each case: it is fixed, and its equation dropped.
 */
export function* withoutDependents(presolved: Presolved): Steps<Presolved> {
  const { problem, ranges } = presolved;
  const { nodes, variables, constraints } = problem;
  const shown = new Set(problem.shown);
  if (variables.some((_, id) => !shown.has(id) && ranges.min[id] < ranges.max[id])) return presolved;
  const isTruthVariable = (id: NodeId): boolean =>
    id < variables.length && ranges.min[id] === 0 && ranges.max[id] === 1;
  const equations = (yield* parityEquationsOf(problem, ranges)).filter(
    ({ operands, isExact }) => isExact && operands.every(isTruthVariable),
  );
  if (equations.length === 0) return presolved;
  const replaced = new Set(equations.map(({ constraint }) => constraint));
  const others = constraints.filter(({ node }) => !replaced.has(node));
  const isUsed = markUsed(
    nodes,
    others.map(({ node }) => node),
  );
  // Those that nothing else uses come first, and so become basic wherever they can. The last column is the constant.
  const ids = [...new Set(equations.flatMap(({ operands }) => operands))].sort(
    (left, right) => isUsed[left] - isUsed[right] || left - right,
  );
  const columns = new Map(ids.map((id, column) => [id, column]));
  const rows = equations.map(({ operands, isOdd }) =>
    operands.map((id) => columns.get(id) as number).concat(isOdd ? ids.length : []),
  );
  const matrix = isUsed[ids[0]] === 0 ? yield* BitMatrix.reduced(rows, ids.length + 1) : undefined;
  if (!matrix) return presolved;
  const domains = variables.map(({ domain }) => domain);
  const rest = nodes.slice();
  const two = rest.push({ kind: "constant", operands: [], value: 2 }) - 1;
  for (const [row, basic] of matrix.basics.entries()) {
    if (isUsed[ids[basic]] === 0) domains[ids[basic]] = [0, 0];
    else if (basic >= 0) {
      const operands = matrix.columnsOf(row).flatMap((column) => ids[column] ?? []);
      const offset = matrix.has(row, ids.length) ? 0 : 1;
      const sum = rest.push({ kind: "sum", operands, weights: operands.map(() => 1), offset }) - 1;
      others.push({ node: rest.push({ kind: "remainder", operands: [sum, two] }) - 1 });
    }
  }
  const reduced = yield* presolve(withDomains({ ...problem, nodes: rest, constraints: others }, domains));
  return reduced.kind === "ready" ? reduced : presolved;
}
