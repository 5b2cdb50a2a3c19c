// What the Squares commands share: reading a puzzle, and the ways in which they end.
import type { Result } from "../../index.js";
import { candidates, type Puzzle, parsePuzzle } from "../../squares/index.js";
import { formatTuple } from "../../squares/puzzle.js";
import { readSource } from "../input.js";
import type { Run } from "../run.js";
import { grouped } from "../wording.js";

/** The result of a command that needs no search. */
export const NO_SEARCH: Result = { status: "complete", stats: { engine: "none", nodes: 0, seconds: 0 } };

const MOST_CLUES_NAMED = 10;

export async function readPuzzle(file: string): Promise<Puzzle> {
  const { name, text } = await readSource(file);
  return parsePuzzle(text, { file: name });
}

/** Whether drawings on standard output should be in colour. */
export function wantsColor(): boolean {
  return process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** Finishes a run that proved there is no solution, naming any clues that have no possible square. */
export function finishUnsolvable(run: Run, result: Result, puzzle: Puzzle, fields: object = {}): Promise<void> {
  const options = candidates(puzzle);
  const impossibleClues = puzzle.clues.filter((_, clue) => options[clue].length === 0);
  return run.finish(result, { ...fields, impossibleClues }, describeUnsolvable(impossibleClues.map(formatTuple)));
}

function describeUnsolvable(clues: readonly string[]): string {
  if (clues.length === 0) return "No solution: every clue has possible squares, but some always touch.";
  if (clues.length === 1) return `No solution: the clue ${clues[0]} has no possible square.`;
  const more = clues.length > MOST_CLUES_NAMED ? ` and ${grouped(clues.length - MOST_CLUES_NAMED)} more` : "";
  return `No solution: the clues ${clues.slice(0, MOST_CLUES_NAMED).join(", ")}${more} have no possible square.`;
}
