// Expressions of one small variable that look something up become a single lookup, or a test of the variable itself.
import { evaluate, evaluateNodes } from "../../evaluation/evaluate.js";
import { domainOf, highest, lowest, valuesOf } from "../../model/domain.js";
import { appendTo } from "../../model/multimap.js";
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import {
  type Constraint,
  isCondition,
  movedTo,
  type Node,
  type NodeId,
  type NodeOf,
  type Problem,
  renumbered,
} from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import { magnitudeOf, type Ranges, rangeAt, rangesOf } from "../bounds/ranges.js";
import { type Dependence, dependentIndices, ifNarrow, inputsOf, NONE } from "../structure/dependence.js";
import { simplify } from "./simplify.js";

const MOST_CELLS = 2_000_000;

/** A node that depends on one variable, or the terms of a sum that do, with its value at each of these inputs. */
interface Table {
  readonly id: NodeId;
  readonly part: Node;
  readonly variable: NodeId;
  readonly inputs: readonly number[];
  readonly outputs: number[];
}

function termsOf({ operands, weights }: NodeOf<"sum">, positions: readonly number[]): NodeOf<"sum"> {
  return {
    operands: positions.map((at) => operands[at]),
    kind: "sum",
    weights: positions.map((at) => weights[at]),
    offset: 0,
  };
}

function addsUpInAnyOrder({ operands, weights }: NodeOf<"sum">, ranges: Ranges): boolean {
  const sizeOf = (id: NodeId, at: number): number => Math.abs(weights[at]) * magnitudeOf(rangeAt(ranges, id));
  return operands.reduce((total, id, at) => total + sizeOf(id, at), 0) < LARGEST_ADDEND;
}

/** By variable: the nodes that depend on it alone, and the tables to make of them, still empty. */
function survey(
  problem: Problem,
  ranges: Ranges,
  dependent: ReadonlyMap<NodeId, Dependence>,
): [Map<NodeId, NodeId[]>, Map<NodeId, Table[]>] {
  const { nodes } = problem;
  const { first, second } = inputsOf(
    problem,
    (variable) => dependent.get(variable)?.source ?? ifNarrow(problem, variable),
  );
  const inputOf = (id: NodeId): NodeId => (second[id] === NONE ? first[id] : NONE);
  const looksUp = new Uint8Array(nodes.length);
  const holdsLookup = ({ operands }: Node): boolean => operands.some((operand) => looksUp[operand] === 1);
  const functions = new Map<NodeId, NodeId[]>();
  const tables = new Map<NodeId, Table[]>();
  const want = (id: NodeId, part: Node, variable: NodeId): void =>
    appendTo(tables, variable, { id, part, variable, inputs: [], outputs: [] });
  for (let id = 0; id < nodes.length; id++) {
    const node = nodes[id];
    const { kind, operands } = node;
    const variable = inputOf(id);
    if (variable !== NONE && variable !== id) {
      appendTo(functions, variable, id);
      looksUp[id] = Number(kind === "element" || holdsLookup(node));
      // A multiple of a lookup is left, so that it can share that lookup with others.
      const isPlain =
        kind === "element"
          ? operands.every((operand, at) => (at === 0 ? operand === variable : first[operand] === NONE))
          : kind === "sum" && operands.length === 1;
      if (kind === "variable" || (looksUp[id] === 1 && !isPlain)) want(id, node, variable);
    } else if (kind === "sum" && holdsLookup(node) && addsUpInAnyOrder(node, ranges)) {
      const groups = new Map<NodeId, number[]>();
      for (const [position, operand] of operands.entries()) appendTo(groups, inputOf(operand), position);
      for (const [input, positions] of groups) {
        const part = termsOf(node, positions);
        if (input !== NONE && positions.length > 1 && holdsLookup(part)) want(id, part, input);
      }
    }
  }
  return [functions, tables];
}

/** The tables, by the node that they are all or a part of. */
function* tablesOf(problem: Problem, dependent: ReadonlyMap<NodeId, Dependence>): Steps<Map<NodeId, Table[]>> {
  const { nodes, variables } = problem;
  const [functions, wanted] = survey(problem, yield* rangesOf(problem), dependent);
  const values = new Float64Array(nodes.length);
  for (const [id, node] of nodes.entries()) if (node.kind === "constant") values[id] = node.value;
  const byNode = new Map<NodeId, Table[]>();
  let cells = 0;
  for (const [variable, tables] of wanted) {
    const ids = functions.get(variable) as NodeId[];
    const followers = ids.filter((id) => dependent.has(id));
    const partnerOf = (follower: NodeId, input: number): number => dependent.get(follower)?.values.get(input) ?? NaN;
    const inputs = valuesOf(variables[variable].domain).filter((input) =>
      followers.every((follower) => !Number.isNaN(partnerOf(follower, input))),
    );
    cells += inputs.length * ids.length;
    // A dependent variable must have its table, which replaces its constraints.
    if (cells > MOST_CELLS && followers.length === 0) continue;
    for (const input of inputs) {
      values[variable] = input;
      for (const follower of followers) values[follower] = partnerOf(follower, input);
      evaluateNodes(nodes, ids, values);
      for (const { id, part, outputs } of tables)
        outputs.push(part === nodes[id] ? values[id] : evaluate(part, values));
    }
    for (const table of tables) appendTo(byNode, table.id, { ...table, inputs });
    yield;
  }
  return byNode;
}

/** A problem's nodes once more, with tables in their places. */
class Rewriting {
  readonly nodes: Node[];
  readonly moved: Int32Array;
  private readonly problem: Problem;
  private readonly constants: Map<number, NodeId> = new Map();

  constructor(problem: Problem) {
    this.problem = problem;
    this.nodes = problem.nodes.slice(0, problem.variables.length);
    this.moved = Int32Array.from(problem.nodes.keys());
  }

  add(node: Node): NodeId {
    return this.nodes.push(node) - 1;
  }

  move(id: NodeId, tables: readonly Table[] | undefined): void {
    const node = this.problem.nodes[id];
    if (!tables) this.moved[id] = this.add(renumbered(node, this.moved));
    else if (node.kind === "sum" && tables[0].part !== node) {
      const tabled = new Set(tables.flatMap(({ part }) => part.operands));
      const rest = termsOf(
        node,
        [...node.operands.keys()].filter((at) => !tabled.has(node.operands[at])),
      );
      const operands = [this.add(renumbered(rest, this.moved)), ...tables.map((table) => this.lookup(table))];
      this.moved[id] = this.add({ operands, kind: "sum", weights: operands.map(() => 1), offset: node.offset });
    } else if (isCondition(node.kind)) {
      const [{ variable, inputs, outputs }] = tables;
      this.moved[id] = this.member(
        variable,
        inputs.filter((_, at) => outputs[at] === 1),
      );
    } else this.moved[id] = this.lookup(tables[0]);
  }

  member(variable: NodeId, values: readonly number[]): NodeId {
    return this.add({ operands: [variable], kind: "member", set: domainOf(values) });
  }

  /** It must be defined over the variable's whole range, so a value that is in no solution takes its neighbour's item. */
  lookup({ variable, inputs, outputs }: Table): NodeId {
    const { domain } = this.problem.variables[variable];
    const operands = [variable];
    for (let value = lowest(domain), at = 0; value <= highest(domain); value++) {
      if (value > inputs[at] && at + 1 < inputs.length) at++;
      const item = this.constants.get(outputs[at]) ?? this.add({ operands: [], kind: "constant", value: outputs[at] });
      this.constants.set(outputs[at], item);
      operands.push(item);
    }
    return this.add({ operands, kind: "element", base: lowest(domain) });
  }
}

/**
 * Merged lookups are often equal, and are then shared; they bound a sum better; and each one saved is a variable that the
 * search need not keep in step. The problem must be simplified, and so is the result. Undefined if it has no solution.
 */
export function* mergeLookups(problem: Problem): Steps<Problem | undefined> {
  const { nodes, variables, objective } = problem;
  if (!nodes.some((node) => node.kind === "element")) return problem;
  const dependent = yield* dependentIndices(problem);
  const tables = yield* tablesOf(problem, dependent);
  if (tables.size === 0) return problem;
  if ([...tables.values()].some(([{ inputs }]) => inputs.length === 0)) return undefined;

  const rewriting = new Rewriting(problem);
  const { moved } = rewriting;
  for (let id = variables.length; id < nodes.length; id++) {
    if (isPausePoint(id)) yield;
    rewriting.move(id, tables.get(id));
  }
  const replaced = new Set<Constraint>([...dependent.values()].flatMap(({ constraints }) => constraints));
  const constraints = problem.constraints
    .filter((constraint) => !replaced.has(constraint))
    .map((constraint) => movedTo(constraint, moved[constraint.node]));
  /** By table: the first index that has it. Any other is made equal to that one, and so costs the search nothing. */
  const holders = new Map<string, NodeId>();
  for (const [index, dependence] of dependent) {
    const [table] = tables.get(index) as Table[];
    const key = `${table.variable} ${table.outputs}`;
    const definition = rewriting.add({ operands: [index, holders.get(key) ?? rewriting.lookup(table)], kind: "equal" });
    for (const node of [rewriting.member(table.variable, table.inputs), definition])
      constraints.push(movedTo(dependence.constraints[0], node));
    if (!holders.has(key)) holders.set(key, index);
  }
  return yield* simplify({
    ...problem,
    nodes: rewriting.nodes,
    constraints,
    shown: problem.shown.map((id) => moved[id]),
    objective: objective && { ...objective, node: moved[objective.node] },
  });
}
