// Variables that all differ, and are mostly tied by which is the greater, are dealt their values from the least up. The
// state is then just the set of those that have had theirs.
import { BOOLEAN, contains, domainOf, highest, interval, lowest, valuesOf } from "../../../model/domain.js";
import { type Node, type NodeId, type Problem, VARIABLE_NODE, type Variable } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import type { Linear } from "../../../presolve/normal-form/linear.js";
import { dropUnused } from "../../../presolve/prune.js";
import { WIDEST_MASK } from "../planning/conditions.js";
import { MOST_ADDED, type Recoding, Substitution } from "./recoding.js";

/** `early + gap <= late` */
interface Precedence {
  readonly early: NodeId;
  readonly late: NodeId;
  readonly gap: number;
}

interface Deal {
  /** The items, variables or constants, of each `allDifferent`; and all the variables among them. */
  readonly groups: readonly (readonly NodeId[])[];
  readonly members: readonly NodeId[];
  readonly precedences: readonly Precedence[];
  /** The positions of the constraints that are neither. */
  readonly others: readonly number[];
  /** From the least value of any member to the greatest. */
  readonly values: readonly number[];
}

function precedenceOf({ kind, operands }: Node, nodes: readonly Node[]): Precedence | undefined {
  if (kind !== "lessEqual") return undefined;
  const sign = nodes[operands[0]].kind === "sum" ? 1 : -1;
  const [sum, bound] = (sign > 0 ? operands : operands.toReversed()).map((id) => nodes[id]);
  if (sum.kind !== "sum" || bound.kind !== "constant" || sum.weights.join() !== "1,-1") return undefined;
  const [early, late] = sign > 0 ? sum.operands : sum.operands.toReversed();
  return { early, late, gap: sign * (sum.offset - bound.value) };
}

/** Undefined if the problem is not of that kind. */
export function dealOf({ variables, nodes, constraints }: Problem): Deal | undefined {
  const stated = constraints.map(({ node }) => nodes[node]);
  const isGroup = ({ kind, operands }: Node): boolean =>
    kind === "allDifferent" && operands.every((id) => id < variables.length || nodes[id].kind === "constant");
  const groups = stated.filter(isGroup).map(({ operands }) => operands);
  const grouped = new Set(groups.flat().filter((id) => id < variables.length));
  if (grouped.size === 0) return undefined;
  const precedences: Precedence[] = [];
  const others: number[] = [];
  for (const [position, node] of stated.entries()) {
    const found = precedenceOf(node, nodes);
    if (found && grouped.has(found.early) && grouped.has(found.late)) precedences.push(found);
    else if (!isGroup(node)) others.push(position);
  }
  if (precedences.length < Math.max(grouped.size / 3, 2 * others.length)) return undefined;
  const members = [...grouped];
  const least = members.reduce((min, id) => Math.min(min, lowest(variables[id].domain)), Infinity);
  const greatest = members.reduce((max, id) => Math.max(max, highest(variables[id].domain)), -Infinity);
  if (members.length * (greatest - least) > MOST_ADDED) return undefined;
  return { groups, members, precedences, others, values: valuesOf(interval(least, greatest)) };
}

/**
 * Where nothing else is asked, each value has a variable for who takes it. Values that nobody takes go to blanks, which
 * come in a fixed order.
 */
function asTakers({ variables, nodes, shown }: Problem, deal: Deal): Recoding | undefined {
  const { groups, members, precedences, others } = deal;
  const isPlain = precedences.every(({ gap }) => gap === 0 || gap === 1) && members.every((id) => shown.includes(id));
  if (groups.length > 1 || others.length > 0 || !isPlain) return undefined;
  const fixed = groups[0].map((id) => nodes[id]).flatMap((node) => (node.kind === "constant" ? node.value : []));
  const takersOf = (value: number): number[] =>
    [...members.keys()].filter((taker) => contains(variables[members[taker]].domain, value));
  const values = deal.values.filter((value) => !fixed.includes(value) && takersOf(value).length > 0);
  if (values.length < members.length || values.length > WIDEST_MASK) return undefined;

  const predecessors = values.map((_, taker) => (taker > members.length ? [taker - 1] : []));
  for (const { early, late } of precedences) predecessors[members.indexOf(late)].push(members.indexOf(early));
  const takers = values.map((value, position): Variable => {
    const blanks = [...values.keys()].slice(Math.max(position, members.length), position + members.length + 1);
    return { name: `taker of ${value}`, domain: domainOf([...takersOf(value), ...blanks]) };
  });
  const operands = takers.map((_, position) => variables.length + position);
  const all = variables.map((old, id) => (members.includes(id) ? { ...old, domain: [0, 0] } : old)).concat(takers);
  return {
    problem: {
      variables: all,
      nodes: [...all.map(() => VARIABLE_NODE), { kind: "allDifferent", operands }],
      constraints: [{ node: all.length }],
      shown: [...shown, ...operands],
    },
    way: "values",
    replaced: members,
    predecessors,
    restore(solution: Float64Array): void {
      for (const [position, id] of operands.entries())
        if (solution[id] < members.length) solution[members[solution[id]]] = values[position];
    },
  };
}

/** In general, a member becomes a truth value for "at most v", for each of its values but the last. */
function* asThresholds(problem: Problem, deal: Deal): Steps<Recoding | undefined> {
  const { variables, nodes } = problem;
  const { groups, members, precedences, others, values } = deal;
  const flags: Variable[] = [];
  const ladders = new Map(members.map((id) => [id, { rungs: valuesOf(variables[id].domain), flags: [] as NodeId[] }]));
  for (const value of values) {
    for (const [id, { rungs, flags: own }] of ladders) {
      if (rungs[own.length] !== value || own.length + 1 === rungs.length) continue;
      own.push(variables.length + flags.push({ name: `${variables[id].name} <= ${value}`, domain: BOOLEAN }) - 1);
    }
  }
  const numbers = new Map<NodeId, Linear>();
  for (const [id, { rungs, flags: operands }] of ladders) {
    const weights = operands.map((_, index) => rungs[index] - rungs[index + 1]);
    numbers.set(id, { operands, weights, offset: rungs[operands.length] });
  }

  const substitution = new Substitution(yield* dropUnused(problem, flags), numbers);
  const [no, yes] = [0, 1].map((value) => substitution.add({ kind: "constant", operands: [], value }));
  const atMost = (id: NodeId, value: number): NodeId => {
    const node = nodes[id];
    const ladder = ladders.get(id) ?? { rungs: node.kind === "constant" ? [node.value] : [], flags: [] };
    const position = ladder.rungs.findLastIndex((rung) => rung <= value);
    return position < 0 ? no : (ladder.flags[position] ?? yes);
  };
  const more: NodeId[] = [];
  const implies = (cause: NodeId, effect: NodeId): void => {
    if (cause !== no && effect !== yes && cause !== effect)
      more.push(substitution.add({ kind: "lessEqual", operands: [cause, effect] }));
  };
  for (const value of values) {
    for (const id of members) implies(atMost(id, value - 1), atMost(id, value));
    for (const { early, late, gap } of precedences) implies(atMost(late, value), atMost(early, value - gap));
    for (const group of groups) {
      const takes = group
        .map((id) => [atMost(id, value - 1), atMost(id, value)])
        .flatMap((operands) => (operands[0] === operands[1] ? [] : substitution.add({ kind: "less", operands })));
      const taken = substitution.add({ kind: "sum", operands: takes, weights: takes.map(() => 1), offset: 0 });
      const isTight = group.length === values.length && group.every((id) => ladders.has(id));
      more.push(substitution.add({ kind: isTight ? "equal" : "lessEqual", operands: [taken, yes] }));
    }
    yield;
  }
  return yield* substitution.finish("values", others, more);
}

export function* byValue(problem: Problem): Steps<Recoding | undefined> {
  const deal = dealOf(problem);
  return deal && (asTakers(problem, deal) ?? (yield* asThresholds(problem, deal)));
}
