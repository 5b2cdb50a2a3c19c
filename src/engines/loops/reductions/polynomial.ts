// Invert, where a variable stands in several places: an equation that is linear or quadratic in it is solved as at
// school, with coefficients that the earlier variables give. The equation is still tested.
import { sizeOf } from "../../../model/domain.js";
import type { NodeId } from "../../../model/problem.js";
import { type Addend, type Formulas, isConstant } from "../formulas.js";
import type { Formula } from "../plan.js";
import type { Facts } from "../planning/facts.js";
import type { Row } from "../planning/rows.js";
import type { Workspace } from "../planning/workspace.js";
import type { Bounds } from "./narrow.js";

/** Coefficients, from the constant term up. */
type Polynomial = readonly Formula[];

/** The values that the variable may have. Where `isAny` holds, the equation says 0 = 0, and all others may be too. */
interface Roots {
  readonly candidates: Formula[];
  readonly isAny?: Formula;
}

const MOST_DEPTH = 4;
/** A shorter loop is as quick as solving. */
const LEAST_SOLVED = 8;

/** Infinite if the node is no polynomial in the variable. */
function degreeOf(id: NodeId, variable: NodeId, facts: Facts, depth: number): number {
  if (id === variable) return 1;
  if (!facts.scopeOf(id).includes(variable)) return 0;
  const { nodes, min } = facts.table;
  const { kind, operands } = nodes[id];
  if (depth > MOST_DEPTH) return Infinity;
  const degrees = operands.map((operand) => degreeOf(operand, variable, facts, depth + 1));
  if (kind === "sum") return degrees.reduce((most, degree) => Math.max(most, degree));
  if (kind === "multiply") return degrees[0] + degrees[1];
  return kind === "power" && facts.table.isFixed(operands[1]) && min[operands[1]] === 2 ? 2 * degrees[0] : Infinity;
}

export function isSolvable(row: Row, variable: NodeId, facts: Facts): boolean {
  if (!facts.allows("invert") || sizeOf(facts.table.domains[variable]) < LEAST_SOLVED) return false;
  return [...row.terms.keys()].every((atom) => degreeOf(atom, variable, facts, 0) <= 2);
}

function product(weight: number, left: Formula, right: Formula, formulas: Formulas): Addend {
  if (isConstant(left, 1) || isConstant(right, 1)) return [weight, isConstant(left, 1) ? right : left];
  return [weight, formulas.apply("multiply", left, right)];
}

function expandRow({ terms, offset }: Row, variable: NodeId, workspace: Workspace): Polynomial {
  const { facts, formulas } = workspace;
  const expandSum = (weights: readonly number[], ids: readonly NodeId[], constant: number): Polynomial => {
    const parts = ids.map(expand);
    return [0, 1, 2].map((degree) =>
      formulas.sum(
        parts.map((part, index) => [weights[index], part[degree]]),
        degree === 0 ? constant : 0,
      ),
    );
  };
  function expand(id: NodeId): Polynomial {
    const zero = formulas.constant(0);
    if (id === variable) return [zero, formulas.constant(1), zero];
    if (!facts.scopeOf(id).includes(variable)) return [workspace.formulaOf(id), zero, zero];
    const node = facts.table.nodes[id];
    if (node.kind === "sum") return expandSum(node.weights, node.operands, node.offset);
    const left = expand(node.operands[0]);
    const right = node.kind === "power" ? left : expand(node.operands[1]);
    return [0, 1, 2].map((degree) =>
      formulas.sum(left.slice(0, degree + 1).map((factor, own) => product(1, factor, right[degree - own], formulas))),
    );
  }
  return expandSum([...terms.values()].map(Number), [...terms.keys()], Number(offset));
}

/** The roots of `row == 0`, whose other variables are known. There are no candidates if it cannot be solved exactly. */
function rootsOf(row: Row, variable: NodeId, workspace: Workspace): Roots {
  const { facts, formulas } = workspace;
  if (!isSolvable(row, variable, facts)) return { candidates: [] };
  const [c, b, a] = expandRow(row, variable, workspace);
  const isZero = (value: Formula): Formula => formulas.apply("equal", value, formulas.constant(0));
  if (![a, b, c].every((coefficient) => coefficient.isExact)) return { candidates: [] };
  if (isConstant(a, 0)) {
    const divisor = formulas.apply("choose", isZero(b), formulas.constant(1), b);
    const isAny = formulas.junction("and", [isZero(b), isZero(c)]);
    const candidates = [formulas.apply("divide", formulas.negated(c), divisor)];
    return isConstant(isAny, 0) ? { candidates } : { candidates, isAny };
  }
  if (!isConstant(isZero(a), 0)) return { candidates: [] };
  const root = formulas.root(formulas.sum([product(1, b, b, formulas), product(-4, a, c, formulas)]), 2);
  const both = [-1, 1].map((sign) => {
    const dividend = formulas.sum([
      [sign, root],
      [-1, b],
    ]);
    return formulas.apply("divide", dividend, formulas.sum([[2, a]]));
  });
  const [least, greatest] = workspace.rangeOf(variable);
  if (!both.every((candidate) => candidate.isExact)) return { candidates: [] };
  return { candidates: both.filter(({ min, max }) => max >= least && min <= greatest) };
}

/** The candidates that an equation leaves, unless it could leave every value. */
export function solveEquation(row: Row, variable: NodeId, workspace: Workspace): Formula[] {
  const { candidates, isAny } = rootsOf(row, variable, workspace);
  return isAny ? [] : candidates;
}

/** Where a linear equation could leave every value, the variable keeps its loop, which mostly takes one step. */
export function keepToRoot(row: Row, variable: NodeId, { lower, upper }: Bounds, workspace: Workspace): void {
  const { formulas, wording } = workspace;
  const { candidates, isAny } = rootsOf(row, variable, workspace);
  if (!isAny) return;
  const [least, greatest] = workspace.rangeOf(variable);
  lower.push(formulas.apply("choose", isAny, formulas.constant(least), candidates[0]));
  upper.push(formulas.apply("choose", isAny, formulas.constant(greatest), candidates[0]));
  workspace.note(
    "invert",
    variable,
    (name) => `${wording.equation(row)} leaves one candidate for ${name}, unless it holds whatever that is`,
  );
}
