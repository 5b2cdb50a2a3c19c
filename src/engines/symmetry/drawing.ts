// A problem as a graph, drawn so that whatever keeps the graph takes solutions to solutions.
//
// Each variable points to its choices. Every other vertex stands for a value that its colour and its edges decide, and
// those that must hold are marked. So a permutation that keeps the graph only renames things. How the values are written
// leaves no trace where it need not: choices carry no value, and conditions on pairs become edges between those that clash.
import { type Node, type NodeId, type NodeOf, variablesBelow } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { differenceOf, type Linear, negate } from "../../presolve/normal-form/linear.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { Choice, Choices, Costs } from "../choices/choices.js";
import { Clashes } from "../choices/clashes.js";
import { Graph, type Tag, type Vertex } from "./graph.js";

const MOST_NODES = 20_000;
const MOST_EDGES = 300_000;
/** An exclusion of up to so many is drawn pair by pair, and so looks the same however it was grouped. */
const MOST_PAIRED = 32;
/** A condition inside another is drawn as its failing pairs if there are at most so many pairs. */
const MOST_INNER_PAIRS = 400;
const WORK_PER_EDGE = 150;
const UNORDERED: ReadonlySet<string> = new Set([
  "multiply",
  "min",
  "max",
  "gcd",
  "lcm",
  "and",
  "or",
  "equal",
  "notEqual",
  "allDifferent",
]);

/** Choices of which every solution makes exactly one: those of a variable, or those that a sum counts. */
export interface Decision {
  readonly vertex: Vertex;
  readonly choices: readonly Choice[];
}

/** Variable `i` is vertex `i`, and the choices come next. */
export class Drawing {
  readonly graph: Graph = new Graph();
  readonly choices: Choices;
  /** The variables by which a count may be split: shown, written by the user, and in some condition. */
  readonly subjects: NodeId[];
  /** Those among subjects alone. */
  readonly decisions: Decision[];
  /** By choice: the exclusions that it is in. */
  private readonly exclusionsOf: (readonly Choice[])[][];
  private readonly presolved: Presolved;
  private readonly drawn: Map<NodeId, Vertex> = new Map();
  /** Vertices that mean the same are one, or it would matter which of them a user points to. */
  private readonly known: Map<string, Vertex> = new Map();
  private readonly joined: Set<number> = new Set();

  private constructor(presolved: Presolved, choices: Choices) {
    const { problem, written } = presolved;
    const { graph } = this;
    this.presolved = presolved;
    this.choices = choices;
    const shown = new Set(problem.shown);
    const roots = problem.constraints.map(({ node }) => node);
    const mentioned = new Set(variablesBelow(problem.nodes, roots));
    this.subjects = [...written.variables.keys()].filter(
      (id) => shown.has(id) && mentioned.has(id) && choices.scopes[id]?.length !== 0,
    );
    this.decisions = this.subjects.map((variable) => ({ vertex: variable, choices: choices.of[variable] }));
    this.exclusionsOf = choices.valueAt.map(() => []);
    for (const [id, { domain }] of problem.variables.entries()) {
      const role = `${shown.has(id)} ${id < written.variables.length} ${choices.of[id].length > 0 ? "" : domain}`;
      graph.addVertex(`variable ${mentioned.has(id) ? role : id}`);
    }
    for (const [choice, variable] of choices.variableAt.entries())
      graph.point(variable, graph.addVertex(mentioned.has(variable) ? "choice" : `choice ${choice}`), "has");
  }

  /** Undefined if the graph would be too large. */
  static *of(presolved: Presolved): Steps<Drawing | undefined> {
    const { nodes } = presolved.problem;
    if (nodes.length > MOST_NODES) return undefined;
    const clashes = yield* Clashes.of(presolved);
    const drawing = new Drawing(presolved, clashes.choices);
    let edgeCount = 0;
    for (const _ of drawing.draw(clashes)) {
      if (drawing.graph.edgeCount > MOST_EDGES) return undefined;
      yield* clashes.choices.pay(WORK_PER_EDGE * (drawing.graph.edgeCount - edgeCount));
      edgeCount = drawing.graph.edgeCount;
    }
    return drawing;
  }

  vertexOf(choice: Choice): Vertex {
    return this.choices.of.length + choice;
  }

  /** The choices that cannot be made together with this one, as far as pairs and exclusions say. */
  rivalsOf(choice: Choice): Choice[] {
    const joined = this.graph.joinedTo(this.vertexOf(choice)).map((vertex) => vertex - this.vertexOf(0));
    return [...joined, ...this.exclusionsOf[choice].flat()].filter((rival) => rival !== choice);
  }

  /** Yields after each small piece. */
  private *draw({ banned, pairs, exclusions, tours, rest }: Clashes): Generator<void> {
    const { graph } = this;
    const truth = graph.addVertex("must hold");
    for (const choice of banned) graph.point(truth, this.vertexOf(choice), "never");
    for (const [one, other] of pairs) yield this.clash(one, other);
    const subjects = new Set(this.subjects);
    for (const { choices, need } of exclusions) {
      if (need === "stated" || choices.length > MOST_PAIRED) {
        const members = choices.map((choice) => [this.vertexOf(choice), ""] as const);
        const vertex = this.vertex(need === "stated" ? "exactly one" : "at most one", members);
        graph.point(truth, vertex);
        for (const choice of choices) this.exclusionsOf[choice].push(choices);
        if (need === "stated" && choices.every((choice) => subjects.has(this.choices.variableAt[choice])))
          this.decisions.push({ vertex, choices });
      } else {
        for (const [index, one] of choices.entries())
          for (const other of choices.slice(0, index)) this.clash(one, other);
      }
      yield;
    }
    for (const tour of tours) yield graph.point(truth, this.tour(tour));
    // Only what the rest is drawn from is drawn, operands first.
    const needed = new Set(rest);
    for (const id of needed) for (const part of this.partsOf(id)) needed.add(part);
    for (const id of [...needed].sort((left, right) => left - right)) {
      this.drawn.set(id, this.node(id));
      yield;
    }
    for (const id of rest) graph.point(truth, this.drawn.get(id) as Vertex);
  }

  private clash(one: Choice, other: Choice): void {
    const { variableAt, count } = this.choices;
    const key = Math.min(one, other) * count + Math.max(one, other);
    if (variableAt[one] === variableAt[other] || this.joined.has(key)) return;
    this.joined.add(key);
    this.graph.join(this.vertexOf(one), this.vertexOf(other));
  }

  /** A tour stays one however its places are numbered, so each choice only points from one place to another. */
  private tour({ operands, base }: NodeOf<"circuit">): Vertex {
    const { graph, choices } = this;
    const whole = graph.addVertex("tour");
    const places = operands.map(() => graph.addVertex("place"));
    for (const [place, item] of operands.entries()) {
      const under = choices.under(item);
      graph.point(whole, places[place]);
      for (const [position, value] of choices.tableOf(item).entries()) {
        const arc = graph.addVertex("arc");
        graph.point(places[place], arc, "leaves");
        if (value - base in places) graph.point(arc, places[value - base], "enters");
        if (under.length > 0) graph.point(arc, this.vertexOf(under[position]), "if");
      }
    }
    return whole;
  }

  /** How a node is drawn: from choices alone, as a function of a sum, or from its operands. */
  private shapeOf(id: NodeId): "table" | "pairs" | "rows" | Linear | "operands" {
    const { choices } = this;
    const { problem, ranges } = this.presolved;
    const node = problem.nodes[id];
    const { kind, operands } = node;
    if (choices.isUnary(id)) return "table";
    if (kind === "table" && operands.every((item) => choices.under(item).length > 0 && item < choices.of.length))
      return "rows";
    const pairCount = choices.scopes[id]?.reduce((product, variable) => product * choices.of[variable].length, 1);
    if (ranges.min[id] === 0 && ranges.max[id] === 1 && (pairCount ?? Infinity) <= MOST_INNER_PAIRS) return "pairs";
    const inner = kind === "abs" ? problem.nodes[operands[0]] : node;
    const isComparison = kind === "equal" || kind === "notEqual" || kind === "lessEqual";
    const linear = inner.kind === "sum" ? inner : isComparison ? differenceOf(node, problem.nodes, ranges) : undefined;
    return linear && choices.costsOf(linear) ? linear : "operands";
  }

  /** The nodes that must be drawn before this one. */
  private partsOf(id: NodeId): readonly NodeId[] {
    const shape = this.shapeOf(id);
    if (typeof shape === "object") return shape.operands.filter((operand) => !this.choices.isUnary(operand));
    return shape === "operands" ? this.presolved.problem.nodes[id].operands : [];
  }

  private node(id: NodeId): Vertex {
    const { choices } = this;
    const node = this.presolved.problem.nodes[id];
    const shape = this.shapeOf(id);
    if (shape === "table") {
      const table = choices.tableOf(id);
      const entries = choices.under(id).map((choice, position) => [this.vertexOf(choice), table[position]] as const);
      return this.vertex(entries.length > 0 ? "table" : `constant ${table[0]}`, entries);
    }
    if (shape === "rows") return this.anyOf("some", this.rowsOf(node as NodeOf<"table">));
    if (shape === "pairs") {
      const pairs = choices.failingPairs(id);
      // With no table to say what it means, it is like no other vertex, and its variables keep their places and values.
      return pairs ? this.anyOf("none", pairs) : this.vertex(`node ${id}`, this.pinsOn(choices.scopes[id] ?? []));
    }
    if (shape === "operands") return node.kind === "variable" ? id : this.fromOperands(id, node);
    if (node.kind === "sum") return this.sum(shape);
    // The others but `lessEqual` mean the same for a sum and for its negative.
    const sums = node.kind === "lessEqual" ? [shape] : [shape, negate(shape)];
    return this.vertex(
      `${node.kind} of a sum`,
      sums.map((sum) => [this.sum(sum), ""]),
    );
  }

  private pinsOn(variables: readonly NodeId[]): [Vertex, Tag][] {
    return variables.flatMap((variable) => this.choices.of[variable]).map((choice) => [this.vertexOf(choice), choice]);
  }

  private fromOperands(id: NodeId, { operands, ...operation }: Node): Vertex {
    const colour = operation.kind === "satisfies" ? `node ${id}` : JSON.stringify(operation);
    const isUnordered = UNORDERED.has(operation.kind);
    return this.vertex(
      colour,
      operands.map((operand, index) => [this.drawn.get(operand) as Vertex, isUnordered ? "" : index]),
    );
  }

  private sum(linear: Linear): Vertex {
    const { offset, costs, others } = this.choices.costsOf(linear) as Costs;
    return this.vertex(`sum ${offset}`, [
      ...costs.map(([choice, cost]) => [this.vertexOf(choice), cost] as const),
      ...others.map(([node, weight]) => [this.drawn.get(node) as Vertex, weight] as const),
    ]);
  }

  /** The rows that the domains allow, as choices. */
  private rowsOf({ operands, rows }: NodeOf<"table">): Choice[][] {
    const { of, valueAt } = this.choices;
    const columns = operands.map((variable) => new Map(of[variable].map((choice) => [valueAt[choice], choice])));
    return rows
      .map((row) => row.flatMap((value, column) => columns[column].get(value) ?? []))
      .filter((row) => row.length === operands.length);
  }

  /** Holds if all the choices are made in some one of the sets, or in none. */
  private anyOf(colour: "some" | "none", sets: readonly (readonly Choice[])[]): Vertex {
    const all = (set: readonly Choice[]): Vertex =>
      this.vertex(
        "all",
        set.map((choice) => [this.vertexOf(choice), ""]),
      );
    return this.vertex(
      colour,
      sets.map((set) => [all(set), ""]),
    );
  }

  private vertex(colour: string, edges: readonly (readonly [to: Vertex, label: Tag])[]): Vertex {
    const key = `${colour} ${edges.map(([to, label]) => `${to}:${label}`).sort()}`;
    let vertex = this.known.get(key);
    if (vertex === undefined) {
      vertex = this.graph.addVertex(colour);
      this.known.set(key, vertex);
      for (const [to, label] of edges) this.graph.point(vertex, to, label);
    }
    return vertex;
  }
}
