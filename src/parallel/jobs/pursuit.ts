import { type Assignment, Incumbent } from "../../engines/incumbent.js";
import type { ClauseExchange } from "../../engines/learning/core/exchange.js";
import type { Outcome, Search } from "../../engines/search.js";
import type { EngineStarter } from "../../solve/choosing/engine.js";
import type { CountingSettings } from "../../solve/counting/auto.js";
import { startAnyEngine } from "../../solve/counting/start.js";
import type { Question } from "../../solve/start.js";
import { searchFor } from "../../solve/start.js";

/** A search among others on the same question. In an optimisation it reports only what beats the best of them all. */
export class Pursuit {
  readonly search: Search;
  readonly incumbent: Incumbent;
  /** The solutions accepted, its own and others'. */
  found = 0;
  private readonly isOptimizing: boolean;

  constructor(
    question: Question & CountingSettings,
    incumbent: Incumbent = new Incumbent(question.problem),
    exchange?: ClauseExchange,
  ) {
    const { leeway } = question;
    const start: EngineStarter = (presolved, goal, settings) =>
      startAnyEngine(presolved, goal, { ...settings, leeway });
    this.search = searchFor(question, start, incumbent, exchange);
    this.incumbent = incumbent;
    this.isOptimizing = question.goal === "optimize";
  }

  run(budget: number): Outcome {
    const outcome = this.search.run(budget);
    if (outcome === "solution") this.found++;
    return outcome;
  }

  /** Takes in a solution that was found elsewhere, unless it is no improvement. */
  accept(solution: Assignment): boolean {
    if (this.isOptimizing && !this.incumbent.offer(solution)) return false;
    this.found++;
    return true;
  }
}
