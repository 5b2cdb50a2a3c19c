import { printNode } from "../../evaluation/print.js";
import type { NodeId, Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { imageOf } from "../bounds/image.js";
import { type Ranges, rangesOf } from "../bounds/ranges.js";
import { dropUnused } from "../prune.js";

/** The distinct variables that are shown, and the distinct expressions that those do not determine. */
function sortShown({ nodes, variables, shown }: Problem): { shownVariables: NodeId[]; expressions: NodeId[] } {
  const shownVariables: NodeId[] = [];
  const expressions = new Set<NodeId>();
  const isKnown = new Uint8Array(nodes.length);
  for (let index = 0; index < shown.length; index++) {
    const node = nodes[shown[index]];
    const isScaled = node.kind === "sum" && node.operands.length === 1 && node.weights[0] !== 0;
    const id = isScaled ? node.operands[0] : shown[index];
    if (id < variables.length) {
      if (isKnown[id] === 0) shownVariables.push(id);
      isKnown[id] = 1;
    } else if (node.kind !== "constant") expressions.add(id);
  }
  if (expressions.size === 0) return { shownVariables, expressions: [] };
  for (let id = variables.length; id < nodes.length; id++)
    isKnown[id] = Number(nodes[id].operands.every((operand) => isKnown[operand] === 1));
  return { shownVariables, expressions: [...expressions].filter((id) => isKnown[id] === 0) };
}

/**
 * Makes `shown` a list of distinct variables that tells the same solutions apart. An expression over shown variables adds
 * nothing and is dropped; any other gets a new variable, equal to it.
 */
export function* showOnlyVariables(problem: Problem): Steps<Problem> {
  const { shownVariables, expressions } = sortShown(problem);
  if (expressions.length === 0) return { ...problem, shown: shownVariables };

  const named = yield* nameShown({ ...problem, shown: expressions }, yield* rangesOf(problem));
  return { ...named, shown: shownVariables.concat(named.shown) };
}

/** Replaces each shown node that is not a variable by a new variable, equal to it. */
export function* nameShown(problem: Problem, ranges: Ranges): Steps<Problem> {
  const isExpression = (id: NodeId): boolean => problem.nodes[id].kind !== "variable";
  const added = problem.shown
    .filter(isExpression)
    .map((id) => ({ name: printNode(problem, id, "term"), domain: imageOf(problem, id, ranges) }));
  const widened = yield* dropUnused(problem, added);
  const nodes = widened.nodes.slice();
  const constraints = widened.constraints.slice();
  let nextVariable = problem.variables.length;
  const shown = widened.shown.map((id, index) => {
    if (!isExpression(problem.shown[index])) return id;
    constraints.push({ node: nodes.push({ operands: [nextVariable, id], kind: "equal" }) - 1 });
    return nextVariable++;
  });
  return { ...widened, nodes, constraints, shown };
}
