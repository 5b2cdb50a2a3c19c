import type { Search } from "../../engines/search.js";

/** The engines that walk one fixed tree from left to right, so that their share done grows with their work. */
const STEADY_ENGINES: readonly string[] = ["loops", "backtrack", "exhaustive"];

/** Foretells a search's work from its recent pace, since its first branches may have been empty. */
export class Forecaster {
  private readonly search: Search;
  private work = 0;
  private share = 0;

  constructor(search: Search) {
    this.search = search;
  }

  /** Leaves the work so far out of the pace. */
  skip(): void {
    this.work = this.search.work;
  }

  /** The work left at the pace since the last call: Infinity if it stood still, undefined if its share means little. */
  workLeft(): number | undefined {
    const { engine, nodes, work, share } = this.search;
    if (share === undefined || nodes === 0 || !STEADY_ENGINES.includes(engine)) return undefined;
    const left = share > this.share ? ((1 - share) * (work - this.work)) / (share - this.share) : Infinity;
    this.work = work;
    this.share = share;
    return left;
  }
}
