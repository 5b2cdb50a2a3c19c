import { type Puzzle, type Square, solve } from "unriddle/squares";

export function solvePuzzle(puzzle: Puzzle): Square[] | undefined {
  return solve(puzzle).solution;
}
