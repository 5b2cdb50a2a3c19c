import type { RestartPolicy } from "../../../model/problem.js";
import type { StrategyBrancher } from "./by-strategy.js";

/** What a conflict leaves of the record before it. */
const MEMORY = 0.9998;
/** Keeps a few lucky solutions from deciding between modes. */
const PRESUMED_SOLUTIONS = 5;

/** One way of branching, and its record. */
export class Mode {
  /** Without one, it branches by activity. */
  guide: StrategyBrancher | undefined;
  readonly restarts: RestartPolicy;
  runs = 0;
  conflicts = 0;
  /** Its work so far, each run's divided by its claim then. */
  usage = 0;
  private work = 0;
  private refuted = 0;
  private listed = 0;

  constructor(restarts: RestartPolicy, guide?: StrategyBrancher) {
    this.guide = guide;
    this.restarts = restarts;
  }

  /** How much of the space its clauses have lately ruled out, for their work. Each level in a clause about halves that. */
  get progress(): number {
    return (this.refuted + 1e-6) / (this.work + 1);
  }

  /** The solutions that it has lately listed, for their work. */
  get listingRate(): number {
    return (this.listed + PRESUMED_SOLUTIONS) / (this.work + 1);
  }

  onListed(): void {
    this.listed++;
  }

  onConflict(lbd: number, work: number): void {
    this.conflicts++;
    this.work = MEMORY * this.work + work;
    this.listed *= MEMORY;
    this.refuted = MEMORY * this.refuted + 1 / (1 << Math.min(lbd, 30));
  }
}
