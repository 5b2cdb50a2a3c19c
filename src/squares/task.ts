// Work that is written once and run with or without waiting. It yields to pause, or to ask the general engine.

import type { AsyncOptions, Listing, Result, Stats } from "../index.js";
import * as unriddle from "../index.js";
import { type PuzzleModel, toModel } from "./model.js";
import { type Puzzle, PuzzleError, type Square } from "./puzzle.js";
import type { PuzzleOptions } from "./questions.js";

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

  /** The question as a model, with options that allow it the time that is left. */
  pose({ puzzle, drawn, limit }: Question): Posed {
    const { model, choices, candidates, toSquares } = toModel(puzzle);
    const wanted = new Set(drawn.map(String));
    for (const [clue, squares] of candidates.entries()) {
      const index = squares.findIndex((square) => wanted.has(String(square)));
      if (index >= 0) model.require(choices[clue].equals(index));
    }
    const timeLimit = this.options.timeLimit && Math.max(0, this.options.timeLimit - this.stats.seconds);
    return { model, toSquares, options: { ...this.options, timeLimit, limit, show: choices } };
  }

  charge({ status, stats }: Listing): void {
    this.engine = stats.engine;
    this.nodes += stats.nodes;
    this.isCutShort = status === "stopped";
  }
}

interface Posed extends Pick<PuzzleModel, "model" | "toSquares"> {
  readonly options: TaskOptions & unriddle.ListOptions & { readonly show: PuzzleModel["choices"] };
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
  const { model, options, toSquares } = account.pose(question);
  const listing = unriddle.solutions(model, options);
  const found = Array.from(listing, toSquares);
  account.charge(listing);
  return found;
}

async function answerAsync(question: Question, account: Account): Promise<Square[][]> {
  const { model, options, toSquares } = account.pose(question);
  const listing = unriddle.solutionsAsync(model, options);
  const found: Square[][] = [];
  for await (const values of listing) found.push(toSquares(values));
  account.charge(listing);
  return found;
}
