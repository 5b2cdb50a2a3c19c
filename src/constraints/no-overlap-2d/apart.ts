import { negated, type View } from "../../propagation/literals.js";
import { type Propagator, SLOW, type Subscribe } from "../../propagation/propagator.js";
import { applying, type Statement } from "../../propagation/statement.js";
import { IndexQueue } from "../../propagation/storage.js";
import type { Trail } from "../../propagation/trail.js";

/** The rectangles along one axis. No size is negative. */
export interface Axis {
  readonly starts: readonly View[];
  readonly sizes: readonly View[];
}

/** The rectangle `first` ends where the other begins, or before. */
type Way = readonly [axis: number, first: number];
const WAYS: readonly Way[] = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
];

/** For too many rectangles to have literals for each pair: where two have only one way left to lie apart, they take it. */
export class Apart implements Propagator {
  readonly priority = SLOW;
  work = 0;
  private readonly trail: Trail;
  private readonly axes: readonly Axis[];
  /** One that is left over after a conflict only costs a look. */
  private readonly moved: IndexQueue = new IndexQueue();
  private readonly pair: number[] = [0, 0];

  constructor(trail: Trail, axes: readonly Axis[]) {
    this.trail = trail;
    this.axes = axes;
    this.moved.allow(axes[0].starts.length);
  }

  statement(): Statement {
    return applying(
      { kind: "noOverlap2d" },
      ...this.axes.map(({ starts }) => starts),
      ...this.axes.map(({ sizes }) => sizes),
    );
  }

  subscribe(subscribe: Subscribe): void {
    for (const { starts, sizes } of this.axes) {
      for (const [index, { signed }] of starts.entries()) {
        for (const watched of [signed, signed ^ 1, sizes[index].signed]) subscribe(watched, index);
        this.moved.add(index);
      }
    }
  }

  notify(index: number): boolean {
    this.moved.add(index);
    return true;
  }

  propagate(): boolean {
    const { pair, moved, axes } = this;
    const count = axes[0].starts.length;
    for (this.work = 0; !moved.isEmpty; this.work += 2 * count) {
      pair[0] = moved.take();
      for (pair[1] = 0; pair[1] < count; pair[1]++) {
        if (pair[0] === pair[1] || this.separate()) continue;
        // Its move may be from a level that outlasts the conflict.
        moved.add(pair[0]);
        return false;
      }
    }
    return true;
  }

  private separate(): boolean {
    const { axes, pair } = this;
    let left = WAYS[0];
    let open = 0;
    for (const way of WAYS) {
      const { starts, sizes } = axes[way[0]];
      const size = this.min(sizes[pair[way[1]]]);
      if (size === 0) return true;
      if (this.min(starts[pair[way[1]]]) + size > this.max(starts[pair[1 - way[1]]])) continue;
      if (++open === 2) return true;
      left = way;
    }
    // With no way left, the first is tried, and fails.
    const { starts, sizes } = axes[left[0]];
    const [first, second, size] = [starts[pair[left[1]]], starts[pair[1 - left[1]]], this.min(sizes[pair[left[1]]])];
    return this.push(left, first, size, second) && this.push(left, negated(second), size, negated(first));
  }

  /** `target >= source + size`, because the ways other than `left` are closed. */
  private push(left: Way, source: View, size: number, target: View): boolean {
    const { trail, axes, pair } = this;
    const bound = this.min(source) + size;
    if (bound <= this.min(target)) return true;
    for (const way of WAYS) {
      const { starts, sizes } = axes[way[0]];
      trail.givenLower(sizes[pair[way[1]]].signed);
      if (way === left) continue;
      trail.givenLower(starts[pair[way[1]]].signed);
      trail.givenLower(starts[pair[1 - way[1]]].signed ^ 1);
    }
    trail.givenLower(source.signed);
    return trail.conclude(target.signed, bound - target.offset);
  }

  private min({ signed, offset }: View): number {
    return this.trail.lower[signed] + offset;
  }

  private max({ signed, offset }: View): number {
    return this.trail.upper(signed) + offset;
  }
}
