import { complement, type Domain, domainOf } from "../../model/domain.js";
import { ModelError } from "../../model/errors.js";
import type { NodeId, Problem } from "../../model/problem.js";
import { confirm, SOLUTIONS_CONFIRMED } from "../confirm.js";

/** Each value takes a solution to show it, and they all have to be held. */
const MOST_VALUES_EACH = 100_000;
const MOST_VALUES = 5_000_000;

/** The values that solutions have given the shown variables of a problem. */
export class Census {
  readonly problem: Problem;
  /** By shown variable. */
  readonly seen: ReadonlyMap<NodeId, Set<number>>;
  solutions = 0;
  private total = 0;

  /** `problem` shows only variables. */
  constructor(problem: Problem) {
    this.problem = problem;
    this.seen = new Map(problem.shown.map((variable) => [variable, new Set()]));
  }

  /** A solution is evidence for all that it shows, whatever it was sought for. */
  record(solution: ArrayLike<number>): void {
    if (this.solutions++ < SOLUTIONS_CONFIRMED) confirm(this.problem, solution);
    for (const [variable, values] of this.seen) {
      const { size } = values;
      this.total += values.add(solution[variable] + 0).size - size;
      if (values.size > MOST_VALUES_EACH) {
        const { name } = this.problem.variables[variable];
        throw new ModelError(`${name} has too many possible values to list: the limit is 100,000; show less`);
      }
    }
    if (this.total > MOST_VALUES)
      throw new ModelError("there are too many possible values to list: the limit is 5,000,000 in all; show less");
  }

  /** Ascending. */
  valuesOf(variable: NodeId): number[] {
    return [...(this.seen.get(variable) ?? [])].sort((left, right) => left - right);
  }

  unseenOf(variable: NodeId): Domain {
    return complement(domainOf(this.seen.get(variable) ?? []));
  }
}
