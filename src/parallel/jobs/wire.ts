// A question as JSON, for threads and workers. It holds numbers and fixed words only: no code, and none of the user's
// names. Engines write a problem's numbers into the code that they generate, so every field is checked on the way in.

import { loadGlobals } from "../../constraints/catalogue.js";
import { definitionOf } from "../../constraints/registry.js";
import type { Goal } from "../../engines/search.js";
import type { GlobalKind, Kind, Problem } from "../../model/problem.js";
import { argumentsOf, listLength, type Role, rowWidth } from "../../model/signature.js";
import type { Question } from "../../solve/start.js";
import { ENGINE_NAMES } from "../../solve/types.js";
import { type Fields, isObject } from "../../text/fields.js";
import { isDomain, isIndex, isListOf, isWhole } from "./shapes.js";

const GOALS: readonly Goal[] = ["first", "list", "count", "optimize"];

type Shape = (operands: number, node: Fields) => boolean;

const takes =
  (count: number): Shape =>
  (operands) =>
    operands === count;
const anyNumber: Shape = () => true;
const inSomeBase: Shape = (operands, { base }) => operands === 1 && isWhole(base) && base >= 2;

/** What each kind of node must hold, given how many operands it has. */
const PLAIN_SHAPES: Readonly<Record<Exclude<Kind, GlobalKind | "satisfies">, Shape>> = {
  variable: takes(0),
  constant: (operands, { value }) => operands === 0 && isWhole(value),
  sum: (operands, { weights, offset }) => isListOf(weights, isWhole) && weights.length === operands && isWhole(offset),
  multiply: takes(2),
  divide: takes(2),
  remainder: takes(2),
  power: takes(2),
  abs: takes(1),
  min: (operands) => operands > 0,
  max: (operands) => operands > 0,
  distinctCount: anyNumber,
  element: (operands, { base }) => operands > 0 && isWhole(base),
  choose: takes(3),
  gcd: anyNumber,
  lcm: anyNumber,
  natural: takes(1),
  factorial: takes(1),
  digitSum: inSomeBase,
  reverseDigits: inSomeBase,
  divisorCount: takes(1),
  divisorSum: takes(1),
  equal: takes(2),
  notEqual: takes(2),
  less: takes(2),
  lessEqual: takes(2),
  not: takes(1),
  and: anyNumber,
  or: anyNumber,
  isPrime: takes(1),
  isSquare: takes(1),
  member: (operands, { set }) => operands === 1 && isDomain(set),
};

/** A global's shape follows from its signature. */
function shapeOf(kind: GlobalKind): Shape {
  const { signature, complaint } = definitionOf(kind);
  return (operands, node) => {
    const length = listLength(signature, operands);
    const fits = ([name, role]: [string, Role]): boolean => {
      const field = node[name];
      const width = rowWidth(role, length);
      if (width !== undefined) return isListOf(field, (row) => isListOf(row, isWhole) && row.length === width);
      if (role === "constants") return isListOf(field, isWhole);
      if (role === "grid") return isWhole(field) && field > 0 && length % field === 0;
      return (role !== "base" && role !== "constant") || isWhole(field);
    };
    const isShaped = Number.isInteger(length) && length >= 0 && Object.entries<Role>(signature).every(fits);
    return isShaped && !complaint?.(argumentsOf(signature, node, node.operands as unknown[]));
  };
}

const SHAPES: ReadonlyMap<unknown, Shape> = new Map([
  ...Object.entries(PLAIN_SHAPES),
  ...loadGlobals().map((kind) => [kind, shapeOf(kind)] as const),
]);

/** A problem without its names. JSON writes an infinite end as null. Checkpoints hold this too, and must stay readable. */
function fieldsOf({ search, variables, nodes, constraints, shown, objective }: Problem): object {
  return {
    search,
    domains: variables.map(({ domain }) => domain),
    nodes,
    constraints: constraints.map(({ node }) => node),
    shown,
    objective,
  };
}

export function writeProblem(problem: Problem): string {
  return JSON.stringify(fieldsOf(problem));
}

export function writeQuestion({ problem, goal, engine, seed, limit }: Question): string {
  return JSON.stringify({ goal, engine, seed, limit, ...fieldsOf(problem) });
}

export function readQuestion(text: string): Question {
  const fields: unknown = JSON.parse(text);
  insist(isObject(fields), "text");
  const { seed, limit } = fields;
  const goal = GOALS.find((name) => name === fields.goal);
  const engine = ENGINE_NAMES.find((name) => name === fields.engine);
  insist(goal !== undefined && engine !== undefined && isWhole(seed), "options");
  insist(limit === null || (typeof limit === "number" && limit >= 1), "limit");
  const problem = readProblem(fields);
  insist(goal !== "optimize" || problem.objective !== undefined, "objective");
  return { problem, goal, engine, seed, limit: limit ?? Infinity };
}

export function readProblem({ domains, nodes, constraints, shown, objective, search }: Fields): Problem {
  insist(Array.isArray(domains) && Array.isArray(nodes) && domains.length <= nodes.length, "table");
  const variables = domains.map((domain, id) => ({ name: `variable ${id}`, domain: withInfinity(domain) }));
  insist(
    variables.every(({ domain }) => isDomain(domain)),
    "domains",
  );
  for (const [id, node] of nodes.entries()) {
    if (node?.kind === "member") node.set = withInfinity(node.set);
    insist(isNode(node, id) && (node.kind === "variable") === id < domains.length, `node ${id}`);
  }
  const isNodeId = (id: unknown): id is number => isIndex(id, nodes.length);
  insist(isListOf(constraints, isNodeId) && isListOf(shown, isNodeId), "roots");
  insist(objective === undefined || isObjective(objective, nodes.length), "objective");
  insist(search === undefined || isSearch(search, domains.length), "search strategies");
  return { variables, nodes, constraints: constraints.map((node) => ({ node })), shown, objective, search } as Problem;
}

function withInfinity(domain: unknown): unknown {
  return Array.isArray(domain) ? domain.map((end, index) => end ?? (index === 0 ? -Infinity : Infinity)) : domain;
}

function isNode(node: unknown, id: number): node is Fields {
  if (!isObject(node)) return false;
  const { kind, operands } = node;
  return isListOf(operands, (operand) => isIndex(operand, id)) && SHAPES.get(kind)?.(operands.length, node) === true;
}

function isObjective(objective: unknown, nodes: number): boolean {
  if (!isObject(objective)) return false;
  return isIndex(objective.node, nodes) && (objective.sense === "minimize" || objective.sense === "maximize");
}

function isSearch(search: unknown, variables: number): boolean {
  const isStrategy = (strategy: unknown): boolean =>
    isObject(strategy) &&
    isListOf(strategy.variables, (id) => isIndex(id, variables)) &&
    typeof strategy.variable === "string" &&
    typeof strategy.value === "string";
  return isObject(search) && typeof search.isStrict === "boolean" && isListOf(search.strategies, isStrategy);
}

function insist(isSound: boolean, part: string): asserts isSound {
  if (!isSound) throw new Error(`the question is malformed, in its ${part}`);
}
