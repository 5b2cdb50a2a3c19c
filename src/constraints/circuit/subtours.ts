import { constantTerm, type Point, type Rows, type Separator } from "../../encoding/rows.js";
import { type Term, times, type View } from "../../propagation/literals.js";

const LEAST_FLOW = 1e-6;
/** A set of places is cut off if less than this crosses its border, in and out together, where a tour has 2. */
const MOST_CROSSING = 1.98;
/** Finding the least cut takes time cubic in the groups of places. */
const MOST_GROUPS = 200;

/** A tour uses fewer arcs within a set of places than the set has places, unless the set is all of them. */
export class Subtours implements Separator {
  work = 0;
  /** By place: each place that may follow it, and the truth of its doing so. */
  private readonly arcs: readonly (readonly [to: number, truth: View])[][];

  constructor(successors: readonly View[], rows: Rows) {
    this.arcs = successors.map((successor) => [...rows.valuesOf(successor)]);
  }

  /** Stoer and Wagner's minimum cut, which merges two groups of places in each phase, and meets a cut in each. */
  separate(point: Point, cut: (terms: readonly Term[]) => void): void {
    const groups = this.arcs.map((_, place) => [place]);
    const flows = this.arcs.map(() => new Map<number, number>());
    const join = (one: number, other: number, flow: number): void => {
      const total = flow + (flows[one].get(other) ?? 0);
      flows[one].set(other, total);
      flows[other].set(one, total);
    };
    this.work = 100 * groups.length;
    for (const [from, arcs] of this.arcs.entries()) {
      for (const arc of arcs) if (point(arc[1]) > LEAST_FLOW && arc[0] !== from) join(from, arc[0], point(arc[1]));
      this.work += 2 * arcs.length;
    }
    const left = new Set(groups.keys());
    const merge = (kept: number, gone: number): void => {
      for (const [other, flow] of flows[gone]) {
        flows[other].delete(gone);
        if (other !== kept) join(kept, other, flow);
      }
      groups[kept].push(...groups[gone]);
      left.delete(gone);
    };
    const isCutOff = (group: number): boolean => {
      let crossing = 0;
      for (const flow of flows[group].values()) crossing += flow;
      if (crossing >= MOST_CROSSING || left.size === 1) return false;
      cut(this.cutFor(groups[group]));
      return true;
    };

    // Two groups with a whole unit between them can be kept on one side, since each has only two in all.
    let isFound = false;
    for (const group of left) {
      for (const [other, flow] of flows[group]) {
        if (flow < 1 - LEAST_FLOW) continue;
        merge(other, group);
        if (isCutOff(other)) isFound = true;
        break;
      }
    }
    const pulls = new Float64Array(groups.length);
    while (!isFound && left.size > 2 && left.size <= MOST_GROUPS) {
      const waiting = [...left];
      let [previous, last] = [-1, -1];
      pulls.fill(0);
      while (waiting.length > 0) {
        let best = 0;
        for (let index = 1; index < waiting.length; index++)
          if (pulls[waiting[index]] > pulls[waiting[best]]) best = index;
        [previous, last] = [last, waiting.splice(best, 1)[0]];
        for (const [other, flow] of flows[last]) pulls[other] += flow;
      }
      this.work += left.size * (left.size + 60);
      merge(previous, last);
      isCutOff(previous);
    }
  }

  /** Stated for whichever side has fewer places. */
  private cutFor(group: readonly number[]): Term[] {
    const { arcs } = this;
    const isSmall = 2 * group.length <= arcs.length;
    const isInside = new Uint8Array(arcs.length).fill(Number(!isSmall));
    for (const place of group) isInside[place] = Number(isSmall);
    const terms = [constantTerm(1 - Math.min(group.length, arcs.length - group.length))];
    for (const [from, own] of arcs.entries())
      if (isInside[from] === 1) for (const arc of own) if (isInside[arc[0]] === 1) terms.push(times(1, arc[1]));
    this.work += group.length * arcs.length;
    return terms;
  }
}
