import { Declined, type Goal, type Outcome, type Search } from "../../engines/search.js";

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
/** A listing belongs to the first engine with this many solutions, or to the leader once solutions prove slow to come. */
const DECIDING_SOLUTIONS = 32;
const PATIENCE = 3;
const LEAST_PATIENCE = 10_000_000;

function inDictionaryOrder(left: Float64Array, right: Float64Array): number {
  const index = left.findIndex((value, position) => value !== right[position]);
  return index < 0 ? 0 : left[index] - right[index];
}

/**
 * Several engines on one problem, taking turns. Turns are measured in counted work, so the outcome does not depend on the
 * clock or on how the budget is sliced. The first to finish answers for all; in an optimisation they share an incumbent.
 */
export class Race implements Search {
  values: ArrayLike<number> = [];
  private readonly goal: Goal;
  private readonly everyone: readonly Entrant[];
  private running: Entrant[];
  private current: Entrant;
  private leader: Entrant | undefined;
  private turnEnd: number;
  private isTrial: boolean;
  /** For a listing: what each engine has found while none is chosen, and the work at which one must be. */
  private readonly held: Map<Entrant, Float64Array[]> = new Map();
  private deadline = Infinity;

  constructor(entrants: readonly Entrant[], goal: Goal) {
    this.goal = goal;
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
    if (this.running.length === 1) return this.runAlone(budget);
    if (this.current.search.work >= this.turnEnd) this.beginTurn();
    const { current } = this;
    if (this.running.length === 1) return "paused";
    let outcome: Outcome;
    try {
      outcome = current.search.run(Math.min(budget, this.turnEnd - current.search.work));
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      this.running = this.running.filter((entrant) => entrant !== current);
      this.current = this.running[0];
      this.turnEnd = 0;
      return "paused";
    }
    if (outcome === "finished") {
      // A short listing is complete before any of it is shown, so it may as well be easy to read.
      if (this.isTrial) this.held.get(current)?.sort(inDictionaryOrder);
      this.choose(current);
    } else if (outcome === "solution") return this.goal === "list" ? this.hold(current) : this.report(current);
    return "paused";
  }

  private runAlone(budget: number): Outcome {
    const [entrant] = this.running;
    const held = this.held.size > 0 ? this.held.get(entrant)?.shift() : undefined;
    if (!held) this.held.clear();
    const outcome = held ? "solution" : entrant.search.run(budget);
    this.leader = entrant;
    this.values = held ?? entrant.search.values;
    return outcome;
  }

  private beginTurn(): void {
    this.isTrial = false;
    if (this.work >= this.deadline) {
      const heldBy = (entrant: Entrant): number => this.held.get(entrant)?.length ?? 0;
      this.choose(this.running.reduce((best, entrant) => (heldBy(entrant) > heldBy(best) ? entrant : best)));
      return;
    }
    const usage = this.running.map((entrant) => (entrant.search.work + entrant.handicap) / entrant.favour());
    this.current = this.running[usage.indexOf(Math.min(...usage))];
    this.turnEnd = this.current.search.work + Math.max(LEAST_TURN, Math.floor(this.current.search.work / 8));
  }

  private choose(winner: Entrant): void {
    this.running = [winner];
    this.leader = winner;
  }

  private hold(finder: Entrant): Outcome {
    const held = this.held.get(finder) ?? [];
    this.held.set(finder, held);
    const wait = Math.max(LEAST_PATIENCE, ...this.running.map(({ leadTime = 0 }) => PATIENCE * leadTime));
    this.deadline = Math.min(this.deadline, PATIENCE * this.work + wait);
    if (held.push(new Float64Array(finder.search.values)) < DECIDING_SOLUTIONS) return "paused";
    // A trial is too short to tell who will list many solutions fastest.
    if (this.isTrial) this.turnEnd = 0;
    else this.choose(finder);
    return "paused";
  }

  private report(finder: Entrant): Outcome {
    this.leader = finder;
    this.values = finder.search.values;
    return "solution";
  }
}
