import { type Job, type Report, SLACK } from "../jobs/job.js";
import { cut, type Part, widthOf } from "../jobs/part.js";

/** A job costs up to 0.1 s in planning and warming up, so it should last many times that, except at the very end. */
const LEAST_SECONDS = 0.3;
const MOST_SECONDS = 10;
/** An interruption loses the jobs under way, so where progress is kept they start short, and grow as the run does. */
const FIRST_SECONDS = 1.5;
const SHARE_OF_RUN = 1 / 20;
const TIMES_SET_UP = 8;
/** The last jobs end together if each takes this much of one thread's share of what is left. */
const SHARE_OF_REST = 1 / 2;
/** A listing's job is held in memory until it ends. */
const MOST_LISTING_BUDGET = 100_000_000;
/** A part that ran out of work with no forecast is taken to be this many times larger. */
const GUESS = 8;

/** Decides how large the next job is, from what the last ones cost. It affects the time only, never the answer. */
export class Sizer {
  private readonly isListing: boolean;
  private readonly firstSeconds: number;
  private readonly began: number = performance.now();
  /** The work for a unit of weight, where the search now is. Nothing is known at first. */
  private density = 0;
  /** The pace of the jobs so far, starting from a guess. */
  private work = 10_000_000;
  private seconds = 0.1;
  private setUpSeconds = Infinity;
  private budget = 0;

  constructor(isListing: boolean, isKept: boolean) {
    this.firstSeconds = isKept ? FIRST_SECONDS : MOST_SECONDS;
    this.isListing = isListing;
  }

  /** Sets the size of the next jobs, for `slots` threads that have `weight` of the search before them. */
  plan(weight: number, slots: number): void {
    const pace = this.work / this.seconds;
    const age = (performance.now() - this.began) / 1000;
    const usual = Math.min(Math.max(this.firstSeconds, SHARE_OF_RUN * age), MOST_SECONDS);
    // While nothing is known this is 0: the first jobs are short, and their forecasts size the rest.
    const fair = (SHARE_OF_REST * this.density * weight) / pace / slots;
    const worthwhile = this.setUpSeconds < Infinity ? TIMES_SET_UP * this.setUpSeconds : 0;
    const budget = pace * Math.max(Math.min(usual, fair), LEAST_SECONDS, worthwhile);
    this.budget = Math.ceil(this.isListing ? Math.min(budget, MOST_LISTING_BUDGET) : budget);
  }

  /** The piece of a part that makes one job, and the rest if there is enough of it. */
  divide(part: Part): [Part, Part?] {
    const width = widthOf(part);
    const count = this.valuesFor(part);
    return count < 0.75 * width ? cut(part, count) : [part];
  }

  /** Two pieces of a part that was too large. */
  halveAtLeast(part: Part): [Part, Part] {
    return cut(part, Math.min(this.valuesFor(part), Math.floor(widthOf(part) / 2)));
  }

  jobFor({ ranges, relations, weight }: Part): Job {
    return { ranges, relations, budget: this.budget, isLarge: this.density * weight > 2 * SLACK * this.budget };
  }

  /** Hears that a part is about so much work. */
  expect(part: Part, work: number): void {
    // The weight of a part that is a thousand splits deep rounds to nothing.
    this.density = part.weight > 0 ? Math.min(work / part.weight, Number.MAX_VALUE) : 0;
  }

  learn(part: Part, job: Job, { work, seconds, setUpSeconds, split, forecast }: Report): void {
    this.work += work;
    this.seconds += seconds;
    // The least, because a thread's first job also waits for the compiler.
    if (work > job.budget / 2 || split) this.setUpSeconds = Math.min(this.setUpSeconds, setUpSeconds);
    const expected = this.density * part.weight;
    // One empty part is no reason to take all the rest at once.
    if (!split) this.expect(part, Math.max(work, expected / 2));
    else this.expect(part, forecast ?? Math.max(expected, GUESS * SLACK * job.budget));
  }

  private valuesFor(part: Part): number {
    return Math.max(1, Math.round((widthOf(part) * this.budget) / (this.density * part.weight)));
  }
}
