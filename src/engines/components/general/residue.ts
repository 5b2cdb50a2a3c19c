import { evaluate } from "../../../evaluation/evaluate.js";
import { contains, type Domain, highest, lowest } from "../../../model/domain.js";
import type { Node, NodeId, Problem } from "../../../model/problem.js";
import type { Range, Ranges } from "../../../presolve/bounds/ranges.js";
import { totalRangeOf } from "../../../presolve/bounds/truth.js";
import type { Presolved } from "../../../presolve/presolve.js";
import { type Adjacency, heightsOf, inputsOf, usersOf } from "./graph.js";

const WORK_PER_REVISION = 24;
const WORK_PER_OPERAND = 4;

const FALSE: Range = [0, 0];
const TRUE: Range = [1, 1];

/**
 * What is left of a problem under the current domains. Every node has a range that holds all of its possible values. A
 * node with one value is *fixed*, and a constraint fixed at 1 is entailed. Once a node's operands are fixed the evaluator
 * gives its value, so no solution is counted on the word of a propagator.
 */
export class Residue implements Ranges {
  readonly problem: Problem;
  readonly inputs: Adjacency;
  readonly domains: Domain[];
  readonly min: number[];
  readonly max: number[];
  /** By node: whether it is a whole constraint. */
  readonly isRequired: Uint8Array;
  work = 0;
  private readonly users: Adjacency;
  private readonly heights: Int32Array;
  /** By height: the nodes to revise. Lower ones go first, so that each is revised once. */
  private readonly waiting: NodeId[][] = [];
  private readonly isWaiting: Uint8Array;
  private waitingCount = 0;
  /** For each change: the node, and its bounds before. A variable's earlier domain is on a stack of its own. */
  private readonly changes: number[] = [];
  private readonly earlierDomains: Domain[] = [];

  constructor({ problem, ranges }: Presolved) {
    const { nodes, variables, constraints } = problem;
    this.problem = problem;
    this.inputs = inputsOf(nodes);
    this.users = usersOf(this.inputs);
    this.heights = heightsOf(this.inputs);
    this.domains = variables.map((variable) => variable.domain);
    this.min = ranges.min.slice();
    this.max = ranges.max.slice();
    this.isRequired = new Uint8Array(nodes.length);
    this.isWaiting = new Uint8Array(nodes.length);
    for (const { node } of constraints) this.isRequired[node] = 1;
    for (const height of this.heights) this.waiting[height] ??= [];
    for (let id = variables.length; id < nodes.length; id++) this.schedule(id);
  }

  /** Names the present state for `restore`. */
  get moment(): number {
    return this.changes.length;
  }

  isFixed(id: NodeId): boolean {
    return this.min[id] === this.max[id];
  }

  /** Gives a variable a smaller domain, which is not empty. `settle` must follow. */
  narrow(variable: NodeId, domain: Domain): void {
    this.earlierDomains.push(this.domains[variable]);
    this.domains[variable] = domain;
    this.change(variable, lowest(domain), highest(domain));
    this.scheduleUsers(variable);
  }

  /** Brings the ranges up to date. Returns false if that shows a constraint to fail. */
  settle(): boolean {
    let isPossible = true;
    for (let height = 0; this.waitingCount > 0; height++) {
      const waiting = this.waiting[height];
      for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
        this.isWaiting[id] = 0;
        this.waitingCount--;
        isPossible &&= this.revise(id);
      }
      this.work++;
    }
    return isPossible;
  }

  restore(moment: number): void {
    const { changes, domains } = this;
    while (changes.length > moment) {
      const max = changes.pop() as number;
      const min = changes.pop() as number;
      const id = changes.pop() as number;
      this.min[id] = min;
      this.max[id] = max;
      if (id < domains.length) domains[id] = this.earlierDomains.pop() as Domain;
    }
  }

  /** False only if a node cannot have a value. It sees the holes of a variable, also through a sum that is otherwise fixed. */
  mayTake(id: NodeId, value: number): boolean {
    const { min, domains } = this;
    if (value < min[id] || value > this.max[id]) return false;
    if (id < domains.length) return contains(domains[id], value);
    const node = this.problem.nodes[id];
    if (node.kind !== "sum") return true;
    const { operands, weights } = node;
    let open = -1;
    let rest = value - node.offset;
    for (let index = 0; index < operands.length; index++) {
      if (!Number.isSafeInteger(rest)) return true;
      if (this.isFixed(operands[index])) rest -= weights[index] * min[operands[index]];
      else if (open >= 0) return true;
      else open = index;
    }
    if (open < 0 || operands[open] >= domains.length || weights[open] === 0 || !Number.isSafeInteger(rest)) return true;
    return rest % weights[open] === 0 && contains(domains[operands[open]], rest / weights[open]);
  }

  /** The values of a node's fixed operands that one of its open operands may take too. */
  contestedValues({ operands }: Node): number[] {
    const open = operands.filter((id) => !this.isFixed(id));
    this.work += WORK_PER_OPERAND * open.length * (operands.length - open.length);
    return this.fixedValues(operands).filter((value) => open.some((id) => this.mayTake(id, value)));
  }

  private fixedValues(ids: readonly NodeId[]): number[] {
    return ids.filter((id) => this.isFixed(id)).map((id) => this.min[id]);
  }

  private schedule(id: NodeId): void {
    if (this.isWaiting[id] === 1 || this.isFixed(id)) return;
    this.isWaiting[id] = 1;
    this.waiting[this.heights[id]].push(id);
    this.waitingCount++;
  }

  private scheduleUsers(id: NodeId): void {
    const { starts, items } = this.users;
    for (let index = starts[id]; index < starts[id + 1]; index++) this.schedule(items[index]);
    this.work += starts[id + 1] - starts[id];
  }

  private change(id: NodeId, min: number, max: number): void {
    this.changes.push(id, this.min[id], this.max[id]);
    this.min[id] = min;
    this.max[id] = max;
  }

  private revise(id: NodeId): boolean {
    const node = this.problem.nodes[id];
    this.work += WORK_PER_REVISION + WORK_PER_OPERAND * node.operands.length;
    const range = this.rangeOf(node);
    const isNarrower = range[0] > this.min[id] || range[1] < this.max[id];
    if (isNarrower) this.change(id, Math.max(range[0], this.min[id]), Math.min(range[1], this.max[id]));
    // A sum passes on its variable's holes, which its range does not show.
    if (isNarrower || node.kind === "sum") this.scheduleUsers(id);
    return this.isRequired[id] === 0 || range[1] > 0;
  }

  private rangeOf(node: Node): Range {
    const { operands } = node;
    let openCount = 0;
    for (let index = 0; index < operands.length; index++) if (!this.isFixed(operands[index])) openCount++;
    if (openCount === 0) {
      const value = evaluate(node, this.min);
      return [value, value];
    }
    if (node.kind === "equal" || node.kind === "notEqual") {
      const fixedSide = this.isFixed(operands[1]) ? 1 : 0;
      if (this.isFixed(operands[fixedSide]) && !this.mayTake(operands[1 - fixedSide], this.min[operands[fixedSide]]))
        return node.kind === "equal" ? FALSE : TRUE;
    } else if (node.kind === "allDifferent") {
      const taken = this.fixedValues(operands);
      this.work += WORK_PER_REVISION * taken.length;
      if (new Set(taken).size < taken.length) return FALSE;
      if (openCount === 1 && this.contestedValues(node).length === 0) return TRUE;
    }
    return totalRangeOf(node, this, this.domains);
  }
}
