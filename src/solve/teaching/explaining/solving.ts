// What `solve` does with a problem, in words: what found the answer, and what proved it.
import { Incumbent } from "../../../engines/incumbent.js";
import { listed } from "../../../engines/loops/planning/notes.js";
import type { Search } from "../../../engines/search.js";
import { SearchStopped } from "../../../engines/search.js";
import type { Compiled } from "../../../model/compile.js";
import type { Steps } from "../../../model/steps.js";
import { startEngine } from "../../choosing/engine.js";
import { Optimization } from "../../optimizing/optimization.js";
import type { Question } from "../../start.js";
import { searchFor } from "../../start.js";
import { WORK_PER_STEP } from "./measure.js";

/** About two seconds' worth. */
const MOST_WORK = 300_000_000;
/** Presolving a window of an open range is not counted as work, and yet must use up the allowance. */
const LEAST_WORK_PER_RUN = 20_000;

const STRATEGIES: Readonly<Record<NonNullable<Incumbent["strategy"]>, string>> = {
  firstFit: "a greedy schedule, which starts each task as soon as there is room",
  cheapest: "a greedy pass, which takes the cheapest values first",
  tree: "a tree search, which learns a new condition from each dead end",
  neighbourhoods: "neighbourhood search, which frees a part of a good solution and solves that again",
  linear: "branch and cut, which first solves the problem as if fractions were allowed",
  cores: "core-guided search, which hopes for every cost at its least and gives way at each conflict",
  probe: "probing, which rules out half of a range at a time",
  local: "local search, which changes a few values at a time",
  propagation: "propagation, which narrows the ranges by the conditions and by what the searches have learnt",
};

const ENGINES: Readonly<Record<string, string>> = {
  presolve: "narrowing the ranges, before any search",
  loops: "the planned loops",
  meeting: "meeting in the middle",
  learning: "the learning engine, which narrows ranges by the conditions and learns from each dead end",
};

const ORDINALS: readonly string[] = ["first", "second", "third", "fourth", "fifth"];

/** The search for one objective. */
interface Stage {
  readonly search: Search;
  readonly incumbent: Incumbent;
}

function nameOfRank(rank: number): string {
  return rank < ORDINALS.length ? `the ${ORDINALS[rank]}` : `objective number ${rank + 1}`;
}

function authorOf({ engine }: Search, strategy?: Incumbent["strategy"]): string {
  return engine === "learning" && strategy ? STRATEGIES[strategy] : (ENGINES[engine] ?? `the ${engine} engine`);
}

/** Before any strategy has raised it, the bound is that of the objective's range. */
function boundSetterOf({ prover }: Incumbent): string {
  return prover ? STRATEGIES[prover] : ENGINES.presolve;
}

function proverOf({ search, incumbent }: Stage): string {
  return search.engine === "learning" && incumbent.isOptimizing ? boundSetterOf(incumbent) : authorOf(search);
}

/** Runs the very search that `solve` does, for a few seconds at most. Its `sentences` are true at any pause. */
export class Solving {
  private readonly stages: Stage[] = [];
  private readonly search: Search;
  private readonly isOpen: boolean;
  private finder: string | undefined;
  private isFinished = false;

  /** `isOpen` says whether it has to search in windows. */
  constructor(compiled: Compiled, isOpen: boolean) {
    const { problem } = compiled;
    const goal = problem.objective ? "optimize" : "first";
    const question: Question = { problem, goal, limit: Infinity, engine: "auto", seed: 0 };
    const open = (stage: Question, incumbent: Incumbent): Search => {
      const search = searchFor(stage, startEngine, incumbent);
      this.stages.push({ search, incumbent });
      return search;
    };
    this.isOpen = isOpen;
    this.search = problem.objective
      ? new Optimization(compiled, question, 0, open)
      : open(question, new Incumbent(problem));
  }

  get sentences(): string[] {
    const { search, finder, isFinished, isOpen } = this;
    const provers = isOpen
      ? ["searching ever wider ranges, until the conditions leave no room beyond them"]
      : this.stages.map(proverOf);
    if (finder === undefined)
      return [
        isFinished
          ? `That there is no solution is proved by ${provers[0]}.`
          : "A short search finds no solution, and no proof that there is none.",
      ];
    if (!(search instanceof Optimization)) return [`A first solution is found by ${finder}.`];

    const { objective, objectives, bound } = search.score;
    const value = objectives ? `the objectives ${listed(objectives.map(String))}` : `the objective ${objective}`;
    if (!isFinished) {
      const setter = isOpen ? "" : `, by ${boundSetterOf(this.stages[0].incumbent)}`;
      const limit =
        bound === undefined
          ? []
          : [`That no ${objectives ? "first " : ""}objective is better than ${bound} is proved${setter}.`];
      return [
        `A short search reaches ${value}, which may not be the best.`,
        `That solution is found by ${finder}.`,
        ...limit,
      ];
    }
    const proof = (prover: string): string => (prover === finder ? "the same search" : prover);
    const proofs =
      new Set(provers).size === 1
        ? [`That none is better is proved by ${proof(provers[0])}.`]
        : provers.map((prover, rank) => `That ${nameOfRank(rank)} can be no better is proved by ${proof(prover)}.`);
    return [`The best solution has ${value}.`, `It is found by ${finder}.`, ...proofs];
  }

  *run(): Steps<void> {
    const { search } = this;
    try {
      for (let runs = 0; !this.isFinished && search.work + runs * LEAST_WORK_PER_RUN < MOST_WORK; runs++, yield) {
        const outcome = search.run(WORK_PER_STEP);
        if (outcome === "solution") this.finder = authorOf(search, this.stages.at(-1)?.incumbent.strategy);
        this.isFinished = outcome === "finished" || (outcome === "solution" && !(search instanceof Optimization));
      }
    } catch (error) {
      if (!(error instanceof SearchStopped)) throw error;
    }
  }
}
