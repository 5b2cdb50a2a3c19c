import { withRoom } from "../../propagation/storage.js";

/** The most that the keys and counts of a cache take, together with their bookkeeping. */
export const CACHE_BYTES = 128 * 2 ** 20;

/** For each entry: its start, its hash, its slots in the table, and a small count. */
const BYTES_PER_ENTRY = 64;
const EMPTY = -1;

function hashOf(key: Uint8Array, length: number): number {
  let hash = length;
  for (let index = 0; index < length; index++) hash = Math.imul(hash ^ key[index], 0x2c1b3c6d) ^ (hash >>> 15);
  return hash ^ (hash >>> 13);
}

function bytesOf(keyLength: number, count: bigint | undefined): number {
  const digits = count !== undefined && count >> 64n > 0n ? count.toString(16).length >> 1 : 0;
  return BYTES_PER_ENTRY + keyLength + digits;
}

/**
 * Counts by key. Keys are compared byte for byte; the hash only finds them. Entries lie in the order of their making,
 * and the older half goes when the cache is full.
 */
export class CountCache {
  private readonly capacity: number;
  private used = 0;
  private dropped = 0;
  /** Entry `i` has the key from `starts[i]` to `starts[i + 1]`. Its count is undefined once it is withdrawn. */
  private keys: Uint8Array = new Uint8Array(1024);
  private starts: Int32Array = new Int32Array(64);
  private hashes: Int32Array = new Int32Array(64);
  private counts: (bigint | undefined)[] = [];
  /** Open addressing: entries by hash, at most half full. */
  private slots: Int32Array = new Int32Array(64).fill(EMPTY);

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  /** What the entries take. Never above the capacity. */
  get bytes(): number {
    return this.used;
  }

  /** The number of entries ever made, which names a moment for `withdraw`. */
  get moment(): number {
    return this.dropped + this.counts.length;
  }

  /** The count for the key in the first `length` bytes. */
  get(key: Uint8Array, length: number): bigint | undefined {
    const entry = this.slots[this.slotOf(key, length, hashOf(key, length))];
    return entry === EMPTY ? undefined : this.counts[entry];
  }

  set(key: Uint8Array, count: bigint): void {
    const bytes = bytesOf(key.length, count);
    if (bytes > this.capacity) return;
    while (this.used + bytes > this.capacity) this.dropOlderHalf();
    const entry = this.counts.length;
    const start = this.starts[entry];
    if (2 * entry >= this.slots.length) this.fillSlots(2 * this.slots.length);
    this.keys = withRoom(this.keys, start + key.length);
    this.starts = withRoom(this.starts, entry + 2);
    this.hashes = withRoom(this.hashes, entry + 1);
    this.keys.set(key, start);
    this.starts[entry + 1] = start + key.length;
    this.hashes[entry] = hashOf(key, key.length);
    this.slots[this.slotOf(key, key.length, this.hashes[entry])] = entry;
    this.counts.push(count);
    this.used += bytes;
  }

  /** Forgets the entries that were made between two moments. */
  withdraw(from: number, to: number): void {
    this.counts.fill(undefined, Math.max(from - this.dropped, 0), Math.max(to - this.dropped, 0));
  }

  /** The slot that holds a key, or the empty one where it belongs. */
  private slotOf(key: Uint8Array, length: number, hash: number): number {
    const mask = this.slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const entry = this.slots[slot];
      if (entry === EMPTY || (this.hashes[entry] === hash && this.hasKey(entry, key, length))) return slot;
    }
  }

  private hasKey(entry: number, key: Uint8Array, length: number): boolean {
    const { keys } = this;
    const start = this.starts[entry];
    if (this.starts[entry + 1] - start !== length) return false;
    for (let index = 0; index < length; index++) if (keys[start + index] !== key[index]) return false;
    return true;
  }

  private dropOlderHalf(): void {
    const { starts } = this;
    const size = this.counts.length;
    const first = (size + 1) >> 1;
    const shift = starts[first];
    this.keys.copyWithin(0, shift, starts[size]);
    this.hashes.copyWithin(0, first, size);
    for (let entry = first; entry <= size; entry++) starts[entry - first] = starts[entry] - shift;
    this.counts = this.counts.slice(first);
    this.dropped += first;
    this.used = this.counts.reduce((used, count, entry) => used + bytesOf(starts[entry + 1] - starts[entry], count), 0);
    this.fillSlots(this.slots.length);
  }

  private fillSlots(size: number): void {
    const slots = new Int32Array(size).fill(EMPTY);
    for (let entry = 0; entry < this.counts.length; entry++) {
      if (this.counts[entry] === undefined) continue;
      let slot = this.hashes[entry] & (size - 1);
      while (slots[slot] !== EMPTY) slot = (slot + 1) & (size - 1);
      slots[slot] = entry;
    }
    this.slots = slots;
  }
}
