import { withRoom } from "../../../propagation/storage.js";

/** Sparse vectors, one after another. Vector `k` has the entries from `starts[k]` to `starts[k + 1]`. */
export class SparseVectors {
  starts: Int32Array = new Int32Array(64);
  indices: Int32Array = new Int32Array(256);
  values: Float64Array = new Float64Array(256);
  count = 0;
  size = 0;

  /** Adds an entry to the vector that `close` will end. */
  push(index: number, value: number): void {
    if (this.size === this.indices.length) this.allow(this.size + 1);
    this.indices[this.size] = index;
    this.values[this.size++] = value;
  }

  close(): void {
    if (this.count + 2 > this.starts.length) this.starts = withRoom(this.starts, this.count + 2);
    this.starts[++this.count] = this.size;
  }

  truncate(count: number): void {
    this.count = count;
    this.size = this.starts[count];
  }

  /** Adds a multiple of a vector to a dense one. Returns how many entries that took. */
  addTo(dense: Float64Array, vector: number, factor: number): number {
    const { indices, values } = this;
    const start = this.starts[vector];
    const end = this.starts[vector + 1];
    for (let entry = start; entry < end; entry++) dense[indices[entry]] += factor * values[entry];
    return end - start;
  }

  dot(vector: number, dense: Float64Array): number {
    const { indices, values } = this;
    let total = 0;
    for (let entry = this.starts[vector], end = this.starts[vector + 1]; entry < end; entry++)
      total += values[entry] * dense[indices[entry]];
    return total;
  }

  /** Becomes the `count` columns of a matrix that is given by its rows. */
  transpose(rows: SparseVectors, count: number): void {
    this.allow(rows.size);
    this.starts = withRoom(this.starts, count + 2);
    const { starts, indices, values } = this;
    starts.fill(0, 0, count + 2);
    for (let entry = 0; entry < rows.size; entry++) starts[rows.indices[entry] + 2]++;
    for (let column = 0; column < count; column++) starts[column + 2] += starts[column + 1];
    for (let row = 0; row < rows.count; row++) {
      for (let entry = rows.starts[row]; entry < rows.starts[row + 1]; entry++) {
        const place = starts[rows.indices[entry] + 1]++;
        indices[place] = row;
        values[place] = rows.values[entry];
      }
    }
    this.truncate(count);
  }

  private allow(size: number): void {
    this.indices = withRoom(this.indices, size);
    this.values = withRoom(this.values, size);
  }
}
