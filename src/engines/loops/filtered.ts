import { type Domain, highest, lowest } from "../../model/domain.js";
import type { NodeId } from "../../model/problem.js";
import { KeySet } from "../key-set.js";
import type { Outcome, Search } from "../search.js";
import { WrappedSearch } from "../wrapped.js";

/** What looking up one solution costs, in units of work. */
const WORK = { key: 100, bit: 15 };
/** As many as take 128 MB, of which only the pages that are touched are ever filled. */
const MOST_BITS = 2 ** 30;
/** About a gigabyte of them. */
const MOST_KEYS = 2 ** 24;

/** How many solutions the shown variables' ranges have room for. */
function spanOf(domains: readonly Domain[]): number {
  return domains.reduce((product, domain) => product * (highest(domain) - lowest(domain) + 1), 1);
}

/** The work of looking up one solution, over such shown domains. It is infinite if so many might not fit in memory. */
export function workPerSolution(domains: readonly Domain[], solutions: number): number {
  return spanOf(domains) <= MOST_BITS ? WORK.bit : solutions <= MOST_KEYS ? WORK.key : Infinity;
}

/** Projects by memory: of the solutions that a listing finds, it keeps those that show something new. */
export class FilteredSearch extends WrappedSearch {
  private readonly shown: readonly NodeId[];
  private readonly factor: bigint | undefined;
  private readonly domains: readonly Domain[];
  /** A bit for each possible solution, where those are few enough. */
  private readonly seen: KeySet | Int32Array;
  private looked = 0;
  private kept = 0;

  /** With a `factor` it counts, and each solution kept stands for that many. `domains` are those of what is shown. */
  constructor(listing: Search, shown: readonly NodeId[], factor: bigint | undefined, domains?: readonly Domain[]) {
    super(listing);
    const span = domains ? spanOf(domains) : Infinity;
    this.seen = span <= MOST_BITS ? new Int32Array(Math.ceil(span / 32)) : new KeySet();
    this.domains = domains ?? [];
    this.shown = shown;
    this.factor = factor;
  }

  override get work(): number {
    return this.inner.work + this.looked * (this.seen instanceof KeySet ? WORK.key : WORK.bit);
  }

  override get count(): bigint {
    return BigInt(this.kept) * (this.factor ?? 0n);
  }

  override run(budget: number): Outcome {
    for (const end = this.work + budget; this.work < end; ) {
      const outcome = this.inner.run(end - this.work);
      if (outcome !== "solution") return outcome;
      this.looked++;
      if (!this.isNew()) continue;
      this.kept++;
      if (this.factor === undefined) return "solution";
    }
    return "paused";
  }

  /** Remembers the solution. */
  private isNew(): boolean {
    const { seen, shown, values, domains } = this;
    if (seen instanceof KeySet) return seen.add(shown.map((variable) => values[variable]).join());
    let place = 0;
    for (let index = 0; index < shown.length; index++) {
      const least = lowest(domains[index]);
      place = place * (highest(domains[index]) - least + 1) + (values[shown[index]] - least);
    }
    const before = seen[place >> 5];
    seen[place >> 5] |= 1 << place;
    return seen[place >> 5] !== before;
  }
}
