import { Random } from "../../../model/numbers/random.js";
import type { NodeId, RestartPolicy, SearchStrategy } from "../../../model/problem.js";
import type { Brancher, Core } from "../core/core.js";
import { runLength } from "../core/restarts.js";
import { StrategyBrancher } from "./by-strategy.js";
import { Mode } from "./mode.js";
import { packingStrategies } from "./packing.js";

/** Choosing the variable with the fewest values looks at them all, so more than this many are taken in order. */
const MOST_COMPARED = 2000;
/** A listing favours the mode that lists faster, once it has this many solutions to go by, and by at most this much. */
const LEAST_LISTED = 100;
const MOST_FAVOUR = 12;

function needsActivity(strategy: SearchStrategy): boolean {
  return strategy.variable === "fewestValuesPerConflict";
}

/** Runs that are guided by the model's own order alternate with runs by activity, with a restart between them. A strict search has only the first kind, and restarts only if the model says when. */
export class Alternation implements Brancher {
  private readonly core: Core;
  private readonly random: Random;
  private readonly variables: readonly NodeId[];
  private readonly isStrict: boolean;
  private strategies: readonly SearchStrategy[];
  /**
   * Where the order is only ours, every other run by it takes random values in a random order, until there is a solution.
   * Least values first would fill one end of a rota or a packing, and leave the other impossible.
   */
  private isShuffling: boolean;
  private readonly guided: Mode;
  private readonly active: Mode;
  private readonly modes: Mode[];
  private mode: Mode;
  private conflictsLeft: number;
  private workAtConflict = 0;
  private runWork = 0;
  private hasSolution = false;
  private listed = 0;
  private rephasings = 0;
  private isRephasingDue = false;
  private nextRephasing: number;

  /** Without a search of the model's, it branches first on the one of `variables` with the fewest values. */
  constructor(core: Core, variables: readonly NodeId[]) {
    const { seed, conflictsPerGuidedRun, conflictsPerActiveRun } = core.parameters;
    const { search, restarts } = core.lowered.problem;
    this.core = core;
    this.random = new Random(seed);
    this.variables = variables;
    this.isStrict = search?.isStrict ?? false;
    this.isShuffling = !search;
    this.strategies = search?.strategies ?? [
      ...packingStrategies(core.lowered, variables),
      {
        variables: seed === 0 ? variables : this.random.shuffled(variables),
        variable: variables.length > MOST_COMPARED ? "inOrder" : "fewestValues",
        value: seed === 0 ? "min" : "random",
      },
    ];
    const usual: RestartPolicy = { sequence: this.isStrict ? "none" : "luby", scale: conflictsPerGuidedRun };
    this.mode = this.guided = new Mode(restarts ?? usual, new StrategyBrancher(core, this.strategies, this.random));
    this.active = new Mode({ sequence: "luby", scale: conflictsPerActiveRun });
    this.modes = [this.guided, this.active];
    this.conflictsLeft = runLength(this.mode.restarts, 0);
    this.nextRephasing = core.parameters.conflictsPerRephasing;
  }

  /** Makes it the core's brancher. Only at the root. */
  takeOver(): void {
    this.core.brancher = this;
    this.workAtConflict = this.core.work;
    this.onBacktrack(-1);
    this.setListening();
  }

  /** From now on, it only decides the variables that pass a test. Only at the root. */
  keepTo(isKept: (variable: NodeId) => boolean): void {
    this.strategies = this.strategies.map((strategy) => ({
      ...strategy,
      variables: strategy.variables.filter(isKept),
    }));
    this.isShuffling = false;
    this.follow(this.strategies);
  }

  /** After each better solution. */
  onImprovement(): void {
    if (this.isShuffling) this.follow(this.strategies);
    this.isShuffling = false;
    if (!this.hasSolution && !this.isStrict) this.addStaticMode();
    this.hasSolution = true;
  }

  /** After each solution of a listing. */
  onListed(): void {
    this.mode.onListed();
    this.listed++;
  }

  decide(): boolean {
    // This waits until the restart has saved its phases.
    if (this.isRephasingDue) this.rephase();
    return this.mode.guide?.decide() ?? false;
  }

  onConflict(lbd: number): boolean {
    const { guided, active, random } = this;
    const work = this.core.work - this.workAtConflict;
    this.workAtConflict += work;
    this.runWork += work;
    this.mode.onConflict(lbd, work);
    if (--this.conflictsLeft > 0) return false;
    this.mode.runs++;
    this.mode.usage += this.runWork / this.claimOf(this.mode);
    this.runWork = 0;
    this.mode = this.isStrict ? guided : this.modes.reduce((next, mode) => (mode.usage < next.usage ? mode : next));
    this.conflictsLeft = runLength(this.mode.restarts, this.mode.runs);
    if (this.isShuffling && this.mode === guided) {
      const isShuffled = guided.runs % 2 === 1;
      this.follow(
        isShuffled
          ? [{ variables: random.shuffled(this.variables), variable: "inOrder", value: "random" }]
          : this.strategies,
      );
    }
    this.isRephasingDue ||= active.conflicts >= this.nextRephasing;
    this.setListening();
    return true;
  }

  onBacktrack(level: number): void {
    for (const { guide } of this.modes) guide?.onBacktrack(level);
  }

  /** The work that a mode gets for each unit by activity. */
  private claimOf(mode: Mode): number {
    const { guidedClaim, leastGuidedClaim, mostGuidedClaim } = this.core.parameters;
    // Both modes go through the same solutions, so the one that lists them faster would finish first.
    if (mode.guide && this.listed >= LEAST_LISTED)
      return Math.min(Math.max((mode.listingRate / this.active.listingRate) ** 3, 1 / MOST_FAVOUR), MOST_FAVOUR);
    // The model's order is good at finding a solution, and seldom at proving one best.
    if (!mode.guide || !this.hasSolution) return 1;
    const claim = guidedClaim * (mode.progress / this.active.progress) ** 2;
    return Math.min(Math.max(claim, leastGuidedClaim), mostGuidedClaim);
  }

  /** The model's variables just as it lists them. Neighbours then tend to be decided together, which makes clauses short. */
  private addStaticMode(): void {
    const { core, strategies, guided, active } = this;
    if (strategies.every(({ variable }) => variable === "inOrder")) return;
    const listed = strategies.map((strategy): SearchStrategy => ({ ...strategy, variable: "inOrder" }));
    const mode = new Mode(guided.restarts, new StrategyBrancher(core, listed, this.random));
    mode.usage = active.usage;
    this.modes.push(mode);
  }

  /**
   * Sticking to the best solution finds better ones nearby; drifting from it finds proofs, and solutions far away. Until
   * there is one, the phases go back to how they began, since saved ones can hold a search in a barren region.
   */
  private rephase(): void {
    const { activity, parameters } = this.core;
    this.nextRephasing += parameters.conflictsPerRephasing * (1 + (++this.rephasings >> 1));
    this.isRephasingDue = false;
    if (activity.hasTargets && !activity.isFollowingTargets) activity.isFollowingTargets = true;
    else activity.driftFromTargets();
  }

  /** The conflicts of a fixed order say where that order fails, not what makes the problem hard. */
  private setListening(): void {
    const { guided } = this;
    this.core.activity.isListening =
      this.isStrict || !this.mode.guide || guided.runs === 0 || this.strategies.some(needsActivity);
  }

  private follow(strategies: readonly SearchStrategy[]): void {
    this.guided.guide = new StrategyBrancher(this.core, strategies, this.random);
  }
}
