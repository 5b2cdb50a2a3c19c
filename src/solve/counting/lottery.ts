import { Random } from "../../model/numbers/random.js";

/** Draws whole numbers of any size, each equally likely. Its generator (xoshiro128**) has far more states than `Random`. */
export class Lottery {
  private readonly state: Int32Array;

  constructor(seed: number) {
    const [low, high] = [new Random(seed), new Random(Math.floor(seed / 2 ** 32))];
    this.state = Int32Array.from([low, low, low, high], (random) => random.below(2 ** 32));
  }

  /** At least 0, and less than `count`. A draw of as many bits that is too large is thrown away, never folded back. */
  below(count: bigint): bigint {
    const bits = (count - 1n).toString(2).length;
    for (;;) {
      let drawn = 0n;
      for (let filled = 0; filled < bits; filled += 32) drawn = (drawn << 32n) | BigInt(this.nextWord());
      drawn = BigInt.asUintN(bits, drawn);
      if (drawn < count) return drawn;
    }
  }

  private nextWord(): number {
    const { state } = this;
    const rotated = (word: number, by: number): number => (word << by) | (word >>> (32 - by));
    const word = Math.imul(rotated(Math.imul(state[1], 5), 7), 9) >>> 0;
    const shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotated(state[3], 11);
    return word;
  }
}
