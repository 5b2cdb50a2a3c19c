// Tightest first: counts the exact covers, at each step meeting the need that has the fewest options left.
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import { Declined, type Outcome, type Search } from "../search.js";
import { WORK_PER_STEP } from "../staged.js";
import { type Cover, coverOf, NONE, needsMetBy } from "./cover.js";

/** Looking at an option or a need takes about half a unit of work. */
const LOOKS_PER_WORK = 2;
const LOOKS_PER_NODE = 16;
/** The share that is done is read from this many levels. */
const LEVELS_MEASURED = 40;
/** What stands for the closing arc where there is none. No option has it. */
const NO_CLOSING = -2;

function hasBit(masks: Int32Array, row: number, bit: number): boolean {
  return (masks[row + (bit >> 5)] & (1 << bit)) !== 0;
}

/**
 * The options and the needs that are left at a level are the first so many of `live` and of `open`. Going deeper only
 * reorders those, so going back needs no undoing. Level `d` is the state after `d` picks.
 */
export class TightestSearch implements Search {
  /** It is one more way to nest loops. */
  readonly engine = "loops";
  readonly values: readonly number[] = [];
  nodes = 0;
  private looks = 0;
  private found = 0;
  private readonly cover: Cover;
  /** The words of one mask over the options. */
  private readonly width: number;
  /** A mask for each option, of those that it rules out; and one for each need, of those that meet it. */
  private readonly rivals: Int32Array;
  private readonly members: Int32Array;
  /** The needs that option `o` meets are `met[metFrom[o]]` up to `met[metFrom[o + 1]]`. */
  private readonly metFrom: Int32Array;
  private readonly met: Int32Array;
  private readonly arcs: Int32Array;
  private readonly live: Int32Array;
  private readonly open: Int32Array;
  /** By need: how many options are left for it. */
  private readonly tallies: Int32Array;
  /** The options to try at each level, end to end. A pick rules out its fellows, so none is there twice. */
  private readonly candidates: Int32Array;
  /** By level. Its candidates end at `ends[level]` and begin where the last level's end. */
  private readonly liveCounts: Int32Array;
  private readonly openCounts: Int32Array;
  private readonly cursors: Int32Array;
  private readonly ends: Int32Array;
  /** By place at either end of a stretch of the tour: the place at its other end. */
  private readonly otherEnds: Int32Array;
  /** By level: the first and last place of the stretch that its pick made. */
  private readonly heads: Int32Array;
  private readonly tails: Int32Array;
  private steps = 0;
  private level = 0;
  /** The first level that picks for a hidden variable. */
  private hiddenFrom = Infinity;

  private constructor(cover: Cover) {
    const { options, needs, places, sets } = cover;
    this.cover = cover;
    this.width = (options.length + 31) >> 5;
    this.rivals = new Int32Array(options.length * this.width);
    this.members = new Int32Array(needs * this.width);
    const needsOf = needsMetBy(cover);
    this.met = Int32Array.from(needsOf.flat());
    this.metFrom = new Int32Array(options.length + 1);
    for (const [option, { length }] of needsOf.entries()) this.metFrom[option + 1] = this.metFrom[option] + length;
    this.arcs = Int32Array.from(options, ({ arc }) => arc);
    this.live = Int32Array.from(options.keys());
    this.open = Int32Array.from({ length: needs }, (_, need) => need);
    this.tallies = Int32Array.from(this.open, (need) => sets[need].length);
    this.candidates = new Int32Array(options.length);
    this.liveCounts = new Int32Array(needs + 1).fill(options.length);
    this.openCounts = new Int32Array(needs + 1).fill(needs);
    this.cursors = new Int32Array(needs + 1);
    this.ends = new Int32Array(needs + 1);
    this.otherEnds = Int32Array.from({ length: places }, (_, place) => place);
    this.heads = new Int32Array(needs + 1);
    this.tails = new Int32Array(needs + 1);
  }

  static *of(cover: Cover): Steps<TightestSearch> {
    const search = new TightestSearch(cover);
    const { width, rivals, members } = search;
    const mask = new Int32Array(width);
    let work = 0;
    for (const [index, set] of cover.sets.entries()) {
      for (const option of set) mask[option >> 5] |= 1 << option;
      const words = [...new Set(set.map((option) => option >> 5))];
      for (const option of set) for (const word of words) rivals[option * width + word] |= mask[word];
      if (index < cover.needs) members.set(mask, index * width);
      for (const word of words) mask[word] = 0;
      for (work += 40 + (set.length * words.length) / LOOKS_PER_WORK; work > WORK_PER_STEP; work -= WORK_PER_STEP)
        yield;
    }
    if (cover.needs > 0) search.branch();
    else search.found = 1;
    return search;
  }

  get work(): number {
    return Math.floor(this.looks / LOOKS_PER_WORK);
  }

  get count(): bigint {
    return BigInt(this.found);
  }

  get share(): number {
    const { cursors, ends } = this;
    if (this.level < 0) return 1;
    let share = 0;
    for (let level = 0, part = 1; level <= Math.min(this.level, LEVELS_MEASURED); level++) {
      const start = level > 0 ? ends[level - 1] : 0;
      part /= Math.max(ends[level] - start, 1);
      share += part * (cursors[level] - start - Number(level < this.level));
    }
    return share;
  }

  run(budget: number): Outcome {
    const { cursors, ends, candidates, openCounts } = this;
    for (const end = this.looks + budget * LOOKS_PER_WORK; this.level >= 0; ) {
      if (cursors[this.level] === ends[this.level]) this.retreat();
      else if (this.looks >= end) return "paused";
      else {
        this.pick(candidates[cursors[this.level]++]);
        if (openCounts[this.level] > 0) this.branch();
        else {
          this.found++;
          do this.retreat();
          while (this.hiddenFrom <= this.level);
        }
      }
    }
    return "finished";
  }

  /** Goes a level deeper, where what the option rules out and the needs that it meets are gone. */
  private pick(option: number): void {
    const { live, open, tallies, rivals, members, met, metFrom, arcs, width, level } = this;
    const closing = arcs[option] === NONE ? NO_CLOSING : this.extendTour(arcs[option]);
    let openCount = this.openCounts[level];
    let liveCount = this.liveCounts[level];
    let looks = LOOKS_PER_NODE + 2 * openCount + liveCount;
    for (let index = openCount - 1; index >= 0; index--) {
      const need = open[index];
      tallies[need] = 0;
      if (!hasBit(members, need * width, option)) continue;
      open[index] = open[--openCount];
      open[openCount] = need;
    }
    const row = option * width;
    for (let index = liveCount - 1; index >= 0; index--) {
      const other = live[index];
      if (hasBit(rivals, row, other) || arcs[other] === closing) {
        live[index] = live[--liveCount];
        live[liveCount] = other;
        continue;
      }
      const end = metFrom[other + 1];
      looks += end - metFrom[other];
      for (let at = metFrom[other]; at < end; at++) tallies[met[at]]++;
    }
    this.openCounts[level + 1] = openCount;
    this.liveCounts[level + 1] = liveCount;
    this.looks += looks;
    this.nodes++;
    this.level++;
  }

  /** Finds the tightest need, and makes its options the level's candidates. A hidden one waits, unless it has none. */
  private branch(): void {
    const { live, open, tallies, members, candidates, level } = this;
    const { shownNeeds } = this.cover;
    let [tightest, least] = [0, 2 * live.length + 2];
    for (let index = this.openCounts[level] - 1; index >= 0 && least > 0; index--) {
      const need = open[index];
      const rank = need < shownNeeds || tallies[need] === 0 ? tallies[need] : tallies[need] + live.length;
      if (rank > least || (rank === least && need > tightest)) continue;
      tightest = need;
      least = rank;
    }
    if (tightest >= shownNeeds && level < this.hiddenFrom) this.hiddenFrom = level;
    let end = level > 0 ? this.ends[level - 1] : 0;
    this.cursors[level] = end;
    const row = tightest * this.width;
    let index = 0;
    for (const last = end + tallies[tightest]; end < last; index++)
      if (hasBit(members, row, live[index])) candidates[end++] = live[index];
    this.ends[level] = end;
    this.looks += index;
  }

  /** Joins two stretches of the tour, and returns the arc that would now close it too soon. */
  private extendTour(arc: number): number {
    const { otherEnds, level } = this;
    const { places } = this.cover;
    const head = otherEnds[(arc / places) | 0];
    const tail = otherEnds[arc % places];
    this.heads[level] = head;
    this.tails[level] = tail;
    otherEnds[head] = tail;
    otherEnds[tail] = head;
    return ++this.steps < places - 1 ? tail * places + head : NO_CLOSING;
  }

  /** Leaves a level, and takes back the pick that led to it. */
  private retreat(): void {
    if (this.hiddenFrom === this.level) this.hiddenFrom = Infinity;
    const level = --this.level;
    const arc = level < 0 ? NONE : this.arcs[this.candidates[this.cursors[level] - 1]];
    if (arc === NONE) return;
    const { places } = this.cover;
    this.otherEnds[this.heads[level]] = (arc / places) | 0;
    this.otherEnds[this.tails[level]] = arc % places;
    this.steps--;
  }
}

export function* startTightest(presolved: Presolved): Steps<Search> {
  const cover = yield* coverOf(presolved);
  if (!cover) throw new Declined("loops", "it is no exact cover");
  return yield* TightestSearch.of(cover);
}
