import type { Literal, Signed, View } from "../literals.js";
import type { Propagator } from "../propagator.js";
import type { Trail } from "../trail.js";

const UNKNOWN = -1;

/** No loop of successors leaves a place out. That the successors all differ is enforced elsewhere. */
export class NoShortLoop implements Propagator {
  readonly triggers: readonly Signed[];
  readonly cost: number;
  private readonly trail: Trail;
  private readonly successors: readonly View[];
  private readonly arcs: readonly (readonly Literal[])[];
  private readonly next: Int32Array;
  private readonly isEntered: Uint8Array;
  private readonly isVisited: Uint8Array;

  /** Places count from 0, and `arcs[from][to]` holds when `to` is the successor of `from`. */
  constructor(trail: Trail, successors: readonly View[], arcs: readonly (readonly Literal[])[]) {
    this.trail = trail;
    this.successors = successors;
    this.arcs = arcs;
    this.triggers = arcs.flatMap((row) => row.filter((arc) => !trail.fails(arc)).map((arc) => arc.signed));
    this.cost = 41 + 2 * arcs.length;
    this.next = new Int32Array(arcs.length);
    this.isEntered = new Uint8Array(arcs.length);
    this.isVisited = new Uint8Array(arcs.length);
  }

  propagate(): boolean {
    const { trail, successors, next, isEntered, isVisited } = this;
    isEntered.fill(0);
    isVisited.fill(0);
    for (let place = 0; place < next.length; place++) {
      const { signed, offset } = successors[place];
      const value = trail.lower[signed] + offset;
      next[place] = trail.isFixed(signed) && trail.holds(this.arcs[place][value]) ? value : UNKNOWN;
      if (next[place] !== UNKNOWN) isEntered[value] = 1;
    }
    // The paths come first; whatever they leave unvisited is on a loop.
    for (let place = 0; place < next.length; place++) if (isEntered[place] === 0 && !this.keepOpen(place)) return false;
    for (let place = 0; place < next.length; place++) if (isVisited[place] === 0 && !this.keepOpen(place)) return false;
    return true;
  }

  /** Follows the path from `start`, and forbids the arc that would close it too soon. */
  private keepOpen(start: number): boolean {
    const { trail, next, isVisited, arcs } = this;
    let end = start;
    let length = 1;
    isVisited[start] = 1;
    for (; next[end] !== UNKNOWN && isVisited[next[end]] === 0; length++) {
      end = next[end];
      isVisited[end] = 1;
    }
    const closing = arcs[end][start];
    if (length === next.length || trail.fails(closing)) return true;
    for (let place = start; place !== end; place = next[place])
      trail.given(arcs[place][next[place]].signed, arcs[place][next[place]].bound);
    return trail.conclude(closing.signed ^ 1, 1 - closing.bound);
  }
}
