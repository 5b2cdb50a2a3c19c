import type { Steps } from "../model/steps.js";
import type { Outcome, Search } from "./search.js";

/** What one step of preparation counts for, in units of work. */
export const WORK_PER_STEP = 200_000;

/** A search that first has to be prepared. Preparing is done in steps under the same budget, so limits hold there too. */
export class StagedSearch implements Search {
  private readonly preparation: Steps<Search>;
  private readonly preparingEngine: string;
  private prepared: Search | undefined;
  private steps = 0;

  /** `engine` is the name to report until the search is ready. */
  constructor(engine: string, preparation: Steps<Search>) {
    this.preparingEngine = engine;
    this.preparation = preparation;
  }

  get engine(): string {
    return this.prepared?.engine ?? this.preparingEngine;
  }

  get values(): ArrayLike<number> {
    return this.prepared?.values ?? [];
  }

  get nodes(): number {
    return this.prepared?.nodes ?? 0;
  }

  get work(): number {
    return this.steps * WORK_PER_STEP + (this.prepared?.work ?? 0);
  }

  get count(): bigint {
    return this.prepared?.count ?? 0n;
  }

  get share(): number | undefined {
    return this.prepared?.share;
  }

  run(budget: number): Outcome {
    if (this.prepared) return this.prepared.run(budget);
    const step = this.preparation.next();
    if (step.done) this.prepared = step.value;
    else this.steps++;
    return "paused";
  }
}

/** The search of a problem that is already known to have no solution. */
export function emptySearch(engine: string): Search {
  return { engine, values: [], nodes: 0, work: 0, count: 0n, share: 1, run: () => "finished" };
}
