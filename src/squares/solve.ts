// Apart from the other questions, which a bundler can then load later: they bring the counting engines.
import type { AsyncOptions, Options, SolveResult } from "../index.js";
import * as unriddle from "../index.js";
import { type PuzzleModel, toModel } from "./model.js";
import type { Puzzle, Square } from "./puzzle.js";

/** The library's options, but for `show`: a solution is always the squares, in clue order. */
export type PuzzleOptions = Omit<Options, "show">;

/** One solution of the puzzle, if it has any. */
export function solve(puzzle: Puzzle, options: PuzzleOptions = {}): SolveResult<Square[]> {
  const { model, choices, toSquares } = toModel(puzzle);
  return withSquares(unriddle.solve(model, { ...options, show: choices }), toSquares);
}

/** `solve`, keeping the event loop alive while it searches. */
export async function solveAsync(
  puzzle: Puzzle,
  options: PuzzleOptions & AsyncOptions = {},
): Promise<SolveResult<Square[]>> {
  const { model, choices, toSquares } = toModel(puzzle);
  return withSquares(await unriddle.solveAsync(model, { ...options, show: choices }), toSquares);
}

function withSquares(result: SolveResult<number[]>, toSquares: PuzzleModel["toSquares"]): SolveResult<Square[]> {
  return { ...result, solution: result.solution && toSquares(result.solution) };
}
