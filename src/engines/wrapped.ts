import type { Outcome, Search } from "./search.js";

/** A search that is another, but for what a subclass overrides. */
export abstract class WrappedSearch implements Search {
  protected readonly inner: Search;

  constructor(inner: Search) {
    this.inner = inner;
  }

  get engine(): string {
    return this.inner.engine;
  }

  get values(): ArrayLike<number> {
    return this.inner.values;
  }

  get nodes(): number {
    return this.inner.nodes;
  }

  get work(): number {
    return this.inner.work;
  }

  get count(): bigint {
    return this.inner.count;
  }

  get share(): number | undefined {
    return this.inner.share;
  }

  run(budget: number): Outcome {
    return this.inner.run(budget);
  }
}
