import { evaluateStated } from "../evaluation/stated.js";
import { type NodeId, nodesBelow, type Problem } from "../model/problem.js";
import type { StrategyName } from "./learning/parameters.js";

/** Each variable's value, by its index. */
export type Assignment = ArrayLike<number>;

/**
 * The best solution of a problem so far, and what is proved about any better. Every strategy and engine that works on the
 * problem reads and improves the same one. A cost is the objective, negated if it is maximised; with no objective it is
 * 0, so that the first solution is the best.
 */
export class Incumbent {
  /** The cost to beat. */
  cost = Infinity;
  /** No solution costs less. It never passes `cost`, and is Infinity once there is proved to be no solution. */
  bound = -Infinity;
  /**
   * The best solution that was offered. One that is held elsewhere may be better. Strategies start from it, so a search of
   * only a part of the problem must have an incumbent of its own.
   */
  values: readonly number[] | undefined;
  /** For `explain`: the strategy whose turn it is, and the one that last raised the bound. Between turns it is propagation. */
  strategy: StrategyName | "propagation" | undefined;
  prover: Incumbent["strategy"];
  private readonly problem: Problem;
  private operations: readonly NodeId[] | undefined;
  private scratch: Float64Array | undefined;

  constructor(problem: Problem) {
    this.problem = problem;
    if (!problem.objective) this.bound = 0;
  }

  get isOptimizing(): boolean {
    return this.problem.objective !== undefined;
  }

  /** Whether nothing is left to find. */
  get isClosed(): boolean {
    return this.bound >= this.cost;
  }

  /** Keeps a solution if it is better, and says whether it was. It may have further variables after the problem's own. */
  offer(solution: Assignment): boolean {
    const cost = this.costOf(solution);
    if (!(cost < this.cost)) return false;
    this.cost = cost;
    this.values = this.problem.variables.map((_, variable) => solution[variable] + 0);
    return true;
  }

  /** Takes in the cost of a solution that stays elsewhere. */
  demandBetter(cost: number): void {
    this.cost = Math.min(this.cost, cost);
    this.bound = Math.min(this.bound, this.cost);
  }

  /** Takes in a proof that any solution which beats the best costs at least `bound`: Infinity, if there is none. */
  raiseBound(bound: number): void {
    const raised = Math.min(bound, this.cost);
    if (!(raised > this.bound)) return;
    this.bound = raised;
    this.prover = this.strategy;
  }

  private costOf(solution: Assignment): number {
    const { nodes, variables, objective } = this.problem;
    if (!objective) return 0;
    this.operations ??= nodesBelow(nodes, [objective.node]).filter((id) => id >= variables.length);
    this.scratch ??= new Float64Array(Math.max(objective.node + 1, variables.length));
    for (let variable = 0; variable < variables.length; variable++) this.scratch[variable] = solution[variable];
    evaluateStated(nodes, this.operations, this.scratch);
    return (objective.sense === "maximize" ? -1 : 1) * this.scratch[objective.node] + 0;
  }
}
