// What links and saved games have in common: a version, and a position that has to be checked before it is shown.
import { check, type Puzzle, PuzzleError, type Square } from "unriddle/squares";
import { cornerTest, type Position } from "../game.js";

/** Why a link or a saved game cannot be read. The message continues a sentence, as in "This link is damaged: …". */
export class FormatError extends Error {}

export function damaged(fault: string): FormatError {
  return new FormatError(`is damaged: ${fault}`);
}

export function checkVersion(found: unknown, known: number): void {
  if (found === known) return;
  if (Number.isInteger(found) && Number(found) > known) throw new FormatError("needs a newer version of unriddle");
  throw damaged("it has no format version");
}

/** The position, if the values make one. Otherwise throws a `FormatError`. */
export function toPosition(puzzleValue: unknown, squaresValue: unknown): Position {
  const [puzzle, squares] = [puzzleValue as Puzzle, squaresValue as Square[]];
  try {
    const stray = check(puzzle, squares).find(({ kind }) => kind === "offBoard");
    if (stray) throw damaged(stray.message);
  } catch (error) {
    throw error instanceof PuzzleError ? damaged(error.message) : error;
  }
  if (!squares.every(cornerTest(puzzle))) throw damaged("one of its squares belongs to no clue");
  return { puzzle: { rows: puzzle.rows, cols: puzzle.cols, clues: puzzle.clues }, squares };
}
