// Work that is written once and run with or without waiting. It yields to pause, or to ask the general engine.

import {
  type AssumeOptions,
  type AsyncOptions,
  type Listing,
  type ListOptions,
  type Options,
  type Result,
  Solver,
  type Stats,
} from "../index.js";
import { type PuzzleModel, toModel } from "./model.js";
import { type Puzzle, PuzzleError, type Square } from "./puzzle.js";
import type { PuzzleOptions } from "./solve.js";

/** Asks for up to `limit` solutions that hold all of `drawn`, which must be candidates. */
export interface Question {
  readonly puzzle: Puzzle;
  readonly drawn: readonly Square[];
  readonly limit: number;
}

/** A question is answered with solutions. `undefined` is a pause, and is answered with none. */
export type Task<Value> = Generator<Question | undefined, Value, Square[][]>;

/** `value` is undefined if the task was stopped. */
export interface Outcome<Value> extends Result {
  readonly value?: Value;
}

type TaskOptions = PuzzleOptions & AsyncOptions;

const SLICE_SECONDS = 0.02;

/** The time and the engine's work that a task has used. */
class Account {
  private readonly options: TaskOptions;
  private readonly began: number = performance.now();
  private engine = "none";
  private nodes = 0;
  private isCutShort = false;
  /** The puzzle that was last asked about. */
  private prepared: (PuzzleModel & { readonly puzzle: Puzzle; readonly solver: Solver }) | undefined;

  constructor(options: TaskOptions) {
    const { timeLimit = 0 } = options;
    if (typeof timeLimit !== "number" || !(timeLimit >= 0)) {
      throw new PuzzleError("the option timeLimit must be a number of seconds, 0 or more");
    }
    this.options = options;
  }

  get stats(): Stats {
    return { engine: this.engine, nodes: this.nodes, seconds: (performance.now() - this.began) / 1000 };
  }

  /** How the task ends, if it must stop now. */
  get stop(): Result | undefined {
    const { signal, timeLimit = Infinity } = this.options;
    const { stats } = this;
    if (signal?.aborted) return { status: "stopped", reason: "it was interrupted", stats };
    if (!this.isCutShort && stats.seconds < timeLimit) return undefined;
    return { status: "stopped", reason: `the time limit of ${timeLimit} s was reached`, stats };
  }

  /** The question for its puzzle's solver, with options that allow it the time that is left. */
  pose({ puzzle, drawn, limit }: Question): Posed {
    if (this.prepared?.puzzle !== puzzle) {
      const stated = toModel(puzzle);
      this.prepared = { ...stated, puzzle, solver: new Solver(stated.model) };
    }
    const { solver, choices, candidates, toSquares } = this.prepared;
    const wanted = new Set(drawn.map(String));
    const assume = candidates.flatMap((squares, clue) => {
      const index = squares.findIndex((square) => wanted.has(String(square)));
      return index >= 0 ? [choices[clue].equals(index)] : [];
    });
    const timeLimit = this.options.timeLimit && Math.max(0, this.options.timeLimit - this.stats.seconds);
    return { solver, toSquares, options: { ...this.options, timeLimit, limit, assume, show: choices } };
  }

  charge({ status, stats }: Listing): void {
    this.engine = stats.engine;
    this.nodes += stats.nodes;
    this.isCutShort = status === "stopped";
  }
}

interface Posed extends Pick<PuzzleModel, "toSquares"> {
  readonly solver: Solver;
  readonly options: Options<PuzzleModel["choices"]> & AssumeOptions & ListOptions & AsyncOptions;
}

export function runTask<Value>(task: Task<Value>, options: TaskOptions): Outcome<Value> {
  const account = new Account(options);
  for (let found: Square[][] = []; ; ) {
    const { stop } = account;
    if (stop) return stop;
    const step = task.next(found);
    if (step.done) return { status: "complete", stats: account.stats, value: step.value };
    found = step.value ? answer(step.value, account) : [];
  }
}

export async function runTaskAsync<Value>(task: Task<Value>, options: TaskOptions): Promise<Outcome<Value>> {
  const account = new Account(options);
  let sliceEnd = SLICE_SECONDS;
  for (let found: Square[][] = []; ; ) {
    if (account.stats.seconds > sliceEnd) {
      await new Promise((resolve) => setTimeout(resolve));
      sliceEnd = account.stats.seconds + SLICE_SECONDS;
    }
    const { stop } = account;
    if (stop) return stop;
    const step = task.next(found);
    if (step.done) return { status: "complete", stats: account.stats, value: step.value };
    found = step.value ? await answerAsync(step.value, account) : [];
  }
}

function answer(question: Question, account: Account): Square[][] {
  const { solver, options, toSquares } = account.pose(question);
  const listing = solver.solutions(options);
  const found = Array.from(listing, toSquares);
  account.charge(listing);
  return found;
}

async function answerAsync(question: Question, account: Account): Promise<Square[][]> {
  const { solver, options, toSquares } = account.pose(question);
  const listing = solver.solutionsAsync(options);
  const found: Square[][] = [];
  for await (const values of listing) found.push(toSquares(values));
  account.charge(listing);
  return found;
}
