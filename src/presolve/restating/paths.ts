// A list of all places in the order of a visit, with the same rule for every step, is a path. As the successor of each
// place, with one more place that joins its ends, it is a `circuit`, which can be built from wherever it is tightest.
import { definition as circuit } from "../../constraints/circuit/definition.js";
import { domainOf } from "../../model/domain.js";
import { type Node, type NodeId, type Problem, VARIABLE_NODE } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { type Demand, List } from "../structure/lists.js";

/** Fewer places are soon counted by the sets of those visited. */
const LEAST_PLACES = 16;
const MOST_PLACES = 100;

/** The demands on a path, by what they are about. */
interface Rules {
  readonly step: Demand[];
  readonly first: Demand[];
  readonly last: Demand[];
  readonly ends: Demand[];
}

function* rulesOf(list: List): Steps<Rules | undefined> {
  const { length } = list;
  const demands = yield* list.demands();
  const isDistinct = (demand: Demand): boolean => list.isPlain(demand, "allDifferent");
  if (!demands.some((demand) => isDistinct(demand) && demand.items.length === length)) return undefined;
  const rules: Rules = { step: [], first: [], last: [], ends: [] };
  const byItems = new Map([
    ["0", rules.first],
    [`${length - 1}`, rules.last],
    [`0,${length - 1}`, rules.ends],
  ]);
  for (const family of yield* list.familiesOf(demands.filter((demand) => !isDistinct(demand)))) {
    const steps = family.filter(({ items }) => items.length === 2 && items[1] === items[0] + 1);
    if (steps.length > 0 && steps.length < length - 1) return undefined;
    rules.step.push(...steps.slice(0, 1));
    for (const demand of family)
      if (!steps.includes(demand) && !byItems.get(demand.items.join())?.push(demand)) return undefined;
  }
  return rules.step.length > 0 ? rules : undefined;
}

/** Takes a problem as it was written, and gives one with as many solutions, if it is such a path. */
export function* asCircuit(problem: Problem, leastPlaces: number = LEAST_PLACES): Steps<Problem | undefined> {
  const list = List.of(problem, leastPlaces);
  if (!list || list.members.length !== list.length || list.length > MOST_PLACES) return undefined;
  const rules = yield* rulesOf(list);
  if (!rules) return undefined;
  const places = [...list.members.keys()];
  const joint = places.length;
  let isDefined = true;
  const allow = (demands: readonly Demand[], ...positions: number[]): boolean =>
    demands.every(({ order, truth }) => {
      const value = list.valueOf(order, positions);
      isDefined &&= !Number.isNaN(value);
      return value === truth;
    });
  const successors: number[][] = [];
  for (const from of places) {
    successors.push(places.filter((to) => to !== from && allow(rules.step, from, to)));
    if (allow(rules.last, from)) successors[from].push(joint);
    yield* list.pay();
  }
  successors.push(places.filter((place) => allow(rules.first, place)));

  const nodes: Node[] = successors.map(() => VARIABLE_NODE);
  const add = (node: Node): NodeId => nodes.push(node) - 1;
  const avoids = (from: NodeId, value: number): NodeId =>
    add({ kind: "notEqual", operands: [from, add({ kind: "constant", operands: [], value })] });
  const roots = [add({ kind: circuit.kind, operands: [...successors.keys()], base: 0 })];
  for (const last of places) {
    const set = domainOf(successors[joint].filter((first) => first !== last && allow(rules.ends, first, last)));
    if (rules.ends.length > 0)
      roots.push(add({ kind: "or", operands: [avoids(last, joint), add({ kind: "member", operands: [joint], set })] }));
    yield* list.pay();
  }
  const variables = successors.map((values, place) => ({ name: `after ${place}`, domain: domainOf(values) }));
  return isDefined
    ? { variables, nodes, constraints: roots.map((node) => ({ node })), shown: [...variables.keys()] }
    : undefined;
}
