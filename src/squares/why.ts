// Why a puzzle has no solution, in terms of its clues.
import * as unriddle from "../index.js";
import { type AsyncOptions, all, type Condition, Model, type WhyResult } from "../index.js";
import { candidates } from "./candidates.js";
import { keepApart } from "./model.js";
import { type Clue, formatTuple, type Puzzle } from "./puzzle.js";
import type { PuzzleOptions } from "./solve.js";

/**
 * A model with one condition for each clue: it has a square, which touches that of no later clue. Each unknown has one
 * value past its candidates, for no square at all, so a clue whose condition is dropped is in nobody's way.
 */
function modelByClue(puzzle: Puzzle): Model {
  const options = candidates(puzzle);
  const names = puzzle.clues.map(formatTuple);
  const model = new Model();
  const choices = options.map((squares, clue) => model.int(names[clue], { min: 0, max: squares.length }));
  const demands = options.map((squares, clue): Condition[] => [choices[clue].lessThan(squares.length)]);
  for (const { first, condition } of keepApart(puzzle, options, choices)) demands[first].push(condition);
  for (const [clue, name] of names.entries()) model.require(name, all(demands[clue]));
  return model;
}

function withClues(result: WhyResult, puzzle: Puzzle): WhyResult<Clue> {
  const names = new Set(result.conflict);
  return { ...result, conflict: puzzle.clues.filter((clue) => names.has(formatTuple(clue))) };
}

/** A minimal set of clues that cannot all have a square. The others stay on the board as numbers, but need none. */
export function why(puzzle: Puzzle, options: PuzzleOptions = {}): WhyResult<Clue> {
  return withClues(unriddle.why(modelByClue(puzzle), options), puzzle);
}

/** `why`, keeping the event loop alive while it searches. */
export async function whyAsync(puzzle: Puzzle, options: PuzzleOptions & AsyncOptions = {}): Promise<WhyResult<Clue>> {
  return withClues(await unriddle.whyAsync(modelByClue(puzzle), options), puzzle);
}
