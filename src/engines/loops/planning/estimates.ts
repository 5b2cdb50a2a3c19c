// Rough odds for each constraint, from which the planner guesses how many states an order of loops visits.

import { evaluateNodes } from "../../../evaluation/evaluate.js";
import { highest, lowest, memberAtLeast, sizeOf } from "../../../model/domain.js";
import { Random } from "../../../model/numbers/random.js";
import { type NodeId, nodesBelow } from "../../../model/problem.js";
import { invertCondition } from "../reductions/invert.js";
import { isSolvable } from "../reductions/polynomial.js";
import type { Facts } from "./facts.js";
import type { Row } from "./rows.js";

export interface Filter {
  readonly scope: readonly NodeId[];
  /** The share of random assignments that pass. */
  readonly odds: number;
  /** Whether the loop over its last variable skips the values that fail, rather than testing them. */
  readonly isSkipping: boolean;
  /** For a sum: how widely each variable of the scope moves it. A partial sum already prunes. */
  readonly spreads?: readonly number[];
  /** The variables that it can give once the others are known. */
  readonly gives?: readonly NodeId[];
  /** For an item of an `allDifferent`: the group's number, and how many values the group has. */
  readonly group?: readonly [index: number, size: number];
}

export interface Estimates {
  readonly widths: readonly number[];
  readonly filters: readonly Filter[];
  /** For each variable, the filters that it is in, with its position in their scope. */
  readonly filtersOf: readonly (readonly (readonly [filter: number, position: number])[])[];
  /** The equations in which every atom is a variable. */
  readonly equations: readonly ReadonlyMap<NodeId, number>[];
}

const SAMPLES = 24;
const MOST_SAMPLED_NODES = 3000;
const MOST_INVERTED_SCOPE = 12;

/** The share of seeded random assignments that meet each condition. */
function sampleOdds(facts: Facts, conditions: readonly NodeId[]): number[] {
  const { nodes, domains } = facts.table;
  const order = nodesBelow(nodes, conditions);
  if (order.length > MOST_SAMPLED_NODES || order.some((id) => nodes[id].kind === "satisfies"))
    return conditions.map(() => 0.7);
  const random = new Random(1);
  const values = new Float64Array(nodes.length);
  const passes = conditions.map(() => 0);
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const id of order) {
      if (id >= domains.length) break;
      const [least, greatest] = [lowest(domains[id]), highest(domains[id])];
      values[id] = memberAtLeast(domains[id], Math.min(least + random.below(greatest - least + 1), greatest));
    }
    evaluateNodes(nodes, order, values);
    for (const [index, id] of conditions.entries()) passes[index] += values[id];
  }
  // Odds are rounded, so that the noise of sampling does not break ties between like conditions.
  return passes.map((count) =>
    count >= SAMPLES / 4 ? (count >= 0.8 * SAMPLES ? 0.85 : 0.5) : (count + 0.5) / SAMPLES,
  );
}

function spreadsOf(row: Row, scope: readonly NodeId[], facts: Facts): number[] {
  const spreads = new Map(scope.map((variable) => [variable, 0]));
  for (const [atom, weight] of row.terms) {
    const [min, max] = facts.rangeOf(atom);
    const variables = facts.scopeOf(atom);
    for (const variable of variables) {
      spreads.set(variable, (spreads.get(variable) ?? 0) + (Math.abs(Number(weight)) * (max - min)) / variables.length);
    }
  }
  return scope.map((variable) => spreads.get(variable) ?? 0);
}

export function estimate(facts: Facts): Estimates {
  const { nodes, domains } = facts.table;
  const widths = domains.map(sizeOf);
  const givenBy = (id: NodeId, row?: Row): NodeId[] => {
    const scope = facts.scopeOf(id);
    return scope.filter((variable) =>
      scope.length > MOST_INVERTED_SCOPE
        ? row?.terms.has(variable)
        : invertCondition(id, variable, facts) || (row && isSolvable(row, variable, facts)),
    );
  };
  const filters: Filter[] = [];
  const equations: Map<NodeId, number>[] = [];

  for (const { node, form } of facts.congruences) {
    const scope = facts.scopeOf(node);
    const isLinear = [...form.terms.keys()].every((atom) => atom < domains.length);
    if (form.modulus > 0n) {
      filters.push({ scope, odds: 1 / Number(form.modulus), isSkipping: isLinear });
      continue;
    }
    const spreads = spreadsOf(form, scope, facts);
    filters.push({
      scope,
      odds: 1 / spreads.reduce((total, spread) => total + spread, 1),
      isSkipping: true,
      spreads,
      gives: isLinear ? scope.filter((variable) => form.terms.has(variable)) : givenBy(node, form),
    });
    if (isLinear) equations.push(new Map([...form.terms].map(([atom, weight]) => [atom, Number(weight)])));
  }
  const sampled = [...facts.inequalities.map(({ node }) => node), ...facts.conditions];
  for (const [index, odds] of sampleOdds(facts, sampled).entries()) {
    const id = sampled[index];
    const scope = facts.scopeOf(id);
    const isInequality = index < facts.inequalities.length;
    const isGenerated = nodes[id].kind === "isPrime" || nodes[id].kind === "isSquare";
    const isSkipping =
      isInequality || (scope.length <= 2 && (isGenerated || scope.every((variable) => widths[variable] <= 32)));
    filters.push({
      scope,
      odds,
      isSkipping,
      gives: nodes[id].kind === "or" ? givenBy(id).filter((variable) => widths[variable] > 8) : [],
    });
  }
  for (const { operands, rows } of facts.tables) {
    const scope = [...new Set(operands.flatMap((operand) => facts.scopeOf(operand)))];
    const odds = scope.reduce((share, variable) => share / widths[variable], rows.length);
    filters.push({ scope, odds: Math.min(Math.max(odds, 1e-12), 1), isSkipping: false });
  }
  for (const [index, id] of facts.groups.entries()) {
    const [min, max] = facts.spanOf(nodes[id].operands);
    for (const item of nodes[id].operands) {
      const scope = facts.scopeOf(item);
      filters.push({
        scope,
        odds: 1 - nodes[id].operands.length / 2 / (max - min + 1 + nodes[id].operands.length / 4),
        isSkipping: scope.length === 1,
        group: [index, max - min + 1],
      });
    }
  }

  const filtersOf: [number, number][][] = widths.map(() => []);
  for (const [index, { scope }] of filters.entries()) {
    for (const [position, variable] of scope.entries()) filtersOf[variable].push([index, position]);
  }
  return { widths, filters, filtersOf, equations };
}
