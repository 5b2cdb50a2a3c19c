import { contains, type Domain, haveSameItems, highest, intersect, interval, lowest } from "../model/domain.js";
import type { Narrowing } from "../model/node-builder.js";
import { type NodeId, type Problem, withDomains } from "../model/problem.js";
import type { Steps } from "../model/steps.js";
import { narrowOperands } from "./backward.js";
import { type Ranges, rangeAt, rangesOf } from "./ranges.js";
import { possibleValues, totalRangeOf } from "./truth.js";

/** Bounds can creep for ever, so there is a budget: this many visits to each operand, and some for small problems. */
const VISITS_PER_OPERAND = 6;
const FREE_VISITS = 4000;
const VISITS_PER_PAUSE = 4000;

/** The ranges of a total problem's nodes, and the nodes that have not yet heard of a change. */
class Tightener implements Narrowing {
  readonly min: number[];
  readonly max: number[];
  readonly domains: Domain[];
  isRefuted = false;
  private readonly problem: Problem;
  private readonly users: NodeId[][];
  private readonly isWaiting: Uint8Array;
  private waiting: NodeId[] = [];

  constructor(problem: Problem, ranges: Ranges) {
    this.problem = problem;
    this.min = ranges.min;
    this.max = ranges.max;
    this.domains = problem.variables.map((variable) => variable.domain);
    this.users = problem.nodes.map(() => []);
    this.isWaiting = new Uint8Array(problem.nodes.length);
  }

  *run(): Steps<void> {
    const { nodes, constraints } = this.problem;
    let budget = FREE_VISITS;
    for (let id = this.domains.length; id < nodes.length; id++) {
      for (const operand of nodes[id].operands) if (this.min[operand] < this.max[operand]) this.users[operand].push(id);
      budget += VISITS_PER_OPERAND * (nodes[id].operands.length + 1);
    }
    for (const constraint of constraints) this.narrow(constraint.node, 1, 1);
    let visits = 0;
    while (this.waiting.length > 0) {
      const round = this.waiting;
      this.waiting = [];
      for (const id of round) {
        if (this.isRefuted || budget < 0) return;
        this.revise(id);
        const node = nodes[id];
        budget -= node.operands.length + 1;
        visits += node.operands.length + ("rows" in node ? node.rows.length : 1);
        if (visits > VISITS_PER_PAUSE) {
          visits = 0;
          yield;
        }
      }
    }
  }

  narrow(id: NodeId, min: number, max: number): void {
    if (min > this.min[id] || max < this.max[id]) this.restrict(id, interval(min, max));
  }

  restrict(id: NodeId, set: Domain): void {
    if (this.isRefuted) return;
    const before = possibleValues(id, this, this.domains);
    const after = intersect(before, set);
    this.isRefuted = after.length === 0;
    if (this.isRefuted) return;
    if (id < this.domains.length) {
      if (haveSameItems(after, before)) return;
      this.domains[id] = after;
    } else {
      if (lowest(after) === this.min[id] && highest(after) === this.max[id]) return;
      this.wake(id);
    }
    this.min[id] = lowest(after);
    this.max[id] = highest(after);
    for (const user of this.users[id]) this.wake(user);
  }

  allows(id: NodeId, value: number): boolean {
    return id < this.domains.length
      ? contains(this.domains[id], value)
      : this.min[id] <= value && value <= this.max[id];
  }

  private wake(id: NodeId): void {
    if (this.isWaiting[id] === 0) this.waiting.push(id);
    this.isWaiting[id] = 1;
  }

  private revise(id: NodeId): void {
    const node = this.problem.nodes[id];
    const [min, max] = totalRangeOf(node, this, this.domains);
    this.narrow(id, min, max);
    this.isWaiting[id] = 0;
    // Unless something above has narrowed it, a node can teach its operands nothing.
    const isNarrower = this.min[id] > min || this.max[id] < max;
    if (isNarrower && !this.isRefuted) narrowOperands(node, rangeAt(this, id), this);
  }
}

/** Shrinks the domains of a total problem to what its constraints allow. Undefined if they allow nothing. */
export function* tighten(problem: Problem): Steps<Problem | undefined> {
  const tightener = new Tightener(problem, yield* rangesOf(problem));
  yield* tightener.run();
  if (tightener.isRefuted) return undefined;
  const isSame = problem.variables.every((variable, id) => variable.domain === tightener.domains[id]);
  return isSame ? problem : withDomains(problem, tightener.domains);
}
