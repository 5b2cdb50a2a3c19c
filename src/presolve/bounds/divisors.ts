// What an equation says about divisibility. An unknown that must divide a constant keeps only the divisors, and so
// does one that must divide that unknown.

import { domainOf, intersect, sizeOf } from "../../model/domain.js";
import { isPrime, LIMIT } from "../../model/numbers/arithmetic.js";
import { type Node, type NodeId, type Problem, withDomains } from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import type { Finding } from "../finding.js";
import { differenceOf, type Linear, LinearCollector, negate } from "../normal-form/linear.js";
import { type Ranges, rangesOf } from "./ranges.js";

/** In every solution, `multiple` is a whole number times `divisor`. */
export interface Divisibility {
  readonly divisor: Linear;
  readonly multiple: Linear;
}

/** Each factor of an equation is tried against each of its terms. */
const MOST_TERMS = 8;
const MOST_FACTORS = 64;
/** A smaller domain is searched as quickly as it is factorised. */
const LEAST_SIZE = 100;
const TRIALS_PER_PAUSE = 2 ** 18;
/** Factorising a number above this is worth a pause of its own. */
const LEAST_SLOW = 2 ** 30;

/** What a node is the product of. Past a few dozen factors, some of them are still products. */
export function factorsOf(id: NodeId, nodes: readonly Node[]): NodeId[] {
  const factors = [id];
  for (let at = 0; at < factors.length && factors.length < MOST_FACTORS; ) {
    const { kind, operands } = nodes[factors[at]];
    if (kind === "multiply") factors.splice(at, 1, ...operands);
    else at++;
  }
  return factors;
}

/**
 * Takes a simplified condition modulo each factor and divisor in it, if it is an equation. The products and common
 * multiples with that factor vanish, and a remainder becomes its dividend. So `k % p == 1` makes `p` divide `k - 1`,
 * and `w*h == k` makes `w` divide `k`.
 */
export function divisibilitiesOf(condition: NodeId, nodes: readonly Node[], ranges: Ranges): Divisibility[] {
  const node = nodes[condition];
  // An equation of a value in 0..1 with 0 has become a negation.
  const negated = node.kind === "not" ? { operands: node.operands, weights: [1], offset: 0 } : undefined;
  const equation = node.kind === "equal" ? differenceOf(node, nodes, ranges) : negated;
  if (!equation || equation.operands.length > MOST_TERMS) return [];
  const { operands, weights, offset } = equation;
  const moduli = operands.map((atom) => {
    const { kind, operands: parts } = nodes[atom];
    if (kind === "multiply") return factorsOf(atom, nodes);
    return kind === "lcm" ? parts : kind === "remainder" ? [parts[1]] : [];
  });
  return [...new Set(moduli.flat())].flatMap((modulus) => {
    const rest = new LinearCollector(nodes, ranges).addConstant(-offset);
    for (const [at, atom] of operands.entries()) {
      if (!moduli[at].includes(modulus)) rest.add(atom === modulus ? 0 : -weights[at], atom);
      else if (nodes[atom].kind === "remainder") rest.add(-weights[at], nodes[atom].operands[0], Infinity);
    }
    const divisor = new LinearCollector(nodes, ranges).add(1, modulus, Infinity).result();
    const multiple = rest.result();
    return divisor?.operands.length && multiple
      ? [{ divisor, multiple: multiple.weights[0] < 0 ? negate(multiple) : multiple }]
      : [];
  });
}

/** The positive divisors of a positive number, in no order. */
function* divisorsOf(value: number): Steps<number[]> {
  const divisors = [1];
  for (let rest = value, prime = 2; rest > 1; ) {
    if (isPrime(rest)) prime = rest;
    while (Math.trunc(rest / prime) * prime !== rest) if (++prime % TRIALS_PER_PAUSE === 0) yield;
    const coprime = divisors.length;
    for (; rest % prime === 0; rest /= prime)
      for (const divisor of divisors.slice(-coprime)) divisors.push(divisor * prime);
  }
  return divisors;
}

/** The problem must be simplified. It is returned as it is if nothing is learnt; a domain may be left empty. */
export function* keepToDivisors(problem: Problem, findings: Finding[]): Steps<Problem> {
  const { nodes, variables } = problem;
  if (!nodes.some(({ kind }) => kind === "multiply" || kind === "remainder" || kind === "lcm")) return problem;
  const ranges = yield* rangesOf(problem);
  const domains = variables.map(({ domain }) => domain);
  const before = findings.length;
  /** What must divide a constant, and by variable what must divide a multiple of that. */
  const known: [divisor: Linear, size: number][] = [];
  const waiting = new Map<NodeId, Divisibility[]>();
  for (const [position, { node }] of problem.constraints.entries()) {
    if (isPausePoint(position)) yield;
    for (const found of divisibilitiesOf(node, nodes, ranges)) {
      const { operands, offset } = found.multiple;
      if (operands.length === 0) known.push([found.divisor, Math.abs(offset)]);
      else if (operands.length === 1 && offset === 0 && !waiting.get(operands[0])?.push(found))
        waiting.set(operands[0], [found]);
    }
  }
  // An array's iterator also visits what is added on the way.
  for (const [{ operands, weights, offset }, size] of known) {
    const [variable] = operands;
    if (size === 0 || size + Math.abs(offset) > LIMIT || operands.length > 1 || variable >= variables.length) continue;
    if (offset === 0) {
      for (const { divisor, multiple } of waiting.get(variable) ?? [])
        known.push([divisor, size * multiple.weights[0]]);
      waiting.delete(variable);
    }
    if (sizeOf(domains[variable]) < LEAST_SIZE) continue;
    if (size > LEAST_SLOW) yield;
    const values = (yield* divisorsOf(size))
      .flatMap((value) => [value - offset, -value - offset])
      .filter((value) => value % weights[0] === 0);
    domains[variable] = intersect(domains[variable], domainOf(values.map((value) => value / weights[0])));
    findings.push({ rule: "divisors", variables: [variable], multiple: size });
  }
  return findings.length > before ? withDomains(problem, domains) : problem;
}
