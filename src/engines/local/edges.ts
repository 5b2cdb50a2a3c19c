import type { Steps } from "../../model/steps.js";

const EDGES_PER_PAUSE = 50_000;

/** Edges between cells. Once closed, those from a cell are at `starts[cell]` and on, in the order of their adding. */
export class Edges {
  readonly starts: Int32Array;
  targets: Int32Array = new Int32Array(0);
  /** What each edge carries: any number, and a small whole one. */
  numbers: Float64Array = new Float64Array(0);
  tags: Int32Array = new Int32Array(0);
  private added: number[] = [];

  constructor(cellCount: number) {
    this.starts = new Int32Array(cellCount + 1);
  }

  add(from: number, to: number, number: number, tag = 0): void {
    this.added.push(from, to, number, tag);
    this.starts[from]++;
  }

  *close(): Steps<void> {
    const { starts, added } = this;
    const count = added.length / 4;
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    this.targets = new Int32Array(count);
    this.numbers = new Float64Array(count);
    this.tags = new Int32Array(count);
    for (let edge = count - 1; edge >= 0; edge--) {
      if (edge % EDGES_PER_PAUSE === EDGES_PER_PAUSE - 1) yield;
      const position = --starts[added[4 * edge]];
      this.targets[position] = added[4 * edge + 1];
      this.numbers[position] = added[4 * edge + 2];
      this.tags[position] = added[4 * edge + 3];
    }
    this.added = [];
  }

  countFrom(cell: number): number {
    return this.starts[cell + 1] - this.starts[cell];
  }
}
