import { all, type Condition, type Expression, Model } from "../index.js";
import { candidates } from "./candidates.js";
import { findClashes } from "./clashes.js";
import { formatTuple, type Puzzle, PuzzleError, type Square } from "./puzzle.js";

/** A puzzle as a model, to which conditions or an objective can be added. */
export interface PuzzleModel {
  readonly model: Model;
  /** For each clue, an unknown: the index of its square among its `candidates`. */
  readonly choices: readonly Expression[];
  /** For each clue, the squares that it could have. */
  readonly candidates: readonly (readonly Square[])[];
  /** The squares, in clue order, that the values of `choices` stand for. */
  toSquares(values: readonly number[]): Square[];
}

/**
 * States a puzzle as a model. Candidates obey rules 1 and 2 by themselves, so only rule 3 needs conditions: one for each
 * pair of clues whose candidates clash, named after the two.
 */
export function toModel(puzzle: Puzzle): PuzzleModel {
  const options = candidates(puzzle);
  const names = puzzle.clues.map(formatTuple);
  const model = new Model();
  const choices = options.map((squares, clue) => model.int(names[clue], { min: 0, max: squares.length - 1 }));
  for (const { first, second, condition } of keepApart(puzzle, options, choices)) {
    model.require(`the squares of ${names[first]} and ${names[second]} do not touch`, condition);
  }
  return { model, choices, candidates: options, toSquares: (values) => chosenSquares(options, values) };
}

/** @internal Rule 3, as a condition for each pair of clues, by index, whose candidates clash. */
export function keepApart(
  puzzle: Puzzle,
  options: readonly (readonly Square[])[],
  choices: readonly Expression[],
): { first: number; second: number; condition: Condition }[] {
  // A clue with no candidate settles the question, however large the rest would be.
  if (options.some((squares) => squares.length === 0)) return [];
  const isChosen = options.map((squares, clue) => squares.map((_, index) => choices[clue].equals(index)));
  return findClashes(puzzle, options).map(({ first, second, ruledOut }) => {
    // Conditions over just two unknowns are what the engines turn into bit tables or clauses.
    const conditions: Condition[] = [];
    for (let index = 0; index < options[first].length; index++) {
      const clashing = ruledOut.get(index);
      if (clashing) conditions.push(isChosen[first][index].implies(choices[second].in(clashing).not()));
    }
    return { first, second, condition: all(conditions) };
  });
}

function chosenSquares(options: readonly (readonly Square[])[], values: readonly number[]): Square[] {
  return options.map((squares, clue) => {
    const square = squares[values?.[clue]];
    if (!square)
      throw new PuzzleError(`toSquares() needs the index of a candidate for each of the ${options.length} clues`);
    // A copy, so that changing one solution cannot change the next.
    return [square[0], square[1], square[2]];
  });
}
