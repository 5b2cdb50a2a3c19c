// Modular arithmetic: the remainder of a sum, product or power that could overflow is worked out from the remainders of
// its parts, as in `2**n % 1000`.
import { isModular } from "../../evaluation/stated.js";
import { digitsOf } from "../../model/numbers/number-theory.js";
import { type NodeId, nodesBelow, type Problem, renumbered } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Ranges } from "../bounds/ranges.js";
import { type Add, rebuilt } from "../prune.js";

/** A value that is congruent to a remainder's dividend, and less in size than its divisor. It may have either sign. */
function residueOf(id: NodeId, { nodes }: Problem, { min, max }: Ranges, moved: readonly NodeId[], add: Add): NodeId {
  const [dividend, divisor] = nodes[id].operands;
  const constant = (value: number): NodeId => add({ kind: "constant", operands: [], value });
  const apply = (kind: "remainder" | "multiply" | "divide" | "choose", ...operands: NodeId[]): NodeId =>
    add({ kind, operands });
  const reduced = (value: NodeId): NodeId => apply("remainder", value, moved[divisor]);
  const times = (left: NodeId, right: NodeId): NodeId => reduced(apply("multiply", left, right));
  const isLarge = (part: NodeId): boolean => max[part] - min[part] === Infinity;
  // A product that is the first to pass the limit has factors too wide to search, so it stays, and is refused.
  const isOpened = (part: NodeId): boolean =>
    isLarge(part) && isModular(nodes[part]) && (nodes[part].kind !== "multiply" || nodes[part].operands.some(isLarge));
  const residues = new Map<NodeId, NodeId>();
  const of = (part: NodeId): NodeId => residues.get(part) ?? reduced(moved[part]);
  for (const part of nodesBelow(nodes, [dividend], (below) => !isOpened(below)).filter(isOpened)) {
    const node = nodes[part];
    const [first, second] = node.operands;
    let result = of(first);
    if (node.kind === "sum") {
      const operands = node.operands.map((term, at) => times(reduced(constant(node.weights[at])), of(term)));
      result = reduced(add({ ...node, operands, weights: operands.map(() => 1) }));
    } else if (node.kind === "multiply") result = times(result, of(second));
    else if (max[second] === Infinity) continue;
    else {
      // Square and multiply, from the exponent's highest bit down.
      const base = result;
      result = constant(1);
      for (let place = digitsOf(max[second], 2).length - 1; place >= 0; place--) {
        const bit = apply("remainder", apply("divide", moved[second], constant(2 ** place)), constant(2));
        const isSet = add({ kind: "equal", operands: [bit, constant(1)] });
        result = times(times(result, result), apply("choose", isSet, base, constant(1)));
      }
    }
    residues.set(part, result);
  }
  return of(dividend);
}

/** The same solutions of a total problem. A dividend that may be negative is only done without in a test for 0. */
export function withoutLargeDividends(problem: Problem, ranges: Ranges): Steps<Problem> {
  const { nodes } = problem;
  const { min, max } = ranges;
  const isLarge = (id: NodeId): boolean => {
    const [dividend] = nodes[id].operands;
    return nodes[id].kind === "remainder" && max[dividend] - min[dividend] === Infinity;
  };
  return rebuilt(problem, (id, moved, add) => {
    const node = nodes[id];
    const [left, right] = node.operands;
    const residue = (remainder: NodeId): NodeId => residueOf(remainder, problem, ranges, moved, add);
    const isEquation = node.kind === "equal" || node.kind === "notEqual";
    if (isEquation && isLarge(left) && min[right] === 0 && max[right] === 0)
      return add({ ...node, operands: [residue(left), moved[right]] });
    if (!isLarge(id) || min[left] < 0) return add(renumbered(node, moved));
    const size = add({ kind: "abs", operands: [moved[right]] });
    const raised = add({ kind: "sum", operands: [residue(id), size], weights: [1, 1], offset: 0 });
    return add({ kind: "remainder", operands: [raised, size] });
  });
}
