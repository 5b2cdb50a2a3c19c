import type { Signed } from "./literals.js";
import { type LiteralStack, type Numbers, type NumbersType, withRoom } from "./storage.js";
import { BY_CLAUSE, BY_LITERAL, reasonOf, type Trail } from "./trail.js";
import { Watches } from "./watches.js";

// A clause in the arena: a header, then its literals as pairs of signed variable and bound. The first two are watched.
/** Where the clause ends, counted from its start. */
export const LENGTH = 0;
/** For a learnt clause: the fewest decision levels that it has been seen to span, and when a conflict last used it. */
export const SPAN = 1;
export const LAST_USE = 2;
/** Where the last search for a new watch ended. */
const RESUME = 3;
export const HEADER = 4;

// A watch: the bound at which its literal fails, its clause, and another literal of the clause. If that one holds, the
// clause need not be looked at. A clause of two literals is nothing but its two watches.
const WATCH = 4;
const NO_CLAUSE = -1;

/** Disjunctions of literals, propagated by watching two of each. */
export class Clauses {
  arena: Numbers;
  size = 0;
  /** The watches looked at so far. */
  visits = 0;
  readonly watches: Watches;
  private readonly trail: Trail;

  constructor(trail: Trail, Store: NumbersType) {
    this.trail = trail;
    this.arena = new Store(1024);
    this.watches = new Watches(trail, Store);
  }

  /** Adds two or more literals, no two on one signed variable, and watches the first two. Returns the clause, if any. */
  add({ data, size }: LiteralStack): number {
    const clause = size > 4 ? this.size : NO_CLAUSE;
    if (clause !== NO_CLAUSE) {
      this.size += HEADER + size;
      const arena = withRoom(this.arena, this.size);
      arena[clause + LENGTH] = HEADER + size;
      arena[clause + SPAN] = arena[clause + LAST_USE] = 0;
      arena[clause + RESUME] = HEADER + 4;
      for (let index = 0; index < size; index++) arena[clause + HEADER + index] = data[index];
      this.arena = arena;
    }
    this.watch(data[0], data[1], clause, data[2], data[3]);
    this.watch(data[2], data[3], clause, data[0], data[1]);
    return clause;
  }

  /** Adds a clause whose literals but the first all fail, and makes that one hold. Returns the clause, if any. */
  addAndAssert(literals: LiteralStack): number {
    const { data } = literals;
    const clause = this.add(literals);
    if (clause === NO_CLAUSE) this.trail.raise(data[0], data[1], reasonOf(BY_LITERAL, data[2] ^ 1), 1 - data[3]);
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
        if (clause === NO_CLAUSE)
          isConsistent = trail.raise(other, otherBound, reasonOf(BY_LITERAL, signed), threshold);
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

  /** Deletes the clauses from position `from` on that are not `kept`, which ascends and includes every reason in use. */
  keepOnly(from: number, kept: readonly number[]): void {
    const { arena, trail, watches } = this;
    const moved = new Map<number, number>();
    this.size = from;
    for (const clause of kept) {
      const length = arena[clause + LENGTH];
      arena.copyWithin(this.size, clause, clause + length);
      moved.set(clause, this.size);
      this.size += length;
    }
    for (let entry = 0; entry < trail.size; entry++) {
      const clause = trail.reasons[entry] >> 2;
      if ((trail.reasons[entry] & 3) === BY_CLAUSE && clause >= from)
        trail.reasons[entry] = reasonOf(BY_CLAUSE, moved.get(clause) as number);
    }
    const { data } = watches;
    for (let key = 0; key < watches.keyCount; key++) {
      let write = watches.start(key);
      for (let read = write, end = watches.end(key); read < end; read += WATCH) {
        const clause = data[read + 1] < from ? data[read + 1] : moved.get(data[read + 1]);
        if (clause === undefined) continue;
        for (let offset = 0; offset < WATCH; offset++) data[write + offset] = data[read + offset];
        data[write + 1] = clause;
        write += WATCH;
      }
      watches.truncate(key, write);
    }
    watches.compact();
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
