// What each value of a variable adds to the cost, as far as that does not depend on the other variables.
import { evaluateNodes } from "../../evaluation/evaluate.js";
import { sizeOf, valuesOf } from "../../model/domain.js";
import { appendTo } from "../../model/multimap.js";
import { type NodeId, nodesBelow } from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import { inputsOf, NONE } from "../../presolve/structure/dependence.js";
import type { Lowered } from "../lowering/lower.js";
import { type CostTerm, costTermsOf } from "./cost-terms.js";

/** A variable's values, cheapest first, and their costs. */
export interface PriceList {
  readonly variable: NodeId;
  readonly values: readonly number[];
  readonly costs: readonly number[];
}

export interface ValueCosts {
  readonly terms: readonly CostTerm[];
  readonly priceLists: readonly PriceList[];
  /** The terms that no price list covers. */
  readonly others: readonly CostTerm[];
}

const MOST_EVALUATIONS = 4_000_000;

/** Traces the cost through sums, indexing and conditions to the variables that have a flag for each value. */
export function* valueCostsOf(lowered: Lowered): Steps<ValueCosts> {
  const { problem, network, variables } = lowered;
  const { nodes } = problem;
  const { terms } = costTermsOf(lowered);
  const { first, second } = inputsOf(problem, (variable) => variable);
  const others: CostTerm[] = [];
  const byVariable = new Map<NodeId, CostTerm[]>();
  for (const term of terms) {
    const variable = second[term.node] === NONE ? first[term.node] : NONE;
    if (variable === NONE || !network.equalities.hasFlags(variables[variable].signed)) others.push(term);
    else appendTo(byVariable, variable, term);
  }
  const scratch = new Float64Array(nodes.length);
  const priceLists: PriceList[] = [];
  let evaluations = 0;
  for (const [variable, own] of byVariable) {
    const { domain } = problem.variables[variable];
    const below = nodesBelow(
      nodes,
      own.map((term) => term.node),
    );
    const operations = below.filter((id) => nodes[id].kind !== "constant");
    const size = sizeOf(domain) * operations.length;
    if (evaluations + size > MOST_EVALUATIONS || isPausePoint(priceLists.length)) yield;
    if (evaluations + size > MOST_EVALUATIONS) {
      others.push(...own);
      continue;
    }
    evaluations += size;
    evaluateNodes(nodes, below, scratch);
    const priced = valuesOf(domain).map((value) => {
      scratch[variable] = value;
      evaluateNodes(nodes, operations, scratch);
      return { value, cost: own.reduce((total, { weight, sign, node }) => total + weight * sign * scratch[node], 0) };
    });
    priced.sort((left, right) => left.cost - right.cost);
    priceLists.push({ variable, values: priced.map(({ value }) => value), costs: priced.map(({ cost }) => cost) });
    network.charge(10 * size);
    if (size > 100) yield;
  }
  return { terms, priceLists, others };
}
