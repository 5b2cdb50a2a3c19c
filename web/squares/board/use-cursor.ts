import { useMemo, useState } from "preact/hooks";
import type { Cell, Puzzle } from "unriddle/squares";
import { keepOnBoard } from "../geometry.js";

/** A cell that stays on the board when that shrinks. It is a new value only when it is set, or the size changes. */
export function useCursor(puzzle: Puzzle): [Cell, (cell: Cell) => void] {
  const [cell, setCell] = useState<Cell>([1, 1]);
  return [useMemo(() => keepOnBoard(puzzle, cell), [cell, puzzle.rows, puzzle.cols]), setCell];
}
