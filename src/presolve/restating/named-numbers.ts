// A sum whose digits are read, as in `digitSum(3*n)`, becomes an unknown that equals it, and so can be split into digits
// too. That equation, taken a place at a time, is long arithmetic: its running total is the carry.
import { printNode } from "../../evaluation/print.js";
import { interval } from "../../model/domain.js";
import { type NodeId, type Problem, renumbered } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { rangesOf } from "../bounds/ranges.js";
import { simplify } from "../normal-form/simplify.js";
import { dropUnused, rebuilt } from "../prune.js";

/** With fewer quotients than this, there are too few digits to gain from. */
const LEAST_QUOTIENTS = 4;

/** The sums of variables that are never negative, and are divided by several constants. */
function* sumsRead(problem: Problem): Steps<{ id: NodeId; min: number; max: number }[]> {
  const { nodes, variables } = problem;
  const { min, max } = yield* rangesOf(problem);
  const quotients = new Map<NodeId, number>();
  for (const { kind, operands } of nodes) {
    const [dividend, divisor] = operands;
    if (kind === "divide" && min[divisor] === max[divisor]) quotients.set(dividend, (quotients.get(dividend) ?? 0) + 1);
  }
  const isPlain = (id: NodeId): boolean =>
    nodes[id].kind === "sum" && min[id] >= 0 && nodes[id].operands.every((term) => term < variables.length);
  return [...quotients].flatMap(([id, count]) =>
    count >= LEAST_QUOTIENTS && isPlain(id) ? { id, min: min[id], max: max[id] } : [],
  );
}

/** A simplified problem with as many solutions. The new variables follow the others. */
export function* withNumbersNamed(problem: Problem): Steps<Problem> {
  const sums = yield* sumsRead(problem);
  if (sums.length === 0) return problem;
  const added = sums.map(({ id, min, max }) => ({ name: printNode(problem, id, "term"), domain: interval(min, max) }));
  const widened = yield* dropUnused({ ...problem, shown: sums.map(({ id }) => id) }, added);
  const variables = new Map(widened.shown.map((id, index) => [id, problem.variables.length + index]));
  const isShown = (id: NodeId): boolean => widened.nodes[id].operands.every((term) => problem.shown.includes(term));
  const shown = problem.shown.concat([...variables].flatMap(([id, variable]) => (isShown(id) ? variable : [])));
  const named = yield* rebuilt({ ...widened, shown }, (id, moved, add, require) => {
    const own = add(renumbered(widened.nodes[id], moved));
    const variable = variables.get(id);
    if (variable !== undefined) require(add({ kind: "equal", operands: [variable, own] }));
    return variable ?? own;
  });
  return (yield* simplify(named)) ?? problem;
}
