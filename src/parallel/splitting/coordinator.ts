import { type Assignment, Incumbent } from "../../engines/incumbent.js";
import type { Search } from "../../engines/search.js";
import { SearchStopped } from "../../engines/search.js";
import { ModelError } from "../../model/errors.js";
import type { Question } from "../../solve/start.js";
import { type Job, PROBE, type Refusal, type Report, type Tally } from "../jobs/job.js";
import { along, type Part, type Restriction, scaled } from "../jobs/part.js";
import type { Keeper } from "../saving/keeper.js";
import { type Asker, messageOf, type Team } from "../team.js";
import { Hedge } from "./hedge.js";
import type { Ledger } from "./ledger.js";
import { Sizer } from "./sizer.js";

/** Where jobs run. */
export interface Runner {
  /** How many run at once. It may change. */
  readonly slots: number;
  /** Whether they run on other machines, so that some should always be waiting for their turn. */
  readonly isRemote: boolean;
  /** Rejects if the job cannot be done. */
  run(job: Job, onTally: (tally: Tally) => void): Promise<Report | Refusal>;
  /** `isResumable` says whether the run leaves progress that a later one should find. */
  close(isResumable: boolean): Promise<void>;
}

/** What the undivided search has already shown about the whole. */
interface Head {
  readonly split: Restriction;
  readonly forecast: number;
}

/** For each job that runs remotely, how many more wait in the queue. */
const RESERVE = 1 / 4;
const MOST_UNREAD = 1;

/** A team that splits a search into jobs, and folds their reports into a ledger. */
export class Coordinator implements Team {
  readonly question: Question;
  private readonly ledger: Ledger;
  private readonly runner: Runner;
  private readonly keeper: Keeper | undefined;
  private readonly asker: Asker;
  /** What the whole is split into, if it has symmetry. */
  private readonly cases: readonly Part[] | undefined;
  private readonly sizer: Sizer;
  private readonly hedge: Hedge;
  /** The parts under way, and how far each has come, if it has said. */
  private readonly running: Map<Part, Tally | undefined> = new Map();
  /** The reports whose solutions have not all been taken, and how many of the first one's have. */
  private readonly unread: Pick<Report, "values" | "solutions">[] = [];
  private read = 0;
  private reportedNodes = 0;
  private readonly record: Incumbent;
  private failure: Error | undefined;
  private isClosed = false;

  constructor(
    question: Question,
    ledger: Ledger,
    runner: Runner,
    keeper: Keeper | undefined,
    asker: Asker,
    cases?: readonly Part[],
    head?: Head,
  ) {
    this.question = question;
    this.ledger = ledger;
    this.runner = runner;
    this.keeper = keeper;
    this.asker = asker;
    this.cases = cases;
    this.sizer = new Sizer(question.goal === "list", keeper !== undefined);
    this.hedge = new Hedge(question.goal, head?.forecast);
    this.record = new Incumbent(question.problem);
    if (ledger.best) {
      this.record.offer(ledger.best);
      this.unread.push({ values: ledger.best, solutions: 1 });
    }
    if (head) {
      const whole = ledger.take((part) => [part]) as Part;
      this.sizer.expect(whole, head.forecast);
      ledger.replace(whole, cases ?? [along(whole, head.split)]);
    }
  }

  get engine(): string | undefined {
    return this.ledger.engine ?? this.tallies.at(0)?.engine;
  }

  get nodes(): number {
    return this.tallies.reduce((total, { nodes }) => total + nodes, this.reportedNodes);
  }

  get count(): bigint {
    let { count } = this.ledger;
    for (const [part, tally] of this.running) count += scaled(part, BigInt(tally?.count ?? 0));
    return count;
  }

  get share(): number {
    let doneWeight = 0;
    for (const [part, tally] of this.running) doneWeight += part.weight * (tally?.share ?? 0);
    return this.ledger.shareWith(doneWeight);
  }

  get isFinished(): boolean {
    return this.ledger.isFinished;
  }

  direct(own: Search): boolean {
    const { ledger, runner, failure, unread } = this;
    if (failure && unread.length === 0) throw failure;
    // A question that was given to workers is left to them until they have found it large.
    const isHedging = !(runner.isRemote && ledger.isUntouched) && this.hedge.isWorthwhile(own, ledger, this.engine);
    const slots = runner.isRemote ? runner.slots + Math.ceil(RESERVE * runner.slots) : runner.slots - Number(isHedging);
    // A slow reader of solutions slows the search, so that memory stays flat.
    if (failure || unread.length > MOST_UNREAD) return isHedging;
    const isLooping = !isHedging && own.engine === "loops";
    while (this.running.size < Math.max(slots, 1) && this.startJob(isLooping));
    return isHedging;
  }

  nextSolution(): Assignment | undefined {
    const report = this.unread.at(0);
    if (!report) return undefined;
    const { length } = this.question.problem.variables;
    const solution = report.values.slice(this.read * length, (this.read + 1) * length);
    if (++this.read === report.solutions) {
      this.unread.shift();
      this.read = 0;
    }
    return solution;
  }

  demandBetter({ values }: Incumbent): void {
    if (values) this.keepBest(values);
    this.keeper?.touch();
  }

  async close(answer: Pick<Search, "engine" | "count"> | undefined): Promise<void> {
    this.isClosed = true;
    if (answer && this.question.goal === "count") {
      this.ledger.settleAll(answer.count);
      this.ledger.engine = answer.engine;
      this.keeper?.touch();
    }
    await this.keeper?.close();
    await this.runner.close(!answer && !this.ledger.isUntouched);
  }

  private get tallies(): Tally[] {
    return [...this.running.values()].filter((tally) => tally !== undefined);
  }

  private keepBest(solution: Assignment): void {
    if (this.record.offer(solution)) this.ledger.best = this.record.values;
  }

  private startJob(isLooping: boolean): boolean {
    const { ledger, sizer, running } = this;
    this.planSizes();
    const part = ledger.take((next) => sizer.divide(next));
    if (!part) return false;
    const job = { ...sizer.jobFor(part), isLooping, cost: ledger.best && this.record.cost };
    running.set(part, undefined);
    this.runner
      .run(job, (tally) => running.has(part) && running.set(part, tally))
      .then((outcome) => this.fold(part, job, outcome))
      .catch((error: unknown) => {
        this.failure ??= new SearchStopped(`a job failed: ${messageOf(error)}`);
      })
      .finally(() => this.asker.wake());
    return true;
  }

  private planSizes(): void {
    this.sizer.plan(this.ledger.weightLeft, Math.max(this.runner.slots, 1));
  }

  private fold(part: Part, job: Job, outcome: Report | Refusal): void {
    const { ledger, sizer } = this;
    if (this.isClosed) return;
    if ("refusal" in outcome) {
      this.failure ??= new ModelError(outcome.refusal);
      return;
    }
    this.running.delete(part);
    this.reportedNodes += outcome.nodes;
    ledger.engine = outcome.engine;
    sizer.learn(part, job, outcome);
    this.planSizes();
    if (outcome.split && this.cases && ledger.isUntouched) ledger.replace(part, this.cases);
    else if (outcome.split) ledger.replace(part, sizer.halveAtLeast(along(part, outcome.split)));
    // A job that stops at the limit of solutions has not searched all of its part.
    else if (this.question.goal === "optimize" || outcome.solutions < this.question.limit) {
      ledger.settle(part, BigInt(outcome.count), outcome.work < PROBE * job.budget);
    }
    if (outcome.solutions > 0) this.unread.push(outcome);
    // The ledger may be saved at any moment, so it gets a part's best solution in the step that settles the part.
    if (outcome.solutions > 0 && this.question.goal === "optimize") this.keepBest(outcome.values);
    this.keeper?.touch();
  }
}
