import { evaluateNodes } from "../../evaluation/evaluate.js";
import { highest, lowest, memberAtLeast } from "../../model/domain.js";
import type { NodeId, Problem } from "../../model/problem.js";
import type { Incumbent } from "../incumbent.js";
import { KeySet } from "../key-set.js";
import type { Goal, Outcome, Search } from "../search.js";

/** What evaluating one node costs, in units of work. A long one costs a unit for each operand. */
const WORK_PER_NODE = 8;
/** The variables below this depth add too little to the share done to be worth reading. */
const DEEPEST_SHARE = 40;

/** The conjuncts of the constraints, with no other rewriting. */
export function conditionsOf({ nodes, constraints }: Pick<Problem, "nodes" | "constraints">): NodeId[] {
  const found = new Set(constraints.map((constraint) => constraint.node));
  for (const id of found) if (nodes[id].kind === "and") for (const operand of nodes[id].operands) found.add(operand);
  return [...found].filter((id) => nodes[id].kind !== "and");
}

/** Hears each move of a search as it is made. At that moment the first `depth` variables have values. */
interface Observer {
  passed(depth: number): void;
  /** `parts` are the nodes at fault: the condition itself, or the two equal items of an `allDifferent`. */
  failed(depth: number, condition: NodeId, parts: readonly NodeId[]): void;
  steppedBack(depth: number): void;
}

/**
 * The two baselines, which take a problem as it is written: variables in the order declared, values ascending.
 * `backtrack` tests each condition as soon as its variables have values; `exhaustive` waits until all of them do.
 * The stack is the values themselves: the first `depth` variables are assigned.
 */
export class Backtracker implements Search {
  readonly engine: "exhaustive" | "backtrack";
  readonly values: Float64Array;
  nodes = 0;
  work = 0;
  observer: Observer | undefined;
  /** Below this depth nothing that is shown can change, so one solution is enough. */
  readonly shownDepth: number;
  /** For each node, the depth at which it is known. */
  protected readonly depthOf: number[] = [];
  private found = 0;
  private readonly problem: Problem;
  private readonly goal: Goal;
  /** For each depth, the nodes to evaluate and the conditions to test on reaching it. */
  private readonly toEvaluate: NodeId[][];
  private readonly toTest: NodeId[][];
  /** For each depth, the work of that. */
  private readonly workAt: number[];
  /** For each depth, the items of an `allDifferent` that are then known, each with the items before it. */
  private readonly toCompare: { condition: NodeId; items: readonly NodeId[]; position: number }[][];
  /** The solutions so far; only kept if two assignments down to `shownDepth` can show the same. */
  private readonly seen: KeySet | undefined;
  private depth = 0;
  private isFinished = false;
  /** Whether the current assignment has failed or been reported. */
  private isSpent = false;
  private readonly incumbent: Incumbent | undefined;

  constructor(problem: Problem, goal: Goal, engine: "exhaustive" | "backtrack", incumbent?: Incumbent) {
    const { nodes, variables, shown } = problem;
    this.engine = engine;
    this.problem = problem;
    this.goal = goal;
    this.incumbent = incumbent;
    this.values = new Float64Array(nodes.length);
    this.toEvaluate = Array.from({ length: variables.length + 1 }, () => []);
    this.toTest = Array.from({ length: variables.length + 1 }, () => []);
    const { depthOf } = this;
    for (const [id, node] of nodes.entries()) {
      depthOf[id] =
        id < variables.length ? id + 1 : node.operands.reduce((depth, operand) => Math.max(depth, depthOf[operand]), 0);
      if (id >= variables.length) this.toEvaluate[depthOf[id]].push(id);
    }
    const workOf = (id: NodeId): number => Math.max(WORK_PER_NODE, nodes[id].operands.length);
    this.workAt = this.toEvaluate.map((order) => order.reduce((work, id) => work + workOf(id), WORK_PER_NODE));
    this.toCompare = this.toTest.map(() => []);
    for (const id of conditionsOf(problem))
      this.toTest[engine === "exhaustive" ? variables.length : depthOf[id]].push(id);
    if (engine === "backtrack") for (const id of conditionsOf(problem)) this.splitIntoPairs(id);
    const isProjected = goal === "list" || goal === "count";
    this.shownDepth = isProjected ? shown.reduce((depth, id) => Math.max(depth, depthOf[id]), 0) : variables.length;
    const shownVariables = new Set(shown.filter((id) => id < variables.length));
    this.seen = isProjected && shownVariables.size < this.shownDepth ? new KeySet() : undefined;
    this.isFinished = variables.some((variable) => variable.domain.length === 0);
  }

  get count(): bigint {
    return BigInt(this.found);
  }

  get share(): number {
    let share = 0;
    for (let variable = Math.min(this.depth, DEEPEST_SHARE) - 1; variable >= 0; variable--) {
      const { domain } = this.problem.variables[variable];
      share = (this.values[variable] - lowest(domain) + share) / (highest(domain) - lowest(domain) + 1);
    }
    return this.isFinished ? 1 : share;
  }

  run(budget: number): Outcome {
    const { variables } = this.problem;
    for (const end = this.work + budget; !this.isFinished && this.work < end; ) {
      if (this.isSpent) {
        this.advance();
        continue;
      }
      this.isSpent = !this.passesTests(this.depth);
      if (this.isSpent) continue;
      if (this.depth < variables.length) {
        this.values[this.depth] = lowest(variables[this.depth].domain);
        this.depth++;
        this.nodes++;
        continue;
      }
      this.isSpent = true;
      if (this.acceptSolution() && this.goal !== "count") return "solution";
    }
    return this.isFinished ? "finished" : "paused";
  }

  /** An `allDifferent` is a condition on each pair of its items, and each pair is tested as soon as it is known. */
  private splitIntoPairs(condition: NodeId): void {
    const { depthOf } = this;
    const { kind, operands } = this.problem.nodes[condition];
    if (kind !== "allDifferent") return;
    const items = operands.toSorted((left, right) => depthOf[left] - depthOf[right]);
    for (const [position, item] of items.entries()) this.toCompare[depthOf[item]].push({ condition, items, position });
  }

  /** Evaluates and tests what is new at `depth`. What was known before must be in `values`. */
  passesTests(depth: number): boolean {
    this.work += this.workAt[depth];
    evaluateNodes(this.problem.nodes, this.toEvaluate[depth], this.values);
    if (!this.passesInPart(depth)) return false;
    const broken = this.toTest[depth].find((id) => this.values[id] !== 1);
    if (broken === undefined) this.observer?.passed(depth);
    else this.observer?.failed(depth, broken, [broken]);
    return broken === undefined;
  }

  /** Tests what can be told of conditions before they are whole. */
  protected passesInPart(depth: number): boolean {
    for (const { condition, items, position } of this.toCompare[depth]) {
      this.work += position;
      const value = this.values[items[position]];
      for (let earlier = 0; earlier < position; earlier++) {
        if (this.values[items[earlier]] !== value) continue;
        this.observer?.failed(depth, condition, [items[earlier], items[position]]);
        return false;
      }
    }
    return true;
  }

  /** Gives the deepest variable its next value, or steps back if it has none. */
  private advance(): void {
    this.isFinished = this.depth === 0;
    if (this.isFinished) return;
    const variable = this.depth - 1;
    const next = memberAtLeast(this.problem.variables[variable].domain, this.values[variable] + 1);
    if (next === Infinity) {
      this.depth--;
      this.observer?.steppedBack(this.depth);
    } else {
      this.values[variable] = next;
      this.nodes++;
      this.isSpent = false;
    }
  }

  /** Whether an assignment that meets every condition is a solution, and one not reported before. */
  private acceptSolution(): boolean {
    const { shown, objective } = this.problem;
    const value = objective ? this.values[objective.node] : 0;
    if (Number.isNaN(value) || shown.some((id) => Number.isNaN(this.values[id]))) return false;
    const cost = objective?.sense === "maximize" ? -value : value;
    if (this.incumbent && !(cost < this.incumbent.cost && this.incumbent.offer(this.values))) return false;
    this.depth = this.shownDepth;
    if (this.seen && !this.seen.add(shown.map((id) => this.values[id]).join())) return false;
    this.found++;
    return true;
  }
}
