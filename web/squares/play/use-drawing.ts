// Drawing and erasing squares: by a drag, by two taps, or by keys.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Cell } from "unriddle/squares";
import { ARROWS } from "../board/keys.js";
import { useCursor } from "../board/use-cursor.js";
import type { Gestures } from "../board/use-pointer.js";
import { draw, erase, hasCorner } from "../game.js";
import { clueAt, type Draft, draftsFrom, isSameCell, nudge, pullTo, squareOf } from "../geometry.js";
import type { Session } from "../session.js";

export interface Drawing extends Gestures {
  readonly draft: Draft | undefined;
  readonly cursor: Cell;
  readonly onCursor: (cell: Cell) => void;
  readonly onKey: (key: string) => boolean;
}

export function useDrawing({ game, change, place }: Session): Drawing {
  const { puzzle } = game;
  const [draft, setDraft] = useState<Draft>();
  const [cursor, setCursor] = useCursor(puzzle, place);
  useLayoutEffect(() => setDraft(undefined), [puzzle, game.squares]);

  /** Draws the draft, if it has a size, and leaves the cursor on its clue. */
  function finish(last: Draft): void {
    const square = squareOf(last);
    if (square) change(draw(game, last.from, square));
    setDraft(undefined);
    setCursor(last.from);
  }

  function onTap(cell: Cell, near: Cell | undefined): void {
    const chosen = draft && draftsFrom(puzzle, draft.from).find(({ to }) => isSameCell(to, cell));
    setCursor(near ?? cell);
    if (chosen && !clueAt(puzzle, cell)) finish(chosen);
    else if (!near || (draft && isSameCell(near, draft.from))) setDraft(undefined);
    else if (game.squares.some((square) => hasCorner(square, near))) change(erase(game, near));
    else setDraft({ from: near, to: near });
  }

  function onKeyInDraft(key: string, current: Draft): boolean {
    const step = ARROWS[key];
    if (step) {
      const next = nudge(puzzle, current, step);
      setDraft(next);
      setCursor(next.to);
    } else if (key === "Enter") finish(current);
    else if (key === "Escape") finish({ ...current, to: current.from });
    else return false;
    return true;
  }

  function onKey(key: string): boolean {
    if (draft && onKeyInDraft(key, draft)) return true;
    if (key === "Enter" && clueAt(puzzle, cursor)) setDraft({ from: cursor, to: cursor });
    if (key === "Delete") change(erase(game, draft?.from ?? cursor));
    return key === "Enter" || key === "Delete";
  }

  return {
    draft,
    cursor,
    onKey,
    onTap,
    onCursor(cell): void {
      setDraft(undefined);
      setCursor(cell);
    },
    onDrag(from, pointer, isDropped): void {
      const next = pullTo(puzzle, from, pointer);
      if (isDropped) finish(next);
      else if (!draft || !isSameCell(draft.from, from) || !isSameCell(draft.to, next.to)) setDraft(next);
    },
    onDragCancel: () => setDraft(undefined),
  };
}
