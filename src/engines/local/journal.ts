function doubled<Numbers extends Int32Array | Float64Array>(numbers: Numbers, larger: Numbers): Numbers {
  larger.set(numbers);
  return larger;
}

/** What cells held before they changed. A move is made in steps, and a cell has at most one entry for each step. */
export class Journal {
  length = 0;
  cells: Int32Array = new Int32Array(256);
  oldValues: Float64Array = new Float64Array(256);
  private oldTotals: Float64Array = new Float64Array(256);
  /** By cell: where its latest entry is, if it still has one. */
  private readonly entries: Int32Array;
  private stepStart = 0;
  private readonly values: Float64Array;
  private readonly totals: Float64Array;

  constructor(values: Float64Array, totals: Float64Array) {
    this.values = values;
    this.totals = totals;
    this.entries = new Int32Array(values.length);
  }

  /** Returns where the step's entries will start. */
  beginStep(): number {
    this.stepStart = this.length;
    return this.length;
  }

  /** Is called before a cell changes. */
  note(cell: number): void {
    const entry = this.entries[cell];
    if (entry < this.length && entry >= this.stepStart && this.cells[entry] === cell) return;
    if (this.length === this.cells.length) this.grow();
    const added = this.length++;
    this.entries[cell] = added;
    this.cells[added] = cell;
    this.oldValues[added] = this.values[cell];
    this.oldTotals[added] = this.totals[cell];
  }

  restore(length: number): void {
    const { cells, values, totals, oldValues, oldTotals } = this;
    for (let entry = this.length - 1; entry >= length; entry--) {
      values[cells[entry]] = oldValues[entry];
      totals[cells[entry]] = oldTotals[entry];
    }
    this.length = this.stepStart = length;
  }

  /** Keeps the changes for good. */
  clear(): void {
    this.length = this.stepStart = 0;
  }

  private grow(): void {
    const size = 2 * this.length;
    this.cells = doubled(this.cells, new Int32Array(size));
    this.oldValues = doubled(this.oldValues, new Float64Array(size));
    this.oldTotals = doubled(this.oldTotals, new Float64Array(size));
  }
}
