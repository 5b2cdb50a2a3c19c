import type { Assignment, Incumbent } from "../engines/incumbent.js";
import type { Outcome, Search } from "../engines/search.js";
import type { AssistedSearch } from "../solve/inquiry.js";
import type { Question } from "../solve/start.js";
import { Forecaster } from "./jobs/forecaster.js";
import { Pursuit } from "./jobs/pursuit.js";
import type { AllParallelOptions } from "./options.js";
import { isDurable } from "./options.js";
import { recruit } from "./recruit.js";
import type { ModelSource } from "./saving/source.js";
import type { Team } from "./team.js";
import { ClauseRings } from "./threads/clause-rings.js";

/** Threads take about this long to start, so a question that ends sooner never has any. */
const SOONEST_SECONDS = 0.15;
/** A count starts anew when it is split, which pays only if it has this long to go. */
const WORTH_SPLITTING_SECONDS = 1;
/** With no news for this long, the caller gets to look at its clock and its signal. */
const NAP_MILLISECONDS = 25;

/**
 * One search made of two: the undivided search on the calling thread, and a team, which is recruited once that proves
 * long. Whichever finishes first answers. The team says when the calling thread's search is not worth going on with.
 */
export class SharedSearch implements AssistedSearch {
  values: Assignment = [];
  isIdle = false;
  private readonly question: Question;
  private readonly options: AllParallelOptions;
  private readonly source: ModelSource | undefined;
  private own: Pursuit;
  private readonly rings: ClauseRings;
  private readonly forecaster: Forecaster;
  /** Whether nothing may be searched before the team is there: it has saved progress, or it alone is to search. */
  private readonly needsTeam: boolean;
  private readonly began: number = performance.now();
  private nextReview: number = SOONEST_SECONDS / 2;
  private readonly earlierClosing: Promise<void>;
  private recruiting: Promise<void> | undefined;
  private isRecruited = false;
  private isClosed = false;
  /** Whether the calling thread searches too. */
  private isSearching = true;
  private team: Team | undefined;
  private failure: { readonly error: unknown } | undefined;
  private answer: Search | Team | undefined;
  private greatestCount = 0n;
  private wake: (() => void) | undefined;

  /** The search of an `earlier` stage is ended, and no team is recruited until its own has gone. */
  constructor(
    question: Question,
    incumbent: Incumbent,
    options: AllParallelOptions,
    source?: ModelSource,
    earlier?: SharedSearch,
  ) {
    this.earlierClosing = Promise.resolve(earlier?.close()).catch((error: unknown) => {
      this.failure = { error };
    });
    this.question = question;
    this.options = options;
    this.source = source;
    this.rings = new ClauseRings(incumbent);
    this.own = new Pursuit(question, incumbent, this.rings);
    this.forecaster = new Forecaster(this.own.search);
    this.needsTeam = question.goal === "list" || isDurable(options);
  }

  get engine(): string {
    const { team, answer, own } = this;
    const isTeamAhead = answer ? answer === team : !this.isSearching || (team?.count ?? 0n) > own.search.count;
    return (isTeamAhead && team?.engine) || own.search.engine;
  }

  get nodes(): number {
    return this.own.search.nodes + (this.team?.nodes ?? 0);
  }

  get work(): number {
    return this.own.search.work;
  }

  /** The two count the same solutions, and a job that splits takes back what it had counted. */
  get count(): bigint {
    for (const count of [this.own.search.count, this.team?.count ?? 0n]) {
      if (count > this.greatestCount) this.greatestCount = count;
    }
    return this.answer?.count ?? this.greatestCount;
  }

  get share(): number | undefined {
    return this.team?.share ?? this.own.search.share;
  }

  run(budget: number): Outcome {
    const { team, own } = this;
    if (this.failure) throw this.failure.error;
    if (!this.recruiting && this.needsTeam) this.recruit(undefined);
    else if (!this.recruiting) this.review();
    this.isSearching = team ? team.direct(own.search) : this.isRecruited || !this.needsTeam;
    this.isIdle = false;
    for (let found = team?.nextSolution(); found; found = team?.nextSolution()) {
      if (own.accept(found)) return this.report(found, team as Team);
    }
    if (this.question.goal === "optimize") team?.exchangeBounds?.(own.incumbent);
    if (team?.isFinished) {
      this.answer = team;
      return "finished";
    }
    this.isIdle = !this.isSearching;
    if (this.isIdle) return "paused";
    const outcome = own.run(budget);
    if (outcome === "finished") this.answer = own.search;
    return outcome === "solution" ? this.report(own.search.values, own.search) : outcome;
  }

  wait(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, NAP_MILLISECONDS);
      this.wake = (): void => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  async close(): Promise<void> {
    const answer = this.answer && { engine: this.engine, count: this.count };
    this.isClosed = true;
    await this.earlierClosing;
    await this.recruiting;
    const { team } = this;
    this.greatestCount = this.count;
    this.team = undefined;
    await team?.close(answer);
  }

  private report(solution: Assignment, finder: Search | Team): Outcome {
    const { goal, limit } = this.question;
    this.values = solution;
    if (this.own.found >= limit) this.answer = finder;
    if (goal === "optimize") this.team?.demandBetter(this.own.incumbent);
    return "solution";
  }

  /** Recruits the team if it is time. */
  private review(): void {
    const seconds = (performance.now() - this.began) / 1000;
    if (seconds < this.nextReview) return;
    this.nextReview = 2 * seconds;
    const { work } = this.own.search;
    const workLeft = this.forecaster.workLeft();
    if (seconds < SOONEST_SECONDS) return;
    // With no forecast, a search is taken to be halfway.
    const secondsLeft = workLeft === undefined ? seconds : (seconds * workLeft) / work;
    if (this.question.goal !== "count" || secondsLeft > Math.max(WORTH_SPLITTING_SECONDS, seconds / 2)) {
      this.recruit(workLeft === undefined ? undefined : work + workLeft);
    }
  }

  private recruit(forecast: number | undefined): void {
    const asker = {
      hasLeft: (): boolean => this.isClosed,
      wake: (): void => this.wake?.(),
      notice: this.options.onNotice ?? ((): void => {}),
    };
    const recruited = this.earlierClosing.then(() =>
      recruit(this.question, this.options, asker, forecast, this.source),
    );
    this.recruiting = recruited.then(
      (team) => {
        // A count with a checkpoint has waited for its team, so nothing is lost by beginning on another form.
        if (team?.question && team.question.problem !== this.question.problem) this.own = new Pursuit(team.question);
        this.team = team;
        if (team?.clauses) this.rings.connect(team.clauses, 0);
        this.isRecruited = true;
        if (this.own.incumbent.cost < Infinity) team?.demandBetter(this.own.incumbent);
        asker.wake();
      },
      (error: unknown) => {
        this.failure = { error };
      },
    );
  }
}
