import type { Problem, SearchHint } from "../../model/problem.js";
import { Random } from "../../model/random.js";
import type { View } from "../../propagation/literals.js";
import type { Trail } from "../../propagation/trail.js";
import type { Lowered } from "../lowering/lower.js";
import { ActivityBrancher } from "./by-activity.js";
import { HintBrancher } from "./by-hints.js";

const CONFLICTS_PER_HINTED_RUN = 100;
const CONFLICTS_PER_ACTIVE_RUN = 40;
/** The model's order is good at finding a solution, and poor at proving it best: it then gets one conflict in so many. */
const ACTIVE_PER_HINTED_CONFLICT = 6;
/** Choosing the variable with the fewest values looks at them all, so more than this many are taken in order. */
const MOST_COMPARED = 2000;

/** 1, 1, 2, 1, 1, 2, 4, …: run lengths that lose little against the best fixed length, whatever that is. */
function luby(run: number): number {
  let index = run + 1;
  while (((index + 1) & index) !== 0) index -= (1 << (31 - Math.clz32(index))) - 1;
  return (index + 1) / 2;
}

function needsActivity(hint: SearchHint): boolean {
  return hint.variable === "fewestValuesPerConflict";
}

/** One way of branching: the runs that it has had, and the conflicts in them. */
interface Mode {
  readonly conflictsPerRun: number;
  runs: number;
  conflicts: number;
}

/** Chooses decisions, and when to restart. Runs by the model's own order alternate with runs by activity. */
export class Brancher {
  readonly byActivity: ActivityBrancher;
  private byHints: HintBrancher;
  private readonly hints: readonly SearchHint[];
  private readonly follow: (hints: readonly SearchHint[]) => HintBrancher;
  /**
   * Where the order is only ours, every other run by it takes random values in a random order, until there is a solution.
   * Least values first would fill one end of a rota or a packing, and leave the other impossible.
   */
  private shuffle: (() => SearchHint) | undefined;
  private readonly variables: readonly View[];
  private readonly trail: Trail;
  private readonly isStrict: boolean;
  private readonly hinted: Mode = { conflictsPerRun: CONFLICTS_PER_HINTED_RUN, runs: 0, conflicts: 0 };
  private readonly active: Mode = { conflictsPerRun: CONFLICTS_PER_ACTIVE_RUN, runs: 0, conflicts: 0 };
  private mode: Mode = this.hinted;
  private conflictsLeft = CONFLICTS_PER_HINTED_RUN;
  private activePerHinted = 1;
  /** Set once these variables must come first. The others are then taken in order, from `firstUnfixed` on. */
  private shown: Uint8Array | undefined;
  private firstUnfixed = 0;

  constructor({ network, variables, cost }: Lowered, problem: Problem, seed: number) {
    const random = new Random(seed);
    this.trail = network.trail;
    this.isStrict = problem.search?.isStrict ?? false;
    this.byActivity = new ActivityBrancher(network, seed === 0 ? undefined : random);
    const own: SearchHint = {
      variables: seed === 0 ? problem.shown : random.shuffled(problem.shown),
      variable: problem.shown.length > MOST_COMPARED ? "inOrder" : "fewestValues",
      value: seed === 0 ? "min" : "random",
    };
    if (!problem.search)
      this.shuffle = () => ({ variables: random.shuffled(problem.shown), variable: "inOrder", value: "random" });
    this.variables = variables;
    this.hints = problem.search?.hints ?? [own];
    this.follow = (hints) => new HintBrancher(network, hints, variables, this.byActivity.activities, random);
    this.byHints = this.follow(this.hints);
    if (cost) this.byActivity.preferLow(cost.signed);
  }

  get work(): number {
    return this.byHints.work;
  }

  /** From now on, decisions on these variables come before any other. Only at the root. */
  putFirst(shown: Uint8Array): void {
    this.shown = shown;
    this.byActivity.restrictTo(shown);
    this.shuffle = undefined;
    const isShown = (variable: number): boolean => shown[this.variables[variable].signed >> 1] === 1;
    this.switchTo(this.hints.map((hint) => ({ ...hint, variables: hint.variables.filter(isShown) })));
  }

  /** After each better solution. */
  onImprovement(): void {
    this.byActivity.keepPhases((variable) => this.trail.lower[2 * variable]);
    if (this.shuffle) this.switchTo(this.hints);
    this.shuffle = undefined;
    this.activePerHinted = ACTIVE_PER_HINTED_CONFLICT;
  }

  /** Counts a conflict, and says whether it ends the run. */
  onConflict(): boolean {
    const { hinted, active } = this;
    this.byActivity.onConflict();
    this.mode.conflicts++;
    if (this.isStrict || --this.conflictsLeft > 0) return false;
    this.mode.runs++;
    this.mode = this.activePerHinted * hinted.conflicts <= active.conflicts ? hinted : active;
    this.conflictsLeft = this.mode.conflictsPerRun * luby(this.mode.runs);
    if (this.shuffle && this.mode === hinted) this.switchTo(hinted.runs % 2 === 0 ? this.hints : [this.shuffle()]);
    // The conflicts of a fixed order say where that order fails, not what makes the problem hard.
    this.byActivity.isListening = this.mode === active || this.hints.some(needsActivity);
    return true;
  }

  onBacktrack(level: number): void {
    this.byActivity.onBacktrack(level);
    this.byHints.onBacktrack(level);
    this.firstUnfixed = 0;
  }

  /** Makes a decision, unless every variable is fixed. */
  decide(): boolean {
    if ((this.mode === this.hinted && this.byHints.decide()) || this.byActivity.decide()) return true;
    if (!this.shown) return false;
    const { trail } = this;
    while (this.firstUnfixed < trail.signedCount && trail.isFixed(this.firstUnfixed)) this.firstUnfixed += 2;
    if (this.firstUnfixed === trail.signedCount) return false;
    this.byActivity.decideOn(this.firstUnfixed >> 1);
    return true;
  }

  private switchTo(hints: readonly SearchHint[]): void {
    const { work } = this.byHints;
    this.byHints = this.follow(hints);
    this.byHints.work += work;
  }
}
