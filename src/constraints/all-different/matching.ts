import type { Backoff } from "../../propagation/backoff.js";
import type { Equalities } from "../../propagation/equalities.js";
import { type View, ZERO } from "../../propagation/literals.js";
import type { Network } from "../../propagation/network.js";
import { type Propagator, SLOW, type Subscribe, subscribeToBounds } from "../../propagation/propagator.js";
import { applying, type Statement } from "../../propagation/statement.js";
import type { LiteralStack } from "../../propagation/storage.js";
import type { Trail } from "../../propagation/trail.js";

const NOBODY = -1;
/** With more flags than this, nearly every decision moves some bound, so holes need not wake it. */
const MOST_FLAGS_HEARD = 4096;

// The rank of an item in Tarjan's search, when it is not on the stack.
const UNSEEN = 0;
/** It can give up its value, since a chain of moves from it ends at a free one. */
const LOOSE = -1;
/** It is in a Hall set: some items that have only as many values between them. */
const TIGHT = -2;

/**
 * Régin's domain consistency for items that are all different. A matching of items to values is kept from call to call,
 * and repaired. An item leads to the holders of its other values; a strong component from which no free value is reached
 * is in a Hall set, and the items outside lose its values. As in Downing, Feydy and Stuckey, that set is the reason.
 *
 * Each item has flags or at most two values. Values are counted from the least of all.
 */
export class Matching implements Propagator {
  readonly priority = SLOW;
  work = 0;
  private readonly network: Network;
  private readonly trail: Trail;
  private readonly equalities: Equalities;
  private readonly backoff: Backoff;
  private readonly items: readonly View[];
  /** By item: its value. By value: its item. A later matching also fits earlier domains, so none is ever restored. */
  private readonly matches: Int32Array;
  private readonly holders: Int32Array;
  private readonly ranks: Int32Array;
  /** The stack of Tarjan's search, or the queue of one by breadth, with the item that each was reached from. */
  private readonly pending: Int32Array;
  private readonly sources: Int32Array;
  private count = 0;

  constructor(network: Network, items: readonly View[], least: number, width: number, backoff: Backoff) {
    this.network = network;
    this.trail = network.trail;
    this.equalities = network.equalities;
    this.backoff = backoff;
    this.items = items.map(({ signed, offset }) => ({ signed, offset: offset - least }));
    this.matches = new Int32Array(items.length).fill(NOBODY);
    this.holders = new Int32Array(width).fill(NOBODY);
    this.ranks = new Int32Array(items.length);
    this.pending = new Int32Array(items.length);
    this.sources = new Int32Array(items.length);
  }

  statement(): Statement {
    return applying({ kind: "allDifferent" }, this.items);
  }

  subscribe(subscribe: Subscribe): void {
    const variables = this.items.map((item) => item.signed);
    if (variables.length * this.holders.length > MOST_FLAGS_HEARD) subscribeToBounds(variables, subscribe);
    else for (const signed of variables) this.equalities.subscribeToValues(signed, subscribe);
  }

  propagate(): boolean {
    return this.backoff.run(this);
  }

  /** The detail of an entry is a value of the Hall set; that of a conflict is the item that was left with none. */
  explain(entry: number, bound: number, premises: LiteralStack): void {
    const { trail, equalities, items, holders, ranks, pending } = this;
    const detail = trail.details[entry];
    const isConflict = trail.signed[entry] === ZERO;
    this.backoff.reward();
    if (!isConflict) equalities.explainRemoval(entry, bound, premises);
    this.begin(isConflict ? detail : holders[detail]);
    let least = Infinity;
    let greatest = -Infinity;
    for (let head = 0; head < this.count; head++) {
      const { signed, offset } = items[pending[head]];
      const last = 0 - trail.lowerBefore(signed ^ 1, entry);
      for (let value = trail.lowerBefore(signed, entry); value <= last; value++)
        if (!equalities.wasLost(signed, value, entry)) this.reach(holders[value + offset], NOBODY);
      least = Math.min(least, trail.lowerBefore(signed, entry) + offset);
      greatest = Math.max(greatest, last + offset);
    }
    for (let head = 0; head < this.count; head++) {
      const { signed, offset } = items[pending[head]];
      premises.push(signed, least - offset);
      premises.push(signed ^ 1, offset - greatest);
      for (let value = least; value <= greatest; value++) {
        const holder = holders[value];
        if (holder === NOBODY || ranks[holder] === UNSEEN || (isConflict && holder === detail))
          equalities.wasLost(signed, value - offset, entry, premises);
      }
    }
    this.network.charge(4 * this.count * (greatest - least));
  }

  filter(): boolean {
    const { trail, equalities, items, matches, ranks } = this;
    this.work = 2 * items.length;
    for (let item = 0; item < items.length; item++) {
      const isMatched =
        matches[item] !== NOBODY && equalities.allows(items[item].signed, matches[item] - items[item].offset);
      if (!isMatched && !this.rematch(item)) return trail.infer(ZERO, 1, item);
    }
    ranks.fill(UNSEEN);
    this.count = 0;
    for (let item = 0; item < items.length; item++) if (ranks[item] === UNSEEN) this.visit(item);
    return true;
  }

  /** Looks for an augmenting path by breadth, and moves the items along it. If there is none, nothing changes. */
  private rematch(root: number): boolean {
    const { trail, items, matches, holders, pending } = this;
    this.begin(root);
    for (let head = 0; head < this.count; head++) {
      const { signed, offset } = items[pending[head]];
      for (let value = trail.lower[signed] + offset, last = trail.upper(signed) + offset; value <= last; value++) {
        this.work++;
        if (!this.equalities.allows(signed, value - offset)) continue;
        if (holders[value] !== NOBODY && holders[value] !== root) {
          this.reach(holders[value], pending[head]);
          continue;
        }
        if (matches[root] !== NOBODY) holders[matches[root]] = NOBODY;
        for (let item = pending[head], free = value; item !== NOBODY; item = this.sources[item]) {
          const left = matches[item];
          matches[item] = free;
          holders[free] = item;
          free = left;
        }
        return true;
      }
    }
    return false;
  }

  private begin(root: number): void {
    this.ranks.fill(UNSEEN);
    this.count = 0;
    this.reach(root, NOBODY);
  }

  private reach(item: number, source: number): void {
    if (this.ranks[item] !== UNSEEN) return;
    this.sources[item] = source;
    this.pending[this.count] = item;
    this.ranks[item] = ++this.count;
  }

  /** Returns the least rank on the stack that an item leads to, or LOOSE. No removal can fail, since the match stays. */
  private visit(item: number): number {
    const { trail, equalities, holders, ranks, pending } = this;
    const { signed, offset } = this.items[item];
    this.reach(item, NOBODY);
    const rank = ranks[item];
    let lowest = rank;
    for (let value = trail.lower[signed], last = trail.upper(signed); value <= last; value++) {
      this.work++;
      if (!equalities.allows(signed, value)) continue;
      const holder = holders[value + offset];
      let reached = holder === NOBODY ? LOOSE : ranks[holder];
      if (reached === UNSEEN) reached = this.visit(holder);
      if (reached === TIGHT) equalities.remove(signed, value, value + offset);
      else if (reached < lowest) lowest = reached;
    }
    if (lowest > 0 && lowest < rank) return lowest;
    const verdict = lowest === LOOSE ? LOOSE : TIGHT;
    while (this.count >= rank) ranks[pending[--this.count]] = verdict;
    return verdict;
  }
}
