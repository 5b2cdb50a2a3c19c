import type { Problem } from "../../model/problem.js";
import { SolutionReader } from "../../solve/reader.js";

/** Each variable's value, by its index. */
export type Assignment = ArrayLike<number>;

/** The best of the solutions that are offered to it. */
export class BestSoFar {
  /** The cost to beat: an objective, negated if it is maximised. It may be that of a solution held elsewhere. */
  cost = Infinity;
  values: readonly number[] = [];
  private readonly problem: Problem;
  private reader: SolutionReader | undefined;

  constructor(problem: Problem) {
    this.problem = problem;
  }

  /** Keeps a solution if it is better, and says whether it was. */
  offer(solution: Assignment): boolean {
    const { problem } = this;
    this.reader ??= new SolutionReader({ ...problem, shown: [] });
    this.reader.read(solution);
    const { cost } = this.reader;
    if (cost >= this.cost) return false;
    this.cost = cost;
    this.values = Array.from(problem.variables, (_, variable) => solution[variable]);
    return true;
  }
}
