import type { Draft } from "../local.js";

const REMEMBERED = 4096;

/** Which of some cells with distinct values has a given one. An answer is remembered, and checked before it is reused. */
export class Holders {
  private readonly cells: readonly number[];
  private readonly draft: Draft;
  private readonly guesses: Int32Array;

  constructor(cells: readonly number[], draft: Draft) {
    this.cells = cells;
    this.draft = draft;
    this.guesses = new Int32Array(Math.min(REMEMBERED, 2 ** Math.ceil(Math.log2(2 * cells.length))));
  }

  /** A position among the cells, or -1. */
  of(value: number): number {
    const { cells, guesses } = this;
    const { values } = this.draft;
    const slot = value & (guesses.length - 1);
    if (values[cells[guesses[slot]]] === value) return guesses[slot];
    let position = cells.length - 1;
    while (position >= 0 && values[cells[position]] !== value) position--;
    this.draft.charge((cells.length - position) >> 2);
    if (position >= 0) guesses[slot] = position;
    return position;
  }
}
