// New puzzles.
import type { AsyncOptions, Result } from "../../index.js";
import { DIFFICULTIES, type Difficulty } from "../deductions/deduction.js";
import { type Puzzle, PuzzleError, type Square } from "../puzzle.js";
import { type Outcome, runTask, runTaskAsync, type Task } from "../task.js";
import { Dice } from "./dice.js";
import { Planter } from "./layout.js";
import { MOST_CHANGES, refine } from "./refine.js";

/** What `generate` is to make. */
export interface GenerateOptions {
  /** From 5 to 32. */
  readonly rows: number;
  /** From 5 to 32. */
  readonly cols: number;
  /** The grade. By default, `medium`. */
  readonly difficulty?: Difficulty;
  /** A whole number. In one version, the same size, grade and seed give the same puzzle. By default, a random one. */
  readonly seed?: number;
  /** Seconds after which to end as `stopped`. */
  readonly timeLimit?: number;
}

/** The answer of `generate`. Its status is `complete`, or `stopped` with the reason why there is no puzzle. */
export interface GenerateResult extends Result {
  /** Its clues are in reading order. */
  readonly puzzle: Puzzle | undefined;
  /** The puzzle's only solution, in clue order. */
  readonly solution: Square[] | undefined;
  /** The grade that was asked for, which is the puzzle's. */
  readonly difficulty: Difficulty;
  /** The seed that was given, or chosen. */
  readonly seed: number;
}

type Order = Required<Omit<GenerateOptions, "timeLimit">>;

interface Made {
  readonly puzzle: Puzzle;
  readonly solution: Square[];
}

const SHORTEST_SIDE = 5;
const LONGEST_SIDE = 32;
/** A seed that is chosen is short enough to copy from a printed sheet. */
const CHOSEN_SEEDS = 1e9;
const OPTION_NAMES = ["rows", "cols", "difficulty", "seed", "timeLimit", "signal"];

/** A puzzle of exactly the grade asked for, with one solution, as the general engine has proved. */
export function generate(options: GenerateOptions): GenerateResult {
  const order = readOrder(options);
  return toResult(runTask(make(order), { timeLimit: options.timeLimit }), order);
}

/** `generate`, keeping the event loop alive while it works. It makes the same puzzles. */
export async function generateAsync(options: GenerateOptions & Pick<AsyncOptions, "signal">): Promise<GenerateResult> {
  const order = readOrder(options);
  return toResult(await runTaskAsync(make(order), { timeLimit: options.timeLimit, signal: options.signal }), order);
}

function readOrder(options: GenerateOptions): Order {
  if (typeof options !== "object" || options === null) {
    throw new PuzzleError("generate() needs options, such as { rows: 12, cols: 12 }");
  }
  const unknown = Object.keys(options).find((name) => !OPTION_NAMES.includes(name));
  if (unknown) throw new PuzzleError(`there is no option "${unknown}"; there are ${OPTION_NAMES.join(", ")}`);
  const { rows, cols, difficulty = "medium", seed = Math.floor(Math.random() * CHOSEN_SEEDS) } = options;
  if (![rows, cols].every((side) => Number.isInteger(side) && side >= SHORTEST_SIDE && side <= LONGEST_SIDE)) {
    const size = `${JSON.stringify(rows)}×${JSON.stringify(cols)}`;
    throw new PuzzleError(`a new puzzle has from ${SHORTEST_SIDE} to ${LONGEST_SIDE} rows and columns, not ${size}`);
  }
  if (!DIFFICULTIES.includes(difficulty)) {
    throw new PuzzleError(`the option difficulty must be one of ${DIFFICULTIES.join(", ")}`);
  }
  if (!Number.isSafeInteger(seed)) throw new PuzzleError("the option seed must be a whole number");
  return { rows, cols, difficulty, seed };
}

function* make({ rows, cols, difficulty, seed }: Order): Task<Made | undefined> {
  const dice = new Dice([seed, rows, cols, DIFFICULTIES.indexOf(difficulty)]);
  const planter = new Planter(rows, cols, dice);
  const layout = yield* refine(planter, difficulty, dice);
  if (!layout) return undefined;
  // The order of planting would give the large squares away.
  const puzzle = planter.puzzleOf(
    layout.toSorted(({ cell: left }, { cell: right }) => left[0] - right[0] || left[1] - right[1]),
  );
  const found = yield { puzzle, drawn: [], limit: 2 };
  if (found.length !== 1) throw new Error(`the deductions and the engine disagree about the puzzle of seed ${seed}`);
  return { puzzle, solution: found[0] };
}

function toResult({ value, ...result }: Outcome<Made | undefined>, order: Order): GenerateResult {
  const { rows, cols, difficulty, seed } = order;
  const fields = { ...result, puzzle: value?.puzzle, solution: value?.solution, difficulty, seed };
  if (value || result.status === "stopped") return fields;
  const reason = `no ${difficulty} ${rows}×${cols} puzzle was found in ${MOST_CHANGES} tries; ask for a larger board or another grade`;
  return { ...fields, status: "stopped", reason };
}
