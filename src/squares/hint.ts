// What to do next, from the empty board or a partial answer.
import type { AsyncOptions, Result } from "../index.js";
import { check, type Violation } from "./check.js";
import { type HintStep, nextArgument } from "./deductions/argument.js";
import { DIFFICULTIES, type Difficulty, nameClue } from "./deductions/deduction.js";
import { climb } from "./deductions/ladder.js";
import { Position } from "./deductions/position.js";
import { passesThrough } from "./geometry.js";
import { type Cell, cellOf, formatTuple, type Puzzle, type Square } from "./puzzle.js";
import type { PuzzleOptions } from "./solve.js";
import { type Outcome, runTask, runTaskAsync, type Task } from "./task.js";

/** Advice on a partial answer. Drawing or erasing `squares`, as `kind` says, always leads towards a solution. */
export interface Hint {
  /**
   * - `deduction`: draw the one square in `squares`, for the reasons in `steps`.
   * - `reveal`: no deduction applies, so `squares` holds a square from a solution that fits the answer.
   * - `mistake`: `squares` break a rule, or are in no solution. Erase them. A right square that they touch is left out.
   * - `solved`: the answer is a solution.
   * - `unsolvable`: the puzzle has no solution.
   */
  readonly kind: "deduction" | "reveal" | "mistake" | "solved" | "unsolvable";
  /** The advice, with a sentence on each line. */
  readonly message: string;
  readonly squares: readonly Square[];
  /** Where to look: the clue of the square to draw, or where a mistake shows. */
  readonly cells: readonly Cell[];
  /** For a `deduction`, the squares to rule out, in order, and lastly the square to draw. Otherwise empty. */
  readonly steps: readonly HintStep[];
  /** For a `deduction`, that of its hardest step. */
  readonly difficulty?: Difficulty;
}

/** The answer of `hint`. Its status is `complete`, `unsatisfiable` if the puzzle has no solution, or `stopped`. */
export interface HintResult extends Result {
  /** Undefined only if the status is `stopped`. */
  readonly hint: Hint | undefined;
}

const NOTHING = { squares: [], cells: [], steps: [] } as const;

/** The next easiest deduction, given the squares `drawn` so far in any order; or where those are wrong. */
export function hint(puzzle: Puzzle, drawn: readonly Square[] = [], options: PuzzleOptions = {}): HintResult {
  return toResult(runTask(advise(puzzle, drawn), options));
}

/** `hint`, keeping the event loop alive while it searches. */
export async function hintAsync(
  puzzle: Puzzle,
  drawn: readonly Square[] = [],
  options: PuzzleOptions & AsyncOptions = {},
): Promise<HintResult> {
  return toResult(await runTaskAsync(advise(puzzle, drawn), options));
}

function toResult({ value, ...result }: Outcome<Hint>): HintResult {
  return { ...result, status: value?.kind === "unsolvable" ? "unsatisfiable" : result.status, hint: value };
}

function* advise(puzzle: Puzzle, drawn: readonly Square[]): Task<Hint> {
  const faults = check(puzzle, drawn).filter(({ kind }) => kind !== "missingSquare");
  if (faults.length > 0) return yield* blame(puzzle, drawn, faults);
  // From here on, each drawn square is a candidate of a clue of its own.
  if (drawn.length === puzzle.clues.length) return { ...NOTHING, kind: "solved", message: "The puzzle is solved." };
  if (!(yield* canFinish(puzzle, drawn))) return yield* findMistake(puzzle, drawn);
  const position = positionAfter(puzzle, drawn);
  const steps = nextArgument(position);
  return steps ? deduction(steps) : yield* reveal(position, drawn);
}

function positionAfter(puzzle: Puzzle, drawn: readonly Square[]): Position {
  const position = new Position(puzzle);
  for (const candidate of indicesAmong(position.squares, drawn)) position.draw(candidate);
  return position;
}

function deduction(steps: readonly HintStep[]): Hint {
  const { square, clue } = steps[steps.length - 1];
  return {
    kind: "deduction",
    message: steps.map(({ message }) => message).join("\n"),
    squares: [square],
    cells: [cellOf(clue)],
    steps,
    difficulty: DIFFICULTIES.findLast((level) => steps.some(({ difficulty }) => difficulty === level)),
  };
}

function* reveal(position: Position, drawn: readonly Square[]): Task<Hint> {
  const { puzzle } = position;
  const [solution, other] = yield { puzzle, drawn, limit: 2 };
  const clue = solution.findIndex((square, index) =>
    other ? String(square) !== String(other[index]) : !position.isDrawn[index],
  );
  const given = `gives ${nameClue(position, clue)} the square ${formatTuple(solution[clue])}`;
  const message = other
    ? `There is more than one way to finish, so you must choose. One solution ${given}.`
    : `No short deduction applies. A search finds just one way to finish, which ${given}.`;
  return { kind: "reveal", message, squares: [solution[clue]], cells: [cellOf(puzzle.clues[clue])], steps: [] };
}

/** For squares that break rules. A right square is not blamed for a wrong one that touches it. */
function* blame(puzzle: Puzzle, drawn: readonly Square[], faults: readonly Violation[]): Task<Hint> {
  const squaresOf = (some: readonly Violation[]): Square[] => distinct(some.flatMap(({ squares }) => squares));
  let wrong = squaresOf(faults.filter(({ kind }) => kind !== "touching" && kind !== "sharedClue"));
  if (wrong.length === 0) {
    // Each square is a candidate, so only the solutions can tell which of two is at fault.
    const [solution] = yield { puzzle, drawn: [], limit: 1 };
    wrong = solution ? yield* inNoSolution(puzzle, squaresOf(faults), solution) : [];
  }
  // Where neither is more wrong than the other, the later one gives way.
  if (wrong.length === 0)
    wrong = distinct(faults.map(({ squares }) => drawn[Math.max(...indicesAmong(drawn, squares))]));
  const keys = new Set(wrong.map(String));
  const named = faults.filter(({ squares }) => squares.some((square) => keys.has(String(square))));
  const sentences = named.map(({ message }) => `${message[0].toUpperCase()}${message.slice(1)}.`);
  if (squaresOf(named).length > wrong.length) sentences.push(`Erase ${wrong.map(formatTuple).join(", ")}.`);
  const cells = distinct(named.flatMap((fault) => fault.cells));
  return { kind: "mistake", message: sentences.join("\n"), squares: wrong, cells, steps: [] };
}

/** Those of `squares`, which are candidates, that no solution holds. `solution` is any one, and saves asking about its own. */
function* inNoSolution(puzzle: Puzzle, squares: readonly Square[], solution: readonly Square[]): Task<Square[]> {
  const right = new Set(indicesAmong(squares, solution));
  const wrong: Square[] = [];
  for (const square of squares.filter((_, index) => !right.has(index))) {
    if (!(yield* canFinish(puzzle, [square]))) wrong.push(square);
  }
  return wrong;
}

/** For squares that break no rule, but that no solution holds all of. */
function* findMistake(puzzle: Puzzle, drawn: readonly Square[]): Task<Hint> {
  const [solution] = drawn.length > 0 ? yield { puzzle, drawn: [], limit: 1 } : [];
  if (!solution) return { ...NOTHING, kind: "unsolvable", message: "The puzzle has no solution." };
  const wrong = yield* inNoSolution(puzzle, drawn, solution);
  if (wrong.length === 1) return deadEnd(puzzle, wrong, "breaks no rule yet, but is in no solution");
  if (wrong.length > 1) return deadEnd(puzzle, wrong, "break no rule yet, but are in no solution");
  let conflict = drawn;
  for (const square of drawn) {
    const rest = conflict.filter((other) => other !== square);
    if (!(yield* canFinish(puzzle, rest))) conflict = rest;
  }
  return deadEnd(puzzle, conflict, "are each in some solution, but no solution has them together");
}

function* canFinish(puzzle: Puzzle, drawn: readonly Square[]): Task<boolean> {
  // On a graded puzzle the deductions settle this, with much less work than building a model.
  const position = positionAfter(puzzle, drawn);
  climb(position, "hard");
  if (position.openCount.includes(0)) return false;
  return position.isSolved || (yield { puzzle, drawn, limit: 1 }).length > 0;
}

function deadEnd({ clues }: Puzzle, squares: readonly Square[], fault: string): Hint {
  const message = `The ${squares.length === 1 ? "square" : "squares"} ${squares.map(formatTuple).join(", ")} ${fault}.`;
  const cells = clues.map(cellOf).filter((cell) => squares.some((square) => passesThrough(square, ...cell)));
  return { kind: "mistake", message, squares, cells, steps: [] };
}

/** Where in `squares` those of `wanted` are. */
function indicesAmong(squares: readonly Square[], wanted: readonly Square[]): number[] {
  const keys = new Set(wanted.map(String));
  return [...squares.keys()].filter((index) => keys.has(String(squares[index])));
}

function distinct<Tuple>(tuples: readonly Tuple[]): Tuple[] {
  return [...new Map(tuples.map((tuple) => [String(tuple), tuple])).values()];
}
