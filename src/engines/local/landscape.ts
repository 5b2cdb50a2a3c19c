// A problem as local search sees it: what is searched, what follows from that, and what is to be made small.
import { definitionOf, named } from "../../constraints/registry.js";
import { type Domain, domainOf, highest, isSingleton, lowest } from "../../model/domain.js";
import { type GlobalNode, isGlobal, type NodeId, type Problem } from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import type { Ranges } from "../../presolve/bounds/ranges.js";
import { encodingOf } from "../lowering/globals.js";
import { Blueprint, cellOf, DEMAND, DISTANCE, FLAG, FOLLOWER, type Form, formOf, GIVEN, WITHIN } from "./blueprint.js";
import { type BooleanChoice, findChoices } from "./choices.js";
import { type CostCells, costCellsOf } from "./cost.js";
import { coversConstraint, type Follower, findFollowers, type Inequality, type Rule } from "./followers.js";
import { Graph } from "./graph.js";
import { Translator } from "./translate.js";

/** A global that moves keep true, and the cells of its operands. */
export interface Kept {
  readonly node: GlobalNode;
  readonly cells: readonly number[];
}

export interface Landscape {
  /** Its first cells are the problem's variables. */
  readonly graph: Graph;
  /** The cells that moves change, and their domains. */
  readonly decisions: ReadonlyMap<number, Domain>;
  readonly choices: ReadonlyMap<number, BooleanChoice>;
  readonly kept: readonly Kept[];
  /** While the kept globals hold, these cells are all 0 only at a solution. */
  readonly violations: readonly number[];
  readonly costCells: CostCells;
}

/** Of two globals that share a variable, the one that implies more is kept: it is the harder to meet by chance. */
function findKept({ variables, nodes, constraints }: Problem, claimed: Set<NodeId>): NodeId[] {
  const rank = (id: NodeId): number => (definitionOf((nodes[id] as GlobalNode).kind).areOperandsDistinct ? 0 : 1);
  const globals = constraints.map(({ node }) => node).filter((id) => isGlobal(nodes[id]));
  return globals
    .sort((left, right) => rank(left) - rank(right))
    .filter((id) => {
      const node = nodes[id] as GlobalNode;
      const open = node.operands.filter((operand) => nodes[operand].kind !== "constant");
      if (!encodingOf(node.kind).local?.keeper || new Set(open).size < open.length) return false;
      if (open.some((operand) => nodes[operand].kind !== "variable" || claimed.has(operand))) return false;
      const domains = node.operands.map((operand) => {
        const item = nodes[operand];
        return item.kind === "constant" ? [item.value, item.value] : variables[operand].domain;
      });
      if (encodingOf(node.kind).local?.canKeep?.(named(node, domains)) === false) return false;
      for (const operand of open) claimed.add(operand);
      return true;
    });
}

/** Adds a cell for a choice, of which its Booleans become the flags. */
function addChoice(blueprint: Blueprint, { options, labels }: BooleanChoice, domain: Domain): number {
  const cell = blueprint.add(cellOf(GIVEN, lowest(domain), highest(domain)));
  blueprint.flags.set(cell, new Map(options.map((option, index) => [labels[index], option])));
  for (const [index, option] of options.entries())
    blueprint.cells[option] = cellOf(FLAG, 0, 1, { inputs: [cell], low: labels[index] });
  return cell;
}

/** Adds the cell for what a follower's rules demand. Returns the violation of demanding more than its range allows. */
function addFollower(
  translator: Translator,
  { variable, sign, rules }: Follower,
  sources: Map<Inequality, Form>,
): number {
  const { blueprint, nodes } = translator;
  const guardOf = ({ inequality: { excuses, linear }, position, index }: Rule): number => {
    const unexcused = translator.noneOf(excuses);
    if (index === undefined) return unexcused;
    const picked = blueprint.flag(translator.cell(nodes[linear.operands[position]].operands[0]), index);
    if (excuses.length === 0) return picked;
    return blueprint.linear(WITHIN, { inputs: [unexcused, picked], weights: [1, 1], offset: 0 }, 2, 2);
  };
  const sourceOf = ({ inequality, position }: Rule): Form => {
    const { operands, weights, offset } = inequality.linear;
    const others = (_: number, at: number): boolean => at !== position;
    const rest =
      sources.get(inequality) ?? (translator.combine(operands.filter(others), weights.filter(others), offset) as Form);
    const source = rest.inputs.length === 1 ? rest : formOf(blueprint.sum(rest));
    sources.set(inequality, source);
    return source;
  };
  const inputs: number[] = [];
  const weights: number[] = [];
  for (const rule of rules) {
    const source = sourceOf(rule);
    inputs.push(guardOf(rule), source.inputs[0]);
    weights.push(-source.offset, -source.weights[0]);
  }
  const divisors = rules.map(({ inequality, position }) => Math.abs(inequality.linear.weights[position]));
  const { min, max } = blueprint.cells[variable];
  const [low, high] = sign > 0 ? [min, max] : [-max, -min];
  const demand = blueprint.add(cellOf(DEMAND, low, Infinity, { inputs, weights, divisors, low }));
  blueprint.cells[variable] = cellOf(FOLLOWER, min, max, { inputs: [demand], weights: [sign] });
  return blueprint.linear(DISTANCE, formOf(demand), -Infinity, high);
}

export function* landscapeOf(problem: Problem, ranges: Ranges, mayFollow: boolean): Steps<Landscape> {
  const { variables, nodes, objective } = problem;
  const claimed = new Set<NodeId>();
  const keptIds = findKept(problem, claimed);
  const found = findChoices(problem, claimed);
  yield;
  const met = new Set([...keptIds, ...found.map(({ constraint }) => constraint)]);
  const unmet = (): NodeId[] => problem.constraints.map(({ node }) => node).filter((id) => !met.has(id));
  const followers = mayFollow ? yield* findFollowers(problem, ranges, unmet(), claimed) : [];
  for (const { rules } of followers)
    for (const rule of rules) if (coversConstraint(rule)) met.add(rule.inequality.constraint);

  const blueprint = new Blueprint();
  for (const { domain } of variables) blueprint.add(cellOf(GIVEN, lowest(domain), highest(domain)));
  const choices = new Map<number, BooleanChoice>();
  const domains = new Map(variables.map(({ domain }, id) => [id, domain]));
  for (const choice of found) {
    const domain = domainOf(choice.isOptional ? [0, ...choice.labels] : choice.labels);
    const cell = addChoice(blueprint, choice, domain);
    choices.set(cell, choice);
    domains.set(cell, domain);
  }

  const translator = new Translator(problem, ranges, blueprint);
  const parts = (id: NodeId): readonly NodeId[] =>
    nodes[id].kind === "or"
      ? nodes[id].operands.flatMap((part) => (translator.isGraded(part) ? nodes[part].operands : part))
      : nodes[id].operands;
  const ruleTerms = [...new Set(followers.flatMap(({ rules }) => rules.map(({ inequality }) => inequality)))].flatMap(
    ({ excuses, linear }) => [...excuses, ...linear.operands],
  );
  yield* translator.prepare([...unmet().flatMap(parts), ...ruleTerms, ...(objective ? [objective.node] : [])]);
  const violations: number[] = [];
  const sources = new Map<Inequality, Form>();
  for (const follower of followers)
    if (isPausePoint(16 * violations.push(addFollower(translator, follower, sources)) - 1)) yield;
  for (const id of unmet()) if (isPausePoint(4 * violations.push(translator.violation(id)) - 1)) yield;
  const kept = keptIds.map((id) => ({
    node: nodes[id] as GlobalNode,
    cells: nodes[id].operands.map((operand) => translator.cell(operand)),
  }));
  const costCells = costCellsOf(translator, objective);
  const decisions = new Map(
    [...domains].filter(([cell, domain]) => blueprint.cells[cell].operation === GIVEN && !isSingleton(domain)),
  );
  return {
    graph: yield* Graph.build(blueprint),
    decisions,
    choices,
    kept,
    violations: violations.concat(
      ...[costCells.whole, ...costCells.bottlenecks].map((bottleneck) => bottleneck?.caps ?? []),
    ),
    costCells,
  };
}
