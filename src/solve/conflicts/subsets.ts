import { Declined, type Search, SearchStopped } from "../../engines/search.js";
import { type Domain, highest, intersect, interval, lowest } from "../../model/domain.js";
import { LIMIT } from "../../model/numbers/arithmetic.js";
import {
  type Constraint,
  markUsed,
  movedTo,
  type Node,
  type Problem,
  renumbered,
  type Variable,
  withDomains,
} from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import { OverflowError } from "../../presolve/overflow/overflow.js";
import { allowsLearning } from "../asking/prepared.js";
import type { EngineSettings } from "../choosing/engine.js";
import { WindowSearch } from "../open-ranges/windows.js";
import { startSearch } from "../start.js";
import { engineBeforeSearch } from "../types.js";
import { Selectors } from "./selectors.js";

/** What is known of some conditions. More work may settle an "unfinished" set, but never an "undecidable" one. */
export type SubsetVerdict = "solution" | "conflict" | "unfinished" | "undecidable";

/** Slices are equal, so that where an allowance runs out does not depend on the clock. */
const WORK_PER_SLICE = 20_000;
/** A search in windows may have no end. It is given up after about a second's work. */
const MOST_SLICES_IN_WINDOWS = 10_000;

/** A few conditions are judged as quickly by fresh searches. */
const LEAST_SELECTORS = 8;

/** Only these conditions, over only the variables that they use. */
function* restrict(problem: Problem, kept: readonly Constraint[]): Steps<Problem> {
  const roots = kept.map(({ node }) => node);
  const isUsed = markUsed(problem.nodes, roots);
  const variables: Variable[] = [];
  const nodes: Node[] = [];
  const moved = new Int32Array(problem.nodes.length);
  for (let id = 0; id < problem.nodes.length; id++) {
    if (isUsed[id] === 0) continue;
    if (isPausePoint(nodes.length)) yield;
    const node = problem.nodes[id];
    if (node.kind === "variable") variables.push(problem.variables[id]);
    moved[id] = nodes.push(renumbered(node, moved)) - 1;
  }
  const constraints = kept.map((constraint) => movedTo(constraint, moved[constraint.node]));
  return { variables, nodes, constraints, shown: [...variables.keys()] };
}

/** The values within `reach` of the domain's span where it is nearest to zero. */
function smallValuesOf(domain: Domain, reach: number): Domain {
  const centre = Math.min(Math.max(0, lowest(domain)), highest(domain));
  return intersect(domain, interval(Math.max(centre - reach, -LIMIT), Math.min(centre + reach, LIMIT)));
}

/**
 * Says whether ever smaller subsets of one problem's conditions can hold together: by selectors where those serve, and
 * otherwise by presolving and searching the subset anew.
 */
export class SubsetJudge {
  /** The engine that searched the whole problem. */
  engine: string;
  /** The total over all fresh searches. */
  slices = 0;
  private freshNodes = 0;
  /** The work that the whole problem took. */
  private wholeWork = 0;
  private selectors: Selectors | undefined;
  /** The size of the conflict for which selectors were last tried. */
  private triedSize = Infinity;
  private readonly problem: Problem;
  private readonly settings: EngineSettings;

  /** No variable of `problem` that a subset leaves out may have an empty range. */
  constructor(problem: Problem, settings: EngineSettings) {
    this.problem = problem;
    this.settings = settings;
    this.engine = engineBeforeSearch(settings.engine);
  }

  get nodes(): number {
    return this.freshNodes + (this.selectors?.core.nodes ?? 0);
  }

  /**
   * Some of the problem's conditions that conflict; undefined if it has a solution. Searches for as long as it takes, and
   * throws where `solve` would refuse or stop.
   */
  *findConflict(): Steps<readonly Constraint[] | undefined> {
    const { constraints } = this.problem;
    const whole = yield* restrict(this.problem, constraints);
    yield* this.makeSelectors(whole, constraints, LEAST_SELECTORS);
    if (this.selectors) {
      this.engine = "learning";
      const verdict = yield* this.selectors.judge(new Set(constraints), 0);
      if (verdict !== "unfinished") return verdict === "solution" ? undefined : verdict;
    }
    const search = yield* startSearch(whole, "first", this.settings);
    for (; ; yield) {
      const verdict = this.advance(search);
      this.engine = search.engine;
      this.wholeWork = search.work;
      if (verdict !== "unfinished") return verdict === "solution" ? undefined : constraints;
    }
  }

  /** Hears of a smaller conflict, within which all later subsets lie. New selectors are made whenever it has halved. */
  *narrowTo(conflict: readonly Constraint[]): Steps<void> {
    const hasLostGlobal = this.selectors?.canJudge(new Set(conflict)) === false;
    if (!hasLostGlobal && 2 * conflict.length > this.triedSize) return;
    // Once selectors have worked, the code that they run is warm and that of the other engines is not.
    const least = this.selectors ? 2 : LEAST_SELECTORS;
    yield* this.makeSelectors(yield* restrict(this.problem, conflict), conflict, least);
  }

  /** For a conflict, the part of the subset that is proved to be one. A fresh search gets at most `allowance` slices. */
  *verdictOn(
    subset: readonly Constraint[],
    allowance: number,
  ): Steps<Exclude<SubsetVerdict, "conflict"> | Constraint[]> {
    const known = yield* this.bySelectors(subset);
    if (known !== "unfinished") return known;
    const verdict = yield* this.searchAfresh(subset, allowance);
    return verdict === "conflict" ? [...subset] : verdict;
  }

  /** Selectors hide the conditions from presolve and from the other engines, so those that fail once are given up. */
  private *bySelectors(subset: readonly Constraint[]): Steps<"solution" | "unfinished" | Constraint[]> {
    const members = new Set(subset);
    if (!this.selectors?.canJudge(members)) return "unfinished";
    yield;
    const verdict = yield* this.selectors.judge(members, this.wholeWork);
    if (verdict === "unfinished") this.discardSelectors();
    return verdict;
  }

  private *makeSelectors(problem: Problem, conditions: readonly Constraint[], least: number): Steps<void> {
    const { engine, seed } = this.settings;
    this.discardSelectors();
    this.triedSize = conditions.length;
    if (allowsLearning(engine)) this.selectors = yield* Selectors.of(problem, conditions, least, seed);
  }

  private discardSelectors(): void {
    this.freshNodes = this.nodes;
    this.selectors = undefined;
  }

  private *searchAfresh(constraints: readonly Constraint[], allowance: number): Steps<SubsetVerdict> {
    if (constraints.length === 0) return "solution";
    const subset = yield* restrict(this.problem, constraints);
    const verdict = yield* this.attempt(subset, allowance);
    if (verdict !== "undecidable") return verdict;
    // What was dropped may have kept the ranges narrow. A solution among small values is still one; a conflict is not.
    for (let reach = 16; reach < LIMIT; reach *= 16) {
      const domains = subset.variables.map(({ domain }) => smallValuesOf(domain, reach));
      const narrowed = yield* this.attempt(withDomains(subset, domains), Math.min(allowance, MOST_SLICES_IN_WINDOWS));
      if (narrowed === "solution") return narrowed;
      if (narrowed === "unfinished" && allowance < MOST_SLICES_IN_WINDOWS) return narrowed;
      if (narrowed !== "conflict") break;
    }
    return "undecidable";
  }

  private *attempt(subset: Problem, allowance: number): Steps<SubsetVerdict> {
    yield;
    try {
      const search = yield* startSearch(subset, "first", this.settings);
      for (let slice = 0; slice < allowance; slice++) {
        if (slice === MOST_SLICES_IN_WINDOWS && search instanceof WindowSearch) return "undecidable";
        const verdict = this.advance(search);
        if (verdict !== "unfinished") return verdict;
        yield;
      }
      return "unfinished";
    } catch (error) {
      if (error instanceof OverflowError || error instanceof SearchStopped || error instanceof Declined) {
        return "undecidable";
      }
      throw error;
    }
  }

  private advance(search: Search): SubsetVerdict {
    const { nodes } = search;
    const outcome = search.run(WORK_PER_SLICE);
    this.freshNodes += search.nodes - nodes;
    this.slices++;
    if (outcome === "paused") return "unfinished";
    return outcome === "solution" ? "solution" : "conflict";
  }
}
