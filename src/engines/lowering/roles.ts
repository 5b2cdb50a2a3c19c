import { isCondition, type Node, type NodeId, type Problem } from "../../model/problem.js";
import { magnitudeOf, rangeAt } from "../../presolve/bounds/ranges.js";
import { differenceOf } from "../../presolve/normal-form/linear.js";
import type { Presolved } from "../../presolve/presolve.js";

/** A condition's literal must imply it. */
export const IMPLIES = 1;
/** A condition must imply its literal. With `IMPLIES`, the literal is its value; every number has both. */
export const IMPLIED = 2;
export const BOTH: number = IMPLIES | IMPLIED;

/** Offsets add up along a chain of aliases, so values near the limit of arithmetic are left alone. */
const LARGEST_ALIASED = 2 ** 48;

/** A node equals `sign * other + offset`. */
interface Alias {
  readonly other: NodeId;
  readonly sign: number;
  readonly offset: number;
}

/** Stands as `other` in an alias for a constant. */
export const NO_NODE: NodeId = -1;

/** What each node is needed for, found before anything is posted. */
export interface Roles {
  /** By node: `IMPLIES`, `IMPLIED`, both, or 0 if only a whole constraint or nothing uses it. */
  readonly needs: Uint8Array;
  /** The nodes that an equation makes a view of an earlier variable, or a constant. */
  readonly aliases: ReadonlyMap<NodeId, Alias>;
  /** By node: how many values it is compared with, to see whether it equals them. */
  readonly askedValues: Int32Array;
  /** The constraints that are not said by an alias. */
  readonly constraints: readonly NodeId[];
}

/** Whether no literal of a variable can stand for a condition. */
function needsOwnLiteral({ kind, operands }: Node, nodes: readonly Node[]): boolean {
  if (kind === "and" || kind === "or") return true;
  return operands.some((operand) => nodes[operand].kind === "sum" && nodes[operand].operands.length > 2);
}

function findAliases({ problem, ranges }: Presolved, aliases: Map<NodeId, Alias>): NodeId[] {
  const { nodes, variables } = problem;
  /** Follows a variable's aliases to the end, and shortens the way for next time. */
  const resolve = (variable: NodeId): Alias => {
    let result = { other: variable, sign: 1, offset: 0 };
    for (let step = aliases.get(variable); step; step = aliases.get(step.other)) {
      result = { other: step.other, sign: result.sign * step.sign, offset: result.offset + result.sign * step.offset };
    }
    if (result.other !== variable) aliases.set(variable, result);
    return result;
  };
  const isAlias = (id: NodeId): boolean => {
    const linear = nodes[id].kind === "equal" ? differenceOf(nodes[id], nodes, ranges) : undefined;
    if (!linear || linear.operands.length > 2 || linear.operands.length === 0) return false;
    const { operands, weights, offset } = linear;
    if (
      weights.some((weight) => Math.abs(weight) !== 1) ||
      operands.some((operand) => magnitudeOf(rangeAt(ranges, operand)) > LARGEST_ALIASED)
    )
      return false;
    const [last, lastWeight] = [operands[operands.length - 1], weights[operands.length - 1]];
    if (last >= variables.length) {
      if (
        aliases.has(last) ||
        nodes[last].kind === "sum" ||
        (isCondition(nodes[last].kind) && !(operands.length === 2 && needsOwnLiteral(nodes[last], nodes))) ||
        (operands.length === 2 && operands[0] >= variables.length)
      )
        return false;
      aliases.set(last, {
        other: operands.length === 2 ? operands[0] : NO_NODE,
        sign: -weights[0] * lastWeight,
        offset: 0 - offset * lastWeight,
      });
      return true;
    }
    if (operands.length === 1) return false;
    const ends = operands
      .map((operand, index) => ({ ...resolve(operand), weight: weights[index] }))
      .sort((left, right) => left.other - right.other);
    const [early, late] = ends;
    if (early.other === late.other) return false;
    const factor = -late.weight * late.sign;
    const rest = offset + early.weight * early.offset + late.weight * late.offset;
    aliases.set(late.other, {
      other: early.other,
      sign: factor * early.weight * early.sign,
      offset: factor * rest + 0,
    });
    return true;
  };
  return problem.constraints.map(({ node }) => node).filter((id) => !isAlias(id));
}

function spreadNeeds({ nodes }: Problem, constraints: readonly NodeId[], needs: Uint8Array): void {
  const isRequired = new Uint8Array(nodes.length);
  for (let index = 0; index < constraints.length; index++) isRequired[constraints[index]] = 1;
  for (let id = nodes.length - 1; id >= 0; id--) {
    const need = needs[id] | (isRequired[id] === 1 ? IMPLIES : 0);
    if (need === 0) continue;
    const { kind, operands } = nodes[id];
    let passed = BOTH;
    if (kind === "and" || kind === "or") passed = need;
    if (kind === "not" && need !== BOTH) passed = BOTH ^ need;
    for (let index = 0; index < operands.length; index++) needs[operands[index]] |= passed;
  }
}

export function assignRoles(presolved: Presolved): Roles {
  const { problem } = presolved;
  const aliases = new Map<NodeId, Alias>();
  const constraints = findAliases(presolved, aliases);
  const needs = new Uint8Array(problem.nodes.length);
  for (const id of aliases.keys()) needs[id] = BOTH;
  if (problem.objective) needs[problem.objective.node] = BOTH;
  spreadNeeds(problem, constraints, needs);
  const askedValues = new Int32Array(problem.nodes.length);
  for (const { kind, operands } of problem.nodes)
    if ((kind === "equal" || kind === "notEqual") && problem.nodes[operands[1]].kind === "constant")
      askedValues[operands[0]]++;
  return { needs, askedValues, aliases, constraints };
}
