/** Counts are held in limbs below this, so that the sum of two is exact. */
const LIMB = 2 ** 52;
const LIMB_BITS = 52n;
const LEAST_ROOM = 16;

/** The states after one stage, in the order of their arrival, each with the number of ways to reach it. */
export class StateTable {
  /** The length of a key. */
  readonly words: number;
  size = 0;
  keys: Int32Array;
  /** Open addressing, at most half full: an entry's number plus 1, or 0. */
  private slots: Int32Array;
  /** From the least significant up, each by entry. */
  private limbs: Float64Array[];

  /** It begins with room for `expected` states. */
  constructor(words: number, expected = 0) {
    const room = 2 ** Math.ceil(Math.log2(Math.max(expected, LEAST_ROOM)));
    this.words = words;
    this.keys = new Int32Array(room * words);
    this.slots = new Int32Array(2 * room);
    this.limbs = [new Float64Array(room)];
  }

  /** The one state before the first stage. */
  static initial(): StateTable {
    const table = new StateTable(0);
    table.limbs[0][table.enter(table.keys)] = 1;
    return table;
  }

  /** What each state takes, if keys have so many words and counts are as long as this table's. */
  bytesPerState(words: number = this.words): number {
    return 4 * words + 8 * this.limbs.length + 8;
  }

  get bytes(): number {
    return this.limbs[0].length * this.bytesPerState();
  }

  /** The entry of a key, or -1. */
  find(key: Int32Array): number {
    return this.slots[this.slotOf(key, 0)] - 1;
  }

  /** The entry of a key, which is added with no ways if it is new. */
  enter(key: Int32Array): number {
    let slot = this.slotOf(key, 0);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    if (2 * this.size === this.slots.length) {
      this.grow();
      slot = this.slotOf(key, 0);
    }
    const { keys, words, size } = this;
    for (let word = 0; word < words; word++) keys[size * words + word] = key[word];
    this.slots[slot] = ++this.size;
    return size;
  }

  /** Adds to an entry the ways of an entry of another table. */
  addWays(entry: number, source: StateTable, sourceEntry: number): void {
    const { limbs } = this;
    const addends = source.limbs;
    for (let place = 0, carry = 0; place < addends.length || carry > 0; place++) {
      if (place === limbs.length) limbs.push(new Float64Array(limbs[0].length));
      const total = limbs[place][entry] + (place < addends.length ? addends[place][sourceEntry] : 0) + carry;
      carry = total >= LIMB ? 1 : 0;
      limbs[place][entry] = total - carry * LIMB;
    }
  }

  waysOf(entry: number): bigint {
    return this.limbs.reduceRight((higher, limb) => (higher << LIMB_BITS) + BigInt(limb[entry]), 0n);
  }

  /** About how many ways lead to a state, on average. */
  meanWays(): number {
    const top = this.limbs[this.limbs.length - 1];
    let total = 0;
    for (let entry = 0; entry < this.size; entry++) total += top[entry];
    return this.size === 0 ? 1 : (Math.max(total, 1) / this.size) * LIMB ** (this.limbs.length - 1);
  }

  /** The slot that holds the key at `start`, or else the empty one where it belongs. */
  private slotOf(source: Int32Array, start: number): number {
    const { keys, slots, words } = this;
    let hash = 0;
    for (let word = 0; word < words; word++) {
      hash = Math.imul(hash ^ source[start + word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (
      let slot = Math.imul(hash, 0x85ebca6b) >>> (Math.clz32(slots.length) + 1);
      ;
      slot = (slot + 1) & (slots.length - 1)
    ) {
      const held = (slots[slot] - 1) * words;
      if (slots[slot] === 0) return slot;
      let word = 0;
      while (word < words && keys[held + word] === source[start + word]) word++;
      if (word === words) return slot;
    }
  }

  private grow(): void {
    const { keys, words } = this;
    this.keys = new Int32Array(2 * keys.length);
    this.keys.set(keys);
    this.limbs = this.limbs.map((limb) => {
      const longer = new Float64Array(2 * limb.length);
      longer.set(limb);
      return longer;
    });
    this.slots = new Int32Array(2 * this.slots.length);
    for (let entry = 0; entry < this.size; entry++) this.slots[this.slotOf(keys, entry * words)] = entry + 1;
  }
}
