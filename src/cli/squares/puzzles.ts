// What the Squares commands share: reading a puzzle, and the ways in which they end.
import type { Result } from "../../index.js";
import {
  type Clue,
  candidates,
  type Puzzle,
  parseAnswer,
  parsePuzzle,
  type Square,
  whyAsync,
} from "../../squares/index.js";
import { formatTuple } from "../../squares/puzzle.js";
import { readSource } from "../input.js";
import type { Run } from "../run.js";
import { grouped } from "../wording.js";

/** The result of a command that needs no search. */
export const NO_SEARCH: Result = { status: "complete", stats: { engine: "none", nodes: 0, seconds: 0 } };

/** The exit code for an answer that is wrong. */
export const EXIT_REJECTED = 1;

const MOST_CLUES_NAMED = 10;
/** Clues at fault that nobody asked for are sought only until the run has lasted this long. */
const QUICK_SECONDS = 1;

export async function readPuzzle(file: string): Promise<Puzzle> {
  const { name, text } = await readSource(file);
  return parsePuzzle(text, { file: name });
}

export async function readAnswer(file: string): Promise<Square[]> {
  const { name, text } = await readSource(file);
  return parseAnswer(text, { file: name });
}

/** Whether drawings on standard output should be in colour. */
export function wantsColor(): boolean {
  return process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** Finishes a run that proved there is no solution, naming the clues at fault if they are quickly found. */
export async function finishUnsolvable(run: Run, result: Result, puzzle: Puzzle, fields: object = {}): Promise<void> {
  const options = candidates(puzzle);
  const impossibleClues = puzzle.clues.filter((_, clue) => options[clue].length === 0);
  const conflict = impossibleClues.length > 0 ? [impossibleClues[0]] : await quickConflict(run, result, puzzle);
  const summary = `No solution: ${describeFault(impossibleClues, conflict)}.`;
  return run.finish(result, { ...fields, impossibleClues, conflict }, summary);
}

async function quickConflict(run: Run, { stats }: Result, puzzle: Puzzle): Promise<readonly Clue[] | undefined> {
  const timeLimit = Math.min(QUICK_SECONDS, run.options.timeLimit ?? Infinity) - stats.seconds;
  if (timeLimit <= 0) return undefined;
  const { status, conflict } = await whyAsync(puzzle, { ...run.options, engine: "auto", timeLimit });
  return status === "unsatisfiable" ? conflict : undefined;
}

function describeFault(impossible: readonly Clue[], conflict: readonly Clue[] | undefined): string {
  if (impossible.length === 1) return `the clue ${listed(impossible)} has no possible square`;
  if (impossible.length > 1) return `the clues ${listed(impossible)} have no possible square`;
  if (conflict) return `the clues ${listed(conflict)} cannot all have squares that do not touch`;
  return "every clue has possible squares, but some always touch; `unriddle squares why` names them";
}

function listed(clues: readonly Clue[]): string {
  const more = clues.length > MOST_CLUES_NAMED ? ` and ${grouped(clues.length - MOST_CLUES_NAMED)} more` : "";
  return clues.slice(0, MOST_CLUES_NAMED).map(formatTuple).join(", ") + more;
}
