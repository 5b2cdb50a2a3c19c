import type { Inquiry } from "./inquiry.js";
import type { AsyncSolutions, Listing, Solutions, Stats, Status } from "./types.js";

const LEFT_EARLY = "the caller left the loop";

/** @internal */
class ListingState implements Listing {
  protected readonly inquiry: Inquiry;

  constructor(inquiry: Inquiry) {
    this.inquiry = inquiry;
  }

  get status(): Status | undefined {
    return this.inquiry.status;
  }

  get reason(): string | undefined {
    return this.inquiry.reason;
  }

  get stats(): Stats {
    return this.inquiry.stats;
  }

  get objective(): number | undefined {
    return this.inquiry.score.objective;
  }

  get objectives(): readonly number[] | undefined {
    return this.inquiry.score.objectives;
  }

  get bound(): number | undefined {
    return this.inquiry.score.bound;
  }

  get gap(): number | undefined {
    return this.inquiry.score.gap;
  }

  get broken(): readonly string[] | undefined {
    return this.inquiry.score.broken;
  }
}

/** @internal */
export class SyncListing<Found> extends ListingState implements Solutions<Found> {
  *[Symbol.iterator](): Iterator<Found> {
    const { inquiry } = this;
    try {
      for (let event = inquiry.step(); event !== "ended"; event = inquiry.step()) {
        if (event === "solution") yield inquiry.solution() as Found;
      }
    } finally {
      inquiry.stop(LEFT_EARLY);
    }
  }
}

/** @internal */
export class AsyncListing<Found> extends ListingState implements AsyncSolutions<Found> {
  async *[Symbol.asyncIterator](): AsyncIterator<Found> {
    const { inquiry } = this;
    try {
      for (let event = inquiry.step(); event !== "ended"; event = inquiry.step()) {
        if (event === "solution") yield inquiry.solution() as Found;
        else await inquiry.pause();
      }
    } finally {
      inquiry.stop(LEFT_EARLY);
      await inquiry.close();
    }
  }
}
