import { evaluateNodes } from "../../../evaluation/evaluate.js";
import { sizeOf, valuesOf } from "../../../model/domain.js";
import { bitCount } from "../../../model/numbers/arithmetic.js";
import { type NodeId, nodesBelow, type Problem } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import type { Ranges } from "../../../presolve/bounds/ranges.js";
import type { Presolved } from "../../../presolve/presolve.js";
import { type Scope, scopesOf } from "../scopes.js";

const MOST_VALUES = 256;
/** Tabling is given up past this many evaluations of a node, or this many words. */
const MOST_EVALUATIONS = 6_000_000;
const MOST_WORDS = 4_000_000;
const EVALUATIONS_PER_PAUSE = 20_000;

/**
 * A problem in which no constraint has more than two variables, as bit masks of `width` words. Bit `i` of a mask stands
 * for a variable's `i`th value.
 */
export interface Tables {
  readonly width: number;
  /** A mask for each variable: the values that its own constraints allow. */
  readonly masks: Int32Array;
  /** The arcs that leave variable `v` are those from `firstArcs[v]` to `firstArcs[v + 1]`. */
  readonly firstArcs: Int32Array;
  /** By arc: the variable that it leads to, and where its rows begin in `clashes`. */
  readonly targets: Int32Array;
  readonly firstRows: Int32Array;
  /** For each arc, and each value of its source, a mask: the values of its target that cannot go with that one. */
  readonly clashes: Int32Array;
  /** By variable: the most of its values that any one value of a neighbour clashes with. With more left, it rules nothing out. */
  readonly mostClashes: Int32Array;
}

/** Finds, with the evaluator, the values and the pairs of values that each constraint forbids. */
class Tabulator {
  evaluations = 0;
  private readonly problem: Problem;
  private readonly ranges: Ranges;
  private readonly scopes: readonly Scope[];
  private readonly values: readonly number[][];
  private readonly width: number;
  private readonly masks: Int32Array;
  /** By source and then target: where the arc's rows begin. */
  private readonly arcs: Map<NodeId, number>[];
  private readonly clashes: number[] = [];
  private readonly scratch: Float64Array;
  private readonly knownFailures: Map<NodeId, number[]> = new Map();

  constructor({ problem, ranges }: Presolved, scopes: readonly Scope[]) {
    this.problem = problem;
    this.ranges = ranges;
    this.scopes = scopes;
    this.values = problem.variables.map(({ domain }) => valuesOf(domain));
    this.width = this.values.reduce((width, { length }) => Math.max(width, Math.ceil(length / 32)), 1);
    this.masks = new Int32Array(this.values.length * this.width);
    this.arcs = this.values.map(() => new Map());
    this.scratch = Float64Array.from(ranges.min);
    for (const [variable, { length }] of this.values.entries()) {
      for (let index = 0; index < length; index++) this.masks[variable * this.width + (index >> 5)] |= 1 << index;
    }
  }

  /** Tables a constraint on one or two variables. Returns false if the tables would cost too much. */
  add(id: NodeId, [first, second]: readonly NodeId[]): boolean {
    const { kind, operands } = this.problem.nodes[id];
    if (second === undefined) {
      for (const index of this.failures(id, first)) this.masks[first * this.width + (index >> 5)] &= ~(1 << index);
    } else if (kind === "or" && operands.every((operand) => this.scopes[operand]?.length === 1)) {
      // A clause fails where each variable fails all of its own conditions, which can be found one variable at a time.
      const [firsts, seconds] = [first, second].map((variable) =>
        operands
          .filter((operand) => this.scopes[operand]?.[0] === variable)
          .map((operand) => this.failures(operand, variable))
          .reduce((common, failures) => common.filter((index) => failures.includes(index))),
      );
      for (const index of firsts) this.forbid(first, index, second, seconds);
    } else {
      const order = this.nodesOf(id);
      const cost = order.length * this.values[first].length * this.values[second].length;
      if (this.evaluations + cost > MOST_EVALUATIONS) return false;
      for (const [index, value] of this.values[first].entries()) {
        this.scratch[first] = value;
        this.forbid(first, index, second, this.evaluateOver(order, id, second));
      }
    }
    return this.evaluations <= MOST_EVALUATIONS && this.clashes.length <= MOST_WORDS;
  }

  result(): Tables {
    const { width, masks, arcs } = this;
    const firstArcs = new Int32Array(arcs.length + 1);
    for (const [variable, { size }] of arcs.entries()) firstArcs[variable + 1] = firstArcs[variable] + size;
    const targets = Int32Array.from(arcs.flatMap((leaving) => [...leaving.keys()]));
    const firstRows = Int32Array.from(arcs.flatMap((leaving) => [...leaving.values()]));
    const clashes = Int32Array.from(this.clashes);
    const mostClashes = new Int32Array(arcs.length);
    for (const [source, leaving] of arcs.entries()) {
      for (const [target, start] of leaving) {
        for (let row = start; row < start + this.values[source].length * width; row += width) {
          let count = 0;
          for (let word = 0; word < width; word++) count += bitCount(clashes[row + word]);
          mostClashes[target] = Math.max(mostClashes[target], count);
        }
      }
    }
    return { width, masks, firstArcs, targets, firstRows, clashes, mostClashes };
  }

  /** The open nodes from which a node's value comes. The others keep their one value in `scratch`. */
  private nodesOf(id: NodeId): NodeId[] {
    const { min, max } = this.ranges;
    return nodesBelow(this.problem.nodes, [id], (below) => min[below] === max[below]);
  }

  /** The positions of the values for which a condition on one variable fails. */
  private failures(id: NodeId, variable: NodeId): number[] {
    const failures = this.knownFailures.get(id) ?? this.evaluateOver(this.nodesOf(id), id, variable);
    this.knownFailures.set(id, failures);
    return failures;
  }

  private evaluateOver(order: readonly NodeId[], id: NodeId, variable: NodeId): number[] {
    const { scratch } = this;
    const values = this.values[variable];
    const failures: number[] = [];
    for (let index = 0; index < values.length; index++) {
      scratch[variable] = values[index];
      evaluateNodes(this.problem.nodes, order, scratch);
      if (scratch[id] !== 1) failures.push(index);
    }
    this.evaluations += order.length * values.length;
    return failures;
  }

  private forbid(first: NodeId, index: number, second: NodeId, others: readonly number[]): void {
    const { clashes, width } = this;
    if (others.length === 0) return;
    const [forward, backward] = [this.rowsOf(first, second), this.rowsOf(second, first)];
    for (const other of others) {
      clashes[forward + index * width + (other >> 5)] |= 1 << other;
      clashes[backward + other * width + (index >> 5)] |= 1 << index;
    }
    this.evaluations += 1 + (others.length >> 2);
  }

  private rowsOf(source: NodeId, target: NodeId): number {
    let start = this.arcs[source].get(target);
    if (start === undefined) {
      start = this.clashes.length;
      this.arcs[source].set(target, start);
      for (let words = this.values[source].length * this.width; words > 0; words--) this.clashes.push(0);
    }
    return start;
  }
}

/** A problem's tables; undefined unless its domains are small and each constraint is on one or two variables. */
export function* tabulate(presolved: Presolved): Steps<Tables | undefined> {
  const { problem, ranges } = presolved;
  if (problem.variables.some(({ domain }) => sizeOf(domain) > MOST_VALUES)) return undefined;
  const scopes = yield* scopesOf(problem.nodes, ranges, 2);
  if (problem.constraints.some(({ node }) => !scopes[node]?.length)) return undefined;
  const tabulator = new Tabulator(presolved, scopes);
  let nextPause = EVALUATIONS_PER_PAUSE;
  for (const { node } of problem.constraints) {
    if (!tabulator.add(node, scopes[node] as readonly NodeId[])) return undefined;
    for (; nextPause < tabulator.evaluations; nextPause += EVALUATIONS_PER_PAUSE) yield;
  }
  return tabulator.result();
}
