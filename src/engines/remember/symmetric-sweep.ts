import type { Steps } from "../../model/steps.js";
import { Declined, type Outcome, type Search } from "../search.js";
import { WORK_PER_STEP } from "../staged.js";
import { type Case, presolveCase } from "../symmetry/case.js";
import type { SymmetryFinder } from "../symmetry/cases.js";
import type { Plan } from "./plan.js";
import { planStages } from "./planning/planner.js";
import { sweepOf } from "./remember.js";
import type { Limits, Sweep } from "./sweep.js";

/** A sweep with fewer states than this is left to finish. */
const LEAST_STATES = 10_000;
/** A case must promise this many bits fewer steps. Fixing a grid's first colours does not narrow its frontier. */
const CLEARLY_LESS = 2;
/** A plan of so many bits of steps takes a fifth of a second at most, with this much work for each. */
const BRIEF = 21;
const WORK_PER_MOVE = 14;

/**
 * A sweep of the whole problem. If a rival engine finds a symmetry whose trunk has far fewer states, as a Latin rectangle
 * has once its first row is fixed, it begins again on that.
 */
export class SymmetricSweep implements Search {
  readonly engine = "remember";
  readonly values: readonly number[] = [];
  readonly share = undefined;
  /** Undefined until the whole is planned. */
  sweep: Sweep | undefined;
  private readonly finder: SymmetryFinder;
  private readonly limits: Limits;
  private planning: Steps<void> | undefined;
  private estimate = Infinity;
  private times = 1n;
  private hasTriedTrunk = false;
  /** That of planning, and of a sweep that was given up. */
  private earlierWork = 0;
  private earlierNodes = 0;

  constructor(finder: SymmetryFinder, limits: Limits) {
    this.finder = finder;
    this.limits = limits;
    this.planning = this.planWhole();
  }

  get nodes(): number {
    return this.earlierNodes + (this.sweep?.nodes ?? 0);
  }

  get work(): number {
    return this.earlierWork + (this.sweep?.work ?? 0);
  }

  get count(): bigint {
    return this.times * (this.sweep?.count ?? 0n);
  }

  /** Whether its plan promises an end before a rival could be set up, and has kept to that so far. */
  get isBrief(): boolean {
    return this.estimate <= BRIEF && (this.sweep as Sweep).work < WORK_PER_MOVE * 2 ** this.estimate;
  }

  /** Whether it is about to weigh the trunk, so that the figures of its sweep say nothing of what is to come. */
  get isTurning(): boolean {
    return this.hasTriedTrunk ? this.planning !== undefined : this.untriedTrunk !== undefined;
  }

  run(budget: number): Outcome {
    const trunk = this.untriedTrunk;
    if (trunk) {
      this.hasTriedTrunk = true;
      this.planning = this.planTrunk(trunk);
    }
    if (!this.planning) return (this.sweep as Sweep).run(budget);
    if (this.planning.next().done) this.planning = undefined;
    else this.earlierWork += WORK_PER_STEP;
    return "paused";
  }

  private get untriedTrunk(): Case | undefined {
    const trunk = this.hasTriedTrunk || (this.sweep?.states ?? 0) < LEAST_STATES ? undefined : this.finder.known?.trunk;
    return trunk && trunk.times > 1n ? trunk : undefined;
  }

  private *planWhole(): Steps<void> {
    this.begin(yield* planStages(this.finder.presolved.problem), 1n);
  }

  private *planTrunk(trunk: Case): Steps<void> {
    try {
      const presolved = yield* presolveCase(this.finder.presolved.written, trunk);
      const plan = presolved && (yield* planStages(presolved.problem));
      if (plan && plan.estimate < this.estimate - CLEARLY_LESS) this.begin(plan, trunk.times);
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
    }
  }

  private begin(plan: Plan, times: bigint): void {
    [this.earlierNodes, this.earlierWork] = [this.nodes, this.work];
    this.sweep = sweepOf(plan, this.limits);
    this.estimate = plan.estimate;
    this.times = times;
  }
}
