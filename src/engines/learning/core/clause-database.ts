import { type Clauses, FIRST_CLAUSE, LAST_USE, LBD, LENGTH, NO_CLAUSE } from "../../../propagation/clauses.js";
import type { Literal } from "../../../propagation/literals.js";
import type { Network } from "../../../propagation/network.js";
import type { LiteralStack } from "../../../propagation/storage.js";
import type { Parameters } from "../parameters.js";

const RECENT_CONFLICTS = 1000;
const LEAST_LIMIT = 100;
const LIMIT_DROP_PER_SOLUTION = 10;
const HASH_SLOTS = 2 ** 16;
/** The most numbers that learnt clauses may add to the arena. */
const MOST_CELLS = 12_000_000;
/** Simplifying goes through every clause and watch, so it waits for this much other work for each cell that they take. */
const WORK_PER_SIMPLIFIED_CELL = 100;

/** The learnt clauses of one scope, which are all in the arena from `start` on. */
interface Holding {
  readonly start: number;
  count: number;
  cells: number;
  limit: number;
  /** Leaves room above the clauses that were last kept, which may all be in use. */
  leastLimit: number;
  hashes?: Int32Array;
}

/**
 * The learnt clauses, in three tiers by their LBD: the better the tier, the longer one is kept without being used. When
 * there are too many, the less useful half is forgotten, so memory stays bounded. The limit rises quickly while forgotten
 * clauses are learnt again, as they are where many orders of decisions lead to the same subproblem.
 */
export class ClauseDatabase {
  conflicts = 0;
  /** A moving average over the recent learnt clauses. */
  usualLbd = 0;
  private readonly network: Network;
  private readonly clauses: Clauses;
  private readonly parameters: Parameters;
  private held: Holding;
  private readonly outer: Holding[] = [];
  private workAtSimplifying = 0;
  private risesAtSimplifying = 0;

  constructor(network: Network, parameters: Parameters) {
    this.network = network;
    this.clauses = network.clauses;
    this.parameters = parameters;
    this.held = this.newHolding();
  }

  /** Whether the root, where the search is and has propagated, has narrowed enough to drop some clauses and literals. */
  get isSimplifyingDue(): boolean {
    const { network, clauses } = this;
    return (
      network.trail.level === 0 &&
      this.outer.length === 0 &&
      network.trail.rootRises > this.risesAtSimplifying &&
      network.work - this.workAtSimplifying > WORK_PER_SIMPLIFIED_CELL * (clauses.size + clauses.watches.data.length)
    );
  }

  simplify(): void {
    const { network, clauses, held } = this;
    clauses.compact(FIRST_CLAUSE, () => true);
    const learnt = this.learntFrom(FIRST_CLAUSE);
    this.held = { ...held, start: learnt[0] ?? clauses.size, count: learnt.length };
    this.workAtSimplifying = network.work;
    this.risesAtSimplifying = network.trail.rootRises;
  }

  enterScope(): void {
    this.outer.push(this.held);
    this.held = this.newHolding();
  }

  leaveScope(): void {
    this.held = this.outer.splice(-1)[0];
  }

  /** Hears that a clause took part in a conflict, where its literals were on `lbd` levels. */
  onUse(clause: number, lbd: number): void {
    const { arena } = this.clauses;
    arena[clause + LAST_USE] = this.conflicts;
    if (lbd < arena[clause + LBD]) arena[clause + LBD] = lbd;
  }

  /** Where solutions are dense, clauses prune little and only slow propagation down, so each one listed lowers the limit. */
  onListed(): void {
    const { held } = this;
    held.limit = Math.max(held.limit - LIMIT_DROP_PER_SOLUTION, held.leastLimit);
  }

  /** Counts a conflict. Keeps its clause, whose literals but the first all fail, and makes that one hold. */
  learn(literals: LiteralStack, lbd: number): void {
    const { limitRisePerRepeat, mostClauses } = this.parameters;
    this.usualLbd += (lbd - this.usualLbd) / Math.min(++this.conflicts, RECENT_CONFLICTS);
    if (literals.size === 2) return;
    if (this.wasLearntBefore(literals)) this.held.limit = Math.min(this.held.limit + limitRisePerRepeat, mostClauses);
    this.makeRoom();
    this.hold(this.clauses.addAndAssert(literals), lbd);
  }

  /** Takes in a clause that was learnt elsewhere. It stays for long only if it proves useful here. Only at the root. */
  adopt(literals: readonly Literal[]): void {
    this.makeRoom();
    const clause = this.network.addClause(literals, true);
    if (clause !== NO_CLAUSE) this.hold(clause, Math.min(literals.length, this.parameters.middleLbd));
  }

  /** A clause that is learnt twice was forgotten too soon. This knows the recent ones by a hash, once any is forgotten. */
  private wasLearntBefore({ data, size }: LiteralStack): boolean {
    const { hashes } = this.held;
    if (!hashes) return false;
    let hash = 0;
    for (let index = 0; index < size; index += 2) {
      const mixed = Math.imul(Math.imul(data[index], 0x9e3779b1) ^ data[index + 1], 0x85ebca6b);
      hash = (hash + (mixed ^ (mixed >>> 15))) | 0;
    }
    const slot = hash & (hashes.length - 1);
    const isKnown = hashes[slot] === hash;
    hashes[slot] = hash;
    return isKnown;
  }

  private makeRoom(): void {
    if (this.held.count >= this.held.limit || this.held.cells > MOST_CELLS) this.forgetHalf();
  }

  private hold(clause: number, lbd: number): void {
    const { clauses, held } = this;
    clauses.arena[clause + LBD] = lbd;
    clauses.arena[clause + LAST_USE] = this.conflicts;
    held.cells += clauses.size - clause;
    held.count++;
  }

  private newHolding(): Holding {
    const limit = this.parameters.firstClauseLimit;
    return { start: this.clauses.size, count: 0, cells: 0, limit, leastLimit: Math.min(LEAST_LIMIT, limit) };
  }

  private learntFrom(start: number): number[] {
    const { arena, size } = this.clauses;
    const learnt: number[] = [];
    for (let clause = start; clause < size; clause += arena[clause + LENGTH])
      if (arena[clause + LBD] > 0) learnt.push(clause);
    return learnt;
  }

  private forgetHalf(): void {
    const { clauses, held } = this;
    const { arena } = clauses;
    const { coreLbd, middleLbd, coreGrace, middleGrace, firstClauseLimit, clauseLimitStep, mostClauses } =
      this.parameters;
    const worthOf = (clause: number): number => {
      const lbd = arena[clause + LBD];
      return arena[clause + LAST_USE] + (lbd <= coreLbd ? coreGrace : lbd <= middleLbd ? middleGrace : -lbd);
    };
    const worths = Float64Array.from(this.learntFrom(held.start), worthOf).sort();
    const median = worths[worths.length >> 1];
    clauses.compact(held.start, (clause) => arena[clause + LBD] === 0 || worthOf(clause) > median);
    const kept = this.learntFrom(held.start);
    held.hashes ??= new Int32Array(HASH_SLOTS);
    held.count = kept.length;
    held.cells = kept.reduce((cells, clause) => cells + arena[clause + LENGTH], 0);
    held.leastLimit = kept.length + Math.min(LEAST_LIMIT, firstClauseLimit);
    held.limit = Math.max(Math.min(held.limit + clauseLimitStep, mostClauses), held.leastLimit);
  }
}
