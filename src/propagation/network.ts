import { AtMostOne } from "./at-most-one.js";
import { Clauses, NO_CLAUSE } from "./clauses.js";
import { refuteCycle } from "./cycles.js";
import { Differences } from "./differences.js";
import { Equalities } from "./equalities.js";
import { isSet, type Literal, not, type Signed, ZERO } from "./literals.js";
import { COSTLY, type Explainer, type Priority, type Propagator } from "./propagator.js";
import { NO_PROPAGATOR, PropagatorQueue } from "./queue.js";
import {
  BY_CLAUSE,
  BY_EXPLAINER,
  BY_PREMISES,
  BY_UNIT_CLAUSE,
  FIRST_PROPAGATOR,
  isOneLiteral,
  kindOf,
  referenceOf,
} from "./reasons.js";
import { FIRST_ROOM, LiteralStack, type NumbersType, withRoom } from "./storage.js";
import {
  AT_MOST_ONE_GROUPS,
  CLAUSE_WATCHES,
  EDGES_FROM_IT,
  EDGES_UNDER_IT,
  FLAGS_OF_VARIABLE,
  OWNER_OF_FLAG,
  PROPAGATORS,
  SUM_SLACKS,
} from "./subscribers.js";
import { Sums } from "./sums.js";
import { Trail } from "./trail.js";

export const FIXED_POINT = 0;
export const CONFLICT = 1;
export const OUT_OF_BUDGET = 2;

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
  /** By the numbers that reasons give them. */
  readonly authors: Partial<Explainer>[];
  /** True once the constraints, with those of the open scopes, are known to have no solution. */
  isRefuted = false;
  /** While set, costly propagators run even if they have not been paying their way. */
  isThorough = false;
  /** How many propagators have a `Backoff`. */
  optionalFilters = 0;
  private readonly queue: PropagatorQueue;
  private readonly scopes: { readonly firstClause: number; readonly restlessLevel: number }[] = [];
  /** The clause being added, and by signed variable, where it last stood in one. */
  private readonly scratch: LiteralStack;
  private positions: Int32Array = new Int32Array(FIRST_ROOM);
  /** The entries before this have been announced to their subscribers. */
  private queueHead = 0;
  private steps = 0;
  private risesSinceRest = 0;
  /** A signed variable whose bound is creeping, and the lowest level that was left before its fixed point for that reason. */
  private creeper: Signed = ZERO;
  private restlessLevel = Infinity;
  private nextCycleCheck = FIRST_CYCLE_CHECK;

  constructor(Store: NumbersType, expectedVariables = 32) {
    this.Store = Store;
    this.trail = new Trail(Store, expectedVariables);
    this.clauses = new Clauses(this.trail, Store);
    this.atMostOne = new AtMostOne(this.trail);
    this.equalities = new Equalities(this.trail, Store);
    this.differences = new Differences(this.trail, Store);
    this.sums = new Sums(this.trail, Store);
    this.queue = new PropagatorQueue(this.trail);
    this.authors = [this.equalities, this.differences, this.sums, {}];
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
      2 * this.sums.visits +
      this.queue.notifications
    );
  }

  /** Counts work that was done on the network's behalf. */
  charge(work: number): void {
    this.steps += work;
  }

  /** Whether a variable is in any sum. */
  isSummed(signed: Signed): boolean {
    return ((this.trail.subscribers[signed] | this.trail.subscribers[signed ^ 1]) & SUM_SLACKS) !== 0;
  }

  /**
   * Requires at least one of the literals, until the current scope is left. Only at the root. Returns the clause if it is
   * kept in the arena, as one that may be deleted always is, and else NO_CLAUSE.
   */
  addClause(literals: readonly Literal[], mayBeDeleted: boolean = this.scopes.length > 0): number {
    const { trail, scratch } = this;
    scratch.size = 0;
    this.positions = withRoom(this.positions, trail.signedCount);
    for (let index = 0; index < literals.length; index++) {
      const { signed, bound } = literals[index];
      if (trail.lower[signed] >= bound) return NO_CLAUSE;
      if (trail.upper(signed) < bound) continue;
      const opposite = this.positionOf(signed ^ 1);
      if (opposite >= 0 && scratch.data[opposite + 1] + bound <= 1) return NO_CLAUSE;
      const same = this.positionOf(signed);
      if (same >= 0) scratch.data[same + 1] = Math.min(scratch.data[same + 1], bound);
      else {
        this.positions[signed] = scratch.size;
        scratch.push(signed, bound);
      }
    }
    if (scratch.size > 2) return this.clauses.add(scratch, mayBeDeleted);
    if (scratch.size === 2) trail.raise(scratch.data[0], scratch.data[1], BY_UNIT_CLAUSE, 0);
    else this.isRefuted = true;
    return NO_CLAUSE;
  }

  /** Requires a signed variable to have a value, until the current scope is left. Only at the root. */
  fix(signed: Signed, value: number): void {
    const { trail } = this;
    this.isRefuted ||=
      !trail.raise(signed, value, BY_UNIT_CLAUSE, 0) || !trail.raise(signed ^ 1, 0 - value, BY_UNIT_CLAUSE, 0);
  }

  /** The literals of which one holds unless a signed variable has a value, which it may have in some solution. */
  otherThan(signed: Signed, value: number): Literal[] {
    const { equalities } = this;
    if (equalities.hasFlags(signed)) return [not(isSet(equalities.flagOf(signed, value)))];
    return [
      { signed, bound: value + 1 },
      { signed: signed ^ 1, bound: 1 - value },
    ];
  }

  /** Makes a propagator run, as it must when its constraint has changed. */
  wake(propagator: Propagator): void {
    this.queue.wake(this.queue.propagators.lastIndexOf(propagator));
  }

  /** Before a decision on a variable: says whether its bounds were out of date. If so, propagation must come first. */
  refresh(signed: Signed): boolean {
    const { trail, queue } = this;
    const { size } = trail;
    if (queue.isAnyLazy && (trail.subscribers[signed] & PROPAGATORS) !== 0) queue.refresh(signed);
    return trail.size > size;
  }

  addPropagator(propagator: Propagator): void {
    this.authors.push(propagator);
    this.queue.add(propagator);
  }

  /**
   * Ends the adding of variables and constraints. More may be added whenever the root has been propagated, outside any
   * scope, if this is called again afterwards. A clause needs neither.
   */
  commit(): void {
    this.equalities.allowVariables(this.trail.signedCount);
    this.isRefuted ||= !this.differences.start();
  }

  /**
   * Propagates until nothing more follows (or bounds only creep), something fails, or `work` reaches `until`. It can then be
   * resumed. Propagators of a priority after `last` are left waiting, which is only safe at the root.
   */
  propagate(until: number, last: Priority = COSTLY): number {
    const { trail, sums } = this;
    for (;;) {
      if (this.queueHead < trail.size) {
        if (!this.announce(this.queueHead++)) return CONFLICT;
      } else if (this.creeper !== ZERO && !trail.isFixed(this.creeper)) {
        // Splitting the range will be quicker. Whatever waits is kept, and can only be left waiting while something is open.
        this.restlessLevel = Math.min(this.restlessLevel, trail.level);
        break;
      } else if (!sums.isIdle) {
        if (!sums.propagateNext()) return CONFLICT;
      } else {
        const id = this.queue.take(last);
        if (id === NO_PROPAGATOR) break;
        const propagator = this.queue.propagators[id];
        trail.author = FIRST_PROPAGATOR + id;
        const isConsistent = propagator.propagate();
        this.steps += 2 * propagator.work + WORK_PER_RISE;
        if (!isConsistent) return CONFLICT;
        if (this.work >= until) return OUT_OF_BUDGET;
      }
      if ((this.queueHead & 255) === 255 && this.work >= until) return OUT_OF_BUDGET;
    }
    if (trail.level === 0) {
      trail.settleRoot();
      this.queueHead = trail.size;
    }
    this.rest();
    return FIXED_POINT;
  }

  /** Undoes the levels above `level`, if there are any. */
  backtrack(level: number): void {
    const { trail } = this;
    if (level >= trail.level) return;
    this.takeBack(trail.levelStarts[level + 1]);
    trail.backtrack(level);
    this.resume(level);
  }

  /** From now on, clauses and whatever follows from them last only until `leaveScope`. The root must be propagated. */
  enterScope(): void {
    this.scopes.push({ firstClause: this.clauses.size, restlessLevel: this.restlessLevel });
    this.trail.enterScope();
  }

  leaveScope(): void {
    const { firstClause, restlessLevel } = this.scopes.splice(-1)[0];
    this.backtrack(0);
    this.takeBack(this.trail.scopeStart);
    this.trail.leaveScope();
    this.clauses.truncate(firstClause);
    this.isRefuted = false;
    this.restlessLevel = restlessLevel;
    this.resume(0);
  }

  /** Pushes literals that held before an entry, which is no decision, and imply its signed variable reaching `bound`. */
  explain(entry: number, bound: number, premises: LiteralStack): void {
    const { trail } = this;
    const reason = trail.reasons[entry];
    const kind = kindOf(reason);
    if (isOneLiteral(reason)) premises.push(referenceOf(reason), trail.details[entry]);
    else if (kind === BY_CLAUSE) this.clauses.explain(referenceOf(reason), trail.signed[entry], premises);
    else if (kind === BY_PREMISES) trail.explain(entry, premises);
    else if (kind === BY_EXPLAINER) (this.authors[referenceOf(reason)] as Explainer).explain(entry, bound, premises);
  }

  /** After a conflict: pushes literals that hold, but cannot all. */
  explainConflict(premises: LiteralStack): void {
    const { trail } = this;
    const opposite = trail.signed[trail.size] ^ 1;
    this.explain(trail.size, 1 - trail.lower[opposite], premises);
    premises.push(opposite, trail.lower[opposite]);
  }

  /** Where the clause being added has a literal on a signed variable; -1 if it has none. */
  private positionOf(signed: Signed): number {
    const position = this.positions[signed];
    return position < this.scratch.size && this.scratch.data[position] === signed ? position : -1;
  }

  private announce(entry: number): boolean {
    const { trail, equalities } = this;
    const signed = trail.signed[entry];
    const before = trail.before[entry];
    const after = trail.after[entry];
    const subscribers = trail.subscribers[signed];
    this.steps += WORK_PER_RISE;
    // These two come before anything that can fail, because `takeBack` undoes them for every entry that was announced.
    if ((subscribers & SUM_SLACKS) !== 0) this.sums.onRise(signed, after - before);
    if ((subscribers & OWNER_OF_FLAG) !== 0) equalities.count(signed, -1);
    if ((subscribers & CLAUSE_WATCHES) !== 0 && !this.clauses.propagate(signed, before, after)) return false;
    if ((subscribers & OWNER_OF_FLAG) !== 0 && !equalities.onFlag(signed)) return false;
    if ((subscribers & FLAGS_OF_VARIABLE) !== 0 && !equalities.onBound(signed, before, after)) return false;
    if ((subscribers & AT_MOST_ONE_GROUPS) !== 0 && !this.atMostOne.propagate(signed)) return false;
    if ((subscribers & EDGES_UNDER_IT) !== 0 && !this.differences.onCondition(signed, before, after)) return false;
    if ((subscribers & EDGES_FROM_IT) !== 0 && trail.latest[signed] === entry && !this.differences.onSource(signed))
      return false;
    if ((subscribers & PROPAGATORS) !== 0) this.queue.onRise(signed);
    if (trail.previous[entry] < 0 || ++this.risesSinceRest < this.nextCycleCheck) return true;
    this.nextCycleCheck += (this.nextCycleCheck >> 2) + 1;
    if (this.isCreeping(entry)) this.creeper = signed;
    return refuteCycle(trail, this.authors, entry);
  }

  /** Undoes the announcing of the entries from `kept` on. */
  private takeBack(kept: number): void {
    const { trail, sums, equalities } = this;
    const { subscribers } = trail;
    for (let entry = this.queueHead - 1; entry >= kept; entry--) {
      const signed = trail.signed[entry];
      if ((subscribers[signed] & SUM_SLACKS) !== 0) sums.undoRise(signed, trail.after[entry] - trail.before[entry]);
      if ((subscribers[signed] & OWNER_OF_FLAG) !== 0) equalities.count(signed, 1);
    }
    this.queueHead = Math.min(this.queueHead, kept);
  }

  /** Back at a level: nothing need wait, unless the level was left before its fixed point. */
  private resume(level: number): void {
    if (level >= this.restlessLevel) {
      this.sums.wakeAll();
      this.queue.wakeAll();
    } else {
      this.restlessLevel = Infinity;
      this.sums.forgetWaiting();
      this.queue.forgetWaiting();
    }
    this.rest();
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

  private rest(): void {
    this.creeper = ZERO;
    this.risesSinceRest = 0;
    this.nextCycleCheck = FIRST_CYCLE_CHECK;
  }
}
