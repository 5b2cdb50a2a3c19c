import { type Clauses, LAST_USE, LENGTH, SPAN } from "../../propagation/clauses.js";
import type { Network } from "../../propagation/network.js";
import type { LiteralStack } from "../../propagation/storage.js";
import { BY_CLAUSE, type Trail } from "../../propagation/trail.js";

/** Clauses that span few decision levels tend to stay useful: the lowest tier is kept longest. */
const CORE_SPAN = 3;
const MIDDLE_SPAN = 6;
/** What being in each tier is worth, in conflicts since a clause's last use. */
const CORE_GRACE = 100_000;
const MIDDLE_GRACE = 10_000;

const FIRST_LIMIT = 4000;
const LIMIT_STEP = 300;
const LEAST_LIMIT = 500;
const LIMIT_DROP_PER_SOLUTION = 10;
const MOST_CLAUSES = 100_000;
/** The most numbers that learnt clauses may take in the arena. */
const MOST_CELLS = 12_000_000;

/** The learnt clauses. When there are too many, the less useful half is forgotten, so memory stays bounded. */
export class ClauseMemory {
  conflicts = 0;
  private readonly trail: Trail;
  private readonly clauses: Clauses;
  /** The arena holds the problem's own clauses before this position, and learnt ones from it on. */
  private readonly start: number;
  private count = 0;
  private limit = FIRST_LIMIT;
  /** Leaves room above the clauses that were last kept, which may all be in use. */
  private leastLimit = LEAST_LIMIT;

  constructor({ trail, clauses }: Network) {
    this.trail = trail;
    this.clauses = clauses;
    this.start = clauses.size;
  }

  readonly noteUse = (clause: number): void => {
    this.clauses.arena[clause + LAST_USE] = this.conflicts;
  };

  /** Where solutions are dense, clauses prune little and only slow propagation down, so each one listed lowers the limit. */
  onListed(): void {
    this.limit = Math.max(this.limit - LIMIT_DROP_PER_SOLUTION, this.leastLimit);
  }

  /** Keeps a clause whose literals but the first all fail, and makes that one hold. */
  learn(literals: LiteralStack, span: number): void {
    this.conflicts++;
    if (literals.size === 2) {
      this.trail.conclude(literals.data[0], literals.data[1]);
      return;
    }
    const clause = this.clauses.addAndAssert(literals);
    if (clause < 0) return;
    this.clauses.arena[clause + SPAN] = span;
    this.noteUse(clause);
    if (++this.count > this.limit || this.clauses.size - this.start > MOST_CELLS) this.forgetHalf();
  }

  private forgetHalf(): void {
    const { trail, clauses } = this;
    const { arena } = clauses;
    const inUse = new Set<number>();
    for (let entry = 0; entry < trail.size; entry++)
      if ((trail.reasons[entry] & 3) === BY_CLAUSE) inUse.add(trail.reasons[entry] >> 2);
    const learnt: number[] = [];
    for (let clause = this.start; clause < clauses.size; clause += arena[clause + LENGTH]) learnt.push(clause);
    const worth = (clause: number): number => {
      const span = arena[clause + SPAN];
      return arena[clause + LAST_USE] + (span <= CORE_SPAN ? CORE_GRACE : span <= MIDDLE_SPAN ? MIDDLE_GRACE : -span);
    };
    const median = Float64Array.from(learnt, worth).sort()[learnt.length >> 1];
    const kept = learnt.filter((clause) => worth(clause) > median || inUse.has(clause));
    clauses.keepOnly(this.start, kept);
    this.count = kept.length;
    this.leastLimit = kept.length + LEAST_LIMIT;
    this.limit = Math.max(Math.min(this.limit + LIMIT_STEP, MOST_CLAUSES), this.leastLimit);
  }
}
