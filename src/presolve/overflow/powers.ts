// A power of two unknowns overflows for most pairs, even where the conditions keep it small, as in `a**b <= 10**9`. Each
// exponent then has a greatest base, and no solution notices if greater ones are cut off there.
import { floorRoot } from "../../model/numbers/arithmetic.js";
import { type NodeId, type Problem, renumbered } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Ranges } from "../bounds/ranges.js";
import { impliedRanges } from "../bounds/tighten.js";
import { rebuilt } from "../prune.js";

/** With this exponent, only 0 and 1 have an exact power, and greater exponents leave those as they are. */
const MOST_EXPONENT = 53;

/** The same solutions of a total problem, without the powers that could overflow but that its conditions bound. */
export function* withoutLargePowers(problem: Problem, { min, max }: Ranges): Steps<Problem> {
  const implied = yield* impliedRanges(problem);
  // A power that is written twice is bounded if either is.
  const limits = new Map<string, number>();
  for (const [id, { kind, operands }] of problem.nodes.entries())
    if (kind === "power" && implied.max[id] < Infinity) limits.set(`${operands}`, Math.max(implied.max[id], 1));
  return yield* rebuilt(problem, (id, moved, add, require) => {
    const node = problem.nodes[id];
    const [base, exponent] = node.operands;
    const limit = node.kind === "power" && limits.get(`${node.operands}`);
    if (!limit || max[id] < Infinity || min[base] < 0) return add(renumbered(node, moved));
    const constant = (value: number): NodeId => add({ kind: "constant", operands: [], value });
    const apply = (kind: "min" | "power", left: NodeId, right: number): NodeId =>
      add({ kind, operands: [left, constant(right)] });
    const top = Math.min(max[exponent], MOST_EXPONENT);
    const roots = Array.from({ length: top + 1 }, (_, degree) => (degree ? floorRoot(limit, degree) : max[base]));
    const pick = (items: NodeId[]): NodeId =>
      add({ kind: "element", operands: [apply("min", moved[exponent], top), ...items], base: 0 });
    require(add({ kind: "lessEqual", operands: [moved[base], pick(roots.map(constant))] }));
    return pick(roots.map((root, degree) => apply("power", apply("min", moved[base], root), degree)));
  });
}
