// State that is put back when the search backtracks, so that a propagator can carry on from its last call.
import { FIRST_ROOM, withRoom } from "./storage.js";

/** The old values of all reversible state, in the order in which they were overwritten. */
export class UndoLog {
  size = 0;
  private readonly arrays: Int32Array[] = [];
  /** By record: a position in its array, then the old value. */
  private cells: Int32Array = new Int32Array(FIRST_ROOM);

  write(array: Int32Array, index: number, value: number): void {
    if (2 * this.size === this.cells.length) this.cells = withRoom(this.cells, 2 * this.size + 2);
    this.arrays[this.size] = array;
    this.cells[2 * this.size] = index;
    this.cells[2 * this.size++ + 1] = array[index];
    array[index] = value;
  }

  undoTo(size: number): void {
    const { arrays, cells } = this;
    for (let record = this.size - 1; record >= size; record--)
      arrays[record][cells[2 * record]] = cells[2 * record + 1];
    this.size = size;
  }
}

/** An array of 32-bit integers. */
export class ReversibleIntegers {
  private readonly log: UndoLog;
  private readonly values: Int32Array;

  constructor(log: UndoLog, initial: ArrayLike<number>) {
    this.log = log;
    this.values = new Int32Array(initial);
  }

  get(index: number): number {
    return this.values[index];
  }

  set(index: number, value: number): void {
    if (this.values[index] !== value) this.log.write(this.values, index, value);
  }
}

/** One 32-bit integer. */
export class ReversibleInteger {
  private readonly cell: ReversibleIntegers;

  constructor(log: UndoLog, initial: number) {
    this.cell = new ReversibleIntegers(log, [initial]);
  }

  get value(): number {
    return this.cell.get(0);
  }

  set value(value: number) {
    this.cell.set(0, value);
  }
}
