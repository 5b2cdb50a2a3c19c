import { Incumbent } from "../engines/incumbent.js";
import type { Goal, Search } from "../engines/search.js";
import { SearchStopped } from "../engines/search.js";
import { StagedSearch } from "../engines/staged.js";
import { type Compiled, compile, hinted, shownBy } from "../model/compile.js";
import { ModelError } from "../model/errors.js";
import { flattenHint } from "../model/hint.js";
import type { Model } from "../model/model.js";
import type { Problem } from "../model/problem.js";
import type { Assembler, Value } from "../model/shown.js";
import type { Steps } from "../model/steps.js";
import { type EngineSettings, type EngineStarter, startEngine } from "./choosing/engine.js";
import { confirm, SOLUTIONS_CONFIRMED } from "./confirm.js";
import { withHint } from "./hinted.js";
import { type Opener, Optimization } from "./optimizing/optimization.js";
import { checkInquiryOptions, type InquiryOptions, refuseLimit } from "./options.js";
import { nextTurn, Pacer } from "./pacer.js";
import { SolutionReader } from "./reader.js";
import type { Question } from "./start.js";
import { searchFor } from "./start.js";
import { engineBeforeSearch, type Score, type Stats, type Status } from "./types.js";

/** In a flood of solutions the clock is read once for this many, or sooner if they take a budget's work. */
const SOLUTIONS_PER_LOOK = 64;

/** Anything else goes to `compile`, which says what is wrong with a value that is no model. */
function isCompiled(model: unknown): model is Compiled {
  return typeof model === "object" && model !== null && "problem" in model && "assemble" in model;
}

/** @internal A search that has work done elsewhere, and so may have to wait for it. */
export interface AssistedSearch extends Search {
  /** Whether it last paused for lack of anything to do on this thread. */
  readonly isIdle: boolean;
  /** Resolves when there may be something to do, and in any case within some tens of milliseconds. */
  wait(): Promise<void>;
  /** Ends the work elsewhere. */
  close(): Promise<void>;
}

/** It is called for each stage of an optimisation, and then ends the search that it gave for the stage before. */
type Assist = (question: Question, incumbent: Incumbent) => AssistedSearch | undefined;

/** One question being answered: a search under its limits. Every way of asking is a loop around `step`. */
export class Inquiry {
  status: Status | undefined;
  reason: string | undefined;
  private readonly options: InquiryOptions;
  private readonly start: EngineStarter;
  private readonly goal: Goal;
  /** A sample is read like a listing, but begins as a count, which `start` goes on from. */
  private readonly isSampling: boolean;
  private readonly limit: number;
  private readonly pacer: Pacer;
  private readonly search: Search;
  private assisted: AssistedSearch | undefined;
  private optimization: Optimization | undefined;
  /** These are there once the model is compiled, and so before any solution. */
  private problem!: Problem;
  private reader!: SolutionReader;
  private assemble!: Assembler;
  private found = 0;
  private foundAtLook = 0;
  private workAtLook = 0;
  private finalStats: Stats | undefined;

  /** @internal With an objective, "first" and "list" both report each improvement, unless `allOptimal` is set. */
  constructor(
    model: Model | Compiled,
    goal: "first" | "list" | "count" | "sample",
    options: InquiryOptions,
    start: EngineStarter = startEngine,
    assist?: Assist,
  ) {
    checkInquiryOptions(options);
    if (goal === "first" || goal === "count") refuseLimit(options);
    if (goal === "first" && options.allOptimal)
      throw new ModelError(
        "only a listing or a count takes the option allOptimal; use solutions(model, { allOptimal })",
      );
    this.options = options;
    this.start = start;
    this.pacer = new Pacer(options);
    const source = isCompiled(model) ? model : compile(model, options.show);
    const hasObjective = isCompiled(model) ? !!model.problem.objective : !!model.objective || model.hasPreferences;
    const hint =
      isCompiled(model) || options.hint === undefined
        ? undefined
        : flattenHint(shownBy(model, options.show), options.hint);
    const { engine = "auto", seed = 0 } = options;
    this.isSampling = goal === "sample";
    if (goal === "sample") this.goal = "list";
    else this.goal = goal !== "count" && hasObjective && !options.allOptimal ? "optimize" : goal;
    this.limit = this.goal === "first" ? 1 : (options.limit ?? Infinity);
    this.search = new StagedSearch(engineBeforeSearch(engine), this.prepare(source, { engine, seed }, hint, assist));
  }

  /** What the latest solution shows, flat. The next solution overwrites it. */
  get values(): Float64Array {
    return this.reader.shown;
  }

  get score(): Score {
    return this.optimization?.score ?? {};
  }

  /** The solutions counted or reported so far. */
  get count(): bigint {
    return this.goal === "count" ? this.search.count : BigInt(this.found);
  }

  get stats(): Stats {
    return this.finalStats ?? { engine: this.search.engine, nodes: this.search.nodes, seconds: this.pacer.seconds };
  }

  solution(): Value {
    return this.assemble(this.values);
  }

  stop(reason: string): void {
    if (this.status === undefined) this.reason = reason;
    this.end("stopped");
  }

  /** Works until a solution or the end, but for no more than about 10 ms. */
  step(): "solution" | "paused" | "ended" {
    const { search, pacer } = this;
    while (this.status === undefined) {
      const reason = pacer.reasonToStop;
      if (reason !== undefined && !this.optimization?.isWithinGap) this.stop(reason);
      else if (this.isLookDue() && this.look()) return "paused";
      else if (this.advance()) {
        if (this.found < SOLUTIONS_CONFIRMED || this.goal === "optimize") confirm(this.problem, search.values);
        this.reader.read(search.values);
        if (++this.found >= this.limit) this.end("satisfied");
        return "solution";
      } else if (this.assisted?.isIdle && this.status === undefined) {
        this.look();
        return "paused";
      }
    }
    return "ended";
  }

  /** What an async driver awaits after a pause. */
  pause(): Promise<void> {
    return this.assisted?.isIdle ? this.assisted.wait() : nextTurn();
  }

  /** What an async driver awaits at the end, however it comes. */
  async close(): Promise<void> {
    await this.assisted?.close();
  }

  /** Compiling a large model takes seconds, so it is the first stage of the search, under the same limits. */
  private *prepare(
    source: Compiled | Steps<Compiled>,
    settings: EngineSettings,
    hint?: readonly number[],
    assist?: Assist,
  ): Steps<Search> {
    const plain = isCompiled(source) ? source : yield* source;
    const compiled = hint ? hinted(plain, hint) : plain;
    const { problem, assemble } = compiled;
    const { gap = 0, allOptimal } = this.options;
    this.assemble = assemble;
    this.problem = problem;
    this.reader = new SolutionReader(problem);
    const question: Question = { problem, goal: this.isSampling ? "count" : this.goal, limit: this.limit, ...settings };
    const open: Opener = (stage, incumbent) => {
      this.assisted = assist?.(stage, incumbent);
      return this.assisted ?? searchFor(stage, this.start, incumbent);
    };
    if (this.goal === "optimize" || (allOptimal && problem.objective)) {
      this.optimization = new Optimization(compiled, question, gap, open);
      return this.optimization;
    }
    const incumbent = new Incumbent(problem);
    return withHint(open(question, incumbent), question, incumbent, compiled.hint);
  }

  /** Runs the search for one budget, and says whether it found a solution. */
  private advance(): boolean {
    try {
      const outcome = this.search.run(this.pacer.budget);
      if (outcome === "solution") return true;
      if (outcome === "paused") this.foundAtLook = -Infinity;
      else if (this.goal === "count") this.end("complete");
      else if (this.found === 0) this.end("unsatisfiable");
      else if (this.goal !== "optimize") this.end("complete");
      else this.end(this.optimization?.isProved ? "optimal" : "satisfied");
    } catch (error) {
      if (!(error instanceof SearchStopped)) throw error;
      this.stop(error.message);
    }
    return false;
  }

  private isLookDue(): boolean {
    return (
      this.found - this.foundAtLook >= SOLUTIONS_PER_LOOK || this.search.work - this.workAtLook >= this.pacer.budget
    );
  }

  /** Reads the clock, reports progress if it is due, and says whether the slice is over. */
  private look(): boolean {
    const { search, pacer, options } = this;
    const isSliceOver = pacer.look(search.work - this.workAtLook);
    this.workAtLook = search.work;
    this.foundAtLook = this.found;
    if (options.onProgress && pacer.isProgressDue()) {
      options.onProgress({ ...this.stats, solutions: this.count, ...this.score, share: search.share });
    }
    return isSliceOver;
  }

  private end(status: Status): void {
    this.finalStats = this.stats;
    this.status ??= status;
  }
}
