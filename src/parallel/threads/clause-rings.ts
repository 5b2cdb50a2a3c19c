import type { Incumbent } from "../../engines/incumbent.js";
import type { ClauseExchange, SharedClause } from "../../engines/learning/core/exchange.js";

/** A ring is the number of cells ever written to it, and then the latest of them. */
const RING_CELLS = 1 << 17;
/** A record is a length, a cost, a fingerprint, and then each literal as two cells. The writer may be this far past what it has announced. */
const LONGEST_RECORD = 256;
const HEADER = 3;
/** The cost while there is no solution. */
const NO_COST = 2 ** 62;

/**
 * Learnt clauses in shared memory: each thread writes to a ring of its own, and reads the others'. Nobody waits, so a
 * reader that falls a whole ring behind loses clauses.
 *
 * A clause may rule out solutions that are no better than its writer's best. So it carries that cost, and a reader leaves
 * it until it has as good a solution itself. It could otherwise finish with a worse one.
 */
export class ClauseRings implements ClauseExchange {
  private readonly incumbent: Incumbent;
  private rings: BigInt64Array[] = [];
  private own = 0;
  /** By ring: the cells that this thread has read. */
  private read: number[] = [];

  constructor(incumbent: Incumbent) {
    this.incumbent = incumbent;
  }

  static memoryFor(threads: number): SharedArrayBuffer {
    return new SharedArrayBuffer(8 * (1 + RING_CELLS) * threads);
  }

  get isConnected(): boolean {
    return this.rings.length > 0;
  }

  /** Until this is called, nothing is sent or received. */
  connect(memory: SharedArrayBuffer, thread: number): void {
    const bytes = 8 * (1 + RING_CELLS);
    this.rings = Array.from(
      { length: memory.byteLength / bytes },
      (_, ring) => new BigInt64Array(memory, ring * bytes, 1 + RING_CELLS),
    );
    this.own = thread;
    this.read = this.rings.map(() => 0);
  }

  send(clause: SharedClause, fingerprint: number): void {
    const ring = this.rings[this.own];
    if (!ring || HEADER + 2 * clause.length > LONGEST_RECORD) return;
    const cells = [clause.length, Math.min(this.incumbent.cost, NO_COST), fingerprint];
    for (const { signed, bound } of clause) cells.push(signed, bound);
    let written = writtenTo(ring);
    for (const cell of cells) Atomics.store(ring, 1 + (written++ % RING_CELLS), BigInt(cell));
    Atomics.store(ring, 0, BigInt(written));
  }

  receive(fingerprint: number): SharedClause | undefined {
    for (let thread = 0; thread < this.rings.length; thread++) {
      const clause = thread === this.own ? undefined : this.receiveFrom(thread, fingerprint);
      if (clause) return clause;
    }
    return undefined;
  }

  private receiveFrom(thread: number, fingerprint: number): SharedClause | undefined {
    const ring = this.rings[thread];
    const start = this.read[thread];
    if (start === writtenTo(ring)) return undefined;
    const cellAt = (step: number): number => Number(Atomics.load(ring, 1 + ((start + step) % RING_CELLS)));
    // What was read is only trusted once it is known not to have been written over.
    const length = Math.min(Math.max(cellAt(0), 0), LONGEST_RECORD);
    const cost = cellAt(1);
    const isAlike = cellAt(2) === fingerprint;
    const clause = Array.from({ length }, (_, index) => ({
      signed: cellAt(HEADER + 2 * index),
      bound: cellAt(HEADER + 2 * index + 1),
    }));
    const written = writtenTo(ring);
    if (written + LONGEST_RECORD > start + RING_CELLS || !isAlike) this.read[thread] = written;
    else if (Math.min(this.incumbent.cost, NO_COST) <= cost) {
      this.read[thread] += HEADER + 2 * length;
      return clause;
    }
    return undefined;
  }
}

function writtenTo(ring: BigInt64Array): number {
  return Number(Atomics.load(ring, 0));
}
