// A puzzle's grade, with what lies behind it.
import type { AsyncOptions, Result } from "../index.js";
import { nextArgument } from "./deductions/argument.js";
import type { Difficulty } from "./deductions/deduction.js";
import { climbing, easiestRung, LADDER } from "./deductions/ladder.js";
import { Position } from "./deductions/position.js";
import { type Puzzle, validatePuzzle } from "./puzzle.js";
import type { PuzzleOptions } from "./solve.js";
import { type Outcome, runTask, runTaskAsync, type Task } from "./task.js";

/** The answer of `assess`. Its status is `complete`, `unsatisfiable` if the puzzle has no solution, or `stopped`. */
export interface AssessResult extends Result {
  /** What `grade` gives. Undefined also if the status is `stopped`. */
  readonly grade: Difficulty | undefined;
  /** How many solutions there are. Undefined only if the status is `stopped`. */
  readonly solutions: "none" | "one" | "several" | undefined;
  /** For a puzzle with a grade, how often each deduction is needed, by name, easiest first. */
  readonly deductions: Readonly<Record<string, number>> | undefined;
}

type Assessment = Partial<Omit<AssessResult, keyof Result>>;

/** The puzzle's grade and how often it needs each deduction; or, if it has no grade, how many solutions it has. */
export function assess(puzzle: Puzzle, options: PuzzleOptions = {}): AssessResult {
  return toResult(runTask(examine(puzzle), options));
}

/** `assess`, keeping the event loop alive while it works. */
export async function assessAsync(puzzle: Puzzle, options: PuzzleOptions & AsyncOptions = {}): Promise<AssessResult> {
  return toResult(await runTaskAsync(examine(puzzle), options));
}

function toResult({ value = {}, ...result }: Outcome<Assessment>): AssessResult {
  const { grade, solutions, deductions } = value;
  return { ...result, status: solutions === "none" ? "unsatisfiable" : result.status, grade, solutions, deductions };
}

function* examine(puzzle: Puzzle): Task<Assessment> {
  validatePuzzle(puzzle);
  const position = new Position(puzzle);
  const grade = yield* climbing(position, "hard");
  if (position.isSolved) return { grade, solutions: "one", deductions: yield* tally(new Position(puzzle)) };
  const [first, second] = yield { puzzle, drawn: [], limit: 2 };
  return { solutions: second ? "several" : first ? "one" : "none" };
}

/** Solves a graded puzzle as the hints do, so that ruling a square out counts only if drawing another relies on it. */
function* tally(position: Position): Task<Record<string, number>> {
  const uses = Object.fromEntries(LADDER.map(({ name }) => [name, 0]));
  while (!position.isSolved) {
    // Squares that can be drawn at once need no argument, and a large board has thousands.
    const easy = easiestRung(position, "easy");
    if (easy) {
      for (const { candidate } of easy.findings) position[easy.deduction.effect](candidate);
      uses[easy.deduction.name] += easy.findings.length;
    } else {
      const steps = nextArgument(position);
      if (!steps) throw new Error("the deductions that graded the puzzle do not finish it");
      for (const { deduction } of steps) uses[deduction]++;
    }
    yield;
  }
  return uses;
}
