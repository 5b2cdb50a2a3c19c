/** Choices from a seed, by a 32-bit xorshift. It uses only integers, so it is the same on every platform. */
export class Dice {
  private state = 1;

  /** All of `seeds` count, each with all its 53 bits. */
  constructor(seeds: readonly number[]) {
    for (const word of seeds.flatMap((seed) => [seed, Math.floor(seed / 2 ** 32)])) {
      // Multiplying keeps neighbouring seeds from giving related sequences. A state of 0 would never change.
      this.state = Math.imul(this.state ^ word, 0x2c1b3c6d) || 1;
      this.below(1);
    }
  }

  /** A whole number, at least 0 and less than `count`. */
  below(count: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return Math.floor(((this.state >>> 0) * count) / 2 ** 32);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }
}
