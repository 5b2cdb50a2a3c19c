import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import type { Constraint, Node, NodeId, Problem } from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import { magnitudeOf, type Ranges, rangeAt, rangesOf } from "../bounds/ranges.js";
import { dropUnused } from "../prune.js";
import { differenceOf } from "./linear.js";

/** A node plus a constant: one item of an `allDifferent`. */
interface Item {
  readonly node: NodeId;
  readonly shift: number;
}

/** Says that `from` differs from the item `node + shift`. */
interface Edge extends Item {
  readonly from: NodeId;
  isCovered: boolean;
  /** The edge before it between the same two nodes. */
  readonly parallel: Edge | undefined;
}

const CHECKS_PER_EDGE = 40;
const MANY_EDGES = 10_000;
const FEW_EDGES_PER_NODE = 5;
const MOST_SPARSE_DEGREE = 64;
/** Beyond this many edges between two nodes, the older ones are forgotten, and stay as they were written. */
const MOST_PARALLEL = 32;

class Graph {
  readonly edges: Edge[] = [];
  checks = 0;
  /** By node: the other end of each of its edges. */
  private readonly neighbours: (Item[] | undefined)[];
  /** By pair of nodes: the latest edge between them. */
  private readonly byEnds: Map<number, Edge> = new Map();
  /** By node: the last node that it was seen to be a neighbour of. */
  private readonly seenFrom: Int32Array;

  constructor(nodeCount: number) {
    this.neighbours = new Array(nodeCount).fill(undefined);
    this.seenFrom = new Int32Array(nodeCount).fill(-1);
  }

  add(from: NodeId, node: NodeId, shift: number): Edge {
    const known = this.between({ node: from, shift: 0 }, { node, shift });
    if (known) return known;
    const ends = this.keyOf(from, node);
    const edge = { from, node, shift, isCovered: false, parallel: this.byEnds.get(ends) };
    this.edges.push(edge);
    this.byEnds.set(ends, edge);
    this.neighboursOf(from).push(edge);
    this.neighboursOf(node).push({ node: from, shift: -shift });
    return edge;
  }

  /** Edges are stored from the lower node to the higher. */
  between(one: Item, other: Item): Edge | undefined {
    if (one.node > other.node) return this.between(other, one);
    const shift = other.shift - one.shift;
    let edge = this.byEnds.get(this.keyOf(one.node, other.node));
    for (let tried = 0; edge && edge.shift !== shift; tried++) edge = tried < MOST_PARALLEL ? edge.parallel : undefined;
    this.checks++;
    return edge;
  }

  /** Whether an edge's ends have a neighbour in common. In a sparse graph few have, and this is quick to tell. */
  isInTriangle({ from, node }: Edge): boolean {
    const [near, far] = [this.neighboursOf(from), this.neighboursOf(node)];
    if (near.length + far.length > MOST_SPARSE_DEGREE) return true;
    for (const item of near) this.seenFrom[item.node] = from;
    return far.some((item) => this.seenFrom[item.node] === from);
  }

  /** A maximal set of items that all differ, around one edge. Edges that no clique covers yet are tried first. */
  cliqueAround(edge: Edge): Item[] {
    const start = { node: edge.from, shift: 0 };
    const clique: Item[] = [edge, start];
    for (const wantsCovered of [false, true]) {
      for (const item of this.neighboursOf(edge.from)) {
        if (this.between(start, item)?.isCovered !== wantsCovered) continue;
        if (clique.every((member) => this.between(member, item))) clique.push(item);
      }
    }
    return clique.sort((left, right) => left.node - right.node);
  }

  private neighboursOf(id: NodeId): Item[] {
    this.neighbours[id] ??= [];
    return this.neighbours[id];
  }

  private keyOf(low: NodeId, high: NodeId): number {
    return low * this.neighbours.length + high;
  }
}

/** The edges that together mean the same as a constraint: `x - y != c`, or `abs(x - y) != c`. */
function edgesOf(node: Node, nodes: readonly Node[], ranges: Ranges, graph: Graph): Edge[] {
  if (node.kind !== "notEqual") return [];
  const [left, right] = node.operands;
  const isDistance = nodes[left].kind === "abs" && nodes[right].kind === "constant";
  const linear = differenceOf(
    isDistance ? { ...node, operands: [nodes[left].operands[0], right] } : node,
    nodes,
    ranges,
  );
  if (linear?.operands.length !== 2 || linear.weights[0] * linear.weights[1] !== -1) return [];
  const sizes = [left, right, ...linear.operands].map((id) => magnitudeOf(rangeAt(ranges, id)));
  // Shifts add up along a clique.
  if (Math.max(...sizes) > LARGEST_ADDEND) return [];
  const offsets = isDistance ? [linear.offset, linear.offset + 2 * ranges.min[right]] : [linear.offset];
  return offsets.map((offset) => graph.add(linear.operands[0], linear.operands[1], 0 - offset * linear.weights[0]));
}

/** Replaces pairwise disequalities by the `allDifferent` that they spell out. The problem must be simplified. */
export function* recogniseAllDifferent(problem: Problem): Steps<Problem> {
  const { length } = problem.constraints.filter(({ node }) => problem.nodes[node].kind === "notEqual");
  // A large graph with few edges at each node has only small cliques, which do not repay the search.
  if (length < 3 || (length > MANY_EDGES && length < FEW_EDGES_PER_NODE * problem.variables.length)) return problem;
  const ranges = yield* rangesOf(problem);
  const nodes = problem.nodes.slice();
  const graph = new Graph(nodes.length);
  const spelled: Edge[][] = [];
  for (const { node } of problem.constraints)
    if (isPausePoint(spelled.push(edgesOf(nodes[node], nodes, ranges, graph)))) yield;

  const found: Constraint[] = [];
  const budget = 10_000 + CHECKS_PER_EDGE * graph.edges.length;
  // Plain disequalities go first: a shifted edge would otherwise join them in small, accidental cliques.
  const edges = graph.edges.toSorted((left, right) => Math.abs(left.shift) - Math.abs(right.shift));
  for (const [index, edge] of edges.entries()) {
    if (index % 256 === 255) yield;
    if (edge.isCovered || graph.checks > budget || !graph.isInTriangle(edge)) continue;
    const clique = graph.cliqueAround(edge);
    if (clique.length < 3) continue;
    for (const [position, item] of clique.entries()) {
      for (const earlier of clique.slice(0, position)) {
        const covered = graph.between(earlier, item);
        if (covered) covered.isCovered = true;
      }
    }
    const operands = clique.map(({ node, shift }) =>
      shift === 0 ? node : nodes.push({ operands: [node], kind: "sum", weights: [1], offset: shift }) - 1,
    );
    found.push({ node: nodes.push({ operands, kind: "allDifferent" }) - 1 });
  }
  if (found.length === 0) return problem;
  const isReplaced = (index: number): boolean =>
    spelled[index].length > 0 && spelled[index].every((edge) => edge.isCovered);
  const constraints = problem.constraints.filter((_, index) => !isReplaced(index)).concat(found);
  return yield* dropUnused({ ...problem, nodes, constraints });
}
