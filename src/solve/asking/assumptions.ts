// Assumptions as clauses over the literals that a network already has, so that nothing is rebuilt for them.
import type { Core } from "../../engines/learning/core/core.js";
import { type Cnf, ValueClauses } from "../../engines/lowering/value-clauses.js";
import { complement, type Domain, interval } from "../../model/domain.js";
import type { Constraint, Node, NodeId } from "../../model/problem.js";

/** Past these, a fresh search takes the assumptions as constraints. */
const MOST_DEPTH = 500;
const MOST_VISITS_PER_NODE = 20;

/** The values of `x` for which `x kind value` holds; if `isMirrored`, `value kind x`. */
function valuesWhere(kind: Node["kind"], value: number, isMirrored: boolean): Domain | undefined {
  if (kind === "equal") return interval(value, value);
  if (kind === "notEqual") return complement(interval(value, value));
  if (kind !== "less" && kind !== "lessEqual") return undefined;
  const gap = Number(kind === "less");
  return isMirrored ? interval(value + gap, Infinity) : interval(-Infinity, value - gap);
}

/** A condition that says no more than that one variable is in a set. */
function asMembership(id: NodeId, nodes: readonly Node[]): readonly [variable: NodeId, set: Domain] | undefined {
  const node = nodes[id];
  if (node.kind === "variable") return [id, interval(1, 1)];
  const [left, right] = node.operands;
  if (node.kind === "member") return nodes[left].kind === "variable" ? [left, node.set] : undefined;
  if (node.operands.length !== 2) return undefined;
  const isMirrored = nodes[left].kind !== "variable";
  const variable = isMirrored ? right : left;
  const other = nodes[isMirrored ? left : right];
  if (nodes[variable].kind !== "variable") return undefined;
  if (node.kind === "equal" && left === right) return [variable, interval(-Infinity, Infinity)];
  const set = other.kind === "constant" ? valuesWhere(node.kind, other.value, isMirrored) : undefined;
  return set && [variable, set];
}

/**
 * Adds assumptions to a core's scope, if they are comparisons of variables with constants, joined by
 * `not`, `and` and `or`. Says whether they were; if not, it adds none.
 */
export function assume(core: Core, nodes: readonly Node[], assumptions: readonly Constraint[]): boolean {
  const values = new ValueClauses(core.lowered);
  let visitsLeft = MOST_VISITS_PER_NODE * nodes.length;

  function clausesOf(id: NodeId, holds: boolean, depth: number): Cnf | undefined {
    if (depth > MOST_DEPTH || --visitsLeft < 0) return undefined;
    const node = nodes[id];
    if (node.kind === "constant") return (node.value === 1) === holds ? [] : [[]];
    if (node.kind === "not") return clausesOf(node.operands[0], !holds, depth + 1);
    if (node.kind !== "and" && node.kind !== "or") {
      const membership = asMembership(id, nodes);
      return membership && values.within(membership[0], holds ? membership[1] : complement(membership[1]));
    }
    const parts = node.operands.map((operand) => clausesOf(operand, holds, depth + 1));
    if (!parts.every((part) => part !== undefined)) return undefined;
    return (node.kind === "and") === holds ? parts.flat() : values.anyOf(parts);
  }

  const all = assumptions.map(({ node }) => clausesOf(node, true, 0));
  if (!all.every((clauses) => clauses !== undefined)) return false;
  for (const clauses of all) for (const clause of clauses) core.addClause(clause);
  return true;
}
