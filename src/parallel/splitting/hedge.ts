import type { Goal, Search } from "../../engines/search.js";
import { Forecaster } from "../jobs/forecaster.js";
import type { Ledger } from "./ledger.js";

/** The share that jobs must settle before the undivided search is given up. */
const PROOF = 0.03;
/** Loops that will be through in this much work, about a minute's, need no such proof. */
const SOON = 6e9;
const FIRST_REVIEW = 4_000_000;
const TABLING: ReadonlySet<string> = new Set(["remember", "meeting"]);

/**
 * Decides whether the undivided search goes on beside the jobs. Jobs share no cache and no learnt clause, so a search
 * that takes seconds whole can take years in parts. It therefore runs until the jobs have shown that they will get there,
 * and to the end once `components` has led anywhere: each job then fills a cache that the whole would fill only once.
 * It also goes on for as long as an engine leads it whose tables each part would have to make again.
 */
export class Hedge {
  private readonly goal: Goal;
  private forecaster: Forecaster | undefined;
  private nextReview: number = FIRST_REVIEW;
  private isOver: boolean;
  private isCaching = false;

  /** `forecast` is the work of the whole search, if it is known. */
  constructor(goal: Goal, forecast = Infinity) {
    this.goal = goal;
    // A listing cannot be done twice over: its solutions would repeat.
    this.isOver = goal === "list" || (goal === "count" && forecast < SOON);
  }

  /** `jobEngine` is the engine that leads among the jobs. */
  isWorthwhile(own: Search, ledger: Ledger, jobEngine: string | undefined): boolean {
    this.isCaching ||= own.engine === "components" || jobEngine === "components";
    if (this.goal === "count" && !this.isOver)
      this.isOver = ledger.shareWith(0) >= PROOF || (!ledger.isUntouched && this.isSoonThrough(own));
    return this.isCaching || (this.goal === "count" && TABLING.has(own.engine)) || !this.isOver;
  }

  private isSoonThrough(own: Search): boolean {
    if (own.work < this.nextReview) return false;
    this.nextReview = 2 * own.work;
    const isFirst = !this.forecaster;
    this.forecaster ??= new Forecaster(own);
    return (this.forecaster.workLeft() ?? Infinity) < SOON && !isFirst;
  }
}
