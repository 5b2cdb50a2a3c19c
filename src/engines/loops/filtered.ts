import type { NodeId } from "../../model/problem.js";
import { KeySet } from "../key-set.js";
import type { Outcome, Search } from "../search.js";
import { WrappedSearch } from "../wrapped.js";

/** What looking up one solution costs, in units of work. */
export const WORK_PER_KEY = 100;

/** Projects by memory: of the solutions that a listing finds, it keeps those that show something new. */
export class FilteredSearch extends WrappedSearch {
  private readonly shown: readonly NodeId[];
  private readonly factor: bigint | undefined;
  private readonly seen: KeySet = new KeySet();
  private looked = 0;
  private kept = 0;

  /** With a `factor` it counts, and each solution kept stands for that many. */
  constructor(listing: Search, shown: readonly NodeId[], factor: bigint | undefined) {
    super(listing);
    this.shown = shown;
    this.factor = factor;
  }

  override get work(): number {
    return this.inner.work + this.looked * WORK_PER_KEY;
  }

  override get count(): bigint {
    return BigInt(this.kept) * (this.factor ?? 0n);
  }

  override run(budget: number): Outcome {
    for (const end = this.work + budget; this.work < end; ) {
      const outcome = this.inner.run(end - this.work);
      if (outcome !== "solution") return outcome;
      this.looked++;
      if (!this.seen.add(this.shown.map((variable) => this.values[variable]).join())) continue;
      this.kept++;
      if (this.factor === undefined) return "solution";
    }
    return "paused";
  }
}
