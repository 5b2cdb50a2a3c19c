import { interval } from "../model/domain.js";
import { printNode } from "../model/print.js";
import type { NodeId, Problem } from "../model/problem.js";
import type { Steps } from "../model/steps.js";
import { dropUnused } from "./prune.js";
import { rangesOf } from "./ranges.js";

/**
 * Makes `shown` a list of distinct variables that tells the same solutions apart. An expression over shown variables adds
 * nothing and is dropped; any other gets a new variable, equal to it.
 */
export function* showOnlyVariables(problem: Problem): Steps<Problem> {
  const { nodes, variables } = problem;
  const shown = new Set(
    problem.shown.map((id) => {
      const node = nodes[id];
      return node.kind === "sum" && node.operands.length === 1 && node.weights[0] !== 0 ? node.operands[0] : id;
    }),
  );
  const isKnown = new Uint8Array(nodes.length);
  for (let id = 0; id < nodes.length; id++) {
    isKnown[id] = Number(
      id < variables.length ? shown.has(id) : nodes[id].operands.every((operand) => isKnown[operand] === 1),
    );
  }
  const shownVariables = [...shown].filter((id) => id < variables.length);
  const expressions = [...shown].filter((id) => isKnown[id] === 0);
  if (expressions.length === 0) return { ...problem, shown: shownVariables };

  const { min, max } = yield* rangesOf(problem);
  const added = expressions.map((id) => ({ name: printNode(problem, id), domain: interval(min[id], max[id]) }));
  const widened = yield* dropUnused({ ...problem, shown: expressions }, added);
  const addedIds = added.map((_, index): NodeId => variables.length + index);
  const equations = addedIds.map((id, index) => ({ operands: [id, widened.shown[index]], kind: "equal" as const }));
  return {
    ...widened,
    nodes: widened.nodes.concat(equations),
    constraints: widened.constraints.concat(equations.map((_, index) => ({ node: widened.nodes.length + index }))),
    shown: shownVariables.concat(addedIds),
  };
}
