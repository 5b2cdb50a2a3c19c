import type { View } from "../../propagation/literals.js";
import { FAST, type Propagator, type Subscribe } from "../../propagation/propagator.js";
import { ReversibleInteger, ReversibleIntegers } from "../../propagation/reversible.js";
import { applying, type Statement } from "../../propagation/statement.js";
import type { LiteralStack } from "../../propagation/storage.js";
import type { Trail } from "../../propagation/trail.js";
import type { Arcs } from "./arcs.js";

const UNKNOWN = -1;

/**
 * The arcs that are taken form paths, and the arc that would close a path before it holds every place is forbidden. Each
 * new arc joins two paths, in constant time. That the successors all differ is enforced elsewhere, and sooner.
 */
export class NoShortLoop implements Propagator {
  readonly priority = FAST;
  readonly work = 4;
  private readonly trail: Trail;
  private readonly successors: readonly View[];
  private readonly arcs: Arcs;
  /** By place: its successor, once that has been heard of. */
  private readonly next: ReversibleIntegers;
  /** The places with a successor, in the order heard. The first `joined` of them are in the paths. */
  private readonly taken: Int32Array;
  private readonly takenCount: ReversibleInteger;
  private readonly joined: ReversibleInteger;
  /** By either end of a path: its other end. By its first place: how many it has. */
  private readonly otherEnds: ReversibleIntegers;
  private readonly lengths: ReversibleIntegers;
  /** By place: whether an arc of the paths leads to it. */
  private readonly isEntered: ReversibleIntegers;

  constructor(trail: Trail, successors: readonly View[], arcs: Arcs) {
    const { undoLog } = trail;
    const { length } = arcs;
    this.trail = trail;
    this.successors = successors;
    this.arcs = arcs;
    this.next = new ReversibleIntegers(undoLog, new Int32Array(length).fill(UNKNOWN));
    this.taken = new Int32Array(length);
    this.takenCount = new ReversibleInteger(undoLog, 0);
    this.joined = new ReversibleInteger(undoLog, 0);
    this.otherEnds = new ReversibleIntegers(undoLog, [...arcs.keys()]);
    this.lengths = new ReversibleIntegers(undoLog, new Int32Array(length).fill(1));
    this.isEntered = new ReversibleIntegers(undoLog, new Int32Array(length));
  }

  statement(): Statement {
    return applying({ kind: "circuit", base: 0 }, this.successors);
  }

  /** The tag of an arc is its position in reading order. */
  subscribe(subscribe: Subscribe): void {
    for (const [from, row] of this.arcs.entries()) {
      for (const [to, arc] of row.entries()) {
        if (this.trail.holds(arc)) this.notify(from * row.length + to);
        else if (!this.trail.fails(arc)) subscribe(arc.signed, from * row.length + to);
      }
    }
  }

  notify(tag: number): boolean {
    const from = Math.floor(tag / this.arcs.length);
    const to = tag % this.arcs.length;
    if (this.next.get(from) !== UNKNOWN || !this.trail.holds(this.arcs[from][to])) return false;
    this.next.set(from, to);
    this.taken[this.takenCount.value++] = from;
    return true;
  }

  propagate(): boolean {
    const { joined, takenCount, taken } = this;
    while (joined.value < takenCount.value) if (!this.join(taken[joined.value++])) return false;
    return true;
  }

  /** The detail of an entry is the arc that was forbidden, from the last place of a path to its first. */
  explain(entry: number, _bound: number, premises: LiteralStack): void {
    const { arcs, next } = this;
    const closing = this.trail.details[entry];
    const last = Math.floor(closing / arcs.length);
    for (let place = closing % arcs.length; place !== last; place = next.get(place)) {
      const { signed, bound } = arcs[place][next.get(place)];
      premises.push(signed, bound);
    }
  }

  private join(from: number): boolean {
    const { arcs, otherEnds, lengths, isEntered } = this;
    const to = this.next.get(from);
    const first = otherEnds.get(from);
    // The first is the arc that ends the tour; the second is about to be refuted by the successors' differing.
    if (first === to || isEntered.get(to) === 1) return true;
    const last = otherEnds.get(to);
    const length = lengths.get(first) + lengths.get(to);
    isEntered.set(to, 1);
    otherEnds.set(first, last);
    otherEnds.set(last, first);
    lengths.set(first, length);
    const { signed, bound } = arcs[last][first];
    return length === arcs.length || this.trail.infer(signed ^ 1, 1 - bound, last * arcs.length + first);
  }
}
