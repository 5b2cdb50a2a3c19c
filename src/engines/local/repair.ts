// Finding a change that would move a cell a given way, by a random walk from it down to a decision.
import {
  ABS,
  DEMAND,
  DISTANCE,
  ELEMENT,
  EXTREME,
  FLAG,
  FOLLOWER,
  GIVEN,
  MEASURED,
  SOFT_ANY,
  SOFT_EXTREME,
  SUM,
  WITHIN,
} from "./blueprint.js";
import type { Graph } from "./graph.js";
import type { Mover } from "./mover.js";

/** A walk gives up after looking at this many cells. */
const MOST_VISITS = 200;
const SHARE_OF_SWAPS = 0.75;

export class Repairer {
  private readonly mover: Mover;
  private readonly graph: Graph;
  private visitsLeft = 0;

  constructor(mover: Mover) {
    this.mover = mover;
    this.graph = mover.graph;
  }

  /** Drafts a change that may add `amount` to a cell, or some of it. Says whether it found one. */
  draft(cell: number, amount: number): boolean {
    this.visitsLeft = MOST_VISITS;
    const isFound = this.push(cell, amount);
    this.graph.work += 4 * (MOST_VISITS - this.visitsLeft);
    return isFound;
  }

  private push(cell: number, amount: number): boolean {
    const { graph, mover } = this;
    const { values, operations } = graph;
    const value = values[cell];
    if (this.visitsLeft <= 0 || value === (amount > 0 ? graph.max : graph.min)[cell]) return false;
    this.visitsLeft--;
    const operation = operations[cell];
    if (operation === GIVEN) return mover.isOpen(cell) && mover.assign(cell, mover.nearest(cell, value + amount));
    if (operation <= DISTANCE) return this.pushTotal(cell, operation === SUM ? amount : this.shiftFor(cell, amount));
    const { starts, targets, numbers } = graph.inputs;
    const start = starts[cell];
    const first = targets[start];
    switch (operation) {
      case FLAG:
        return amount > 0 ? this.push(first, graph.low[cell] - values[first]) : this.unsettle(first);
      case FOLLOWER:
        return this.push(first, numbers[start] * amount);
      case ABS:
        return this.push(first, values[first] < 0 ? -amount : amount);
      case SOFT_ANY:
        return this.push(first, Math.sign(amount));
      case ELEMENT: {
        const item = targets[start + 1 + values[first] - graph.low[cell]];
        return (mover.random.next() < 0.5 && this.push(item, amount)) || this.unsettle(first);
      }
      default:
        return this.pushAny(cell, amount);
    }
  }

  /** What to add to the total of a condition or a violation, for its value to go the way of `amount`. */
  private shiftFor(cell: number, amount: number): number {
    const { totals, low, high, operations } = this.graph;
    const total = totals[cell];
    if (amount > 0 === (operations[cell] === WITHIN)) return total < low[cell] ? low[cell] - total : high[cell] - total;
    const down = low[cell] - 1 - total;
    const up = high[cell] + 1 - total;
    const shift = up === -down ? (this.mover.random.next() < 0.5 ? up : down) : up < -down ? up : down;
    return Number.isFinite(shift) ? shift : 1;
  }

  private pushTotal(cell: number, amount: number): boolean {
    const { graph } = this;
    const { values, min, max } = graph;
    const { starts, targets, numbers } = graph.inputs;
    const start = starts[cell];
    const count = starts[cell + 1] - start;
    // Random draws are fair to each term, and the scan that follows misses none.
    for (let tried = 0, at = 0; tried < 2 * count && this.visitsLeft > 0; tried++) {
      at = tried < count && tried < 24 ? this.mover.random.below(count) : at + 1 === count ? 0 : at + 1;
      const input = targets[start + at];
      const share = amount / numbers[start + at];
      graph.work++;
      if (values[input] === (share > 0 ? max[input] : min[input])) continue;
      if (this.push(input, share > 0 ? Math.ceil(share) : Math.floor(share))) return true;
    }
    return false;
  }

  /** Drafts any other value for a cell. The one that the move has just freed comes first, which makes a swap. */
  private unsettle(cell: number): boolean {
    const { mover } = this;
    if (this.graph.operations[cell] === FOLLOWER && mover.vacated !== mover.values[cell])
      return this.push(cell, mover.vacated - mover.values[cell]);
    if (!mover.isDecision(cell)) {
      const step =
        (mover.random.next() < 0.5 ? 1 : -1) *
        (1 + mover.random.below(Math.min(mover.max[cell] - mover.min[cell], 64)));
      return this.push(cell, step) || this.push(cell, -step);
    }
    if (!mover.isOpen(cell)) return false;
    return (
      (mover.random.next() < SHARE_OF_SWAPS && mover.assign(cell, mover.vacated)) ||
      mover.assign(cell, mover.suggest(cell))
    );
  }

  private pushAny(cell: number, amount: number): boolean {
    const { graph } = this;
    const { values } = graph;
    const { starts, targets, numbers } = graph.inputs;
    const operation = graph.operations[cell];
    const start = starts[cell];
    const count = starts[cell + 1] - start;
    const measure = operation === MEASURED ? graph.measures.get(cell) : undefined;
    for (let tried = 0, at = this.mover.random.below(count); tried < count && this.visitsLeft > 0; tried++, at++) {
      const position = start + (at % count);
      const input = targets[position];
      graph.work++;
      if (operation === DEMAND) {
        if ((position - start) % 2 === 1 || values[input] === 0) continue;
        if (amount < 0 && graph.demandAt(cell, position) < values[cell]) continue;
        if (amount < 0 && this.mover.random.next() < 0.3 && this.push(input, -1)) return true;
        if (this.push(targets[position + 1], Math.sign(numbers[position + 1]) * amount)) return true;
        if (amount < 0 && this.push(input, -1)) return true;
      } else if (operation === EXTREME || operation === SOFT_EXTREME) {
        const mustAttain = operation === SOFT_EXTREME || amount * graph.low[cell] < 0;
        if (
          (!mustAttain || Math.abs(values[input] - values[cell]) < 1) &&
          this.push(input, mustAttain ? amount : values[cell] + amount - values[input])
        )
          return true;
      } else if (measure?.isAtFault?.(values[input]) !== false && this.unsettle(input)) return true;
    }
    return false;
  }
}
