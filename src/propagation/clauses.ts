import type { Signed } from "./literals.js";
import { BY_BINARY_CLAUSE, BY_CLAUSE, kindOf, reasonOf, referenceOf } from "./reasons.js";
import { FIRST_ROOM, type LiteralStack, type Numbers, type NumbersType, withRoom } from "./storage.js";
import type { Trail } from "./trail.js";
import { Watches } from "./watches.js";

// A clause in the arena: a header, then its literals as pairs of signed variable and bound. The first two are watched.
/** Where the clause ends, counted from its start. */
export const LENGTH = 0;
/** For a learnt clause: its least LBD so far, and when a conflict last used it. Any other clause has an LBD of 0. */
export const LBD = 1;
export const LAST_USE = 2;
/** Where the last search for a new watch ended. While the arena is compacted: where the clause moves to. */
const RESUME = 3;
export const HEADER = 4;

// A watch: the bound at which its literal fails, its clause, and another literal of the clause. If that one holds, the
// clause need not be looked at. A clause of two literals never need be, so its watches hold its position inverted, and
// only one that may be deleted is in the arena at all.
const WATCH = 4;
/** The arena begins with an unused cell, so that this is no clause's position. */
export const NO_CLAUSE = 0;
export const FIRST_CLAUSE = 1;

/** Disjunctions of literals, propagated by watching two of each. */
export class Clauses {
  arena: Numbers;
  size: number = FIRST_CLAUSE;
  /** The watches looked at so far. */
  visits = 0;
  readonly watches: Watches;
  private readonly trail: Trail;

  constructor(trail: Trail, Store: NumbersType) {
    this.trail = trail;
    this.arena = new Store(FIRST_ROOM);
    this.watches = new Watches(trail, Store);
  }

  /** Adds two or more literals, no two on one signed variable, and watches the first two. Returns the clause. */
  add({ data, size }: LiteralStack, mayBeDeleted: boolean): number {
    const clause = size > 4 || mayBeDeleted ? this.size : NO_CLAUSE;
    if (clause !== NO_CLAUSE) {
      this.size += HEADER + size;
      const arena = withRoom(this.arena, this.size);
      arena[clause + LENGTH] = HEADER + size;
      arena[clause + LBD] = arena[clause + LAST_USE] = 0;
      arena[clause + RESUME] = HEADER + 4;
      for (let index = 0; index < size; index++) arena[clause + HEADER + index] = data[index];
      this.arena = arena;
    }
    const reference = size > 4 ? clause : ~clause;
    this.watch(data[0], data[1], reference, data[2], data[3]);
    this.watch(data[2], data[3], reference, data[0], data[1]);
    return clause;
  }

  /** Adds a clause whose literals but the first all fail, and makes that one hold. Returns the clause. */
  addAndAssert(literals: LiteralStack): number {
    const { data } = literals;
    const clause = this.add(literals, true);
    if (literals.size === 4) this.trail.raise(data[0], data[1], reasonOf(BY_BINARY_CLAUSE, data[2] ^ 1), 1 - data[3]);
    else this.trail.raise(data[0], data[1], reasonOf(BY_CLAUSE, clause), 0);
    return clause;
  }

  /** Visits the clauses with a watched literal that failed when `signed` rose from `before` to `after`. */
  propagate(signed: Signed, before: number, after: number): boolean {
    const { watches } = this;
    const last = watches.keyOf(signed, after);
    for (let key = after - before === 1 ? last : watches.keyOf(signed, before + 1); key <= last; key++) {
      if (watches.start(key) !== watches.end(key) && !this.visit(key, signed, before, after)) return false;
    }
    return true;
  }

  private visit(key: number, signed: Signed, before: number, after: number): boolean {
    const { trail, arena, watches } = this;
    const { lower } = trail;
    let { data } = watches;
    const end = watches.end(key);
    let read = watches.start(key);
    let write = read;
    let isConsistent = true;
    this.visits += (end - read) >> 2;
    for (; read < end; read += WATCH) {
      const threshold = data[read];
      const clause = data[read + 1] | 0;
      let other = data[read + 2] | 0;
      let otherBound = data[read + 3];
      if (lower[other] < otherBound && threshold <= after && threshold > before && isConsistent) {
        if (clause < 0) isConsistent = trail.raise(other, otherBound, reasonOf(BY_BINARY_CLAUSE, signed), threshold);
        else {
          const first = clause + HEADER;
          const failed = arena[first] === (signed ^ 1) ? first : first + 2;
          other = arena[2 * first + 2 - failed] | 0;
          otherBound = arena[2 * first + 3 - failed];
          if (lower[other] < otherBound) {
            const spare = this.findSpare(clause);
            if (spare !== 0) {
              this.watch(arena[spare], arena[spare + 1], clause, other, otherBound);
              data = watches.data;
              arena[failed] = arena[spare];
              arena[failed + 1] = arena[spare + 1];
              arena[spare] = signed ^ 1;
              arena[spare + 1] = 1 - threshold;
              continue;
            }
            isConsistent = trail.raise(other, otherBound, reasonOf(BY_CLAUSE, clause), 0);
          }
        }
      }
      if (write !== read) {
        data[write] = threshold;
        data[write + 1] = clause;
      }
      data[write + 2] = other;
      data[write + 3] = otherBound;
      write += WATCH;
    }
    watches.truncate(key, write);
    return isConsistent;
  }

  /** Pushes the negations of a clause's literals, but for the one on `implied`. */
  explain(clause: number, implied: Signed, premises: LiteralStack): void {
    const { arena } = this;
    for (let index = clause + HEADER, end = clause + arena[clause + LENGTH]; index < end; index += 2) {
      if (arena[index] !== implied) premises.push(arena[index] ^ 1, 1 - arena[index + 1]);
    }
  }

  /** The clauses that are the reason for a current bound. */
  reasonsInUse(): Set<number> {
    const { reasons, settled, size } = this.trail;
    const inUse = new Set<number>();
    for (let entry = settled; entry < size; entry++)
      if (kindOf(reasons[entry]) === BY_CLAUSE) inUse.add(referenceOf(reasons[entry]));
    return inUse;
  }

  /** Deletes every clause from position `from` on. None may be a reason. It costs no more than adding them did. */
  truncate(from: number): void {
    const { arena, watches } = this;
    const keys = new Set<number>();
    for (let clause = from; clause < this.size; clause += arena[clause + LENGTH]) {
      arena[clause + RESUME] = NO_CLAUSE;
      for (let index = clause + HEADER; index < clause + HEADER + 4; index += 2)
        keys.add(watches.keyOf(arena[index] ^ 1, 1 - arena[index + 1]));
    }
    for (const key of keys) this.redirect(key, from);
    this.size = from;
  }

  /**
   * Compacts the clauses from position `from` on. It deletes those that are not wanted or hold at the root, unless they
   * are reasons, and the unwatched literals that fail at the root.
   */
  compact(from: number, isWanted: (clause: number) => boolean): void {
    const { arena, trail, watches } = this;
    const inUse = this.reasonsInUse();
    let size = from;
    for (let clause = from; clause < this.size; clause += arena[clause + LENGTH]) {
      const length = inUse.has(clause) || isWanted(clause) ? this.lengthAtRoot(clause, inUse.has(clause)) : 0;
      arena[clause + RESUME] = length === 0 ? NO_CLAUSE : size;
      size += length;
    }
    for (let key = 0; key < watches.keyCount; key++) this.redirect(key, from);
    for (let entry = trail.settled; entry < trail.size; entry++) {
      const clause = referenceOf(trail.reasons[entry]);
      if (kindOf(trail.reasons[entry]) === BY_CLAUSE && clause >= from)
        trail.reasons[entry] = reasonOf(BY_CLAUSE, arena[clause + RESUME]);
    }
    for (let clause = from, next = from; clause < this.size; clause = next) {
      next = clause + arena[clause + LENGTH];
      if (arena[clause + RESUME] !== NO_CLAUSE) this.move(clause, next, arena[clause + RESUME]);
    }
    this.size = size;
    watches.compact();
  }

  /** Whether a clause keeps the literal at `index`. Its first unwatched one stays too, so that it never becomes binary. */
  private keeps(clause: number, index: number): boolean {
    return index < clause + HEADER + 6 || this.trail.rootLower[this.arena[index] ^ 1] + this.arena[index + 1] <= 0;
  }

  /** The cells that a clause needs, given the root; 0 if it holds there and may go. */
  private lengthAtRoot(clause: number, mustStay: boolean): number {
    const { arena } = this;
    const { rootLower } = this.trail;
    let length = HEADER;
    for (let index = clause + HEADER, end = clause + arena[clause + LENGTH]; index < end; index += 2) {
      if (rootLower[arena[index]] >= arena[index + 1] && !mustStay) return 0;
      if (this.keeps(clause, index)) length += 2;
    }
    return length;
  }

  private move(clause: number, end: number, target: number): void {
    const { arena } = this;
    let write = target + HEADER;
    arena.copyWithin(target, clause, clause + HEADER);
    for (let index = clause + HEADER; index < end; index += 2) {
      if (!this.keeps(clause, index)) continue;
      arena[write++] = arena[index];
      arena[write++] = arena[index + 1];
    }
    arena[target + LENGTH] = write - target;
    arena[target + RESUME] = HEADER + 4;
  }

  /** In one list, points the watches of the clauses from `from` on to where those move, or drops them. */
  private redirect(key: number, from: number): void {
    const { arena, watches } = this;
    const { data } = watches;
    let write = watches.start(key);
    for (let read = write, end = watches.end(key); read < end; read += WATCH) {
      let reference = data[read + 1] | 0;
      const clause = reference < 0 ? ~reference : reference;
      if (clause >= from) {
        const target = arena[clause + RESUME] | 0;
        if (target === NO_CLAUSE) continue;
        reference = reference < 0 ? ~target : target;
      }
      data[write] = data[read];
      data[write + 1] = reference;
      data[write + 2] = data[read + 2];
      data[write + 3] = data[read + 3];
      write += WATCH;
    }
    watches.truncate(key, write);
  }

  /** The position of an unwatched literal that has not failed, or 0. The search goes round from where the last ended. */
  private findSpare(clause: number): number {
    const { arena } = this;
    const { lower } = this.trail;
    const end = clause + (arena[clause + LENGTH] | 0);
    const resume = clause + (arena[clause + RESUME] | 0);
    let index = resume;
    do {
      if (lower[arena[index] ^ 1] + arena[index + 1] <= 0) {
        arena[clause + RESUME] = index - clause;
        return index;
      }
      index += 2;
      if (index === end) index = clause + HEADER + 4;
    } while (index !== resume);
    return 0;
  }

  private watch(signed: Signed, bound: number, clause: number, other: Signed, otherBound: number): void {
    const position = this.watches.add(signed ^ 1, 1 - bound, WATCH);
    const { data } = this.watches;
    data[position] = 1 - bound;
    data[position + 1] = clause;
    data[position + 2] = other;
    data[position + 3] = otherBound;
  }
}
