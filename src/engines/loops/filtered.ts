import type { NodeId } from "../../model/problem.js";
import { KeySet } from "../key-set.js";
import type { Outcome, Search } from "../search.js";

/** What looking up one solution costs, in units of work. */
export const WORK_PER_KEY = 100;

/** Projects by memory: of the solutions that a listing finds, it keeps those that show something new. */
export class FilteredSearch implements Search {
  private readonly listing: Search;
  private readonly shown: readonly NodeId[];
  private readonly factor: bigint | undefined;
  private readonly seen: KeySet = new KeySet();
  private looked = 0;
  private kept = 0;

  /** With a `factor` it counts, and each solution kept stands for that many. */
  constructor(listing: Search, shown: readonly NodeId[], factor: bigint | undefined) {
    this.listing = listing;
    this.shown = shown;
    this.factor = factor;
  }

  get engine(): string {
    return this.listing.engine;
  }

  get values(): ArrayLike<number> {
    return this.listing.values;
  }

  get nodes(): number {
    return this.listing.nodes;
  }

  get work(): number {
    return this.listing.work + this.looked * WORK_PER_KEY;
  }

  get count(): bigint {
    return BigInt(this.kept) * (this.factor ?? 0n);
  }

  get share(): number | undefined {
    return this.listing.share;
  }

  run(budget: number): Outcome {
    for (const end = this.work + budget; this.work < end; ) {
      const outcome = this.listing.run(end - this.work);
      if (outcome !== "solution") return outcome;
      this.looked++;
      if (!this.seen.add(this.shown.map((variable) => this.values[variable]).join())) continue;
      this.kept++;
      if (this.factor === undefined) return "solution";
    }
    return "paused";
  }
}
