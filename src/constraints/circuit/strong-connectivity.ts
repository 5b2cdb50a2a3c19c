import type { View } from "../../propagation/literals.js";
import { type Propagator, SLOW, type Subscribe, subscribeToBounds } from "../../propagation/propagator.js";
import { applying, type Statement } from "../../propagation/statement.js";
import type { LiteralStack } from "../../propagation/storage.js";
import type { Trail } from "../../propagation/trail.js";
import type { Arcs } from "./arcs.js";

const FORWARDS = 0;
const BACKWARDS = 1;
/** With at most this many arcs for each place, it hears of every arc that is lost. With more, only of bounds. */
const MOST_ARCS_HEARD = 8;
/** At its idlest, it sleeps through this many changes for each step that a search takes. */
const MOST_REST_PER_STEP = 8;

// A link is an arc as seen from one end: its other end, and the literal that says it is lost.
const END = 0;
const SIGNED = 1;
const BOUND = 2;
const LINK = 3;

/**
 * A place that cannot be reached from a visited one, or cannot reach it, is not visited: it follows itself, which in a
 * `circuit` none may. The reason is the lost arcs that leave the part which was reached.
 *
 * Other propagators decide the constraint, so after each fruitless search this one may rest for longer. It does not use a
 * `Backoff`: on sparse maps one success is worth far more calls than that would grant.
 */
export class StrongConnectivity implements Propagator {
  readonly priority = SLOW;
  work = 0;
  private readonly trail: Trail;
  private readonly successors: readonly View[];
  private readonly arcs: Arcs;
  private readonly mayRest: boolean;
  /** By direction, then place. */
  private readonly links: number[][][];
  private readonly isReached: Uint8Array;
  private readonly reached: Int32Array;
  private patience = 0;
  private restLeft = 0;

  constructor(trail: Trail, successors: readonly View[], arcs: Arcs, mayRest = true) {
    this.trail = trail;
    this.successors = successors;
    this.arcs = arcs;
    this.mayRest = mayRest;
    this.links = [FORWARDS, BACKWARDS].map(() => arcs.map(() => []));
    this.isReached = new Uint8Array(arcs.length);
    this.reached = new Int32Array(arcs.length);
    for (const [from, row] of arcs.entries()) {
      for (const [to, arc] of row.entries()) {
        if (from === to || trail.fails(arc)) continue;
        this.links[FORWARDS][from].push(to, arc.signed ^ 1, 1 - arc.bound);
        this.links[BACKWARDS][to].push(from, arc.signed ^ 1, 1 - arc.bound);
      }
    }
  }

  /** It says no more than a `subcircuit` does. */
  statement(): Statement {
    return applying({ kind: "subcircuit", base: 0 }, this.successors);
  }

  subscribe(subscribe: Subscribe): void {
    const { arcs } = this;
    const linkCount = this.links[FORWARDS].reduce((total, own) => total + own.length, 0) / LINK;
    if (linkCount > MOST_ARCS_HEARD * arcs.length)
      subscribeToBounds(
        this.successors.map(({ signed }) => signed),
        subscribe,
      );
    else for (const row of arcs) for (const arc of row) if (!this.trail.isFixed(arc.signed)) subscribe(arc.signed ^ 1);
  }

  notify(): boolean {
    if (this.restLeft > 0) this.restLeft--;
    return this.restLeft === 0;
  }

  propagate(): boolean {
    const { trail, arcs, isReached } = this;
    let root = 0;
    while (root < arcs.length && !trail.fails(arcs[root][root])) root++;
    this.work = root;
    const { size } = trail;
    const { patience } = this;
    this.patience >>= 2;
    for (let direction = FORWARDS; direction <= BACKWARDS && root < arcs.length; direction++) {
      if (this.search(root, direction, trail.size) === arcs.length) continue;
      for (let place = 0; place < arcs.length; place++) {
        const { signed, bound } = arcs[place][place];
        if (isReached[place] === 0 && !trail.infer(signed, bound, 2 * root + direction)) return false;
      }
    }
    if (trail.size === size && this.mayRest)
      this.restLeft = this.patience = Math.min(2 * patience + 1, MOST_REST_PER_STEP * this.work);
    return true;
  }

  /** The detail of an entry is the place that the search began at, and its direction. */
  explain(entry: number, _bound: number, premises: LiteralStack): void {
    const { trail, isReached, reached } = this;
    const root = trail.details[entry] >> 1;
    const direction = trail.details[entry] & 1;
    const loop = this.arcs[root][root];
    premises.push(loop.signed ^ 1, 1 - loop.bound);
    for (let index = this.search(root, direction, entry) - 1; index >= 0; index--) {
      const links = this.links[direction][reached[index]];
      for (let link = 0; link < links.length; link += LINK)
        if (isReached[links[link + END]] === 0) premises.push(links[link + SIGNED], links[link + BOUND]);
    }
  }

  /** Marks and lists the places that are reached along the arcs which were left before an entry. Says how many they are. */
  private search(root: number, direction: number, moment: number): number {
    const { trail, isReached, reached } = this;
    isReached.fill(0);
    isReached[root] = 1;
    reached[0] = root;
    let count = 1;
    for (let index = 0; index < count && count < reached.length; index++) {
      const links = this.links[direction][reached[index]];
      this.work += 2 + ((links.length / LINK) >> 1);
      for (let link = 0; link < links.length; link += LINK) {
        const end = links[link + END];
        if (isReached[end] === 1 || trail.lowerBefore(links[link + SIGNED], moment) >= links[link + BOUND]) continue;
        isReached[end] = 1;
        reached[count++] = end;
      }
    }
    return count;
  }
}
