import { type Compiled, hinted } from "../../model/compile.js";
import type { Truth } from "../../model/expression.js";
import { flattenHint } from "../../model/hint.js";
import type { Model } from "../../model/model.js";
import type { Shown, Solution } from "../../model/shown.js";
import { finish, type Steps } from "../../model/steps.js";
import { explainConflict, type WhyResult } from "../conflicts/why.js";
import { startAnyEngine } from "../counting/start.js";
import { Inquiry } from "../inquiry.js";
import { AsyncListing, SyncListing } from "../iterables.js";
import { checkInquiryOptions, checkOptions, type InquiryOptions, refuseLimit } from "../options.js";
import { finishAsync } from "../pacer.js";
import { countResultOf, runToEnd, runToEndAsync, solveResultOf } from "../questions.js";
import type {
  AsyncOptions,
  AsyncSolutions,
  CountResult,
  ListOptions,
  OptimalOptions,
  Options,
  Solutions,
  SolveOptions,
  SolveResult,
} from "../types.js";
import { type Possible, type PossibleResult, possibleSteps } from "./possible.js";
import { allowsLearning, Prepared } from "./prepared.js";
import { PreparedSearch } from "./prepared-search.js";
import { type Posed, Snapshot } from "./snapshot.js";

/** The further option of a question to a `Solver`. */
export interface AssumeOptions {
  /** Conditions that hold for this question only. */
  readonly assume?: readonly Truth[] | undefined;
}

type Asked = InquiryOptions & AssumeOptions;

// biome-ignore lint/correctness/useYield: it is work that is already done
function* ready(compiled: Compiled): Steps<Compiled> {
  return compiled;
}

/**
 * A model that is prepared once, for many questions under different assumptions. Its methods answer as the functions of
 * the same names would if the assumptions were required. Questions may overlap.
 */
export class Solver {
  private readonly snapshot: Snapshot;
  private readonly prepared: Prepared;

  /** Takes the model as it stands: what is added to it later is left out. */
  constructor(model: Model) {
    this.snapshot = new Snapshot(model);
    this.prepared = new Prepared(this.snapshot.compiled.problem);
  }

  /** Finds one solution; with an objective, the best. */
  solve<const Show extends Shown | undefined = undefined>(
    options: Options<Show> & AssumeOptions & SolveOptions<Show> = {},
  ): SolveResult<Solution<Show>> {
    return solveResultOf(finish(runToEnd(this.inquire("first", options))));
  }

  /** Like `solve`, but lets the event loop run meanwhile. */
  async solveAsync<const Show extends Shown | undefined = undefined>(
    options: Options<Show> & AssumeOptions & SolveOptions<Show> & AsyncOptions = {},
  ): Promise<SolveResult<Solution<Show>>> {
    return solveResultOf(await runToEndAsync(this.inquire("first", options)));
  }

  /** Lists every solution once, as it is asked for; with an objective, each improvement up to the best. */
  solutions<const Show extends Shown | undefined = undefined>(
    options: Options<Show> & AssumeOptions & SolveOptions<Show> & ListOptions & OptimalOptions = {},
  ): Solutions<Solution<Show>> {
    return new SyncListing(this.inquire("list", options));
  }

  /** Like `solutions`, but lets the event loop run meanwhile. */
  solutionsAsync<const Show extends Shown | undefined = undefined>(
    options: Options<Show> & AssumeOptions & SolveOptions<Show> & ListOptions & OptimalOptions & AsyncOptions = {},
  ): AsyncSolutions<Solution<Show>> {
    return new AsyncListing(this.inquire("list", options));
  }

  /** The exact number of solutions. An objective is ignored, unless `allOptimal` is set. */
  count(options: Options & AssumeOptions & OptimalOptions = {}): CountResult {
    return countResultOf(finish(runToEnd(this.inquire("count", options))));
  }

  /** Like `count`, but lets the event loop run meanwhile. */
  async countAsync(options: Options & AssumeOptions & OptimalOptions & AsyncOptions = {}): Promise<CountResult> {
    return countResultOf(await runToEndAsync(this.inquire("count", options)));
  }

  /** For each shown expression, the values that some solution gives it. An objective is ignored. */
  possible<const Show extends Shown | undefined = undefined>(
    options: Options<Show> & AssumeOptions = {},
  ): PossibleResult<Possible<Show>> {
    return finish(this.survey(options));
  }

  /** Like `possible`, but lets the event loop run meanwhile. */
  async possibleAsync<const Show extends Shown | undefined = undefined>(
    options: Options<Show> & AssumeOptions & AsyncOptions = {},
  ): Promise<PossibleResult<Possible<Show>>> {
    return finishAsync(this.survey(options));
  }

  /** Why there is no solution: a minimal set of conditions and assumptions that cannot hold together. */
  why(options: Options & AssumeOptions = {}): WhyResult {
    return finish(this.blame(options));
  }

  /** Like `why`, but lets the event loop run meanwhile. */
  async whyAsync(options: Options & AssumeOptions & AsyncOptions = {}): Promise<WhyResult> {
    return finishAsync(this.blame(options));
  }

  private pose(asked: Asked, check = checkOptions): Posed & { readonly options: InquiryOptions } {
    check(asked, { assume: ["an array of conditions", Array.isArray] });
    const { assume, ...options } = asked;
    return { ...this.snapshot.pose(options.show, assume), options };
  }

  private inquire(goal: "first" | "list" | "count", asked: Asked): Inquiry {
    const { whole, assumptions, options } = this.pose(asked, checkInquiryOptions);
    const { show = this.snapshot.shown, hint } = options;
    const compiled = hint === undefined ? whole : hinted(whole, flattenHint(show, hint));
    const inquiry: Inquiry = new Inquiry(compiled, goal, options, startAnyEngine, (question, incumbent) =>
      // The later stages of an optimisation are other problems than the one that was prepared.
      allowsLearning(question.engine) && question.problem === whole.problem
        ? new PreparedSearch(this.prepared, assumptions, question, incumbent, () => inquiry.status !== undefined)
        : undefined,
    );
    return inquiry;
  }

  private survey<Found>(asked: Asked): Steps<PossibleResult<Found>> {
    const { whole, assumptions, options } = this.pose(asked);
    refuseLimit(options);
    return possibleSteps(ready(whole), options.show ?? this.snapshot.shown, options, {
      prepared: this.prepared,
      assumptions,
    });
  }

  private blame(asked: Asked): Steps<WhyResult> {
    const { whole, options } = this.pose(asked);
    refuseLimit(options);
    return explainConflict(ready(whole), options);
  }
}
