import { evaluateStated } from "../evaluation/stated.js";
import { type NodeId, nodesBelow, type Problem } from "../model/problem.js";

/** Reads what the user asked to see off an engine's variables, through the evaluator and the user's own expressions. */
export class SolutionReader {
  /** The values of `problem.shown`, in that order. */
  readonly shown: Float64Array;
  objective: number | undefined;
  private readonly problem: Problem;
  private readonly shownIds: Int32Array;
  private readonly computed: readonly NodeId[];
  private readonly values: Float64Array;

  constructor(problem: Problem) {
    const roots = problem.objective ? [...problem.shown, problem.objective.node] : problem.shown;
    const isComputed = (id: NodeId): boolean => id >= problem.variables.length;
    this.problem = problem;
    this.shownIds = Int32Array.from(problem.shown);
    this.shown = new Float64Array(problem.shown.length);
    this.computed = nodesBelow(problem.nodes, roots.filter(isComputed)).filter(isComputed);
    this.values = new Float64Array(this.computed.length > 0 ? problem.nodes.length : 0);
  }

  read(variables: ArrayLike<number>): void {
    const { problem, shown, shownIds } = this;
    let values = variables;
    if (this.computed.length > 0) {
      for (let id = 0; id < problem.variables.length; id++) this.values[id] = variables[id];
      evaluateStated(problem.nodes, this.computed, this.values);
      values = this.values;
    }
    // Adding 0 turns a negative zero into zero.
    for (let index = 0; index < shownIds.length; index++) shown[index] = values[shownIds[index]] + 0;
    if (problem.objective) this.objective = values[problem.objective.node] + 0;
  }
}
