import type { Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import { CONFLICT, type Network, OUT_OF_BUDGET } from "../../propagation/network.js";
import { withRoom } from "../../propagation/storage.js";
import type { Trail } from "../../propagation/trail.js";
import { type Lowered, lower } from "../lowering/lower.js";
import type { Goal, Outcome, Search } from "../search.js";
import { Analysis } from "./analysis.js";
import { Brancher } from "./brancher.js";
import { ClauseMemory } from "./memory.js";
import { Relaxation } from "./relaxation.js";

const WORK_PER_DECISION = 60;
/** The relaxation begins once a search proves hard. It then gets a share of the work, in turns that stay short. */
const WORK_BEFORE_RELAXING = 2_000_000;
const RELAXATION_SHARE = 1 / 8;
const MOST_RELAXATION_TURN = 1_500_000;

/**
 * Lazy clause generation: decide, propagate, and learn a clause from each conflict.
 *
 * A listing needs no clause for its solutions. Shown variables are decided first; after a solution, the deepest such
 * decision that is not yet reversed is replaced by its opposite. The levels down to there, the floor, record what has
 * been listed, and no jump or restart goes below it.
 */
export class LearningSearch implements Search {
  readonly engine = "learning";
  readonly values: Float64Array;
  nodes = 0;
  readonly memory: ClauseMemory;
  private readonly lowered: Lowered;
  private readonly goal: Goal;
  private readonly network: Network;
  private readonly trail: Trail;
  private readonly brancher: Brancher;
  private readonly analysis: Analysis;
  /** By variable of the network: whether the shown variables determine it. */
  private readonly isShown: Uint8Array;
  private relaxation: Relaxation | undefined;
  private mayRelax = false;
  private isListing = false;
  private isReversed: Uint8Array = new Uint8Array(64);
  private floor = 0;
  private found = 0;
  /** How much better than the best so far the next solution is first sought. It doubles while that succeeds. */
  private stride = 0;
  private mayLeap = false;
  private readonly isStrict: boolean;

  constructor(lowered: Lowered, problem: Problem, goal: Goal, seed: number) {
    const { network, variables } = lowered;
    this.lowered = lowered;
    this.goal = goal;
    this.network = network;
    this.trail = network.trail;
    this.values = new Float64Array(variables.length);
    this.isStrict = problem.search?.isStrict ?? false;
    this.brancher = new Brancher(lowered, problem, seed);
    this.memory = new ClauseMemory(network);
    this.analysis = new Analysis(lowered, this.brancher.byActivity, this.memory.noteUse);
    this.isShown = new Uint8Array(network.trail.signedCount >> 1);
    for (const variable of problem.shown) this.isShown[variables[variable].signed >> 1] = 1;
    for (let variable = 1; variable < this.isShown.length; variable++) {
      const owner = network.equalities.ownerOf(2 * variable);
      if (owner !== 0) this.isShown[variable] = this.isShown[owner >> 1];
    }
    if (this.isStrict && (goal === "list" || goal === "count")) this.beginListing();
  }

  get work(): number {
    return this.network.work + this.otherWork;
  }

  get count(): bigint {
    return BigInt(this.found);
  }

  get share(): number | undefined {
    if (this.network.isRefuted || !this.isListing) return this.network.isRefuted ? 1 : undefined;
    let share = 0;
    for (let level = Math.min(this.floor, 50); level > 0; level--) share = (share + this.isReversed[level]) / 2;
    return share;
  }

  private get otherWork(): number {
    return this.analysis.work + this.brancher.work + (this.relaxation?.work ?? 0) + WORK_PER_DECISION * this.nodes;
  }

  run(budget: number): Outcome {
    const { network } = this;
    const end = this.work + budget;
    while (!network.isRefuted) {
      if (this.work >= end) return "paused";
      const state = network.propagate(end - this.otherWork);
      if (state === CONFLICT) this.resolveConflict();
      else if (state === OUT_OF_BUDGET) continue;
      else if (this.mayRelax) this.relax();
      else if (this.leap() || this.brancher.decide()) this.noteDecision(false);
      else if (this.acceptSolution()) return "solution";
    }
    return "finished";
  }

  demandBetter(objectiveCost: number): void {
    const { cost } = this.lowered;
    if (!cost) return;
    this.backtrack(0);
    this.network.addClause([{ signed: cost.signed ^ 1, bound: cost.offset - objectiveCost + 1 }]);
  }

  private beginListing(): void {
    this.isListing = true;
    this.backtrack(0);
    this.brancher.putFirst(this.isShown);
  }

  private noteDecision(isReversed: boolean): void {
    this.nodes++;
    this.isReversed = withRoom(this.isReversed, this.trail.level + 1);
    this.isReversed[this.trail.level] = Number(isReversed);
  }

  private backtrack(level: number): void {
    if (level >= this.trail.level) return;
    this.brancher.onBacktrack(level);
    this.network.backtrack(level);
  }

  private resolveConflict(): void {
    const { analysis } = this;
    const level = analysis.begin();
    if (level <= this.floor) {
      this.reverseDecision(level);
      return;
    }
    analysis.learn(level);
    this.backtrack(Math.max(analysis.assertionLevel, this.floor));
    this.memory.learn(analysis.clause, analysis.span);
    if (this.brancher.onConflict()) {
      this.backtrack(this.floor);
      this.mayRelax = !this.isListing && this.work > WORK_BEFORE_RELAXING;
    }
    if (this.trail.level === 0) this.stride = Math.floor(this.stride / 4);
  }

  private relax(): void {
    this.mayRelax = false;
    this.relaxation ??= new Relaxation(this.lowered, this.goal === "optimize" ? this.lowered.cost : undefined);
    const until = Math.min(RELAXATION_SHARE * this.work, this.relaxation.work + MOST_RELAXATION_TURN);
    const cheapest = this.relaxation.advance(until);
    if (cheapest) this.brancher.byActivity.keepPhases((variable) => Math.round(cheapest[variable]));
  }

  /** Everything below `deepest` is done with. Goes on with the deepest shown decision from there up that is not. */
  private reverseDecision(deepest: number): void {
    const { trail } = this;
    let level = deepest;
    while (
      level > 0 &&
      (this.isReversed[level] === 1 || this.isShown[trail.signed[trail.levelStarts[level]] >> 1] === 0)
    )
      level--;
    if (level === 0) {
      this.network.isRefuted = true;
      return;
    }
    const signed = trail.signed[trail.levelStarts[level]];
    const bound = trail.after[trail.levelStarts[level]];
    this.backtrack(level - 1);
    trail.decide(signed ^ 1, 1 - bound);
    this.noteDecision(true);
    this.floor = level;
  }

  /** At the root, after a solution: decides that the cost falls by the stride. Says whether it did. */
  private leap(): boolean {
    const { trail } = this;
    const { cost } = this.lowered;
    if (!this.mayLeap || !cost) return false;
    this.mayLeap = false;
    const drop = Math.min(this.stride, Math.ceil(trail.upper(cost.signed) / 2 - trail.lower[cost.signed] / 2));
    if (drop > 0) trail.decide(cost.signed ^ 1, drop - trail.upper(cost.signed));
    return drop > 0;
  }

  /** With every variable fixed: records the solution and moves on. Says whether to report it. */
  private acceptSolution(): boolean {
    const { trail, goal, brancher } = this;
    const { variables, cost } = this.lowered;
    const isListed = goal === "list" || goal === "count";
    if (isListed && !this.isListing) {
      // Until now any variable could be decided, which is the quickest way to a first solution or to a refutation.
      this.beginListing();
      return false;
    }
    this.found++;
    if (goal !== "count") {
      for (let index = 0; index < variables.length; index++)
        this.values[index] = trail.lower[variables[index].signed] + variables[index].offset;
    }
    if (isListed) {
      this.memory.onListed();
      this.reverseDecision(trail.level);
    } else if (goal === "optimize" && cost) {
      brancher.onImprovement();
      this.demandBetter(trail.lower[cost.signed] + cost.offset);
      this.stride = Math.min(2 * this.stride + 1, 2 ** 52);
      this.mayLeap = !this.isStrict && this.stride > 1;
    }
    return goal !== "count";
  }
}

export function* startLearning(presolved: Presolved, goal: Goal, seed: number): Steps<LearningSearch> {
  return new LearningSearch(yield* lower(presolved), presolved.problem, goal, seed);
}
