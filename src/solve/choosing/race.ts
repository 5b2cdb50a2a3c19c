import { Declined, type Outcome, type Search } from "../../engines/search.js";
import type { Listing } from "./listing.js";

export interface Entrant {
  readonly search: Search;
  /** The work that the others get before this one starts. */
  readonly handicap: number;
  /** Work that it gets before anyone else starts, whatever its handicap. At most one entrant has any. */
  readonly trial?: number;
  /** Work that it needs before its first solution. A listing is not given to another for slowness until then. */
  readonly leadTime?: number;
  /** How much work it gets for each unit that an entrant with a favour of 1 does. It may change as the race goes on. */
  favour(): number;
  /** Whether it is the likeliest to answer, for an engine whose count says nothing until the end. */
  isLeading?(): boolean;
}

const LEAST_TURN = 300_000;
/** A listing goes to the engine with most solutions, once they prove this slow to come. */
const PATIENCE = 3;
const LEAST_PATIENCE = 10_000_000;
/** While a slow engine is listing, each rival gets this share of its work, up to the second figure. */
const RIVAL_SHARE = 1 / 6;
const MOST_RIVAL_WORK = 40_000_000;

/**
 * Several engines on one problem, taking turns. Turns are measured in counted work, so the outcome does not depend on the
 * clock or on how the budget is sliced. The first to finish answers for all; in an optimisation they share an incumbent.
 */
export class Race implements Search {
  values: ArrayLike<number> = [];
  private readonly listing: Listing | undefined;
  private readonly everyone: readonly Entrant[];
  private running: Entrant[];
  private current: Entrant;
  private leader: Entrant | undefined;
  private turnEnd: number;
  private isTrial: boolean;
  /** For a listing: the work at which it must have a speaker. */
  private deadline = Infinity;

  /** Without a `listing`, solutions are reported as they come. */
  constructor(entrants: readonly Entrant[], listing?: Listing) {
    this.listing = listing;
    this.everyone = entrants;
    this.running = [...entrants];
    this.current = entrants.find((entrant) => entrant.trial) ?? entrants[0];
    this.turnEnd = this.current.trial ?? 0;
    this.isTrial = this.turnEnd > 0;
  }

  get engine(): string {
    return this.likeliest.engine;
  }

  get nodes(): number {
    return this.everyone.reduce((nodes, { search }) => nodes + search.nodes, 0);
  }

  get work(): number {
    let work = 0;
    for (const { search } of this.everyone) work += search.work;
    return work;
  }

  get count(): bigint {
    return this.ahead.count;
  }

  get share(): number | undefined {
    return this.likeliest.share;
  }

  private get likeliest(): Search {
    return this.running.find((entrant) => entrant.isLeading?.())?.search ?? this.ahead;
  }

  /** The engine that has answered, or else the one that has counted most, or else the one that has worked most. */
  private get ahead(): Search {
    if (this.running.length === 1 || this.leader) return (this.leader ?? this.running[0]).search;
    const leads = (one: Search, other: Search): boolean =>
      one.count === other.count ? one.work > other.work : one.count > other.count;
    return this.running.reduce((best, entrant) => (leads(entrant.search, best.search) ? entrant : best)).search;
  }

  run(budget: number): Outcome {
    const held = this.listing?.take();
    if (held) {
      this.values = held;
      return "solution";
    }
    if (this.running.length === 1) return this.runAlone(budget);
    if (this.current.search.work >= this.turnEnd) this.beginTurn();
    const { current, listing } = this;
    if (this.running.length === 1) return "paused";
    let outcome: Outcome;
    try {
      outcome = current.search.run(Math.min(budget, this.turnEnd - current.search.work));
    } catch (error) {
      if (!(error instanceof Declined) || current.search === listing?.speaker) throw error;
      this.drop(current);
      return "paused";
    }
    if (outcome === "finished") {
      // A short listing is complete before any of it is shown, so it may as well be easy to read.
      if (this.isTrial) listing?.sort(current.search);
      this.choose(current);
    } else if (outcome === "solution") return listing ? this.hold(current, listing) : this.report(current);
    return "paused";
  }

  private runAlone(budget: number): Outcome {
    const [entrant] = this.running;
    const outcome = entrant.search.run(budget);
    this.leader = entrant;
    this.values = entrant.search.values;
    return outcome === "solution" && this.listing?.isNew(this.values) === false ? "paused" : outcome;
  }

  private beginTurn(): void {
    const { listing } = this;
    this.isTrial = false;
    if (listing && !listing.speaker && this.work >= this.deadline) {
      const countOf = ({ search }: Entrant): number => listing.countOf(search);
      const best = this.running.reduce((best, entrant) => (countOf(entrant) > countOf(best) ? entrant : best));
      this.judge(best, listing);
    }
    const speaker = listing?.speaker;
    if (speaker)
      for (const rival of this.running)
        if (rival.search !== speaker && rival.search.work >= MOST_RIVAL_WORK) this.drop(rival);
    const usage = this.running.map(({ search, handicap, favour }) => {
      if (!speaker) return (search.work + handicap) / favour();
      return search === speaker ? search.work : search.work / RIVAL_SHARE + handicap;
    });
    this.current = this.running[usage.indexOf(Math.min(...usage))];
    this.turnEnd = this.current.search.work + Math.max(LEAST_TURN, Math.floor(this.current.search.work / 8));
  }

  private drop(loser: Entrant): void {
    this.running = this.running.filter((entrant) => entrant !== loser);
    this.current = this.running[0];
    this.turnEnd = 0;
    if (this.running.length === 1) this.choose(this.current);
  }

  private choose(winner: Entrant): void {
    this.running = [winner];
    this.leader = winner;
    this.listing?.settle(winner.search);
  }

  private hold(finder: Entrant, listing: Listing): Outcome {
    const wait = Math.max(LEAST_PATIENCE, ...this.running.map(({ leadTime = 0 }) => PATIENCE * leadTime));
    this.deadline = Math.min(this.deadline, PATIENCE * this.work + wait);
    if (!listing.hold(finder.search)) return "paused";
    // A trial is too short to tell who will list many solutions fastest.
    if (this.isTrial) this.turnEnd = 0;
    else this.judge(finder, listing);
    return "paused";
  }

  private judge(finder: Entrant, listing: Listing): void {
    listing.judge(finder.search);
    this.leader = this.running.find(({ search }) => search === listing.speaker) as Entrant;
    if (listing.isSettled) this.running = [this.leader];
  }

  private report(finder: Entrant): Outcome {
    this.leader = finder;
    this.values = finder.search.values;
    return "solution";
  }
}
