// What is drawn over a board's squares. Each look has a line or a shape of its own, so that none rests on colour.
import type { Cell, Square, Violation } from "unriddle/squares";

export interface Outline {
  readonly square: Square;
  /**
   * - `draft`: being drawn. `advised`: what a hint says to draw.
   * - `wrong`: breaks a rule. `rejected`: ruled out, or to be erased.
   * - `supposed`: would follow, or belongs to another solution. `option`: still open to a clue.
   */
  readonly look: "draft" | "advised" | "wrong" | "rejected" | "supposed" | "option";
}

export interface Spot {
  readonly cell: Cell;
  /** `fault`: a rule is broken here. `focus`: look here. `key`: an argument turns on it. `target`: a far corner. */
  readonly look: "fault" | "focus" | "key" | "target";
}

export interface Marks {
  /** A drawn square that is `wrong` or `rejected` here loses its own line. */
  readonly outlines: readonly Outline[];
  readonly spots: readonly Spot[];
  /** Whether the drawn squares step back, to let the marks stand out. */
  readonly isMuted?: boolean;
}

export function outlines(look: Outline["look"], squares: readonly Square[]): Outline[] {
  return squares.map((square) => ({ square, look }));
}

export function spots(look: Spot["look"], cells: readonly Cell[]): Spot[] {
  return cells.map((cell) => ({ cell, look }));
}

export function markConflicts(conflicts: readonly Violation[]): Marks {
  const squares = new Map(conflicts.flatMap((conflict) => conflict.squares).map((square) => [String(square), square]));
  const cells = conflicts.flatMap((conflict) => conflict.cells);
  return { outlines: outlines("wrong", [...squares.values()]), spots: spots("fault", cells) };
}
