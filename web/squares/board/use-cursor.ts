import { useMemo, useState } from "preact/hooks";
import type { Cell, Puzzle } from "unriddle/squares";
import { keepOnBoard } from "../geometry.js";
import type { Place } from "./use-viewport.js";

/** A cell that stays on the board when that shrinks. It is a new value only when it is set, or the board changes. */
export function useCursor(puzzle: Puzzle, place: Place): [Cell, (cell: Cell) => void] {
  const [moves, setMoves] = useState(0);
  const cursor = useMemo(() => keepOnBoard(puzzle, place.cursor ?? [1, 1]), [moves, place, puzzle.rows, puzzle.cols]);
  function setCursor(cell: Cell): void {
    place.cursor = cell;
    setMoves((before) => before + 1);
  }
  return [cursor, setCursor];
}
