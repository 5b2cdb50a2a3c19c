// The grades as the documentation defines them, sharing nothing with the product.
import type { Difficulty, Puzzle, Square } from "../../src/squares/index.js";
import { squaresFor, touch } from "./boards.js";

/** For each clue, the squares that it has left. */
type Options = readonly (readonly Square[])[];

/** What is left once every clue with a single square has drawn it. */
function afterRound(options: Options): Options {
  return options.map((squares, clue) =>
    squares.filter(
      (square) => !options.some((own, other) => other !== clue && own.length === 1 && touch(own[0], square)),
    ),
  );
}

function failsWithin(options: Options, rounds: number): boolean {
  return (
    options.some((squares) => squares.length === 0) || (rounds > 0 && failsWithin(afterRound(options), rounds - 1))
  );
}

/** `rounds` counts the drawing of a supposed square itself, so 0 allows no supposing at all. */
function isSolved(options: Options, rounds: number): boolean {
  const next = afterRound(options);
  if (next.flat().length < options.flat().length) return isSolved(next, rounds);
  if (options.some((squares) => squares.length === 0)) return false;
  for (const [clue, squares] of options.entries()) {
    const wrong = squares.find((square) => failsWithin(options.with(clue, [square]), rounds));
    if (wrong)
      return isSolved(
        options.with(
          clue,
          squares.filter((square) => square !== wrong),
        ),
        rounds,
      );
  }
  return options.every((squares) => squares.length === 1);
}

export function plainGrade(puzzle: Puzzle): Difficulty | undefined {
  const options = puzzle.clues.map((clue) => squaresFor(puzzle, clue));
  if (isSolved(options, 0)) return "easy";
  if (isSolved(options, 1)) return "medium";
  return isSolved(options, 4) ? "hard" : undefined;
}
