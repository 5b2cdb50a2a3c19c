// Whose solutions a race lists. Engines find them in different orders, so only one can be heard at a time.
import type { Search } from "../../engines/search.js";
import type { NodeId } from "../../model/problem.js";

/** Propagation cannot list a solution in less work than this. */
export const LEAST_WORK_PER_LEARNT_SOLUTION = 1500;
/** The first engine with this many solutions is heard, and no rival is judged on fewer. */
const DECIDING_SOLUTIONS = 32;
/** A rival takes over if it finds solutions this many times as fast. */
const TAKEOVER_PACE = 2;
/** The solutions that are kept for a takeover, in all and by their values. */
const MOST_KEPT = 2 ** 15;
const MOST_KEPT_VALUES = 2 ** 21;

interface Finds {
  count: number;
  /** Those that have not been listed, from `next` on. */
  readonly held: Float64Array[];
  next: number;
}

function inDictionaryOrder(left: Float64Array, right: Float64Array): number {
  const index = left.findIndex((value, position) => value !== right[position]);
  return index < 0 ? 0 : left[index] - right[index];
}

/**
 * Holds solutions back until one engine is the `speaker`. If that one is slow, what it lists is remembered for a while, so
 * that a faster rival can still take over and skip those. Once the listing `isSettled`, the speaker stays.
 */
export class Listing {
  speaker: Search | undefined;
  isSettled = false;
  private readonly shown: readonly NodeId[];
  private readonly finds: Map<Search, Finds> = new Map();
  /** What has been listed, and the speaker of the moment could find again. */
  private readonly listed: Set<string> = new Set();

  constructor(shown: readonly NodeId[]) {
    this.shown = shown;
  }

  countOf(search: Search): number {
    return this.finds.get(search)?.count ?? 0;
  }

  /** Takes the solution that an engine has just found. Says whether it has enough to be judged by. */
  hold(finder: Search): boolean {
    const finds = this.finds.get(finder) ?? { count: 0, held: [], next: 0 };
    this.finds.set(finder, finds);
    finds.held.push(new Float64Array(finder.values));
    return ++finds.count >= DECIDING_SOLUTIONS;
  }

  sort(finder: Search): void {
    this.finds.get(finder)?.held.sort(inDictionaryOrder);
  }

  /** Decides what follows from an engine's finds so far. With no speaker yet, it becomes the speaker. */
  judge(finder: Search): void {
    this.speaker ??= finder;
    const { speaker } = this;
    const count = this.countOf(finder);
    const pace = (search: Search): number => this.countOf(search) / (search.work + 1);
    if (finder !== speaker && pace(finder) > TAKEOVER_PACE * pace(speaker)) this.settle(finder);
    else if (
      pace(speaker) * LEAST_WORK_PER_LEARNT_SOLUTION > 1 ||
      count >= Math.min(MOST_KEPT, MOST_KEPT_VALUES / finder.values.length)
    )
      this.settle(speaker);
  }

  settle(winner: Search): void {
    if (winner === this.speaker) this.listed.clear();
    for (const search of this.finds.keys()) if (search !== winner) this.finds.delete(search);
    this.speaker = winner;
    this.isSettled = true;
  }

  /** The speaker's next held solution that is still to be listed. */
  take(): Float64Array | undefined {
    const finds = this.speaker && this.finds.get(this.speaker);
    if (!finds || finds.held.length === 0) return undefined;
    while (finds.next < finds.held.length) {
      const values = finds.held[finds.next++];
      if (!this.isSettled) this.listed.add(this.keyOf(values));
      if (!this.isSettled || this.isNew(values)) return values;
    }
    finds.held.length = finds.next = 0;
    return undefined;
  }

  /** Once it is settled: whether a solution of the speaker's is yet to be listed. Each comes only once. */
  isNew(values: ArrayLike<number>): boolean {
    return this.listed.size === 0 || !this.listed.delete(this.keyOf(values));
  }

  private keyOf(values: ArrayLike<number>): string {
    return this.shown.map((variable) => values[variable]).join();
  }
}
