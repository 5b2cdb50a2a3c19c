// What a rung of the ladder is.
import { type Cell, formatTuple } from "../puzzle.js";
import type { Position } from "./position.js";

/** How hard a deduction is. A puzzle's grade is that of the hardest deduction that it needs. */
export type Difficulty = "easy" | "medium" | "hard";

/** @internal Easiest first. */
export const DIFFICULTIES: readonly Difficulty[] = ["easy", "medium", "hard"];

/** @internal One use of a deduction. Clues and candidates are those of a `Position`. */
export interface Finding {
  /** The candidate to draw, or to rule out. */
  readonly candidate: number;
  /** The clue whose open squares the reasoning goes through: the candidate's own, or one that it would leave none. */
  readonly clue: number;
  /** The candidates that would have to be drawn before that clue had none, in order. */
  readonly forced?: readonly number[];
  /** A corner of the candidate that lies on every open square of that clue. */
  readonly cell?: Cell;
}

/**
 * @internal A way of reasoning. It must be sound: what it draws is in every solution, and what it rules out is in none.
 * And what the ladder finds with it, the ladder must still find when more is known, or grades would depend on order.
 */
export interface Deduction {
  readonly name: string;
  readonly difficulty: Difficulty;
  /** What becomes of a finding's candidate. */
  readonly effect: "draw" | "ruleOut";
  /** Every use that the position allows. The position is left as it was. */
  find(position: Position): Finding[];
  /** The reasoning, as a sentence. */
  explain(finding: Finding, position: Position): string;
}

/** @internal "the 3 at (6,6)" */
export function nameClue({ puzzle }: Position, clue: number): string {
  const [row, column, number] = puzzle.clues[clue];
  return `the ${number} at ${formatTuple([row, column])}`;
}

/** @internal "(2,2,4)" */
export function nameSquare({ squares }: Position, candidate: number): string {
  return formatTuple(squares[candidate]);
}

/** @internal The opening of a sentence that rules a candidate out. */
export function cannotHave(position: Position, candidate: number): string {
  const clue = nameClue(position, position.clueOf[candidate]);
  return `T${clue.slice(1)} cannot have the square ${nameSquare(position, candidate)}`;
}
