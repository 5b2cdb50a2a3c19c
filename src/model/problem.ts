import type { Domain } from "./domain.js";
import type { Data } from "./signature.js";

/** A JavaScript test over the values of a `satisfies` node's operands. */
export type Predicate = (...values: number[]) => boolean;

/**
 * What a node computes from its operands; `evaluate.ts` defines each exactly. A condition is worth 0 or 1, and may
 * stand wherever a number may.
 */
export type Operation =
  | { readonly kind: "variable" }
  | { readonly kind: "constant"; readonly value: number }
  /** The weighted operands added from left to right, then `offset`. */
  | { readonly kind: "sum"; readonly weights: readonly number[]; readonly offset: number }
  | { readonly kind: "multiply" | "divide" | "remainder" | "power" | "abs" | "min" | "max" }
  /** How many different values the operands have. Presolve rewrites it as a sum. */
  | { readonly kind: "distinctCount" }
  /** Operands: an index, then the items; the first item has the index `base`. */
  | { readonly kind: "element"; readonly base: number }
  /** Operands: a condition, the value if it holds, the value if not. */
  | { readonly kind: "choose" }
  | { readonly kind: "equal" | "notEqual" | "less" | "lessEqual" | "not" | "and" | "or" | "isPrime" | "isSquare" }
  | { readonly kind: "member"; readonly set: Domain }
  | { readonly kind: "satisfies"; readonly test: Predicate }
  | NumberOperation
  | GlobalOperation;

/** Number theory. `gcd` and `lcm` take any number of operands, and the others one. */
export type NumberOperation =
  | { readonly kind: "gcd" | "lcm" | "factorial" | "divisorCount" | "divisorSum" }
  /** Its operand, but undefined below 0. */
  | { readonly kind: "natural" }
  | { readonly kind: "digitSum" | "reverseDigits"; readonly base: number };

/** The signature of each global, by its kind. A global declares its own, in its folder under `constraints/`. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to from elsewhere
export interface Signatures {}

export type GlobalKind = keyof Signatures;

/** A condition that relates whole arrays, and can be rewritten as many small ones. */
type GlobalOperation = { [Name in GlobalKind]: { readonly kind: Name } & Data<Signatures[Name]> }[GlobalKind];

export type Kind = Operation["kind"];

/** A node's position in its problem's table. */
export type NodeId = number;

export type Node = Operation & { readonly operands: readonly NodeId[] };
export type NodeOf<Wanted extends Kind> = Node & { readonly kind: Wanted };

export type GlobalNode = NodeOf<GlobalKind>;
export type NumberNode = NodeOf<NumberOperation["kind"]>;

export interface Variable {
  readonly name: string;
  readonly domain: Domain;
  /** What an enum calls its values. Only a lesson adds these, for its sentences. */
  readonly members?: readonly string[];
}

export interface Constraint {
  readonly node: NodeId;
  /** What the user called it. */
  readonly name?: string;
  /** Where the user wrote it, as `file:line:column`. */
  readonly place?: string;
}

export interface Objective {
  readonly node: NodeId;
  readonly sense: "minimize" | "maximize";
}

/** Some variables to branch on, how to choose among them, and which values to try first. */
export interface SearchStrategy {
  readonly variables: readonly NodeId[];
  readonly variable:
    | "inOrder"
    | "fewestValues"
    | "mostValues"
    | "smallest"
    | "largest"
    | "widestRegret"
    | "fewestValuesPerConflict";
  readonly value:
    | "min"
    | "max"
    | "median"
    | "middle"
    | "random"
    | "lowerHalf"
    | "upperHalf"
    | "randomHalf"
    | "firstInterval"
    | "notMin"
    | "notMax"
    | "notMedian"
    | "notRandom";
}

/** After how many conflicts a search in the model's own order begins again: `scale`, times a term of some sequence. */
export interface RestartPolicy {
  readonly sequence: "constant" | "linear" | "geometric" | "luby" | "none";
  readonly scale: number;
  /** The ratio of a geometric sequence. */
  readonly base?: number;
}

/**
 * A model as plain data. Every operand precedes its user in `nodes`, so one forward loop visits any expression, however
 * deep or shared. The table begins with the variables: variable `i` is node `i`.
 */
export interface Problem {
  readonly variables: readonly Variable[];
  readonly nodes: readonly Node[];
  readonly constraints: readonly Constraint[];
  /** Two assignments are the same solution when they agree on these. */
  readonly shown: readonly NodeId[];
  readonly objective?: Objective;
  /** How the model's author would search. If `isStrict`, exactly so; otherwise it is advice. */
  readonly search?: { readonly strategies: readonly SearchStrategy[]; readonly isStrict: boolean };
  /** When the model's author would restart. Like a seed, it cannot change what is proved, so it is never stored. */
  readonly restarts?: RestartPolicy | undefined;
}

export const VARIABLE_NODE: Node = { operands: [], kind: "variable" };

function holdsData(operation: Operation): boolean {
  return Object.keys(operation).some((field) => field !== "kind" && field !== "operands");
}

/**
 * The common kinds are spelt out, since spreading objects of many shapes is several times slower. The order of the fields
 * must stay: a queue finds a run's saved state by the JSON of its nodes.
 */
export function nodeOf(operation: Operation, operands: readonly NodeId[]): Node {
  switch (operation.kind) {
    case "constant":
      return { operands, kind: "constant", value: operation.value };
    case "sum":
      return { operands, kind: "sum", weights: operation.weights, offset: operation.offset };
    case "element":
    case "digitSum":
    case "reverseDigits":
      return { kind: operation.kind, base: operation.base, operands };
    case "member":
      return { kind: "member", set: operation.set, operands };
    default:
      return operation.kind === "satisfies" || (isGlobal(operation) && holdsData(operation))
        ? { ...operation, operands }
        : ({ operands, kind: operation.kind } as Node);
  }
}

/** The same operation on the nodes that its operands have moved to. If none has moved, it is the same object. */
export function renumbered<Any extends Node>(node: Any, moved: ArrayLike<NodeId>): Any {
  let operands: NodeId[] | undefined;
  for (let index = 0; index < node.operands.length; index++) {
    const operand = moved[node.operands[index]];
    if (operand === node.operands[index]) continue;
    operands ??= node.operands.slice();
    operands[index] = operand;
  }
  return operands ? (nodeOf(node, operands) as Any) : node;
}

/** The condition that a node is defined: only then does it equal itself. */
export function definednessOf(id: NodeId): Node {
  return { operands: [id, id], kind: "equal" };
}

/** The same constraint, said by another node. */
export function movedTo(constraint: Constraint, node: NodeId): Constraint {
  return node === constraint.node ? constraint : { node, name: constraint.name, place: constraint.place };
}

/** What a node of each kind but the globals is. */
const SORTS: Readonly<Record<Exclude<Kind, GlobalKind>, "number" | "condition">> = {
  variable: "number",
  constant: "number",
  sum: "number",
  multiply: "number",
  divide: "number",
  remainder: "number",
  power: "number",
  abs: "number",
  min: "number",
  max: "number",
  distinctCount: "number",
  element: "number",
  choose: "number",
  gcd: "number",
  lcm: "number",
  natural: "number",
  factorial: "number",
  digitSum: "number",
  reverseDigits: "number",
  divisorCount: "number",
  divisorSum: "number",
  equal: "condition",
  notEqual: "condition",
  less: "condition",
  lessEqual: "condition",
  not: "condition",
  and: "condition",
  or: "condition",
  isPrime: "condition",
  isSquare: "condition",
  member: "condition",
  satisfies: "condition",
};
const SORT_OF: ReadonlyMap<string, string> = new Map(Object.entries(SORTS));

export function isGlobal<Any extends Operation>(operation: Any): operation is Any & GlobalOperation {
  return !SORT_OF.has(operation.kind);
}

/** The functions of one number that are only defined from some value on, with that value. */
export const LEAST_OPERANDS: ReadonlyMap<Kind, number> = new Map([
  ["natural", 0],
  ["factorial", 0],
  ["digitSum", 0],
  ["reverseDigits", 0],
  ["divisorCount", 1],
  ["divisorSum", 1],
]);

export function isNumberFunction<Any extends Operation>(operation: Any): operation is Any & NumberOperation {
  return operation.kind === "gcd" || operation.kind === "lcm" || LEAST_OPERANDS.has(operation.kind);
}

/** Whether nodes of this kind are undefined for some operands. */
export function isPartial(kind: Kind): boolean {
  return (
    kind === "divide" || kind === "remainder" || kind === "power" || kind === "element" || LEAST_OPERANDS.has(kind)
  );
}

export function isCondition(kind: Kind): boolean {
  return SORT_OF.get(kind) !== "number";
}

/** The nodes that `roots` depend on, themselves included, in dependency order; the walk stops at nodes that are done. */
export function nodesBelow(
  nodes: readonly Node[],
  roots: Iterable<NodeId>,
  isDone?: (id: NodeId) => boolean,
): NodeId[] {
  const found = new Set(roots);
  // A set's iterator also visits what is added on the way.
  for (const id of found) for (const operand of nodes[id].operands) if (!isDone?.(operand)) found.add(operand);
  return [...found].sort((left, right) => left - right);
}

/** By node: 1 if `roots` depend on it. One pass over the table, which beats `nodesBelow` where most of it is reached. */
export function markUsed(nodes: readonly Node[], roots: readonly NodeId[]): Uint8Array {
  const isUsed = new Uint8Array(nodes.length);
  for (let index = 0; index < roots.length; index++) isUsed[roots[index]] = 1;
  for (let id = nodes.length - 1; id >= 0; id--) {
    if (isUsed[id] === 0) continue;
    const { operands } = nodes[id];
    for (let index = 0; index < operands.length; index++) isUsed[operands[index]] = 1;
  }
  return isUsed;
}

/** The variables that `roots` depend on, ascending. */
export function variablesBelow(nodes: readonly Node[], roots: Iterable<NodeId>): NodeId[] {
  return nodesBelow(nodes, roots).filter((id) => nodes[id].kind === "variable");
}

/** Its nodes and their operands, which is about what a pass over it costs. */
export function sizeOfProblem({ nodes }: Problem): number {
  return nodes.reduce((size, node) => size + 1 + node.operands.length, 0);
}

/** The nodes that the problem's meaning rests on directly. */
export function rootsOf(problem: Problem): NodeId[] {
  const roots = problem.constraints.map((constraint) => constraint.node).concat(problem.shown);
  if (problem.objective) roots.push(problem.objective.node);
  return roots;
}

/** The same problem over other domains, one for each variable. */
export function withDomains(problem: Problem, domains: readonly Domain[]): Problem {
  const variables = problem.variables.map((variable, index) =>
    variable.domain === domains[index] ? variable : { ...variable, domain: domains[index] },
  );
  return { ...problem, variables };
}

/** The same problem with one more constraint, which `build` makes by adding nodes. */
export function withConstraint(problem: Problem, build: (add: (node: Node) => NodeId) => NodeId): Problem {
  const nodes = problem.nodes.slice();
  const node = build((added) => nodes.push(added) - 1);
  return { ...problem, nodes, constraints: [...problem.constraints, { node }] };
}
