import { LARGEST_ADDEND } from "../../model/arithmetic.js";
import type { Node } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { Builder } from "../../presolve/builder.js";
import { decompose } from "../../presolve/decompose.js";
import type { Presolved } from "../../presolve/presolve.js";
import { magnitudeOf, type Ranges, rangeAt } from "../../presolve/ranges.js";

function isAwkward({ kind, operands }: Node, ranges: Ranges): boolean {
  if (kind !== "allDifferent" && kind !== "noOverlap" && kind !== "cumulative" && kind !== "circuit") return false;
  const demands = kind === "cumulative" ? operands.slice((2 * (operands.length - 1)) / 3, -1) : [];
  return (
    demands.some((id) => ranges.min[id] < 0) || operands.some((id) => magnitudeOf(rangeAt(ranges, id)) > LARGEST_ADDEND)
  );
}

/** Decomposes the globals that their propagators cannot take: those with negative demands or enormous values. */
export function* withoutAwkwardGlobals(presolved: Presolved): Steps<Presolved> {
  const { problem, ranges } = presolved;
  if (!problem.constraints.some(({ node }) => isAwkward(problem.nodes[node], ranges))) return presolved;
  const builder = Builder.continuing(problem);
  const constraints = [];
  for (const constraint of problem.constraints) {
    const node = problem.nodes[constraint.node];
    constraints.push(isAwkward(node, ranges) ? { node: yield* decompose(node, builder) } : constraint);
  }
  return { ...presolved, problem: { ...problem, nodes: builder.nodes, constraints }, ranges: builder };
}
