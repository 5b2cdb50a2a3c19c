import { divisorTotal } from "../../model/numbers/number-theory.js";

const BLOCK = 2 ** 15;
/** So the numbers below 2^25 all fit, in 128 MB. */
const SLOTS = 2 ** 10;
/** Factorising this many numbers costs about as much as sieving their block. */
const PATIENCE = 32;
/** Below this, a sum of divisors fits in 32 bits. */
const MOST_NARROW = 2 ** 29;
const MOST_CHARGE = 2 ** 20;

/**
 * The sum of a number's divisors, or else how many there are. A block of numbers is sieved once it is in demand, and until
 * then they are factorised. `charge` is told of the work.
 */
export function divisorSieve(isSum: boolean, charge: (work: number) => void): (value: number) => number {
  const held = new Float64Array(SLOTS).fill(-1);
  const misses = new Uint8Array(SLOTS);
  const blocks: (Uint32Array | Float64Array)[] = new Array(SLOTS);

  const step = Number(isSum);

  /** Each divisor up to a number's root is added together with its cofactor. */
  function sieved(start: number): Uint32Array | Float64Array {
    const totals = new (isSum && start >= MOST_NARROW ? Float64Array : Uint32Array)(BLOCK);
    for (let divisor = 1; divisor * divisor < start + BLOCK; divisor++) {
      const cofactor = Math.max(divisor, Math.ceil(start / divisor));
      let index = (divisor * cofactor - start) | 0;
      // A square has its root only once.
      if (cofactor === divisor) totals[index] -= isSum ? divisor : 1;
      for (let pair = isSum ? divisor + cofactor : 2; index < BLOCK; index += divisor, pair += step)
        totals[index] += pair;
    }
    return totals;
  }

  return (value) => {
    const block = Math.floor(value / BLOCK);
    const slot = block & (SLOTS - 1);
    if (held[slot] !== block) {
      charge(Math.min(Math.floor(Math.sqrt(value) / 8), MOST_CHARGE));
      if (++misses[slot] < PATIENCE) return divisorTotal(value, isSum);
      charge(BLOCK);
      misses[slot] = 0;
      held[slot] = block;
      blocks[slot] = sieved(block * BLOCK);
    }
    return blocks[slot][value & (BLOCK - 1)];
  };
}
