// Where a square goes when it is pulled out of a clue, by a pointer or by the arrow keys.

import type { Cell, Clue, Puzzle, Square } from "unriddle/squares";
import { clamp } from "../common/clamp.js";

/** Rows down and columns across. */
export type Step = readonly [down: number, across: number];

/** A square that is being drawn: its clue's cell and the opposite corner. They are the same cell until it has a size. */
export interface Draft {
  readonly from: Cell;
  readonly to: Cell;
}

const DIAGONALS: readonly Step[] = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];

export function cellOf([row, column]: Clue | Square): Cell {
  return [row, column];
}

export function isSameCell(first: Cell | Clue, second: Cell | Clue): boolean {
  return first[0] === second[0] && first[1] === second[1];
}

export function clueAt({ clues }: Puzzle, cell: Cell): Clue | undefined {
  return clues.find((clue) => isSameCell(clue, cell));
}

/** The cell of the board that is nearest to `cell`. */
export function keepOnBoard({ rows, cols }: Puzzle, [row, column]: Cell): Cell {
  return [clamp(row, 1, rows), clamp(column, 1, cols)];
}

export function squareOf({ from, to }: Draft): Square | undefined {
  const size = Math.abs(to[0] - from[0]);
  return size > 0 ? [Math.min(from[0], to[0]), Math.min(from[1], to[1]), size] : undefined;
}

/** Every square on the board that has a corner at `from`, by direction and then by size. */
export function draftsFrom(puzzle: Puzzle, from: Cell): Draft[] {
  const drafts: Draft[] = [];
  for (const [down, across] of DIAGONALS) {
    for (let size = 1; ; size++) {
      const to: Cell = [from[0] + down * size, from[1] + across * size];
      if (!isSameCell(to, keepOnBoard(puzzle, to))) break;
      drafts.push({ from, to });
    }
  }
  return drafts;
}

/** The draft whose far corner is nearest to `pointer`, which may lie between cells. Over the clue it has no size. */
export function pullTo(puzzle: Puzzle, from: Cell, pointer: Cell): Draft {
  const empty: Draft = { from, to: from };
  if (Math.max(Math.abs(pointer[0] - from[0]), Math.abs(pointer[1] - from[1])) < 0.5) return empty;
  const distance = ({ to }: Draft): number => Math.hypot(to[0] - pointer[0], to[1] - pointer[1]);
  return draftsFrom(puzzle, from).sort((left, right) => distance(left) - distance(right))[0] ?? empty;
}

/**
 * The draft after an arrow key. Away from the clue it grows, and towards the clue it shrinks, until at size 1 it flips
 * to the other side. It stays as it is where it would leave the board.
 */
export function nudge(puzzle: Puzzle, draft: Draft, step: Step): Draft {
  const { from, to } = draft;
  const axis = step[0] === 0 ? 1 : 0;
  const other = 1 - axis;
  const reach = to[axis] - from[axis];
  const wanted = reach + step[axis] || step[axis];
  const side = Math.sign(to[other] - from[other]);
  const fits = (next: Draft): boolean =>
    next.to[axis] - from[axis] === wanted && (side === 0 || Math.sign(next.to[other] - from[other]) === side);
  return draftsFrom(puzzle, from).find(fits) ?? draft;
}
