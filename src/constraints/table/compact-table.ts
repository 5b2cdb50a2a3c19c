import { lowestBit } from "../../model/numbers/arithmetic.js";
import type { Rows } from "../../model/signature.js";
import type { Equalities } from "../../propagation/equalities.js";
import type { View } from "../../propagation/literals.js";
import type { Network } from "../../propagation/network.js";
import { type Propagator, SLOW, type Subscribe } from "../../propagation/propagator.js";
import { ReversibleIntegers } from "../../propagation/reversible.js";
import { applying, type Statement } from "../../propagation/statement.js";
import type { LiteralStack } from "../../propagation/storage.js";
import type { Trail } from "../../propagation/trail.js";
import type { Column } from "./supports.js";

/** An item, and what is known of its column's ranks. */
interface Item extends View, Column {
  readonly hasFlags: boolean;
  /** The ranks, of which those that may still have a live row come first. */
  readonly order: Int32Array;
  /** By rank: where in its set a live row was last found. */
  readonly residues: Int32Array;
  /** By rank: the explanation that last named its loss. */
  readonly stamps: Int32Array;
}

/**
 * The compact-table algorithm of Demeulenaere and others: the live rows are a reversible bit set, and a value stays while
 * its own set meets that. Items with flags are domain consistent, and the others have a live row at each bound. An
 * inference is explained when asked, by a lost value for each row that would have been its support.
 */
export class CompactTable implements Propagator {
  readonly priority = SLOW;
  work = 0;
  private readonly network: Network;
  private readonly trail: Trail;
  private readonly equalities: Equalities;
  private readonly rows: Rows;
  private readonly items: readonly Item[];
  private readonly live: ReversibleIntegers;
  /** By column: how many ranks come first in its order. */
  private readonly sizes: ReversibleIntegers;
  private readonly scratch: Int32Array;
  private stamp = 0;

  /** No item with flags may have a value that its column lacks. */
  constructor(network: Network, items: readonly View[], rows: Rows, columns: readonly Column[]) {
    const { trail, equalities } = network;
    this.network = network;
    this.trail = trail;
    this.equalities = equalities;
    this.rows = rows;
    this.items = items.map(({ signed, offset }, index) => {
      const { values, ranks, starts, words } = columns[index];
      const order = Int32Array.from(values.keys());
      const [residues, stamps] = [starts.slice(), new Int32Array(values.length)];
      return {
        signed,
        offset,
        values,
        ranks,
        starts,
        words,
        order,
        residues,
        stamps,
        hasFlags: equalities.hasFlags(signed),
      };
    });
    this.scratch = new Int32Array((rows.length + 31) >> 5).fill(-1);
    this.live = new ReversibleIntegers(trail.undoLog, this.scratch);
    this.sizes = new ReversibleIntegers(
      trail.undoLog,
      columns.map(({ values }) => values.length),
    );
  }

  statement(): Statement {
    return applying({ kind: "table", rows: this.rows }, this.items);
  }

  subscribe(subscribe: Subscribe): void {
    for (const { signed } of this.items) this.equalities.subscribeToValues(signed, subscribe);
  }

  propagate(): boolean {
    const { items } = this;
    this.work = 0;
    let isChanged = this.trail.level === 0;
    for (let column = 0; column < items.length; column++) isChanged = this.dropLostRows(column) || isChanged;
    for (let column = 0; column < items.length && isChanged; column++) if (!this.filter(column)) return false;
    return true;
  }

  explain(entry: number, bound: number, premises: LiteralStack): void {
    const { trail, items } = this;
    const detail = trail.details[entry];
    const item = items[detail % items.length];
    const signed = trail.signed[entry];
    this.stamp++;
    if (item.hasFlags) {
      this.explainRank(item, Math.floor(detail / items.length), entry, premises);
      return;
    }
    const from = trail.lowerBefore(signed, entry);
    premises.push(signed, from);
    for (let rank = 0; rank < item.values.length; rank++) {
      const value = (item.values[rank] - item.offset) * (signed === item.signed ? 1 : -1);
      if (value >= from && value < bound) this.explainRank(item, rank, entry, premises);
    }
  }

  /** Takes out the rows of the values that an item has lost since the last call. Says whether there were any such values. */
  private dropLostRows(column: number): boolean {
    const { live, scratch, equalities } = this;
    const { signed, offset, values, starts, words, order, hasFlags } = this.items[column];
    const before = this.sizes.get(column);
    if (hasFlags && this.trail.level > 0 && equalities.sizeOf(signed) === before) return false;
    let size = before;
    for (let index = before - 1; index >= 0; index--)
      if (!equalities.allows(signed, values[order[index]] - offset)) swap(order, index, --size);
    this.work += before + 4;
    if (size === before) return false;
    this.sizes.set(column, size);
    // It goes through the values that were lost or those that are left, whichever are fewer.
    const isByLoss = before - size <= size;
    if (!isByLoss) scratch.fill(0);
    for (let index = isByLoss ? size : 0; index < (isByLoss ? before : size); index++) {
      const end = starts[order[index] + 1];
      for (let at = starts[order[index]]; at < end; at += 2) {
        if (isByLoss) live.set(words[at], live.get(words[at]) & ~words[at + 1]);
        else scratch[words[at]] |= words[at + 1];
      }
      this.work += (end - starts[order[index]]) >> 2;
    }
    if (isByLoss) return true;
    for (let word = 0; word < scratch.length; word++) live.set(word, live.get(word) & scratch[word]);
    this.work += scratch.length >> 1;
    return true;
  }

  /** Removes the values that have no live row. The detail of an entry is its column, plus the width times its rank. */
  private filter(column: number): boolean {
    const { trail, items } = this;
    const item = items[column];
    const { signed, offset, values, order } = item;
    let size = this.sizes.get(column);
    let least = trail.upper(signed) + 1;
    let greatest = trail.lower[signed] - 1;
    for (let index = size - 1; index >= 0; index--) {
      const rank = order[index];
      const value = values[rank] - offset;
      if (this.isSupported(item, rank)) {
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
        continue;
      }
      swap(order, index, --size);
      if (item.hasFlags && !this.equalities.remove(signed, value, column + items.length * rank)) return false;
    }
    this.sizes.set(column, size);
    return item.hasFlags || (trail.infer(signed, least, column) && trail.infer(signed ^ 1, 0 - greatest, column));
  }

  private isSupported({ starts, words, residues }: Item, rank: number): boolean {
    const { live } = this;
    this.work++;
    if ((live.get(words[residues[rank]]) & words[residues[rank] + 1]) !== 0) return true;
    const end = starts[rank + 1];
    let at = starts[rank];
    while (at < end && (live.get(words[at]) & words[at + 1]) === 0) at += 2;
    this.work += (at - starts[rank]) >> 3;
    if (at < end) residues[rank] = at;
    return at < end;
  }

  private explainRank(own: Item, rank: number, entry: number, premises: LiteralStack): void {
    const { starts, words } = own;
    let rows = 0;
    for (let at = starts[rank]; at < starts[rank + 1]; at += 2) {
      for (let bits = words[at + 1]; bits !== 0; bits &= bits - 1, rows++)
        this.explainRow(32 * words[at] + lowestBit(bits), entry, premises);
    }
    this.network.charge(2 * rows * this.items.length);
  }

  /** Names a value of the row that was lost before an entry, unless one is named already. */
  private explainRow(row: number, entry: number, premises: LiteralStack): void {
    const { items, stamp } = this;
    for (const { stamps, ranks } of items) if (stamps[ranks[row]] === stamp) return;
    for (const { signed, offset, values, stamps, ranks } of items) {
      if (!this.equalities.wasLost(signed, values[ranks[row]] - offset, entry, premises)) continue;
      stamps[ranks[row]] = stamp;
      return;
    }
  }
}

function swap(order: Int32Array, one: number, other: number): void {
  const kept = order[one];
  order[one] = order[other];
  order[other] = kept;
}
