import { contains, type Domain, haveSameItems, highest, intersect, interval, lowest } from "../../model/domain.js";
import type { Narrowing } from "../../model/node-builder.js";
import { type Node, type NodeId, type Problem, withDomains } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { narrowOperands } from "./backward.js";
import { type Ranges, rangeAt, rangesOf } from "./ranges.js";
import { possibleValues, totalRangeOf } from "./truth.js";

/** Bounds can creep for ever, so there is a budget: this many visits to each operand, and some for small problems. */
const VISITS_PER_OPERAND = 6;
const FREE_VISITS = 4000;
const VISITS_PER_PAUSE = 4000;

/** The operations that use each node, all in one array: those of `id` are `users` from `starts[id]` to `starts[id + 1]`. */
interface Uses {
  readonly starts: Int32Array;
  readonly users: Int32Array;
}

function usesOf(nodes: readonly Node[]): Uses {
  const starts = new Int32Array(nodes.length + 1);
  for (let id = 0; id < nodes.length; id++) {
    const { operands } = nodes[id];
    for (let index = 0; index < operands.length; index++) starts[operands[index]]++;
  }
  for (let id = 0; id < nodes.length; id++) starts[id + 1] += starts[id];
  const users = new Int32Array(starts[nodes.length]);
  for (let id = nodes.length - 1; id >= 0; id--) {
    const { operands } = nodes[id];
    for (let index = 0; index < operands.length; index++) users[--starts[operands[index]]] = id;
  }
  return { starts, users };
}

/** The ranges of a total problem's nodes, and the nodes that have not yet heard of a change. */
class Tightener implements Narrowing {
  readonly min: number[];
  readonly max: number[];
  readonly domains: Domain[];
  isRefuted = false;
  private readonly problem: Problem;
  private readonly uses: Uses;
  private readonly isWaiting: Uint8Array;
  private waiting: NodeId[] = [];

  constructor(problem: Problem, ranges: Ranges) {
    this.problem = problem;
    this.min = ranges.min;
    this.max = ranges.max;
    this.domains = problem.variables.map((variable) => variable.domain);
    this.uses = usesOf(problem.nodes);
    this.isWaiting = new Uint8Array(problem.nodes.length);
  }

  *run(): Steps<void> {
    const { nodes, constraints } = this.problem;
    let budget = FREE_VISITS + VISITS_PER_OPERAND * (this.uses.users.length + nodes.length - this.domains.length);
    for (let index = 0; index < constraints.length; index++) this.narrow(constraints[index].node, 1, 1);
    let visits = 0;
    while (this.waiting.length > 0) {
      const round = this.waiting;
      this.waiting = [];
      for (let index = 0; index < round.length; index++) {
        const id = round[index];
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
    if (!(min > this.min[id] || max < this.max[id])) return;
    if (id < this.domains.length) this.restrict(id, interval(min, max));
    else if (min <= this.max[id] && max >= this.min[id] && min <= max)
      this.setRange(id, Math.max(min, this.min[id]) + 0, Math.min(max, this.max[id]) + 0);
    else this.isRefuted = true;
  }

  restrict(id: NodeId, set: Domain): void {
    const before = possibleValues(id, this, this.domains);
    const after = intersect(before, set);
    if (after.length === 0) this.isRefuted = true;
    else if (id >= this.domains.length) this.narrow(id, lowest(after), highest(after));
    else if (!haveSameItems(after, before)) {
      this.domains[id] = after;
      this.setRange(id, lowest(after), highest(after));
    }
  }

  allows(id: NodeId, value: number): boolean {
    return id < this.domains.length
      ? contains(this.domains[id], value)
      : this.min[id] <= value && value <= this.max[id];
  }

  private setRange(id: NodeId, min: number, max: number): void {
    const { starts, users } = this.uses;
    this.min[id] = min;
    this.max[id] = max;
    if (id >= this.domains.length) this.wake(id);
    for (let index = starts[id]; index < starts[id + 1]; index++) this.wake(users[index]);
  }

  private wake(id: NodeId): void {
    if (this.isWaiting[id] === 0) this.waiting.push(id);
    this.isWaiting[id] = 1;
  }

  private revise(id: NodeId): void {
    const node = this.problem.nodes[id];
    const range = totalRangeOf(node, this, this.domains);
    this.narrow(id, range[0], range[1]);
    this.isWaiting[id] = 0;
    // Unless something above has narrowed it, a node can teach its operands nothing.
    const isNarrower = this.min[id] > range[0] || this.max[id] < range[1];
    if (isNarrower && !this.isRefuted) narrowOperands(node, rangeAt(this, id), this);
  }
}

/** The range of each node in the solutions of a total problem, and the domains that those leave. */
export function* impliedRanges(problem: Problem): Steps<Pick<Tightener, "min" | "max" | "domains" | "isRefuted">> {
  const tightener = new Tightener(problem, yield* rangesOf(problem));
  yield* tightener.run();
  return tightener;
}

/** Shrinks the domains of a total problem to what its constraints allow. Undefined if they allow nothing. */
export function* tighten(problem: Problem): Steps<Problem | undefined> {
  const { domains, isRefuted } = yield* impliedRanges(problem);
  if (isRefuted) return undefined;
  const isSame = problem.variables.every((variable, id) => variable.domain === domains[id]);
  return isSame ? problem : withDomains(problem, domains);
}
