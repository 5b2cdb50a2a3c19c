// A job searches one part for a bounded amount of counted work. What it reports is true of that part whoever ran it and
// however often, so a job may be run twice, or run again after a crash.
import { type Relation, type Restriction, restrict } from "../../engines/symmetry/case.js";
import { ModelError } from "../../model/errors.js";
import { finish } from "../../model/steps.js";
import type { Question } from "../../solve/start.js";
import { Forecaster } from "./forecaster.js";
import { Pursuit } from "./pursuit.js";
import { findSplit } from "./split.js";

export interface Job {
  readonly ranges: readonly Restriction[];
  readonly relations?: readonly Relation[] | undefined;
  /** The work that it should come to. It splits rather than go on past `SLACK` times as much. */
  readonly budget: number;
  /** Whether it is expected to be far more, so that it should only make sure of that, and split. */
  readonly isLarge: boolean;
  /** Whether the loops have won the race for the whole count, so that a job which they can finish does not run it again. */
  readonly isLooping?: boolean;
  /** In an optimisation, the cost to beat. */
  readonly cost?: number;
}

/** How far a job has come. */
export interface Tally {
  readonly engine: string;
  readonly nodes: number;
  /** In decimal. */
  readonly count: string;
  readonly share?: number;
}

export interface Report extends Tally {
  /** The solutions' variables, end to end; in an optimisation, only the best solution's. */
  readonly values: readonly number[];
  readonly solutions: number;
  /** The work and the time of searching, and the time that went before it on presolve and planning. */
  readonly work: number;
  readonly seconds: number;
  readonly setUpSeconds: number;
  /** If the part was too large: where to cut it, and its whole work, if that can be told. `count` is then void. */
  readonly split?: Restriction;
  readonly forecast?: number;
}

/** A `ModelError`, as it crosses threads. */
export interface Refusal {
  readonly refusal: string;
}

/** How many budgets of work a job may take. */
export const SLACK = 3;
/** The share of its budget after which a job first judges its size. It judges again each time its work has doubled. */
export const PROBE = 1 / 16;
/** Work that is nearly done is not thrown away: a job splits early only if this many times as much is left. */
const LEAST_GAIN = 8;
/** What each number of a listed solution counts for, so that a report's size is bounded too. */
const WORK_PER_VALUE = 100;
/** The work between two chances to tell of progress. */
export const STRIDE = 2_000_000;

export function runJob(whole: Question, job: Job, onTally?: (tally: Tally) => void): Report | Refusal {
  try {
    return new JobRun({ ...whole, problem: restrict(whole.problem, job.ranges, job.relations) }, job).run(onTally);
  } catch (error) {
    if (error instanceof ModelError) return { refusal: error.message };
    throw error;
  }
}

class JobRun {
  private readonly question: Question;
  private readonly job: Job;
  private readonly pursuit: Pursuit;
  private readonly forecaster: Forecaster;
  private readonly began: number = performance.now();
  private readonly listed: number[] = [];
  /** When the first node was tried, and the work until then. That is not charged, or a large model would only ever split. */
  private readyAt: number = this.began;
  private setUpWork = 0;

  constructor(question: Question, job: Job) {
    this.question = question;
    this.job = job;
    this.pursuit = new Pursuit({ ...question, leeway: job.isLooping ? SLACK * job.budget : undefined });
    this.forecaster = new Forecaster(this.pursuit.search);
    this.pursuit.incumbent.demandBetter(job.cost ?? Infinity);
  }

  run(onTally?: (tally: Tally) => void): Report {
    const { pursuit, question } = this;
    const { search } = pursuit;
    for (let review = PROBE * this.job.budget; ; ) {
      if (search.nodes === 0) {
        this.readyAt = performance.now();
        this.setUpWork = search.work;
        this.forecaster.skip();
      }
      const outcome = pursuit.run(Math.max(1, Math.min(STRIDE, Math.ceil(review - this.work))));
      if (outcome === "solution" && question.goal !== "optimize") this.list(search.values);
      if (outcome === "finished" || this.listedCount >= question.limit) return this.report();
      if (outcome === "paused") onTally?.(this.tally());
      if (this.work < review || search.nodes === 0) continue;
      const workLeft = this.forecaster.workLeft();
      review = this.work < SLACK * this.job.budget ? Math.min(2 * this.work, SLACK * this.job.budget) : 2 * this.work;
      if (!this.isTooLarge(workLeft)) continue;
      const split = finish(findSplit(question, search.engine === "loops"));
      if (typeof split === "object") return this.reportSplit(split, workLeft);
      // With every shown variable fixed, there is nothing to do but finish.
      review = Infinity;
    }
  }

  private get work(): number {
    return this.pursuit.search.work - this.setUpWork + WORK_PER_VALUE * this.listed.length;
  }

  private get listedCount(): number {
    return this.question.goal === "optimize" ? 0 : this.pursuit.found;
  }

  private list(values: ArrayLike<number>): void {
    for (let index = 0; index < this.question.problem.variables.length; index++) this.listed.push(values[index]);
  }

  private isTooLarge(workLeft: number | undefined): boolean {
    const { work, job, question } = this;
    const most = SLACK * job.budget;
    // A first or a best solution may come at any moment, however large the tree.
    const isForetold = workLeft !== undefined && (question.goal === "count" || question.goal === "list");
    if (!isForetold) return job.isLarge || work >= most;
    const left = this.inOwnUnits(workLeft);
    return work >= most ? left > work / 2 : left > Math.max(most, LEAST_GAIN * work);
  }

  /** The engine's work, with the listing that goes with it. */
  private inOwnUnits(engineWork: number): number {
    return (engineWork * this.work) / Math.max(1, this.pursuit.search.work - this.setUpWork);
  }

  private tally(): Tally {
    const { engine, nodes, count, share } = this.pursuit.search;
    return { engine, nodes, count: this.question.goal === "count" ? String(count) : "0", share };
  }

  private report(): Report {
    const { pursuit, listed, work, began, readyAt } = this;
    return {
      ...this.tally(),
      values: this.question.goal === "optimize" ? (pursuit.incumbent.values ?? []) : listed,
      solutions: this.listedCount || Math.min(pursuit.found, 1),
      work,
      seconds: (performance.now() - readyAt) / 1000,
      setUpSeconds: (readyAt - began) / 1000,
    };
  }

  /** The pieces will list again whatever was listed, but an improvement is worth keeping. */
  private reportSplit(split: Restriction, workLeft: number | undefined): Report {
    const forecast = this.work + this.inOwnUnits(workLeft ?? Infinity);
    return {
      ...this.report(),
      ...(this.question.goal === "optimize" ? {} : { values: [], solutions: 0 }),
      count: "0",
      split,
      forecast: forecast < Infinity ? forecast : undefined,
    };
  }
}
