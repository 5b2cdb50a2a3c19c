import { metered, type Steps } from "../../../model/steps.js";
import { type Literal, not } from "../../../propagation/literals.js";
import { CONFLICT, FIXED_POINT, type Network, OUT_OF_BUDGET } from "../../../propagation/network.js";
import { BY_UNIT_CLAUSE } from "../../../propagation/reasons.js";
import type { Trail } from "../../../propagation/trail.js";
import { type Lowered, lower } from "../../lowering/lower.js";
import type { Parameters } from "../parameters.js";
import { Analysis } from "./analysis.js";
import { ActivityBrancher } from "./by-activity.js";
import { ClauseDatabase } from "./clause-database.js";
import { type ClauseExchange, fingerprintOf } from "./exchange.js";
import { Restarts } from "./restarts.js";

export type { Literal };

/** After "satisfied", every variable of the network is fixed until the next call. */
export type Verdict = "satisfied" | "unsatisfiable" | "unknown";

/** A strategy's say in the search. What it leaves open is decided by activity. */
export interface Brancher {
  /** Makes a decision on the trail, or works towards one and is asked again. Says whether it did either. */
  decide(): boolean;
  /** Hears the LBD of the clause that was learnt. Says whether to restart. */
  onConflict(lbd: number): boolean;
  /** Is called before the levels above `level` are undone. */
  onBacktrack(level: number): void;
}

const WORK_PER_DECISION = 60;
const WORK_PER_LOWERED_VARIABLE = 200;
const WORK_PER_LOWERING_PAUSE = 100_000;
/** Pauses come at the same points however the caller slices its budget, which keeps a search reproducible. */
const WORK_PER_PAUSE = 20_000;

/**
 * Lazy clause generation: decide, propagate, and learn a clause from each conflict. It knows no goal; strategies drive it.
 *
 * They have two ways to ask about a part of the problem. Assumptions are the first decisions, down to the floor, and no
 * jump or restart goes below that: all that is learnt under them stays true. A scope makes its clauses part of the root:
 * what is learnt in it is shorter, and is forgotten when it is left.
 */
export class Core {
  readonly lowered: Lowered;
  readonly parameters: Parameters;
  readonly network: Network;
  readonly trail: Trail;
  readonly activity: ActivityBrancher;
  readonly database: ClauseDatabase;
  /** It may be replaced between searches. */
  brancher: Brancher;
  /** If set, it trades short clauses with other searches. It must then be told nothing that their solutions could break. */
  exchange: ClauseExchange | undefined;
  nodes = 0;
  /** After "unsatisfiable": the deepest level of assumptions that is to blame; 0 if the root is refuted. */
  failedLevel = 0;
  private readonly analysis: Analysis;
  private assumptions: readonly Literal[] = [];
  private assumed = 0;
  /** An assumption that failed before it could be decided. */
  private contradicted: Literal | undefined;
  private floor = 0;
  /** Literals that were learnt above the root, and hold there too. */
  private readonly units: Literal[] = [];
  /** Its forks, or the core that it is a fork of; each with how far that one's root had risen when it was last read. */
  private readonly relatives: Map<Core, number> = new Map();
  /** The signed variables below this are the lowering's, and mean the same in any core for the problem. */
  private readonly commonSigned: number;
  private knownFingerprint: number | undefined;
  private depth = 0;
  private nextPause = WORK_PER_PAUSE;

  constructor(lowered: Lowered, parameters: Parameters) {
    const { network } = lowered;
    this.lowered = lowered;
    this.parameters = parameters;
    this.network = network;
    this.trail = network.trail;
    this.commonSigned = network.trail.signedCount;
    this.activity = new ActivityBrancher(network, parameters);
    this.database = new ClauseDatabase(network, parameters);
    this.analysis = new Analysis(network, lowered.encoder.transparent, this.activity, this.database);
    this.brancher = new Restarts(parameters);
  }

  get work(): number {
    return this.network.work + this.analysis.work + WORK_PER_DECISION * this.nodes;
  }

  /** With that of its relatives. */
  get totalWork(): number {
    return [...this.relatives.keys()].reduce((work, core) => work + core.work, this.work);
  }

  get totalNodes(): number {
    return [...this.relatives.keys()].reduce((nodes, core) => nodes + core.nodes, this.nodes);
  }

  /** A new core for the same problem, with the same variables, that knows nothing which this one was told or has learnt. */
  *fork(parameters: Parameters = this.parameters): Steps<Core> {
    // It is paid for as it goes, so that the caller's budget runs out and the clock is looked at.
    let owed = WORK_PER_LOWERED_VARIABLE * (this.trail.signedCount >> 1);
    const lowered = yield* metered(lower(this.lowered.presolved, this.lowered.encoder.thresholds), () => {
      const part = Math.min(owed, WORK_PER_LOWERING_PAUSE);
      this.network.charge(part);
      owed -= part;
    });
    const fork = new Core(lowered, parameters);
    this.relatives.set(fork, 0);
    fork.relatives.set(this, 0);
    this.network.charge(owed);
    return fork;
  }

  /**
   * Searches for a solution in which the assumptions hold. It gives up at the first conflict after `budget` units of work,
   * so a descent that meets none is never wasted.
   */
  solve(assumptions: readonly Literal[], budget = Infinity): Steps<Verdict> {
    this.returnToRoot();
    this.assumptions = assumptions;
    return this.resume(budget);
  }

  /** Goes on after "unknown", or after `reverse`. */
  *resume(budget = Infinity): Steps<Verdict> {
    const end = this.work + budget;
    for (;;) {
      const verdict = this.search(end);
      if (verdict) return verdict;
      this.nextPause = this.work + WORK_PER_PAUSE;
      yield;
    }
  }

  /** Like `solve`, but gives up after so many conflicts too. */
  *solveWithin(conflicts: number, assumptions: readonly Literal[] = [], budget = Infinity): Steps<Verdict> {
    const end = this.work + budget;
    let verdict = yield* this.solve(assumptions, 0);
    for (let left = conflicts - 1; verdict === "unknown" && left > 0 && this.work < end; left--)
      verdict = yield* this.resume(0);
    return verdict;
  }

  /** Whether propagation alone finds no fault with a literal. Only at a root that is propagated and leaves it open. */
  *probe({ signed, bound }: Literal): Steps<boolean> {
    const { network } = this;
    this.trail.decide(signed, bound);
    let state = network.propagate(network.work + WORK_PER_PAUSE);
    for (; state === OUT_OF_BUDGET; state = network.propagate(network.work + WORK_PER_PAUSE)) yield;
    // Nothing was decided by activity, so the phases stay as they were.
    network.backtrack(0);
    return state === FIXED_POINT;
  }

  /** Makes the search pause at its next step, so that a brancher can have the strategy called. */
  requestPause(): void {
    this.nextPause = this.work;
  }

  /** Right after "unsatisfiable": assumptions that cannot hold together. None, if the root is refuted. */
  failedAssumptions(): Literal[] {
    const { contradicted } = this;
    if (this.network.isRefuted) return [];
    const decisions = this.analysis.decisionsBehind(contradicted && not(contradicted));
    return contradicted ? [...decisions, contradicted] : decisions;
  }

  /** Requires at least one of the literals, until the current scope is left. It ends any search. */
  addClause(literals: readonly Literal[]): void {
    this.returnToRoot();
    this.network.addClause(literals);
  }

  /** Takes in the bounds that its relatives have proved, under whatever they were told. */
  adoptRoots(): void {
    this.returnToRoot();
    for (const [relative, rises] of this.relatives) {
      const { trail, depth } = relative;
      if (trail.rootRises === rises || depth > 0) continue;
      this.relatives.set(relative, trail.rootRises);
      for (let signed = 0; signed < this.commonSigned; signed++)
        if (trail.rootLower[signed] > this.trail.lower[signed])
          this.addClause([{ signed, bound: trail.rootLower[signed] }]);
      this.network.charge(this.commonSigned >> 1);
    }
  }

  /** From now on decisions lead towards these values, given by variable of the network; NaN leaves one as it was. */
  setPhases(phaseOf: (variable: number) => number): void {
    this.activity.setTargets(phaseOf);
  }

  /** Leaves every decision to activity. */
  branchByActivity(): void {
    this.brancher = new Restarts(this.parameters);
    this.activity.isListening = true;
  }

  /** After "satisfied": from now on decisions lead towards this solution. */
  keepAsPhases(): void {
    this.setPhases((variable) => this.trail.lower[2 * variable]);
  }

  /** Keeps the decisions before a level as assumptions, and assumes the opposite of its own. */
  reverse(level: number): void {
    const { trail } = this;
    const signed = trail.signed[trail.levelStarts[level]];
    const bound = trail.after[trail.levelStarts[level]];
    this.backtrack(level - 1);
    trail.decide(signed ^ 1, 1 - bound);
    this.nodes++;
    this.floor = level;
  }

  /** Ends any search, and propagates what holds at the root. Says whether a solution may remain. */
  *propagateRoot(): Steps<boolean> {
    const { network } = this;
    this.returnToRoot();
    while (!network.isRefuted) {
      const state = network.propagate(network.work + this.nextPause - this.work);
      if (state === CONFLICT) network.isRefuted = true;
      if (this.work >= this.nextPause) {
        this.nextPause = this.work + WORK_PER_PAUSE;
        yield;
      }
      if (state === FIXED_POINT) return true;
    }
    return false;
  }

  /** Enters a scope, unless the root is refuted. Says whether it did. */
  *enterScope(): Steps<boolean> {
    if (!(yield* this.propagateRoot())) return false;
    this.network.enterScope();
    this.database.enterScope();
    this.depth++;
    return true;
  }

  leaveScope(): void {
    this.units.length = 0;
    this.returnToRoot();
    this.activity.onUndo(this.trail.scopeStart);
    this.network.leaveScope();
    this.database.leaveScope();
    this.depth--;
  }

  /** Ends any search, and leaves every scope. */
  reset(): void {
    while (this.depth > 0) this.leaveScope();
    this.returnToRoot();
    this.activity.restrictTo(undefined);
  }

  /** Takes in the variables and constraints that were added to the network since `propagateRoot`, outside any scope. */
  grow(): void {
    this.network.commit();
    this.activity.grow();
    this.analysis.grow();
  }

  /** The problem's variables after "satisfied". */
  readSolution(into: Float64Array): Float64Array {
    const { variables } = this.lowered;
    for (let index = 0; index < variables.length; index++)
      into[index] = this.trail.lower[variables[index].signed] + variables[index].offset;
    return into;
  }

  /** Undefined if it is time to pause. */
  private search(end: number): Verdict | undefined {
    const { network } = this;
    while (!network.isRefuted) {
      const left = this.nextPause - this.work;
      if (left <= 0) return undefined;
      const state = network.propagate(network.work + left);
      if (state === CONFLICT) {
        if (!this.learn()) return "unsatisfiable";
        if (this.work >= end) return "unknown";
      } else if (state !== FIXED_POINT) continue;
      else if (this.assumed < this.assumptions.length) {
        if (!this.assume(this.assumptions[this.assumed++])) return "unsatisfiable";
      } else if (this.database.isSimplifyingDue) this.database.simplify();
      else if (this.receive()) continue;
      else if (!this.decide()) return "satisfied";
    }
    this.failedLevel = 0;
    return "unsatisfiable";
  }

  private decide(): boolean {
    const { level } = this.trail;
    const isOpen = this.brancher.decide() || this.activity.decide();
    this.nodes += this.trail.level - level;
    return isOpen;
  }

  private assume(literal: Literal): boolean {
    const { trail } = this;
    if (trail.fails(literal)) {
      this.contradicted = literal;
      this.failedLevel = trail.level + 1;
      return false;
    }
    if (!trail.holds(literal)) trail.decide(literal.signed, literal.bound);
    this.floor = trail.level;
    return true;
  }

  /** Learns from the network's conflict and jumps back, unless the assumptions alone are to blame. */
  private learn(): boolean {
    const { analysis, trail, floor } = this;
    const level = trail.level === 0 ? 0 : analysis.begin();
    if (level <= floor) {
      this.failedLevel = level;
      this.network.isRefuted = level === 0;
      return false;
    }
    analysis.learn(level, floor);
    const { clause, lbd } = analysis;
    this.backtrack(Math.max(analysis.assertionLevel, floor));
    if (clause.size === 2) {
      trail.raise(clause.data[0], clause.data[1], BY_UNIT_CLAUSE, 0);
      if (floor > 0) this.units.push({ signed: clause.data[0], bound: clause.data[1] });
    }
    this.database.learn(clause, lbd);
    if (this.exchange?.isConnected && this.depth === 0) this.send(this.exchange);
    this.activity.onConflict();
    if (this.brancher.onConflict(lbd)) this.backtrack(floor);
    return true;
  }

  private get fingerprint(): number {
    this.knownFingerprint ??= fingerprintOf(this.lowered.problem, this.commonSigned);
    return this.knownFingerprint;
  }

  private send(exchange: ClauseExchange): void {
    const { clause, lbd } = this.analysis;
    const { sharedLbd, sharedLength } = this.parameters;
    if (lbd > sharedLbd || clause.size > 2 * sharedLength) return;
    const literals: Literal[] = [];
    for (let index = 0; index < clause.size; index += 2)
      literals.push({ signed: clause.data[index], bound: clause.data[index + 1] });
    if (literals.every(({ signed }) => signed < this.commonSigned)) exchange.send(literals, this.fingerprint);
  }

  /** Takes in one clause from another search, if this one is at its root. Says whether it did. */
  private receive(): boolean {
    const literals = this.trail.level === 0 && this.depth === 0 ? this.exchange?.receive(this.fingerprint) : undefined;
    if (literals) this.database.adopt(literals);
    return literals !== undefined;
  }

  private returnToRoot(): void {
    this.backtrack(0);
    this.assumptions = [];
    this.contradicted = undefined;
    this.assumed = this.floor = 0;
    for (const unit of this.units.splice(0)) this.network.addClause([unit]);
  }

  private backtrack(level: number): void {
    if (level >= this.trail.level) return;
    this.brancher.onBacktrack(level);
    this.activity.onUndo(this.trail.levelStarts[level + 1]);
    this.network.backtrack(level);
  }
}
