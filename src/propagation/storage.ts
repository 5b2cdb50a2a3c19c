// The typed arrays that search state lives in.

/** Bounds, alone or mixed with indices. They are 32-bit where the whole problem allows it, which is faster. */
export type Numbers = Int32Array | Float64Array;
export type NumbersType = Int32ArrayConstructor | Float64ArrayConstructor;

/**
 * V8 keeps a typed array of up to 64 bytes in its own heap. Any larger one costs as much as clearing thousands of bytes, so
 * arrays begin with this many entries, and grow in great strides while they are small.
 */
export const FIRST_ROOM = 16;
const SMALL_ROOM = 2048;

/** A copy with room for at least `size` entries, or the array itself if it has that. */
export function withRoom<Store extends Numbers | Uint8Array | Float32Array>(store: Store, size: number): Store {
  return size <= store.length ? store : enlarged(store, size);
}

function enlarged<Store extends Numbers | Uint8Array | Float32Array>(store: Store, size: number): Store {
  const room = Math.max(size, 2 * store.length, Math.min(16 * store.length, SMALL_ROOM));
  const larger = new (store.constructor as new (length: number) => Store)(room);
  larger.set(store);
  return larger;
}

/** A stack of literals, each as a signed variable and then a bound. */
export class LiteralStack {
  data: Numbers;
  /** Twice the number of literals. */
  size = 0;

  constructor(Store: NumbersType) {
    this.data = new Store(FIRST_ROOM);
  }

  push(signed: number, bound: number): void {
    if (this.size === this.data.length) this.data = withRoom(this.data, this.size + 2);
    this.data[this.size++] = signed;
    this.data[this.size++] = bound;
  }

  /** Exchanges the literals at two positions. */
  swap(one: number, other: number): void {
    const { data } = this;
    for (let offset = 0; offset < 2; offset++) {
      const kept = data[one + offset];
      data[one + offset] = data[other + offset];
      data[other + offset] = kept;
    }
  }
}

const LAST = -1;
const ABSENT = 0;

/** A first-in, first-out queue of small numbers, which holds each at most once. */
export class IndexQueue {
  /** By index: one more than the index behind it, LAST, or ABSENT. */
  private behind: Int32Array = new Int32Array(FIRST_ROOM);
  private head = LAST;
  private tail = LAST;

  get isEmpty(): boolean {
    return this.head === LAST;
  }

  /** Makes room for the indices below `count`. */
  allow(count: number): void {
    this.behind = withRoom(this.behind, count);
  }

  has(index: number): boolean {
    return this.behind[index] !== ABSENT;
  }

  add(index: number): void {
    if (this.behind[index] !== ABSENT) return;
    if (this.head === LAST) this.head = index;
    else this.behind[this.tail] = index + 1;
    this.tail = index;
    this.behind[index] = LAST;
  }

  /** Only if it is not empty. */
  take(): number {
    const { head, behind } = this;
    this.head = behind[head] === LAST ? LAST : behind[head] - 1;
    behind[head] = ABSENT;
    return head;
  }

  clear(): void {
    while (this.head !== LAST) this.take();
  }
}

/**
 * A growable list of numbers for each key, all in one array. The list of `key` is `data` from `spans[3 * key]` to
 * `spans[3 * key + 1]`, and may grow up to `spans[3 * key + 2]`; beyond that it moves to the end of `data`.
 */
export class Lists {
  data: Numbers;
  spans: Int32Array = new Int32Array(FIRST_ROOM);
  private used = 0;

  constructor(Store: NumbersType) {
    this.data = new Store(FIRST_ROOM);
  }

  /** Only valid for a key that `allowKeys` or `extend` has covered. */
  start(key: number): number {
    return this.spans[3 * key];
  }

  end(key: number): number {
    return this.spans[3 * key + 1];
  }

  truncate(key: number, end: number): void {
    this.spans[3 * key + 1] = end;
  }

  allowKeys(count: number): void {
    this.spans = withRoom(this.spans, 3 * count);
  }

  /** Makes room for `count` more numbers in a list, and returns their position. This may replace `data`. */
  extend(key: number, count: number): number {
    if (3 * key + 2 >= this.spans.length || this.spans[3 * key + 1] + count > this.spans[3 * key + 2])
      this.move(key, count);
    const position = this.spans[3 * key + 1];
    this.spans[3 * key + 1] = position + count;
    return position;
  }

  push(key: number, value: number): void {
    const position = this.extend(key, 1);
    this.data[position] = value;
  }

  /** Closes the gaps that moved and shrunken lists have left, if they are most of the array. */
  compact(): void {
    const { spans, data } = this;
    let live = 0;
    for (let index = 0; index + 2 < spans.length; index += 3) live += spans[index + 1] - spans[index];
    if (this.used < 5 * live + 100_000) return;
    this.data = new (data.constructor as NumbersType)(3 * live + 256);
    this.used = 0;
    for (let index = 0; index + 2 < spans.length; index += 3) {
      const length = spans[index + 1] - spans[index];
      if (length > 0) this.data.set(data.subarray(spans[index], spans[index + 1]), this.used);
      this.place(index, length, 2 * length);
    }
  }

  private move(key: number, count: number): void {
    this.allowKeys(key + 1);
    const start = this.start(key);
    const length = this.end(key) - start;
    const room = 2 * length + count;
    const data = withRoom(this.data, this.used + room);
    for (let index = 0; index < length; index++) data[this.used + index] = data[start + index];
    this.data = data;
    this.place(3 * key, length, room);
  }

  private place(index: number, length: number, room: number): void {
    this.spans[index] = this.used;
    this.spans[index + 1] = this.used + length;
    this.used += room;
    this.spans[index + 2] = this.used;
  }
}
