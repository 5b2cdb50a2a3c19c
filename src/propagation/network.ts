import { Agenda } from "./agenda.js";
import { AtMostOne } from "./at-most-one.js";
import { Clauses } from "./clauses.js";
import { refuteCycle } from "./cycles.js";
import { Differences } from "./differences.js";
import { Equalities } from "./equalities.js";
import type { Inequality } from "./inequalities.js";
import { type Literal, type Signed, TRUE, ZERO } from "./literals.js";
import type { Explainer } from "./propagator.js";
import { LiteralStack, type NumbersType } from "./storage.js";
import { Sums } from "./sums.js";
import { BY_CLAUSE, BY_EXPLAINER, BY_LITERAL, reasonOf, Trail } from "./trail.js";

export const FIXED_POINT = 0;
export const CONFLICT = 1;
export const OUT_OF_BUDGET = 2;

// Who besides the clauses must hear of a signed variable's rise.
const HAS_FLAGS = 1;
const IS_FLAG = 2;
const IN_GROUP = 4;
const IS_SOURCE = 8;
const IS_CONDITION = 16;
const IN_SUM = 32;
const IS_TRIGGER = 64;

const WORK_PER_RISE = 12;
/** After this many rises without a fixed point, and ever more rarely, a cycle is looked for. */
const FIRST_CYCLE_CHECK = 2000;
/** A bound creeps if it has risen this often at one level, and has this many times as far to go as it has come. */
const CREEPING_RISES = 100;
const CREEPING_DISTANCE = 20;

/** Variables and the constraints between them, kept consistent as bounds rise and restored as they fall. */
export class Network {
  readonly Store: NumbersType;
  readonly trail: Trail;
  readonly clauses: Clauses;
  readonly equalities: Equalities;
  readonly atMostOne: AtMostOne;
  readonly differences: Differences;
  readonly sums: Sums;
  readonly agenda: Agenda = new Agenda();
  /** True once the constraints are known to have no solution. */
  isRefuted = false;
  private readonly explainers: readonly Explainer[];
  private readonly scratch: LiteralStack;
  private audiences: Uint8Array = new Uint8Array(0);
  /** The entries before this have been heard by all. */
  private heard = 0;
  private steps = 0;
  private risesSinceRest = 0;
  /** A signed variable whose bound is creeping, and the lowest level that was left before its fixed point for that reason. */
  private creeper: Signed = ZERO;
  private restlessLevel = Infinity;
  private nextCycleCheck = FIRST_CYCLE_CHECK;

  constructor(Store: NumbersType) {
    this.Store = Store;
    this.trail = new Trail(Store);
    this.clauses = new Clauses(this.trail, Store);
    this.atMostOne = new AtMostOne(this.trail);
    this.equalities = new Equalities(this.trail, Store, reasonOf(BY_EXPLAINER, 0));
    this.differences = new Differences(this.trail, Store, reasonOf(BY_EXPLAINER, 1));
    this.sums = new Sums(this.trail, Store, reasonOf(BY_EXPLAINER, 2));
    this.explainers = [this.equalities, this.differences, this.sums];
    this.scratch = new LiteralStack(Store);
  }

  /** The units of work done so far. */
  get work(): number {
    return (
      this.steps +
      2 * this.clauses.visits +
      this.equalities.visits +
      this.atMostOne.visits +
      this.differences.visits +
      2 * this.sums.visits
    );
  }

  /** Requires at least one of the literals. Only at the root. */
  addClause(literals: readonly Literal[]): void {
    const { trail, scratch } = this;
    const open: Literal[] = [];
    for (const literal of literals) {
      if (trail.holds(literal)) return;
      if (!trail.fails(literal)) open.push(literal);
    }
    if (open.length !== 2 || open[0].signed >> 1 === open[1].signed >> 1)
      open.sort((left, right) => left.signed - right.signed || left.bound - right.bound);
    scratch.size = 0;
    for (const { signed, bound } of open) {
      const last = scratch.size > 0 ? scratch.data[scratch.size - 2] : -1;
      if (last === (signed ^ 1) && scratch.data[scratch.size - 1] + bound <= 1) return;
      if (last !== signed) scratch.push(signed, bound);
    }
    if (scratch.size > 2) this.clauses.add(scratch);
    else if (scratch.size === 2) trail.conclude(scratch.data[0], scratch.data[1]);
    else this.isRefuted = true;
  }

  /** Whether a variable is in any sum. Only after the start. */
  isSummed(signed: Signed): boolean {
    return ((this.audiences[signed] | this.audiences[signed ^ 1]) & IN_SUM) !== 0;
  }

  /** Adds an implied inequality after the start, unless sums still wait. Only at the root, once it is propagated. */
  addSum({ terms, limit }: Inequality): void {
    if (terms.length === 0 || !this.sums.isIdle) return;
    this.sums.add(terms, limit, TRUE);
    for (const { signed } of terms) this.audiences[signed] |= IN_SUM;
  }

  /** Ends the adding of variables and constraints. */
  start(): void {
    const { trail, equalities, atMostOne, differences } = this;
    const { signedCount } = trail;
    this.audiences = new Uint8Array(signedCount);
    equalities.allowVariables(signedCount);
    this.clauses.watches.allowVariables(signedCount);
    differences.outgoing.allowKeys(signedCount);
    for (let signed = 0; signed < signedCount; signed++) {
      this.audiences[signed] = equalities.hasFlags(signed) ? HAS_FLAGS : equalities.ownerOf(signed) !== 0 ? IS_FLAG : 0;
    }
    const hearers = [
      [atMostOne.groupsOf, IN_GROUP],
      [differences.outgoing, IS_SOURCE],
      [differences.enabled, IS_CONDITION],
      [this.sums.uses, IN_SUM],
      [this.agenda.listeners, IS_TRIGGER],
    ] as const;
    for (const [lists, audience] of hearers) {
      const keys = Math.min(signedCount, lists.spans.length / 3);
      for (let signed = 0; signed < keys; signed++)
        if (lists.start(signed) < lists.end(signed)) this.audiences[signed] |= audience;
    }
    this.isRefuted ||= !differences.start();
  }

  /** Propagates until nothing more follows (or bounds only creep), something fails, or `work` reaches `until`. It can then be resumed. */
  propagate(until: number): number {
    const { trail, sums } = this;
    for (;;) {
      if (this.heard < trail.size) {
        if (!this.announce(this.heard++)) return CONFLICT;
      } else if (this.creeper !== ZERO && !trail.isFixed(this.creeper)) {
        // Splitting the range will be quicker. Whatever waits is kept, and can only be left waiting while something is open.
        this.restlessLevel = Math.min(this.restlessLevel, trail.level);
        break;
      } else if (!sums.isIdle) {
        if (!sums.propagateNext()) return CONFLICT;
      } else {
        const propagator = this.agenda.take();
        if (propagator === undefined) break;
        this.steps += 2 * propagator.cost + WORK_PER_RISE;
        if (!propagator.propagate()) return CONFLICT;
        if (this.work >= until) return OUT_OF_BUDGET;
      }
      if ((this.heard & 255) === 255 && this.work >= until) return OUT_OF_BUDGET;
    }
    if (trail.level === 0) this.settleRoot();
    this.rest();
    return FIXED_POINT;
  }

  /** Undoes the levels above `level`, if there are any. */
  backtrack(level: number): void {
    const { trail, audiences, sums } = this;
    if (level >= trail.level) return;
    const kept = trail.levelStarts[level + 1];
    for (let entry = this.heard - 1; entry >= kept; entry--) {
      const signed = trail.signed[entry];
      if ((audiences[signed] & IN_SUM) !== 0) sums.undoRise(signed, trail.after[entry] - trail.before[entry]);
    }
    this.heard = Math.min(this.heard, kept);
    trail.backtrack(level);
    if (level >= this.restlessLevel) {
      sums.wakeAll();
      this.agenda.wakeAll();
    } else {
      this.restlessLevel = Infinity;
      sums.forgetWaiting();
      this.agenda.forgetWaiting();
    }
    this.rest();
  }

  /** Pushes literals that held before an entry, which is no decision, and imply its signed variable reaching `bound`. */
  explain(entry: number, bound: number, premises: LiteralStack): void {
    const { trail } = this;
    const reference = trail.reasons[entry] >> 2;
    switch (trail.reasons[entry] & 3) {
      case BY_CLAUSE:
        this.clauses.explain(reference, trail.signed[entry], premises);
        break;
      case BY_LITERAL:
        premises.push(reference, trail.details[entry]);
        break;
      case BY_EXPLAINER:
        this.explainers[reference].explain(entry, bound, premises);
        break;
      default: {
        const { data } = trail.premises;
        for (let index = reference, end = trail.details[entry]; index < end; index += 2)
          premises.push(data[index], data[index + 1]);
      }
    }
  }

  /** After a conflict: pushes literals that hold, but cannot all. */
  explainConflict(premises: LiteralStack): void {
    const { trail } = this;
    const opposite = trail.signed[trail.size] ^ 1;
    this.explain(trail.size, 1 - trail.lower[opposite], premises);
    premises.push(opposite, trail.lower[opposite]);
  }

  private announce(entry: number): boolean {
    const { trail } = this;
    const signed = trail.signed[entry];
    const before = trail.before[entry];
    const after = trail.after[entry];
    const audience = this.audiences[signed];
    this.steps += WORK_PER_RISE;
    // The sums come first, because `backtrack` takes every entry that was announced back from them.
    if ((audience & IN_SUM) !== 0) this.sums.onRise(signed, after - before);
    if (!this.clauses.propagate(signed, before, after)) return false;
    if (audience === 0) return true;
    if ((audience & IS_FLAG) !== 0 && !this.equalities.onFlag(signed)) return false;
    if ((audience & HAS_FLAGS) !== 0 && !this.equalities.onBound(signed, before, after)) return false;
    if ((audience & IN_GROUP) !== 0 && !this.atMostOne.propagate(signed)) return false;
    if ((audience & IS_CONDITION) !== 0 && !this.differences.onCondition(signed, before, after)) return false;
    if ((audience & IS_SOURCE) !== 0 && trail.latest[signed] === entry && !this.differences.onSource(signed))
      return false;
    if ((audience & IS_TRIGGER) !== 0) this.agenda.onRise(signed);
    if (trail.previous[entry] < 0 || ++this.risesSinceRest < this.nextCycleCheck) return true;
    this.nextCycleCheck += (this.nextCycleCheck >> 2) + 1;
    if (this.isCreeping(entry)) this.creeper = signed;
    return refuteCycle(trail, this.explainers, entry);
  }

  private isCreeping(entry: number): boolean {
    const { trail } = this;
    let earlier = entry;
    for (let rises = 0; rises < CREEPING_RISES; rises++) {
      earlier = trail.previous[earlier];
      if (earlier < 0 || trail.levels[earlier] < trail.level) return false;
    }
    return (
      trail.upper(trail.signed[entry]) - trail.after[entry] >
      CREEPING_DISTANCE * (trail.after[entry] - trail.after[earlier])
    );
  }

  private settleRoot(): void {
    this.trail.settleRoot();
    this.heard = 0;
  }

  private rest(): void {
    this.creeper = ZERO;
    this.risesSinceRest = 0;
    this.nextCycleCheck = FIRST_CYCLE_CHECK;
  }
}
