// Finds the permutations that leave a graph as it is, by colour refinement: each vertex takes in its neighbours' colours
// until no more are told apart. Hashes only propose a permutation, and `Graph.isKeptBy` decides.
import type { Steps } from "../../model/steps.js";
import { WORK_PER_STEP } from "../staged.js";
import type { Graph, Permutation, Vertex } from "./graph.js";

/** About a fifth of a second. Whatever has been found by then is still true. */
const MOST_WORK = 30_000_000;
const WORK_PER_VERTEX = 12;
/** Vertices that refinement cannot tell apart nearly always are alike, so a search for one permutation seldom goes back. */
const MOST_DEAD_ENDS = 8;

export interface Colouring {
  /** The colours that a permutation must keep. */
  readonly exact: readonly number[];
  /** Vertices with different hashes cannot take each other's place. */
  readonly hashes: Int32Array;
}

function scrambled(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x9e3779b1);
  const twice = Math.imul(once ^ (once >>> 15), 0x85ebca77);
  return twice ^ (twice >>> 13);
}

function distinctCount(hashes: Int32Array): number {
  const sorted = hashes.toSorted();
  let count = 0;
  for (let index = 0; index < sorted.length; index++) if (index === 0 || sorted[index] !== sorted[index - 1]) count++;
  return count;
}

/** The vertices by hash, and then by number. */
function ranked(hashes: Int32Array): Int32Array {
  const { length } = hashes;
  const keys = new Float64Array(length);
  for (let vertex = 0; vertex < length; vertex++) keys[vertex] = (hashes[vertex] >>> 0) * length + vertex;
  keys.sort();
  const vertices = new Int32Array(length);
  for (let index = 0; index < length; index++) vertices[index] = keys[index] % length;
  return vertices;
}

/** Adds to a set all that the generators lead to. A set's iterator also visits what is added on the way. */
function closed(vertices: Set<Vertex>, generators: readonly Permutation[]): Set<Vertex> {
  for (const vertex of vertices) for (const generator of generators) vertices.add(generator[vertex]);
  return vertices;
}

export class Automorphisms {
  private readonly graph: Graph;
  private work = 0;
  private paidWork = 0;
  private deadEnds = 0;

  constructor(graph: Graph) {
    this.graph = graph;
  }

  get isSpent(): boolean {
    return this.work > MOST_WORK;
  }

  *colouring(exact: readonly number[]): Steps<Colouring> {
    return { exact, hashes: yield* this.refine(Int32Array.from(exact, scrambled)) };
  }

  /** The same, with one vertex that must stay where it is. */
  *fixing({ exact, hashes }: Colouring, vertex: Vertex): Steps<Colouring> {
    return { exact: exact.with(vertex, this.graph.newColour()), hashes: yield* this.singleOut(hashes, [vertex]) };
  }

  /** A permutation that keeps the graph and takes each of `from` to its fellow in `to`, if one is found. */
  *find(colouring: Colouring, from: readonly Vertex[], to: readonly Vertex[]): Steps<Permutation | undefined> {
    const { exact, hashes } = colouring;
    this.deadEnds = 0;
    const found = yield* this.match(exact, yield* this.singleOut(hashes, from), yield* this.singleOut(hashes, to));
    return found && from.every((vertex, index) => found[vertex] === to[index]) ? found : undefined;
  }

  /**
   * The vertices to which some permutations, and their products, take `start`. It looks for more of them, and adds them
   * to `generators`, until each of `targets` is reached or has been tried.
   */
  *orbit(
    colouring: Colouring,
    start: Vertex,
    targets: readonly Vertex[],
    generators: Permutation[] = [],
  ): Steps<Set<Vertex>> {
    const orbit = closed(new Set([start]), generators);
    for (const target of targets) {
      if (orbit.has(target) || colouring.hashes[target] !== colouring.hashes[start] || this.isSpent) continue;
      const found = yield* this.find(colouring, [start], [target]);
      if (found) generators.push(found);
      closed(orbit, generators);
    }
    return orbit;
  }

  /** Pairs off the vertices of each hash in order. If that fails, it tries each partner for one vertex, and refines. */
  private *match(exact: readonly number[], left: Int32Array, right: Int32Array): Steps<Permutation | undefined> {
    const [sources, images] = [ranked(left), ranked(right)];
    const guess = new Int32Array(left.length);
    let tie = -1;
    for (let index = 0; index < sources.length; index++) {
      if (left[sources[index]] !== right[images[index]]) return undefined;
      guess[sources[index]] = images[index];
      const isTied = index > 0 && left[sources[index]] === left[sources[index - 1]];
      if (isTied && (tie < 0 || sources[index - 1] < tie)) tie = sources[index - 1];
    }
    yield* this.charge(2);
    if (this.graph.isKeptBy(guess, exact)) return guess;
    if (tie < 0) return undefined;
    const narrowed = yield* this.singleOut(left, [tie]);
    for (const partner of images.filter((image) => right[image] === left[tie])) {
      if (this.isSpent || this.deadEnds > MOST_DEAD_ENDS) break;
      const found = yield* this.match(exact, narrowed, yield* this.singleOut(right, [partner]));
      if (found) return found;
      this.deadEnds++;
    }
    return undefined;
  }

  private singleOut(hashes: Int32Array, vertices: readonly Vertex[]): Steps<Int32Array> {
    const marked = hashes.slice();
    for (const [index, vertex] of vertices.entries()) marked[vertex] = scrambled(marked[vertex] + index + 1);
    return this.refine(marked);
  }

  private *refine(start: Int32Array): Steps<Int32Array> {
    let hashes = start;
    for (let before = 0, after = distinctCount(hashes); after > before && !this.isSpent; ) {
      hashes = this.spread(hashes);
      [before, after] = [after, distinctCount(hashes)];
      yield* this.charge(1);
    }
    return hashes;
  }

  private spread(hashes: Int32Array): Int32Array {
    const next = new Int32Array(hashes.length);
    for (let vertex = 0; vertex < hashes.length; vertex++) {
      const edges = this.graph.edges[vertex];
      let total = 0;
      for (let index = 0; index < edges.length; index += 2)
        total = (total + scrambled((hashes[edges[index + 1]] + Math.imul(edges[index], 0x27d4eb2f)) | 0)) | 0;
      next[vertex] = scrambled(total ^ Math.imul(hashes[vertex], 31));
    }
    return next;
  }

  private *charge(passes: number): Steps<void> {
    this.work += passes * (this.graph.edgeCount + WORK_PER_VERTEX * this.graph.size);
    for (; this.paidWork + WORK_PER_STEP <= this.work; this.paidWork += WORK_PER_STEP) yield;
  }
}
