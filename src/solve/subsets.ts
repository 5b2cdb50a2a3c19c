import { Declined, type Search } from "../engines/search.js";
import { LIMIT } from "../model/arithmetic.js";
import { type Domain, highest, intersect, interval, lowest } from "../model/domain.js";
import {
  type Constraint,
  markUsed,
  movedTo,
  type Node,
  nodeOf,
  type Problem,
  type Variable,
  withDomains,
} from "../model/problem.js";
import { isPausePoint, type Steps } from "../model/steps.js";
import { OverflowError } from "../presolve/overflow.js";
import type { Method } from "./choose.js";
import { startSearch } from "./start.js";
import { engineBeforeSearch } from "./types.js";
import { SearchStopped, WindowSearch } from "./windows.js";

/** What is known of some conditions. More work may settle an "unfinished" set, but never an "undecidable" one. */
export type Verdict = "solution" | "conflict" | "unfinished" | "undecidable";

/** Slices are equal, so that where an allowance runs out does not depend on the clock. */
const WORK_PER_SLICE = 20_000;
/** A search in windows may have no end. It is given up after about a second's work. */
const MOST_SLICES_IN_WINDOWS = 10_000;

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
    const operands = node.operands.map((operand) => moved[operand]);
    moved[id] = nodes.push(nodeOf(node, operands)) - 1;
  }
  const constraints = kept.map((constraint) => movedTo(constraint, moved[constraint.node]));
  return { variables, nodes, constraints, shown: [...variables.keys()] };
}

/** The values within `reach` of the domain's span where it is nearest to zero. */
function smallValuesOf(domain: Domain, reach: number): Domain {
  const centre = Math.min(Math.max(0, lowest(domain)), highest(domain));
  return intersect(domain, interval(Math.max(centre - reach, -LIMIT), Math.min(centre + reach, LIMIT)));
}

/** Says whether subsets of one problem's conditions can hold together. Each is presolved and searched anew. */
export class SubsetJudge {
  /** The engine that searched the whole problem. */
  engine: string;
  /** The totals over all searches. */
  nodes = 0;
  slices = 0;
  private readonly problem: Problem;
  private readonly method: Method;

  /** No variable of `problem` that a subset leaves out may have an empty range. */
  constructor(problem: Problem, method: Method) {
    this.problem = problem;
    this.method = method;
    this.engine = engineBeforeSearch(method.engine);
  }

  /** Searches for as long as it takes, and throws where `solve` would refuse or stop. */
  *hasSolution(constraints: readonly Constraint[]): Steps<boolean> {
    const search = yield* startSearch(yield* restrict(this.problem, constraints), "first", this.method);
    for (;;) {
      const verdict = this.advance(search);
      this.engine = search.engine;
      if (verdict !== "unfinished") return verdict === "solution";
      yield;
    }
  }

  /** Searches for at most `allowance` slices. */
  *verdictOn(constraints: readonly Constraint[], allowance: number): Steps<Verdict> {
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

  private *attempt(subset: Problem, allowance: number): Steps<Verdict> {
    yield;
    try {
      const search = yield* startSearch(subset, "first", this.method);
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

  private advance(search: Search): Verdict {
    const { nodes } = search;
    const outcome = search.run(WORK_PER_SLICE);
    this.nodes += search.nodes - nodes;
    this.slices++;
    if (outcome === "paused") return "unfinished";
    return outcome === "solution" ? "solution" : "conflict";
  }
}
