// The library's questions, asked of a puzzle's model, with squares for solutions.
import type { AsyncOptions, AsyncSolutions, CountResult, Listing, ListOptions, Solutions } from "../index.js";
import * as unriddle from "../index.js";
import { toModel } from "./model.js";
import type { Puzzle, Square } from "./puzzle.js";
import type { PuzzleOptions } from "./solve.js";

/** The puzzle's solutions, found as they are asked for. */
export function solutions(puzzle: Puzzle, options: PuzzleOptions & ListOptions = {}): Solutions<Square[]> {
  const { model, choices, toSquares } = toModel(puzzle);
  const asked = { ...options, show: choices };
  const listing = asksIfUnique(options)
    ? new unriddle.Solver(model).solutions(asked)
    : unriddle.solutions(model, asked);
  return Object.assign(viewOf(listing), {
    *[Symbol.iterator](): Iterator<Square[]> {
      for (const values of listing) yield toSquares(values);
    },
  });
}

/** `solutions`, for `for await`, keeping the event loop alive while it searches. */
export function solutionsAsync(
  puzzle: Puzzle,
  options: PuzzleOptions & ListOptions & AsyncOptions = {},
): AsyncSolutions<Square[]> {
  const { model, choices, toSquares } = toModel(puzzle);
  const asked = { ...options, show: choices };
  const listing = asksIfUnique(options)
    ? new unriddle.Solver(model).solutionsAsync(asked)
    : unriddle.solutionsAsync(model, asked);
  return Object.assign(viewOf(listing), {
    async *[Symbol.asyncIterator](): AsyncIterator<Square[]> {
      for await (const values of listing) yield toSquares(values);
    },
  });
}

/** The exact number of the puzzle's solutions. */
export function count(puzzle: Puzzle, options: PuzzleOptions = {}): CountResult {
  const { model, choices } = toModel(puzzle);
  return unriddle.count(model, { ...options, show: choices });
}

/** `count`, keeping the event loop alive while it searches. */
export async function countAsync(puzzle: Puzzle, options: PuzzleOptions & AsyncOptions = {}): Promise<CountResult> {
  const { model, choices } = toModel(puzzle);
  return unriddle.countAsync(model, { ...options, show: choices });
}

/** A solver gives each solution at once, where a race of engines looks for dozens before it picks a winner. */
function asksIfUnique(options: ListOptions): boolean {
  return options?.limit === 2;
}

/** The listing's state, which goes on changing as it is iterated. */
function viewOf(listing: Listing): Listing {
  return {
    get status(): Listing["status"] {
      return listing.status;
    },
    get reason(): Listing["reason"] {
      return listing.reason;
    },
    get stats(): Listing["stats"] {
      return listing.stats;
    },
  };
}
