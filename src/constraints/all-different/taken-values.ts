import type { Signed, View } from "../../propagation/literals.js";
import { FAST, type Propagator, type Subscribe, subscribeToBounds } from "../../propagation/propagator.js";
import { ReversibleInteger, ReversibleIntegers } from "../../propagation/reversible.js";
import { applying, type Statement } from "../../propagation/statement.js";
import type { LiteralStack } from "../../propagation/storage.js";
import type { Trail } from "../../propagation/trail.js";

const NOBODY = -1;
/** As a fraction of 2^32. Multiplying by it scatters values. */
const GOLDEN_RATIO = 0x9e3779b1;

/**
 * No two fixed items are equal, in memory that is linear in their number. Keeping every bound off the taken values would
 * fill the trail with the square of that, so an item's bounds are only moved when the search is about to decide on it.
 */
export class TakenValues implements Propagator {
  readonly priority = FAST;
  work = 0;
  private readonly trail: Trail;
  private readonly items: readonly View[];
  /** A hash table of the fixed items by value. Entries leave in the reverse of their coming, so probing stays right. */
  private readonly holders: ReversibleIntegers;
  private readonly mask: number;
  /** By holder, upwards and then downwards: how many values in a row from its own are known to be taken. */
  private readonly runs: ReversibleIntegers;
  /** The items as they were heard to be fixed; how many there are, and how many of them are in the table. */
  private readonly fixed: number[] = [];
  private readonly heard: ReversibleInteger;
  private readonly entered: ReversibleInteger;

  constructor(trail: Trail, items: readonly View[]) {
    this.trail = trail;
    this.items = items;
    this.mask = 2 ** Math.ceil(Math.log2(4 * items.length)) - 1;
    this.holders = new ReversibleIntegers(trail.undoLog, new Int32Array(this.mask + 1).fill(NOBODY));
    this.runs = new ReversibleIntegers(trail.undoLog, new Int32Array(2 * items.length).fill(1));
    this.heard = new ReversibleInteger(trail.undoLog, 0);
    this.entered = new ReversibleInteger(trail.undoLog, 0);
    for (const item of items.keys()) this.notify(item);
  }

  statement(): Statement {
    return applying({ kind: "allDifferent" }, this.items);
  }

  subscribe(subscribe: Subscribe): void {
    subscribeToBounds(
      this.items.map((item) => item.signed),
      subscribe,
    );
  }

  notify(item: number): boolean {
    if (!this.trail.isFixed(this.items[item].signed)) return false;
    this.fixed[this.heard.value++] = item;
    return true;
  }

  propagate(): boolean {
    const { trail, items, holders } = this;
    this.work = 4 * (this.heard.value - this.entered.value);
    for (let index = this.entered.value; index < this.heard.value; index++) {
      const item = this.fixed[index];
      const { signed, offset } = items[item];
      const slot = this.slotOf(trail.lower[signed] + offset);
      if (holders.get(slot) === NOBODY) holders.set(slot, item);
      else if (holders.get(slot) !== item) {
        trail.givenBounds(signed);
        trail.givenBounds(items[holders.get(slot)].signed);
        return trail.contradict();
      }
    }
    this.entered.value = this.heard.value;
    return true;
  }

  /** Moves an item's bounds past taken values, but not past each other: `propagate` finds that conflict. */
  refresh(item: number): void {
    const { trail } = this;
    this.work = 0;
    for (let side = 0; side < 2; side++) {
      const signed = this.items[item].signed ^ side;
      const last = trail.upper(signed);
      let bound = trail.lower[signed];
      const first = this.holderOf(item, side, bound);
      if (first === NOBODY) continue;
      for (let holder = first; holder !== NOBODY && bound < last; holder = this.holderOf(item, side, bound)) {
        bound += this.runs.get(2 * holder + side);
        this.work += 2;
      }
      if (bound < last) this.runs.set(2 * first + side, bound - trail.lower[signed]);
      trail.infer(signed, Math.min(bound, last), item);
    }
  }

  explain(entry: number, bound: number, premises: LiteralStack): void {
    const { trail, items } = this;
    const item = trail.details[entry];
    const signed = trail.signed[entry];
    premises.push(signed, trail.before[entry]);
    for (let value = trail.before[entry]; value < bound; value++) {
      const holder: Signed = items[this.holderOf(item, signed ^ items[item].signed, value)].signed;
      premises.push(holder, trail.lower[holder]);
      premises.push(holder ^ 1, trail.lower[holder ^ 1]);
    }
  }

  /** Who has the value that an item takes at a bound of its signed variable; on side 1, of that one's negative. */
  private holderOf(item: number, side: number, bound: number): number {
    return this.holders.get(this.slotOf(this.items[item].offset + (side === 0 ? bound : 0 - bound)));
  }

  /** The slot that holds a value, or else the one that would. */
  private slotOf(value: number): number {
    const { holders, items, mask } = this;
    for (let slot = Math.imul(value, GOLDEN_RATIO) >>> Math.clz32(mask); ; slot = (slot + 1) & mask) {
      const item = holders.get(slot);
      if (item === NOBODY || this.trail.lower[items[item].signed] + items[item].offset === value) return slot;
    }
  }
}
