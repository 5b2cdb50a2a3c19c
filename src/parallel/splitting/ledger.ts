import { type Part, scaled, WHOLE } from "../jobs/part.js";

/**
 * Where a split search stands. The open parts never overlap, and with the settled ones they make up the whole, each counted as often as its `times` says. A part
 * is settled at most once, so a result that comes twice is counted once, and one that never comes keeps the ledger open.
 */
export class Ledger {
  /** The solutions in the settled parts. */
  count = 0n;
  /** Their weight, but for those that turned out to be next to no work, which say nothing of how far the search is. */
  settledWeight = 0;
  /** In an optimisation, each variable's value in the best solution so far. */
  best: readonly number[] | undefined;
  /** The engine that settled the last part. */
  engine: string | undefined;
  /** A stack: taking the newest keeps the search depth first, and so keeps the ledger small. */
  private readonly waiting: Part[];
  private readonly taken: Set<Part> = new Set();

  constructor(open: readonly Part[] = [WHOLE]) {
    this.waiting = [...open];
  }

  get open(): Part[] {
    return [...this.waiting, ...this.taken];
  }

  get isFinished(): boolean {
    return this.waiting.length === 0 && this.taken.size === 0;
  }

  get isUntouched(): boolean {
    return this.waiting.length + this.taken.size === 1 && this.open[0].ranges.length === 0 && !this.open[0].times;
  }

  /** The weight still to search, if the parts that were taken are half done. */
  get weightLeft(): number {
    return weightOf(this.waiting) + weightOf([...this.taken]) / 2;
  }

  /** The next part to search. `divide` gives the piece to take of it, and the piece that goes on waiting, if any. */
  take(divide: (part: Part) => readonly [Part, Part?]): Part | undefined {
    const next = this.waiting.pop();
    if (!next) return undefined;
    const [piece, rest] = divide(next);
    if (rest) this.waiting.push(rest);
    this.taken.add(piece);
    return piece;
  }

  settle(part: Part, count: bigint, isSlight: boolean): void {
    if (!this.taken.delete(part)) return;
    this.count += scaled(part, count);
    if (!isSlight) this.settledWeight += part.weight;
  }

  /** The first piece is the next to be taken. */
  replace(part: Part, pieces: readonly Part[]): void {
    if (this.taken.delete(part)) this.waiting.push(...pieces.toReversed());
  }

  /** The whole was counted by other means. */
  settleAll(count: bigint): void {
    this.waiting.length = 0;
    this.taken.clear();
    this.count = count;
  }

  /** The share that is done, given how much of the open weight is. */
  shareWith(doneWeight: number): number {
    const whole = this.settledWeight + weightOf(this.open);
    return this.isFinished ? 1 : (this.settledWeight + doneWeight) / whole || 0;
  }
}

function weightOf(parts: readonly Part[]): number {
  return parts.reduce((total, part) => total + part.weight, 0);
}
