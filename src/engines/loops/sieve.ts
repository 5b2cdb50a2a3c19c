import { isPrime } from "../../model/numbers/arithmetic.js";

/** The numbers below this are sieved once and kept. Their primes can sieve any stretch below its square. */
export const MOST_KEPT = 2 ** 24;
const SEGMENT = 2 ** 18;

/** Flags the composites from `start` on, using the flags of the small numbers in `divisors` (which may be the same). */
function strike(isComposite: Uint8Array, start: number, divisors: Uint8Array): void {
  for (let divisor = 2; divisor * divisor < start + isComposite.length; divisor++) {
    if (divisors[divisor] === 1) continue;
    const first = Math.max(divisor * divisor, Math.ceil(start / divisor) * divisor) - start;
    for (let index = first; index < isComposite.length; index += divisor) isComposite[index] = 1;
  }
}

/** The sieve of Eratosthenes, grown as far as it is asked about, with one moving segment for what lies beyond. */
export class Sieve {
  private small: Uint8Array = Uint8Array.of(1, 1);
  private segment: Uint8Array = new Uint8Array(0);
  private segmentStart = -SEGMENT;

  readonly isPrime = (value: number): boolean => {
    if (value >= MOST_KEPT) return isPrime(value);
    if (value >= this.small.length) this.grow(value);
    return value > 1 && this.small[value] === 0;
  };

  /** The least prime from `from` to `last`, or else a number above `last`. */
  readonly nextPrime = (from: number, last: number): number => {
    let value = from;
    while (value <= last && !(value < MOST_KEPT ? this.isPrime(value) : this.isLargePrime(value))) value++;
    return value;
  };

  private isLargePrime(value: number): boolean {
    if (value > 1e13) return isPrime(value);
    if (value < this.segmentStart || value >= this.segmentStart + SEGMENT) {
      if (this.segment.length === 0) this.segment = new Uint8Array(SEGMENT);
      this.segmentStart = value;
      this.isPrime(Math.ceil(Math.sqrt(value + SEGMENT)));
      strike(this.segment.fill(0), value, this.small);
    }
    return this.segment[value - this.segmentStart] === 0;
  }

  private grow(needed: number): void {
    this.small = new Uint8Array(Math.min(Math.max(4 * needed, 1024), MOST_KEPT));
    strike(this.small, 0, this.small);
  }
}
