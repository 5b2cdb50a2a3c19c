import type { Incumbent } from "../../engines/incumbent.js";

/** The slots of the header. The edition is odd while the values are being written. */
const EDITION = 0;
const BOUND = 1;
const HEADER_BYTES = 16;
/** No cost is this low. */
const NO_BOUND = -(2n ** 62n);

/**
 * The best solution and the best bound, in memory that all threads share. Only the calling thread writes, so what a reader
 * finds there has been reported, or soon will be. Nobody waits: a reader that meets a write tries again later.
 */
export class Bulletin {
  readonly memory: SharedArrayBuffer;
  private readonly header: BigInt64Array;
  private readonly values: BigInt64Array;
  /** The latest that this thread has read. */
  private edition = 0n;

  constructor(memory: SharedArrayBuffer) {
    this.memory = memory;
    this.header = new BigInt64Array(memory, 0, 2);
    this.values = new BigInt64Array(memory, HEADER_BYTES);
  }

  static blank(variables: number): Bulletin {
    const bulletin = new Bulletin(new SharedArrayBuffer(HEADER_BYTES + 8 * variables));
    bulletin.header[BOUND] = NO_BOUND;
    return bulletin;
  }

  postSolution(values: readonly number[]): void {
    Atomics.add(this.header, EDITION, 1n);
    for (const [variable, value] of values.entries()) Atomics.store(this.values, variable, BigInt(value));
    Atomics.add(this.header, EDITION, 1n);
  }

  postBound(bound: number): void {
    if (Number.isSafeInteger(bound)) Atomics.store(this.header, BOUND, BigInt(bound));
  }

  /** Tells an incumbent what is new. */
  inform(incumbent: Incumbent): void {
    const edition = Atomics.load(this.header, EDITION);
    if (edition !== this.edition && edition % 2n === 0n) {
      const values = Array.from(this.values, (_, variable) => Number(Atomics.load(this.values, variable)));
      if (Atomics.load(this.header, EDITION) === edition) {
        this.edition = edition;
        incumbent.offer(values);
      }
    }
    const bound = Atomics.load(this.header, BOUND);
    if (bound !== NO_BOUND) incumbent.raiseBound(Number(bound));
  }
}
