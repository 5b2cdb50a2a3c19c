// Invert: undoing the operations around a variable in an equation leaves a few candidates for it. They need only
// include every solution, because the equation is still tested.
import { contains } from "../../../model/domain.js";
import type { NodeId } from "../../../model/problem.js";
import { possibleValues } from "../../../presolve/bounds/truth.js";
import type { Formula } from "../plan.js";
import type { Facts } from "../planning/facts.js";
import type { Row } from "../planning/rows.js";
import type { Workspace } from "../planning/workspace.js";
import { solveFor } from "./eliminate.js";

/** Given the value that a node must have, the values that the variable in it may have. */
type Inverse = (target: Formula, workspace: Workspace) => Formula[];

/** The values that a variable may have, once the other variables are known. */
export type Candidates = (workspace: Workspace) => Formula[];

const MOST_DEPTH = 6;
const MOST_ALTERNATIVES = 16;

function onlyHolder(ids: Iterable<NodeId>, variable: NodeId, facts: Facts): NodeId | undefined {
  const holders = [...ids].filter((id) => facts.scopeOf(id).includes(variable));
  return holders.length === 1 ? holders[0] : undefined;
}

function inverseOfRow(row: Row | undefined, variable: NodeId, facts: Facts, depth: number): Inverse | undefined {
  const atom = row && onlyHolder(row.terms.keys(), variable, facts);
  const inner = atom === undefined ? undefined : inverseOf(atom, variable, facts, depth + 1);
  if (!row || atom === undefined || !inner) return undefined;
  return (target, workspace) => {
    const { formulas } = workspace;
    const { dividend, divisor } = solveFor(row, atom);
    const sign = (row.terms.get(atom) ?? 0n) < 0n ? -1 : 1;
    const total = formulas.sum([[sign, target], ...workspace.termsOf(dividend)], Number(dividend.offset));
    return inner(formulas.apply("divide", total, formulas.constant(Number(divisor))), workspace);
  };
}

function inverseOf(id: NodeId, variable: NodeId, facts: Facts, depth: number): Inverse | undefined {
  if (id === variable) return (target) => [target];
  const { nodes, min, max, domains } = facts.table;
  const { kind, operands } = nodes[id];
  if (depth > MOST_DEPTH) return undefined;
  if (kind === "sum") return inverseOfRow(facts.rowOf(id), variable, facts, depth);
  const holder = onlyHolder(operands, variable, facts);
  const inner = holder === undefined ? undefined : inverseOf(holder, variable, facts, depth + 1);
  if (holder === undefined || !inner) return undefined;
  const other = operands[0] === holder ? operands[1] : operands[0];
  const eitherSign = (size: Formula, workspace: Workspace): Formula[] => [
    ...(min[holder] < 0 ? inner(workspace.formulas.negated(size), workspace) : []),
    ...(min[holder] >= 0 || max[holder] > 0 ? inner(size, workspace) : []),
  ];
  if (kind === "abs") return eitherSign;
  if (kind === "power" && holder === operands[0] && min[other] === max[other] && min[other] > 1) {
    return (target, workspace) => {
      const { formulas } = workspace;
      return eitherSign(formulas.root(min[holder] < 0 ? formulas.apply("abs", target) : target, min[other]), workspace);
    };
  }
  if (kind === "multiply" && !contains(possibleValues(other, facts.table, domains), 0)) {
    return (target, workspace) =>
      inner(workspace.formulas.apply("divide", target, workspace.formulaOf(other)), workspace);
  }
  return undefined;
}

/** The candidates that the equation `row == 0` leaves, if it can be inverted. */
export function invertEquation(row: Row | undefined, variable: NodeId, facts: Facts): Candidates | undefined {
  const inverse = inverseOfRow(row, variable, facts, 0);
  return inverse && ((workspace) => inverse(workspace.formulas.constant(0), workspace));
}

/** The candidates that a condition leaves: an equation, or alternatives that each hold one. */
export function invertCondition(id: NodeId, variable: NodeId, facts: Facts, depth = 0): Candidates | undefined {
  const { kind, operands } = facts.table.nodes[id];
  if (kind === "equal") {
    const difference = facts.differenceOf(id);
    if (difference) return invertEquation(difference, variable, facts);
    // The difference of the sides could overflow, but each side is exact by itself.
    const holder = onlyHolder(operands, variable, facts);
    const inverse = holder === undefined ? undefined : inverseOf(holder, variable, facts, 0);
    const other = operands[0] === holder ? operands[1] : operands[0];
    return inverse && ((workspace) => inverse(workspace.formulaOf(other), workspace));
  }
  if ((kind !== "or" && kind !== "and") || operands.length > MOST_ALTERNATIVES || depth > 2) return undefined;
  const parts = operands
    .map((operand) => invertCondition(operand, variable, facts, depth + 1))
    .filter((part) => part !== undefined);
  if (kind === "and") return parts[0];
  return parts.length < operands.length ? undefined : (workspace) => parts.flatMap((part) => part(workspace));
}
