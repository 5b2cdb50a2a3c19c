import { withRoom } from "../../../propagation/storage.js";

const NOT_IN_HEAP = -1;
const LARGEST_ACTIVITY = 1e100;

/** Variables ranked by how much recent conflicts involved them, in a binary heap with the most active on top. */
export class ActivityHeap {
  activities: Float64Array = new Float64Array(0);
  private heap: Int32Array = new Int32Array(0);
  private positions: Int32Array = new Int32Array(0);
  private size = 0;
  private increment = 1;

  /** Makes room for so many variables. */
  allow(count: number): void {
    const known = this.positions.length;
    this.activities = withRoom(this.activities, count);
    this.heap = withRoom(this.heap, count);
    this.positions = withRoom(this.positions, count).fill(NOT_IN_HEAP, known);
  }

  /** The most active variable; -1 if there is none. */
  get top(): number {
    return this.size > 0 ? this.heap[0] : -1;
  }

  insert(variable: number): void {
    if (this.positions[variable] === NOT_IN_HEAP) this.siftUp(variable, this.size++);
  }

  removeTop(): void {
    const { heap, positions, activities } = this;
    const size = --this.size;
    const variable = heap[size];
    positions[heap[0]] = NOT_IN_HEAP;
    if (size === 0) return;
    const activity = activities[variable];
    let position = 0;
    for (let child = 1; child < size; child = 2 * position + 1) {
      if (child + 1 < size && activities[heap[child + 1]] > activities[heap[child]]) child++;
      if (activities[heap[child]] <= activity) break;
      heap[position] = heap[child];
      positions[heap[child]] = position;
      position = child;
    }
    heap[position] = variable;
    positions[variable] = position;
  }

  clear(): void {
    this.positions.fill(NOT_IN_HEAP);
    this.size = 0;
  }

  /** Empties it, for activities that start again from nothing. */
  forget(): void {
    this.clear();
    this.increment = 1;
  }

  bump(variable: number, weight: number): void {
    this.activities[variable] += weight * this.increment;
    if (this.positions[variable] !== NOT_IN_HEAP) this.siftUp(variable, this.positions[variable]);
  }

  /** Makes all activity so far count for `factor` as much, by making what is to come count for more. */
  decay(factor: number): void {
    this.increment /= factor;
    if (this.increment < LARGEST_ACTIVITY) return;
    for (let variable = 0; variable < this.activities.length; variable++) this.activities[variable] /= LARGEST_ACTIVITY;
    this.increment /= LARGEST_ACTIVITY;
  }

  private siftUp(variable: number, from: number): void {
    const { heap, positions, activities } = this;
    const activity = activities[variable];
    let position = from;
    while (position > 0 && activities[heap[(position - 1) >> 1]] < activity) {
      heap[position] = heap[(position - 1) >> 1];
      positions[heap[position]] = position;
      position = (position - 1) >> 1;
    }
    heap[position] = variable;
    positions[variable] = position;
  }
}
