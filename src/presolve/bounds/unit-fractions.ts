// Unit fractions. With its denominators cleared, `1/x + 1/y + 1/z == 4/97` bounds nothing by intervals. But the greatest of
// the fractions still to be chosen is at least their mean, so few values fit, and each unknown keeps only those.

import { type Domain, domainOf, intersect, lowest, sizeOf } from "../../model/domain.js";
import { LIMIT } from "../../model/numbers/arithmetic.js";
import { type NodeId, type Problem, withDomains } from "../../model/problem.js";
import { finish, type Steps } from "../../model/steps.js";
import type { Finding } from "../finding.js";
import { rangesOf } from "./ranges.js";
import { tighten } from "./tighten.js";

const MOST_VARIABLES = 6;
const MOST_NODES = 200;
/** Fewer assignments are searched as quickly. */
const LEAST_ASSIGNMENTS = 1e8;
const MOST_TRIALS = 5_000_000;
const TRIALS_PER_TIGHTENING = 500;

/** By node: its variables as bits, or -1 unless it is a polynomial with no variable multiplied by itself. */
function scopesOf({ nodes }: Problem): number[] {
  const scopes: number[] = [];
  for (const [id, { kind, operands }] of nodes.entries()) {
    const parts = operands.map((operand) => scopes[operand]);
    const isFit = kind === "multiply" ? !(parts[0] & parts[1]) : kind === "sum" || parts.length === 0;
    scopes.push(isFit ? parts.reduce((all, part) => all | part, kind === "variable" ? 1 << id : 0) : -1);
  }
  return scopes;
}

/**
 * An equation of two such polynomials, divided by the product of its variables: the total, and then by variable the
 * numerator of its fraction. Their values at 0 and 1 tell the coefficients. Empty if a monomial lacks two variables.
 */
function fractionsOf([left, right]: readonly NodeId[], scope: number, problem: Problem): number[] {
  const { variables } = problem;
  const valueWithZeros = (zeros: number): number => {
    const point = variables.map((_, id) => domainOf([1 & ~(zeros >> id)]));
    const { min, max } = finish(rangesOf(withDomains(problem, point)));
    return max[left] - min[right] === min[left] - max[right] ? min[left] - min[right] : Number.NaN;
  };
  for (let zeros = scope; zeros > 0; zeros = (zeros - 1) & scope)
    if (zeros & (zeros - 1) && valueWithZeros(zeros) !== 0) return [];
  const numerators = variables.map((_, id) => (scope >> id) & 1 && valueWithZeros(1 << id));
  const total = numerators.reduce((rest, numerator) => rest + numerator, -valueWithZeros(0));
  return [total, ...numerators].map((value) => value * Math.sign(total));
}

/** The problem must be simplified. It is returned as it is if nothing is learnt; a domain may be left empty. */
export function* keepToUnitFractions(problem: Problem, findings: Finding[]): Steps<Problem> {
  const { nodes, variables, constraints } = problem;
  const domains = variables.map(({ domain }) => domain);
  const assignments = domains.reduce((product, domain) => product * sizeOf(domain), 1);
  if (domains.length > MOST_VARIABLES || nodes.length > MOST_NODES || assignments < LEAST_ASSIGNMENTS) return problem;
  const scopes = scopesOf(problem);
  for (const { kind, operands } of constraints.map(({ node }) => nodes[node])) {
    const scope = scopes[operands[0]] | scopes[operands[1]];
    if (kind !== "equal" || scope < 0) continue;
    const [total, ...numerators] = fractionsOf(operands, scope, problem);
    const ids = [...domains.keys()].filter((id) => (scope >> id) & 1);
    if (!ids.every((id) => numerators[id] > 0 && lowest(domains[id]) > 0)) continue;
    const seen = domains.map((): number[] => []);
    let trials = 0;
    /** The fractions of `open` add up to `top / bottom`, and none is greater than `most`. */
    const choose = (open: NodeId[], top: number, bottom: number, most: number, chosen: Domain[]): void => {
      if (open.length > 0 !== top > 0 || top < 0) return;
      // One last fraction is worked out more quickly than the other conditions are asked.
      if (open.length !== 1) {
        trials += TRIALS_PER_TIGHTENING;
        if (!finish(tighten(withDomains(problem, chosen)))) return;
      }
      if (top === 0) for (const id of ids) seen[id].push(chosen[id][0]);
      for (const id of open) {
        const rest = open.filter((next) => next !== id);
        const numerator = numerators[id];
        const scaled = numerator * bottom;
        if (open.length * scaled > LIMIT) trials = MOST_TRIALS;
        let value = Math.max(Math.ceil(scaled / top), Math.floor(numerator / most));
        for (; value * top <= open.length * scaled && ++trials < MOST_TRIALS; value++)
          choose(rest, top * value - scaled, bottom * value, numerator / value, chosen.with(id, [value, value]));
      }
    };
    yield;
    choose(ids, total, 1, Infinity, domains);
    if (trials >= MOST_TRIALS) continue;
    findings.push({ rule: "unit fractions", variables: ids });
    for (const id of ids) domains[id] = intersect(domains[id], domainOf(seen[id]));
    return withDomains(problem, domains);
  }
  return problem;
}
