// All that the page asks of the solver. This runs in the worker, and is stopped by ending the worker.
import {
  type Clue,
  candidates,
  countAsync,
  type Difficulty,
  type GenerateOptions,
  generate,
  grade,
  hint,
  type Puzzle,
  type Square,
  solutions,
  why,
} from "unriddle/squares";
import type { Position } from "../game.js";
import { solvePuzzle } from "./solve.js";

/** What is known so far of a puzzle's solutions. */
export type Survey =
  /** `culprits` are the clues with no possible square, or else a minimal set of clues whose squares clash. */
  | { readonly kind: "none"; readonly culprits: readonly Clue[]; readonly cause?: "impossible" | "clash" }
  | { readonly kind: "one"; readonly first: readonly Square[]; readonly grade: Difficulty | undefined }
  | {
      readonly kind: "many";
      readonly first: readonly Square[];
      readonly second: readonly Square[];
      readonly count: bigint;
      /** Otherwise `count` is a lower bound. */
      readonly isExact: boolean;
    };

/** Up to two solutions. If the search was stopped, there may be more than it found. */
export interface FirstTwo {
  readonly found: readonly (readonly Square[])[];
  readonly isStopped: boolean;
}

/** A search that starts unasked must also end unasked. */
const UNASKED_SECONDS = 30;

function firstTwo(puzzle: Puzzle): FirstTwo {
  const listing = solutions(puzzle, { limit: 2, timeLimit: UNASKED_SECONDS });
  return { found: [...listing], isStopped: listing.status === "stopped" };
}

async function survey(puzzle: Puzzle, report: (partial: Survey) => void): Promise<Survey> {
  const options = candidates(puzzle);
  const impossible = puzzle.clues.filter((_, clue) => options[clue].length === 0);
  if (impossible.length > 0) return { kind: "none", culprits: impossible, cause: "impossible" };
  const [first, second] = solutions(puzzle, { limit: 2 });
  if (!first) {
    report({ kind: "none", culprits: [] });
    return { kind: "none", culprits: why(puzzle).conflict, cause: "clash" };
  }
  if (!second) return { kind: "one", first, grade: grade(puzzle) };
  const atLeast = (count: bigint): Survey & { kind: "many" } => {
    return { kind: "many", first, second, count: count > 2n ? count : 2n, isExact: false };
  };
  report(atLeast(2n));
  const { count, status } = await countAsync(puzzle, {
    timeLimit: UNASKED_SECONDS,
    onProgress: (progress) => report(atLeast(progress.solutions)),
  });
  return { ...atLeast(count), isExact: status !== "stopped" };
}

/** Each job takes one plain value and gives one. It may `report` earlier versions of its answer. */
export const JOBS = {
  hint: ({ puzzle, squares }: Position) => hint(puzzle, squares).hint,
  solve: solvePuzzle,
  generate: (options: GenerateOptions) => generate(options),
  firstTwo,
  survey,
};

export type JobName = keyof typeof JOBS;
export type Input<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type Output<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface Request {
  readonly name: JobName;
  readonly input: unknown;
}

export type Reply = { readonly output: unknown; readonly isFinal: boolean } | { readonly error: string };
