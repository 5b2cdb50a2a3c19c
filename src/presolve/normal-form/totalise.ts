import { contains, interval } from "../../model/domain.js";
import {
  isCondition,
  isPartial,
  LEAST_OPERANDS,
  movedTo,
  type Node,
  type NodeId,
  nodeOf,
  type Problem,
} from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import type { Ranges } from "../bounds/ranges.js";
import { possibleValues } from "../bounds/truth.js";

/** Stands for the guard of a node that is always defined. */
const ALWAYS = -1;

/**
 * Makes every operation defined for all values. A divisor, exponent, index or argument that may be unfit is replaced by a harmless
 * one, and a guard that says whether it was fit joins the nearest enclosing condition.
 */
export function* totalise(problem: Problem, ranges: Ranges): Steps<Problem> {
  if (!problem.nodes.some((node) => isPartial(node.kind))) return problem;
  const domains = problem.variables.map((variable) => variable.domain);
  const nodes = problem.nodes.slice(0, domains.length);
  const moved = nodes.map((_, id) => id);
  const guards = nodes.map(() => ALWAYS);

  const add = (node: Node): NodeId => nodes.push(node) - 1;
  const constant = (value: number): NodeId => add({ operands: [], kind: "constant", value });
  const orTrue = (guard: NodeId): NodeId => (guard === ALWAYS ? constant(1) : guard);
  const isGuarded = (id: NodeId): boolean => guards[id] !== ALWAYS;

  function allOf(conditions: readonly NodeId[]): NodeId {
    const operands = conditions.filter((condition) => condition !== ALWAYS);
    return operands.length > 1 ? add({ operands, kind: "and" }) : (operands[0] ?? ALWAYS);
  }

  /** Replaces unfit entries of `operands`, and returns the node's guard. */
  function guard(node: Node, operands: NodeId[]): NodeId {
    const [first, second] = node.operands;
    const inherited = node.operands.map((operand) => guards[operand]);
    if (node.kind === "choose" && node.operands.some(isGuarded)) {
      return add({ operands: [operands[0], orTrue(inherited[1]), orTrue(inherited[2])], kind: "choose" });
    }
    if (node.kind === "element") {
      const last = node.base + operands.length - 2;
      const fit = [guards[first]];
      if (ranges.min[first] < node.base || ranges.max[first] > last || operands.length === 1) {
        fit.push(add({ operands: [operands[0]], kind: "member", set: interval(node.base, last) }));
        const capped = add({ operands: [operands[0], constant(last)], kind: "min" });
        operands[0] = add({ operands: [capped, constant(node.base)], kind: "max" });
        if (operands.length === 1) operands.push(constant(0));
      }
      if (node.operands.slice(1).some(isGuarded)) {
        fit.push(add({ ...node, operands: [operands[0], ...inherited.slice(1).map(orTrue)] }));
      }
      return allOf(fit);
    }
    if ((node.kind === "divide" || node.kind === "remainder") && contains(possibleValues(second, ranges, domains), 0)) {
      const isFit = add({ operands: [operands[1], constant(0)], kind: "notEqual" });
      inherited.push(isFit);
      operands[1] = add({ operands: [isFit, operands[1], constant(1)], kind: "choose" });
    }
    const least = node.kind === "power" ? 0 : LEAST_OPERANDS.get(node.kind);
    const last = operands.length - 1;
    if (least !== undefined && ranges.min[node.operands[last]] < least) {
      inherited.push(add({ operands: [constant(least), operands[last]], kind: "lessEqual" }));
      operands[last] = add({ operands: [operands[last], constant(least)], kind: "max" });
    }
    return allOf(inherited);
  }

  for (let id = domains.length; id < problem.nodes.length; id++) {
    if (isPausePoint(id)) yield;
    const node = problem.nodes[id];
    const operands = node.operands.map((operand) => moved[operand]);
    const isDefined = guard(node, operands);
    const isUnchanged = operands.every((operand, index) => operand === node.operands[index]);
    const total = add(isUnchanged ? node : nodeOf(node, operands));
    moved.push(isCondition(node.kind) ? allOf([isDefined, total]) : total);
    guards.push(isCondition(node.kind) ? ALWAYS : isDefined);
  }

  const { objective, shown } = problem;
  const constraints = problem.constraints.map((constraint) => movedTo(constraint, moved[constraint.node]));
  for (const id of objective ? [...shown, objective.node] : shown) {
    if (isGuarded(id)) constraints.push({ node: guards[id] });
  }
  return {
    ...problem,
    nodes,
    constraints,
    shown: shown.map((id) => moved[id]),
    objective: objective && { ...objective, node: moved[objective.node] },
  };
}
