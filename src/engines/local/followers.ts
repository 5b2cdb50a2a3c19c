// Variables that are computed and not searched: totals that an equation defines, and loads, times or "is open" Booleans
// that are best kept as low (or as high) as the other variables allow.
import { sizeOf } from "../../model/domain.js";
import { appendTo } from "../../model/multimap.js";
import type { Node, NodeId, Problem } from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import { magnitudeOf, type Ranges, rangeAt } from "../../presolve/bounds/ranges.js";
import { type Linear, LinearCollector, negate } from "../../presolve/normal-form/linear.js";

/** Below this, a rule's arithmetic and its rounding are exact. */
const LARGEST_IN_RULE = 2 ** 40;
const LARGEST_DIVISOR = 2 ** 30;
const WANTS_HIGH = 1;
const WANTS_LOW = 2;
const WANTS_BOTH = 3;

/** A constraint, as: unless an excuse holds, `linear` is at least 0. */
export interface Inequality {
  readonly constraint: NodeId;
  readonly excuses: readonly NodeId[];
  readonly linear: Linear;
  /** Whether the constraint also says that it is at most 0. */
  readonly isEquation: boolean;
}

/** An inequality, solved for its term at `position`. That is the follower, or an `element` with it as an item. */
export interface Rule {
  readonly inequality: Inequality;
  readonly position: number;
  /** The value of the element's index that picks the follower. */
  readonly index?: number;
}

export interface Follower {
  readonly variable: NodeId;
  /** 1 if it takes the least value that its rules allow, and -1 if the greatest. */
  readonly sign: number;
  readonly rules: readonly Rule[];
}

/** How likely an alternative is to be what its constraint is about, and not an excuse. 0 if it is no comparison. */
function rankOf(nodes: readonly Node[], id: NodeId): number {
  const { kind, operands } = nodes[id];
  if (kind !== "lessEqual" && kind !== "equal") return 0;
  return operands.some((side) => nodes[side].kind === "sum" || nodes[side].kind === "element") ? 2 : 1;
}

/** Whether a rule does all the work of its constraint. With a divisor, the constraint says better how far it is broken. */
export function coversConstraint({ inequality, position, index }: Rule): boolean {
  return !inequality.isEquation && index === undefined && Math.abs(inequality.linear.weights[position]) === 1;
}

function inequalityOf({ nodes }: Problem, ranges: Ranges, constraint: NodeId): Inequality | undefined {
  const node = nodes[constraint];
  const parts = node.kind === "or" ? node.operands : [constraint];
  const ranks = parts.map((id) => rankOf(nodes, id));
  const highest = ranks.reduce((most, rank) => Math.max(most, rank), 1);
  const comparisons = parts.filter((_, at) => ranks[at] === highest);
  const collector = new LinearCollector(nodes, ranges);
  const main = comparisons.length === 1 ? nodes[comparisons[0]] : undefined;
  if (main) collector.add(-1, main.operands[0], Infinity).add(1, main.operands[1], Infinity);
  else {
    collector.addConstant(-1);
    for (const id of parts) {
      if (nodes[id].kind === "not") collector.addConstant(1).add(-1, nodes[id].operands[0]);
      else collector.add(1, id);
    }
  }
  const linear = collector.result();
  if (!linear) return undefined;
  const { operands, weights, offset } = linear;
  const size = operands.reduce(
    (sum, id, at) => sum + Math.abs(weights[at]) * magnitudeOf(rangeAt(ranges, id)),
    Math.abs(offset),
  );
  if (size > LARGEST_IN_RULE || weights.some((weight) => Math.abs(weight) > LARGEST_DIVISOR)) return undefined;
  const excuses = main ? parts.filter((id) => id !== comparisons[0]) : [];
  return { constraint, excuses, linear, isEquation: main?.kind === "equal" };
}

/** The variables that a term may stand for: itself, or the items of an `element`, each with its index. */
function variablesIn(nodes: readonly Node[], id: NodeId): [variable: NodeId, index?: number][] {
  const node = nodes[id];
  if (node.kind === "variable") return [[id]];
  if (node.kind !== "element") return [];
  return node.operands.flatMap((item, at) =>
    at > 0 && nodes[item].kind === "variable" ? [[item, node.base + at - 1]] : [],
  );
}

/** Equations without excuses, each solved for a variable that no earlier one reads, and whose range seldom stops it. */
function findDefinitions(
  problem: Problem,
  ranges: Ranges,
  equations: Inequality[],
  isFree: (id: NodeId) => boolean,
): Follower[] {
  const { nodes } = problem;
  const read = new Set<NodeId>();
  const markRead = (ids: readonly NodeId[]): void => {
    const pending = ids.slice();
    for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
      if (read.has(id)) continue;
      read.add(id);
      // Which item is read depends on the index, so `time[i] == time[previous[i]] + 1` need not be circular.
      for (const operand of nodes[id].operands.slice(0, nodes[id].kind === "element" ? 1 : undefined))
        pending.push(operand);
    }
  };
  const width = (id: NodeId): number => ranges.max[id] - ranges.min[id];
  return equations.flatMap((equation) => {
    const { operands, weights } = equation.linear;
    markRead(operands.filter((id) => nodes[id].kind !== "variable"));
    const widths = operands.map((id, at) => Math.abs(weights[at]) * width(id));
    const widest = widths.reduce((most, one) => Math.max(most, one), 0);
    const peers = operands.filter((id, at) => nodes[id].kind === "variable" && widths[at] === widest).length;
    let position = -1;
    for (const [at, id] of operands.entries()) {
      const isRoomy = operands.length <= 2 || (peers <= 2 && width(id) > 1 && (peers === 0 || widths[at] === widest));
      if (isFree(id) && !read.has(id) && Math.abs(weights[at]) === 1 && isRoomy) position = at;
    }
    if (position < 0) return [];
    markRead(operands);
    const linear = weights[position] > 0 ? equation.linear : negate(equation.linear);
    return [{ variable: operands[position], sign: 1, rules: [{ inequality: { ...equation, linear }, position }] }];
  });
}

/** Of an equation such as `load[b] == load[a] + 5`, the half that pushes the greater side up. */
function risingHalf(nodes: readonly Node[], ranges: Ranges, equation: Inequality): Inequality {
  const { operands, weights, offset } = equation.linear;
  const held = operands.map((id) => variablesIn(nodes, id).length > 0);
  const rest = operands.reduce((sum, id, at) => (held[at] ? sum : sum + weights[at] * ranges.max[id]), offset);
  const heldWeights = weights.filter((_, at) => held[at]);
  const isRising = heldWeights.length === 1 ? heldWeights[0] > 0 : rest <= 0;
  return isRising ? equation : { ...equation, linear: negate(equation.linear) };
}

function flipped(wants: number): number {
  return ((wants & WANTS_HIGH) << 1) | (wants >> 1);
}

/** Hands down, from each node to its operands, the directions in which something would gain by a change. */
function spreadWants(nodes: readonly Node[], wants: Uint8Array): void {
  for (let id = nodes.length - 1; id >= 0; id--) {
    const node = nodes[id];
    const want = wants[id];
    if (want === 0) continue;
    for (const [at, operand] of node.operands.entries()) {
      const { kind } = node;
      if (kind === "sum") wants[operand] |= node.weights[at] > 0 ? want : flipped(want);
      else if (kind === "not" || (kind === "lessEqual" && at === 0)) wants[operand] |= flipped(want);
      else if (kind === "element" || kind === "choose") wants[operand] |= at === 0 ? WANTS_BOTH : want;
      else wants[operand] |= ["lessEqual", "and", "or", "min", "max"].includes(kind) ? want : WANTS_BOTH;
    }
  }
}

/** The variables that nothing wants moved by `sign`, except inequalities in which no other such variable could do it. */
function findPushed(
  problem: Problem,
  inequalities: readonly Inequality[],
  wants: Uint8Array,
  sign: number,
  isFree: (id: NodeId) => boolean,
): Map<NodeId, Rule[]> {
  const rulesOf = new Map<NodeId, Rule[]>();
  const barred = new Set<NodeId>();
  const isCandidate = (id: NodeId): boolean => isFree(id) && (wants[id] & (sign > 0 ? WANTS_HIGH : WANTS_LOW)) === 0;
  for (const inequality of inequalities) {
    const { operands, weights } = inequality.linear;
    const terms = operands.map((id, at) =>
      sign * weights[at] > 0 ? variablesIn(problem.nodes, id).filter(([variable]) => isCandidate(variable)) : [],
    );
    const isShared = terms.filter((variables) => variables.length > 0).length > 1;
    for (const [position, variables] of terms.entries()) {
      for (const [variable, index] of variables) {
        if (isShared) barred.add(variable);
        appendTo(rulesOf, variable, { inequality, position, index });
      }
    }
  }
  for (const variable of barred) rulesOf.delete(variable);
  return rulesOf;
}

/** Followers among the variables that are not `claimed`, which they join. `constraints` are those still to be met. */
export function* findFollowers(
  problem: Problem,
  ranges: Ranges,
  constraints: readonly NodeId[],
  claimed: Set<NodeId>,
): Steps<Follower[]> {
  const { nodes, variables, objective } = problem;
  const isFree = (id: NodeId): boolean =>
    variables[id]?.domain.length === 2 && sizeOf(variables[id].domain) > 1 && !claimed.has(id);
  const wants = new Uint8Array(nodes.length);
  if (objective) wants[objective.node] = objective.sense === "maximize" ? WANTS_HIGH : WANTS_LOW;
  const equations: Inequality[] = [];
  const inequalities: Inequality[] = [];
  for (const [index, id] of constraints.entries()) {
    if (isPausePoint(4 * index + 3)) yield;
    const inequality = inequalityOf(problem, ranges, id);
    if (!inequality) wants[id] |= WANTS_HIGH;
    else if (!inequality.isEquation) inequalities.push(inequality);
    else if (inequality.excuses.length > 0) inequalities.push(risingHalf(nodes, ranges, inequality));
    else equations.push(inequality);
  }
  const followers = findDefinitions(problem, ranges, equations, isFree);
  for (const { variable } of followers) claimed.add(variable);
  for (const { constraint } of equations) wants[constraint] |= WANTS_HIGH;
  yield;
  for (const { excuses, linear } of inequalities) {
    for (const id of excuses) wants[id] |= WANTS_HIGH;
    for (const [at, id] of linear.operands.entries()) {
      const want = linear.weights[at] > 0 ? WANTS_HIGH : WANTS_LOW;
      const { kind, operands } = nodes[id];
      if (kind !== "element") wants[id] |= kind === "variable" ? 0 : want;
      else
        for (const [place, item] of operands.entries())
          wants[item] |= place === 0 ? WANTS_BOTH : nodes[item].kind === "variable" ? 0 : want;
    }
  }
  spreadWants(nodes, wants);
  const solved = new Set<Inequality>();
  for (const sign of [1, -1]) {
    yield;
    const pushed = [...findPushed(problem, inequalities, wants, sign, isFree)].filter(([, rules]) =>
      rules.every(({ inequality }) => !solved.has(inequality)),
    );
    for (const [variable, rules] of pushed) {
      for (const { inequality } of rules) solved.add(inequality);
      claimed.add(variable);
      followers.push({ variable, sign, rules });
    }
  }
  return followers;
}
