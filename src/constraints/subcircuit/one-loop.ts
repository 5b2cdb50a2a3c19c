import type { View } from "../../propagation/literals.js";
import { LINEAR, type Propagator, type Subscribe, subscribeToBounds } from "../../propagation/propagator.js";
import { applying, type Statement } from "../../propagation/statement.js";
import type { LiteralStack } from "../../propagation/storage.js";
import type { Trail } from "../../propagation/trail.js";
import type { Arcs } from "../circuit/arcs.js";

const NONE = -1;

/**
 * A path of taken arcs may not be closed while a place outside it is visited, and once one is closed, no other place is.
 * That the successors all differ is enforced elsewhere, and sooner.
 */
export class OneLoop implements Propagator {
  readonly priority = LINEAR;
  readonly work: number;
  private readonly trail: Trail;
  private readonly successors: readonly View[];
  private readonly arcs: Arcs;
  /** By place: whether a taken arc leads to it, and the place from which the latest walk through it began. */
  private readonly isEntered: Uint8Array;
  private readonly firsts: Int32Array;

  constructor(trail: Trail, successors: readonly View[], arcs: Arcs) {
    this.trail = trail;
    this.successors = successors;
    this.arcs = arcs;
    this.work = 3 * arcs.length;
    this.isEntered = new Uint8Array(arcs.length);
    this.firsts = new Int32Array(arcs.length);
  }

  statement(): Statement {
    return applying({ kind: "subcircuit", base: 0 }, this.successors);
  }

  subscribe(subscribe: Subscribe): void {
    subscribeToBounds(
      this.successors.map(({ signed }) => signed),
      subscribe,
    );
    for (const [place, row] of this.arcs.entries()) subscribe(row[place].signed ^ 1, place);
  }

  propagate(): boolean {
    const { arcs, isEntered, firsts } = this;
    isEntered.fill(0);
    firsts.fill(NONE);
    for (let place = 0; place < arcs.length; place++) if (this.after(place) !== NONE) isEntered[this.after(place)] = 1;
    for (let place = 0; place < arcs.length; place++)
      if (isEntered[place] === 0 && this.after(place) !== NONE && !this.keepOpen(place)) return false;
    // What the paths have left over is closed.
    for (let place = 0; place < arcs.length; place++)
      if (firsts[place] === NONE && this.after(place) !== NONE) return this.leaveOutOthers(place);
    return true;
  }

  /** The detail of an entry is a place on a closed loop; or the first of a path, together with a visited place outside. */
  explain(entry: number, _bound: number, premises: LiteralStack): void {
    const { arcs, trail } = this;
    const first = trail.details[entry] % arcs.length;
    const outsider = Math.floor(trail.details[entry] / arcs.length) - 1;
    if (outsider !== NONE) premises.push(arcs[outsider][outsider].signed ^ 1, 1 - arcs[outsider][outsider].bound);
    let place = first;
    do {
      const next = this.after(place);
      if (next === NONE) break;
      const { signed, bound } = arcs[place][next];
      if (trail.lowerBefore(signed, entry) < bound) break;
      premises.push(signed, bound);
      place = next;
    } while (place !== first);
  }

  /** The successor of a place, if that is known to be another. */
  private after(place: number): number {
    const { signed, offset } = this.successors[place];
    const next = this.trail.lower[signed] + offset;
    return next !== place && this.trail.holds(this.arcs[place][next]) ? next : NONE;
  }

  /** Marks the places along the taken arcs from one, and gives the last. */
  private walk(first: number): number {
    let last = first;
    for (let place = first; place !== NONE && this.firsts[place] !== first; place = this.after(place)) {
      this.firsts[place] = first;
      last = place;
    }
    return last;
  }

  private keepOpen(first: number): boolean {
    const { arcs, firsts, trail } = this;
    const { signed, bound } = arcs[this.walk(first)][first];
    if (trail.upper(signed) < bound) return true;
    for (let place = 0; place < arcs.length; place++) {
      if (firsts[place] !== first && trail.fails(arcs[place][place]))
        return trail.infer(signed ^ 1, 1 - bound, (place + 1) * arcs.length + first);
    }
    return true;
  }

  private leaveOutOthers(first: number): boolean {
    const { arcs, firsts, trail } = this;
    if (this.after(this.walk(first)) !== first) return true;
    for (let place = 0; place < arcs.length; place++) {
      const { signed, bound } = arcs[place][place];
      if (firsts[place] !== first && !trail.infer(signed, bound, first)) return false;
    }
    return true;
  }
}
