import type { Outcome, Search } from "../../engines/search.js";
import { type Question, searchFor } from "../../solve/inquiry.js";
import { type Assignment, BestSoFar } from "./best-so-far.js";

/** A search among others on the same question. In an optimisation it reports only what beats the best of them all. */
export class Pursuit {
  readonly search: Search;
  readonly best: BestSoFar;
  /** The solutions accepted, its own and others'. */
  found = 0;
  private readonly isOptimizing: boolean;

  constructor(question: Question) {
    this.search = searchFor(question);
    this.best = new BestSoFar(question.problem);
    this.isOptimizing = question.goal === "optimize";
  }

  run(budget: number): Outcome {
    const outcome = this.search.run(budget);
    // Not every engine heeds `demandBetter`.
    return outcome === "solution" && !this.isNews(this.search.values) ? "paused" : outcome;
  }

  /** Takes in a solution that was found elsewhere, unless it is no improvement. */
  accept(solution: Assignment): boolean {
    if (!this.isNews(solution)) return false;
    if (this.isOptimizing) this.search.demandBetter?.(this.best.cost);
    return true;
  }

  /** Takes in the cost of a solution that stays elsewhere. */
  demandBetter(cost: number): void {
    if (cost >= this.best.cost) return;
    this.best.cost = cost;
    this.search.demandBetter?.(cost);
  }

  private isNews(solution: Assignment): boolean {
    if (this.isOptimizing && !this.best.offer(solution)) return false;
    this.found++;
    return true;
  }
}
