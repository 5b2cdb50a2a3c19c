// A polynomial's residue modulo a constant depends only on the residues of its unknowns, however wide those are.
import { someAssignment } from "../../evaluation/assignments.js";
import { evaluate } from "../../evaluation/evaluate.js";
import { residue } from "../../model/numbers/arithmetic.js";
import { type Node, type NodeId, nodesBelow, type Problem } from "../../model/problem.js";
import type { Ranges } from "../bounds/ranges.js";

const MOST_EVALUATIONS = 200_000;
const MOST_DEGREE = 64;
/** An equation is tried modulo these, at which squares and cubes take few values, and modulo its own weights. */
const MODULI = [3, 4, 5, 7, 8, 9];
const MOST_CONSTRAINTS_TRIED = 32;

/** The unknowns of a polynomial are whatever it has below its sums, products and powers. */
export interface Polynomial {
  readonly unknowns: readonly NodeId[];
  /** Goes through the residues that the unknowns can have together, with the polynomial's, until they pass a test. */
  some(test: (own: number, byNode: Float64Array) => boolean): boolean;
}

/** Undefined if the node is linear, or has too many residues to go through. */
export function polynomialOf(
  root: NodeId,
  modulus: number,
  nodes: readonly Node[],
  { min, max }: Ranges,
): Polynomial | undefined {
  const isOperation = (id: NodeId): boolean => {
    const { kind, operands } = nodes[id];
    if (kind === "power") return min[operands[1]] === max[operands[1]] && min[operands[1]] <= MOST_DEGREE;
    return kind === "sum" || kind === "multiply" || kind === "constant";
  };
  if (!isOperation(root) || modulus < 2) return undefined;
  const operations = nodesBelow(nodes, [root], (id) => !isOperation(id));
  const unknowns = [...new Set(operations.flatMap((id) => nodes[id].operands))].filter((id) => !isOperation(id));
  const counts = unknowns.map((id) => Math.min(max[id] - min[id] + 1, modulus));
  const evaluations = counts.reduce((product, count) => product * count, operations.length);
  if (evaluations > MOST_EVALUATIONS || modulus > MOST_EVALUATIONS || !operations.some((id) => isProduct(nodes[id])))
    return undefined;
  const choices = unknowns.map((id, index) =>
    Array.from({ length: counts[index] }, (_, step) =>
      counts[index] < modulus ? residue(min[id] + step, modulus) : step,
    ),
  );
  const values = new Float64Array(root + 1);
  const residueOf = (node: Node): number => {
    const [first, second] = node.operands;
    if (node.kind === "sum")
      return node.operands.reduce(
        (total, id, index) => total + (node.weights[index] % modulus) * values[id],
        node.offset % modulus,
      );
    if (node.kind !== "power") return evaluate(node, values);
    let product = 1;
    for (let factors = 0; factors < min[second]; factors++) product = (product * values[first]) % modulus;
    return product;
  };
  return {
    unknowns,
    some: (test) =>
      someAssignment(unknowns, choices, values, () => {
        for (const id of operations) values[id] = residue(residueOf(nodes[id]), modulus);
        return test(values[root], values);
      }),
  };
}

function isProduct({ kind }: Node): boolean {
  return kind === "multiply" || kind === "power";
}

/** Whether some equation of polynomials, or condition on the remainder of one, fails for all residues of its unknowns. */
export function isRefutedByResidues({ nodes, constraints }: Problem, ranges: Ranges): boolean {
  const { min, max } = ranges;
  const isNever = (id: NodeId, modulus: number, test: (own: number) => boolean): boolean =>
    polynomialOf(id, modulus, nodes, ranges)?.some(test) === false;
  let triesLeft = MOST_CONSTRAINTS_TRIED;
  return constraints.some(({ node: id }) => {
    const node = nodes[id];
    // In normal form, a remainder that is 0 or 1 is its own condition, and a comparison has a constant on one side.
    const side = node.kind === "remainder" ? id : node.operands.find((operand) => min[operand] < max[operand]);
    if (side === undefined || triesLeft === 0 || node.kind === "satisfies") return false;
    const inner = nodes[side];
    const isRemainder = inner.kind === "remainder" && min[inner.operands[1]] === max[inner.operands[1]];
    const isEquation =
      node.kind === "equal" && (isProduct(inner) || inner.operands.some((term) => isProduct(nodes[term])));
    if (!isRemainder && !isEquation) return false;
    if (side !== id && node.operands.some((operand) => operand !== side && min[operand] < max[operand])) return false;
    triesLeft--;
    if (!isRemainder) {
      const total = min[node.operands[0] + node.operands[1] - side];
      const weights = inner.kind === "sum" ? inner.weights.slice(0, MODULI.length).map(Math.abs) : [];
      return [...MODULI, ...weights].some((modulus) =>
        isNever(side, modulus, (own) => own === residue(total, modulus)),
      );
    }
    const modulus = min[inner.operands[1]];
    const local = { ...node, operands: [...node.operands.keys()] };
    const holdsAt = (value: number): boolean =>
      value >= min[side] &&
      (side === id
        ? value
        : evaluate(
            local,
            node.operands.map((operand) => (operand === side ? value : min[operand])),
          )) !== 0;
    return isNever(inner.operands[0], modulus, (own) => holdsAt(own) || (own > 0 && holdsAt(own - modulus)));
  });
}
