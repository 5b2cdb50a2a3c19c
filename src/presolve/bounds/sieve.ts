// Sieve: many terms that each count only where some constant divides a number, as in a sum of divisors or a test for a
// common factor. Each term is evaluated once for each multiple of its constant, and a table then stands for them all.
import { evaluateNodes } from "../../evaluation/evaluate.js";
import { domainOf } from "../../model/domain.js";
import { appendTo } from "../../model/multimap.js";
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import { type Node, type NodeId, nodesBelow, type Problem, renumbered, withConstraint } from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import type { Finding } from "../finding.js";
import { type Presolved, presolve } from "../presolve.js";
import { rebuilt } from "../prune.js";
import { magnitudeOf, type Ranges, rangeAt, rangesOf } from "./ranges.js";
import { totalRangeOf } from "./truth.js";

const LEAST_TERMS = 32;
const MOST_TERM_NODES = 24;
const MOST_ENTRIES = 2 ** 17;
const MOST_EVALUATIONS = 4_000_000;
/** A greatest common divisor propagates nothing, so there must be few enough variables to go through their values. */
const MOST_VARIABLES = 6;

/** An operand that is `idle` unless `divisor` divides all of its variables. */
interface Term {
  readonly position: number;
  readonly below: readonly NodeId[];
  readonly variables: readonly NodeId[];
  readonly divisor: number;
  readonly idle: number;
}

/**
 * Several variables must be read through their remainders alone, so that their greatest common divisor decides the term.
 * The `ranges` of the operations in it are overwritten.
 */
function termAt(id: NodeId, position: number, nodes: readonly Node[], ranges: Ranges): Term | undefined {
  let size = 0;
  const below = nodesBelow(nodes, [id], () => ++size > 2 * MOST_TERM_NODES);
  const variables = below.filter((part) => nodes[part].kind === "variable");
  const readers = below.filter((part) => nodes[part].operands.some((operand) => variables.includes(operand)));
  const isTest = (part: NodeId): boolean =>
    nodes[part].kind === "remainder" && nodes[nodes[part].operands[1]].kind === "constant";
  const tests = readers.filter(isTest);
  if (size > 2 * MOST_TERM_NODES || tests.length === 0 || below.some((part) => nodes[part].kind === "satisfies"))
    return undefined;
  const divisor = ranges.min[nodes[tests[0]].operands[1]];
  if (divisor < 2 || variables.some((variable) => ranges.min[variable] < (variables.length > 1 ? 1 : 0)))
    return undefined;
  if (variables.length > 1 && tests.length < readers.length) return undefined;

  const ends = tests.flatMap((test) => {
    if (ranges.min[nodes[test].operands[1]] !== divisor) return NaN;
    // The ranges of the term's nodes, where this one remainder is not 0.
    const { min, max } = ranges;
    for (const part of below.slice(variables.length))
      [min[part], max[part]] = part === test ? [1, divisor - 1] : totalRangeOf(nodes[part], ranges, []);
    return [min[id], max[id]];
  });
  return ends.every((end) => end === ends[0]) ? { position, below, variables, divisor, idle: ends[0] } : undefined;
}

/** The problem is returned as it is if there is nothing to sieve. */
function* sieve(stated: Problem, findings: Finding[]): Steps<Problem> {
  if (stated.variables.length > MOST_VARIABLES) return stated;
  if (stated.nodes.filter(({ kind }) => kind === "remainder").length < LEAST_TERMS) return stated;
  const operands = stated.constraints.map(({ node }) => node);
  const problem = withConstraint({ ...stated, constraints: [] }, (add) => add({ kind: "and", operands }));
  const { nodes } = problem;
  const ranges = yield* rangesOf(problem);
  const scratch = yield* rangesOf(problem);
  const values = new Float64Array(nodes.length);
  /** By node: families of its terms, each with their total by the value of the variable or of the common divisor. */
  const tables = new Map<NodeId, { terms: Term[]; totals: Float64Array }[]>();
  let evaluations = 0;
  for (const [id, node] of nodes.entries()) {
    if (node.operands.length < LEAST_TERMS || !["sum", "and", "or"].includes(node.kind)) continue;
    const weightAt = (position: number): number => (node.kind === "sum" ? node.weights[position] : 1);
    const families = new Map<string, Term[]>();
    let magnitude = 0;
    for (const [position, operand] of node.operands.entries()) {
      if (isPausePoint(position * 16 + 15)) yield;
      magnitude += Math.abs(weightAt(position)) * magnitudeOf(rangeAt(ranges, operand));
      const term = termAt(operand, position, nodes, scratch);
      if (term) appendTo(families, `${term.variables}`, term);
    }
    for (const terms of families.values()) {
      const { variables } = terms[0];
      const most = Math.max(...variables.map((variable) => ranges.max[variable]));
      const cost = terms.reduce((total, { divisor }) => total + most / divisor, 0);
      if (terms.length < LEAST_TERMS || most > MOST_ENTRIES || magnitude > LARGEST_ADDEND) continue;
      if (evaluations + cost > MOST_EVALUATIONS) continue;
      const totals = new Float64Array(most + 1).fill(
        terms.reduce((total, term) => total + weightAt(term.position) * term.idle, 0),
      );
      const least = variables.length > 1 ? 1 : ranges.min[variables[0]];
      for (const { position, below, divisor, idle } of terms) {
        for (let multiple = Math.ceil(least / divisor) * divisor; multiple <= most; multiple += divisor) {
          if (isPausePoint(evaluations++)) yield;
          for (const variable of variables) values[variable] = multiple;
          evaluateNodes(nodes, below, values);
          totals[multiple] += weightAt(position) * (values[node.operands[position]] - idle);
        }
      }
      appendTo(tables, id, { terms, totals });
      findings.push({ rule: "sieve", variables, tests: terms.length });
    }
  }
  if (tables.size === 0) return stated;

  return yield* rebuilt(problem, (id, moved, add) => {
    const node = renumbered(nodes[id], moved);
    const own = tables.get(id);
    if (!own) return add(node);
    const tabled = new Set(own.flatMap(({ terms }) => terms.map(({ position }) => position)));
    const isKept = (_: number, position: number): boolean => !tabled.has(position);
    const lookups = own.map(({ terms, totals }) => {
      const index = add({ kind: "gcd", operands: terms[0].variables });
      if (node.kind === "sum") {
        const items = Array.from(totals, (value) => add({ kind: "constant", operands: [], value }));
        return add({ kind: "element", operands: [index, ...items], base: 0 });
      }
      const needed = node.kind === "and" ? terms.length : 1;
      return add({
        kind: "member",
        operands: [index],
        set: domainOf([...totals.keys()].filter((at) => totals[at] >= needed)),
      });
    });
    const kept = { ...node, operands: node.operands.filter(isKept).concat(lookups) };
    return add(
      kept.kind === "sum" ? { ...kept, weights: kept.weights.filter(isKept).concat(lookups.map(() => 1)) } : kept,
    );
  });
}

/** A further step after presolve, which a program that only solves is bundled without. Undefined if it finds no solution. */
export function* sieved(presolved: Presolved): Steps<Presolved | undefined> {
  if (presolved.without?.has("divisors")) return presolved;
  const findings = presolved.findings.slice();
  const problem = yield* sieve(presolved.problem, findings);
  if (problem === presolved.problem) return presolved;
  const result = yield* presolve(problem, presolved.without);
  return result.kind === "ready" ? { ...result, written: presolved.written, findings } : undefined;
}
