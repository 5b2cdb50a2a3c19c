import { appendValue, type Domain } from "../../../model/domain.js";
import { bitCount, lowestBit } from "../../../model/numbers/arithmetic.js";
import type { NodeId } from "../../../model/problem.js";
import { isPausePoint, type Steps } from "../../../model/steps.js";
import type { Key } from "../key.js";
import type { Part, Space, Verdict } from "../space.js";
import type { Tables } from "./tables.js";

const WORK_PER_VARIABLE = 6;
const WORK_PER_ROW = 2;
/** The labels of variables that are in no part: for now, and because they are fixed or elsewhere. */
const UNLABELLED = -1;
const OUTSIDE = -2;

/**
 * The space for a problem of small domains and constraints on pairs. Domains are bit masks, kept arc consistent, so a
 * fixed variable clashes with nothing that is left and a part is described by its masks alone. A value is known by its
 * position in its variable's first domain.
 */
export class PairSpace implements Space {
  work = 0;
  readonly whole: Part;
  readonly tables: Tables;
  private readonly masks: Int32Array;
  /** For each change: a word's position in `masks`, and what it held. */
  private readonly changes: number[] = [];
  private readonly branchStarts: number[] = [];
  /** The variables whose losses their neighbours have yet to hear of. */
  private readonly waiting: NodeId[];
  private readonly isWaiting: Uint8Array;
  private readonly labels: Int32Array;
  private readonly reached: Int32Array;

  constructor(tables: Tables) {
    const count = tables.firstArcs.length - 1;
    this.tables = tables;
    this.masks = tables.masks;
    this.whole = Array.from({ length: count }, (_, variable) => variable);
    this.waiting = [...this.whole];
    this.isWaiting = new Uint8Array(count).fill(1);
    this.labels = new Int32Array(count).fill(OUTSIDE);
    this.reached = new Int32Array(count);
  }

  domainOf(variable: NodeId): Domain {
    const { width } = this.tables;
    const domain: number[] = [];
    for (let word = 0; word < width; word++) {
      for (let bits = this.masks[variable * width + word]; bits !== 0; bits &= bits - 1) {
        appendValue(domain, 32 * word + lowestBit(bits));
      }
    }
    return domain;
  }

  decide(variable: NodeId, min: number, max: number): void {
    this.branchStarts.push(this.changes.length);
    for (let word = 0; word < this.tables.width; word++) {
      const from = Math.max(min - 32 * word, 0);
      const to = Math.min(max - 32 * word, 31);
      this.remove(variable, word, from > to ? -1 : ~((-1 << from) & (-1 >>> (31 - to))));
    }
  }

  undo(): void {
    const { changes, masks } = this;
    for (const start = this.branchStarts.pop() as number; changes.length > start; ) {
      const bits = changes.pop() as number;
      masks[changes.pop() as number] = bits;
    }
  }

  propagate(_: Part, budget: number): Verdict {
    const { waiting, isWaiting } = this;
    const end = this.work + budget;
    let isPossible = true;
    while (waiting.length > 0) {
      if (isPossible && this.work >= end) return "paused";
      const variable = waiting.pop() as NodeId;
      isWaiting[variable] = 0;
      const size = this.sizeOf(variable);
      isPossible &&= size > 0 && (size > this.tables.mostClashes[variable] || this.reviseNeighbours(variable));
    }
    return isPossible ? "possible" : "impossible";
  }

  split(whole: Part): Part[] {
    const { labels } = this;
    const parts: NodeId[][] = [];
    let openCount = 0;
    for (let index = 0; index < whole.length; index++) {
      if (this.sizeOf(whole[index]) < 2) continue;
      labels[whole[index]] = UNLABELLED;
      openCount++;
    }
    for (let index = 0; index < whole.length; index++) {
      const variable = whole[index];
      if (labels[variable] === UNLABELLED) openCount -= this.spread(variable, parts.push([]) - 1, openCount);
      if (labels[variable] !== OUTSIDE) parts[labels[variable]].push(variable);
      labels[variable] = OUTSIDE;
    }
    this.work += WORK_PER_VARIABLE * whole.length;
    return parts;
  }

  describe(part: Part, key: Key): void {
    const { width } = this.tables;
    for (let index = 0; index < part.length; index++) {
      key.writeNatural(index === 0 ? part[0] : part[index] - part[index - 1]);
      for (let word = 0; word < width; word++) key.writeNatural(this.masks[part[index] * width + word] >>> 0);
    }
  }

  *neighbours(): Steps<Set<NodeId>[]> {
    const { firstArcs, targets } = this.tables;
    const neighbours = this.whole.map(() => new Set<NodeId>());
    for (const variable of this.whole) {
      for (let arc = firstArcs[variable]; arc < firstArcs[variable + 1]; arc++) {
        if (isPausePoint(arc)) yield;
        if (this.mayClash(variable, arc)) neighbours[variable].add(targets[arc]);
      }
    }
    return neighbours;
  }

  private sizeOf(variable: NodeId): number {
    const { width } = this.tables;
    let count = 0;
    for (let word = 0; word < width; word++) count += bitCount(this.masks[variable * width + word]);
    return count;
  }

  private remove(variable: NodeId, word: number, bits: number): void {
    const position = variable * this.tables.width + word;
    if ((this.masks[position] & bits) === 0) return;
    this.changes.push(position, this.masks[position]);
    this.masks[position] &= ~bits;
    this.work += WORK_PER_VARIABLE;
    if (this.isWaiting[variable] === 1) return;
    this.isWaiting[variable] = 1;
    this.waiting.push(variable);
  }

  /** Removes from each neighbour the values that clash with all of a variable's. Returns false if one has none left. */
  private reviseNeighbours(variable: NodeId): boolean {
    const { masks } = this;
    const { width, firstArcs, targets, firstRows, clashes } = this.tables;
    let rows = 0;
    for (let arc = firstArcs[variable]; arc < firstArcs[variable + 1]; arc++) {
      const target = targets[arc];
      let left = 0;
      for (let word = 0; word < width; word++) {
        let doomed = masks[target * width + word];
        for (let own = 0; own < width && doomed !== 0; own++) {
          for (let bits = masks[variable * width + own]; bits !== 0 && doomed !== 0; bits &= bits - 1) {
            doomed &= clashes[firstRows[arc] + (32 * own + lowestBit(bits)) * width + word];
            rows++;
          }
        }
        if (doomed !== 0) this.remove(target, word, doomed);
        left |= masks[target * width + word];
      }
      if (left === 0) return false;
    }
    this.work += WORK_PER_VARIABLE + WORK_PER_ROW * rows;
    return true;
  }

  /** Labels the variables that clashes connect to one, and says how many they are. At most `most` are unlabelled. */
  private spread(start: NodeId, label: number, most: number): number {
    const { labels, reached } = this;
    const { firstArcs, targets } = this.tables;
    labels[start] = label;
    reached[0] = start;
    let count = 1;
    for (let index = 0; index < count && count < most; index++) {
      const variable = reached[index];
      for (let arc = firstArcs[variable]; arc < firstArcs[variable + 1]; arc++) {
        if (labels[targets[arc]] !== UNLABELLED || !this.mayClash(variable, arc)) continue;
        labels[targets[arc]] = label;
        reached[count++] = targets[arc];
      }
      this.work += firstArcs[variable + 1] - firstArcs[variable];
    }
    return count;
  }

  /** Whether some value of a variable clashes with some value at the other end of one of its arcs. */
  private mayClash(variable: NodeId, arc: number): boolean {
    const { masks } = this;
    const { width, targets, firstRows, clashes } = this.tables;
    for (let own = 0; own < width; own++) {
      for (let bits = masks[variable * width + own]; bits !== 0; bits &= bits - 1) {
        const row = firstRows[arc] + (32 * own + lowestBit(bits)) * width;
        this.work += WORK_PER_ROW;
        for (let word = 0; word < width; word++)
          if ((clashes[row + word] & masks[targets[arc] * width + word]) !== 0) return true;
      }
    }
    return false;
  }
}
