// Turns presses of a mouse, a pen or a finger into taps on cells and drags from clues.

import type { TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import type { Cell, Puzzle } from "unriddle/squares";
import { clamp } from "../../common/clamp.js";
import { useWindowEvent } from "../../common/use-window-event.js";
import { cellOf, keepOnBoard } from "../geometry.js";
import type { Point, Viewport } from "./use-viewport.js";

export interface Gestures {
  /** `near` is the clue that the press was on or close to, if any. */
  readonly onTap: (cell: Cell, near: Cell | undefined) => void;
  /** `pointer` is in cells, and may lie between them or off the board. */
  readonly onDrag: (from: Cell, pointer: Cell, isDropped: boolean) => void;
  readonly onDragCancel: () => void;
  /** Whether a finger must land in a clue's own cell to drag from it. */
  readonly isExact?: boolean;
}

interface Press {
  readonly start: Cell;
  readonly clue: Cell | undefined;
  /** Where it is now, once it has moved further than a tap may slip. */
  point?: Point;
  /** Whether it is the second of a double click. */
  isRepeat?: boolean;
}

type PointerOnBoard = TargetedPointerEvent<HTMLElement>;
type Handlers = Record<`onPointer${"Down" | "Move" | "Up" | "Cancel"}`, (event: PointerOnBoard) => void> & {
  readonly onMouseDown: (event: MouseEvent) => void;
  readonly onTouchStart: (event: TouchEvent) => void;
};

/** In pixels: how far from a clue a finger may land, and how far a tap may slip. */
const FINGER_REACH = 16;
const LEAST_SLIP = 6;
/** The share of its way into the edge that a held drag scrolls by, in each frame. */
const CREEP = 0.15;

/** The handlers for an element that covers just the cells. */
export function usePointer(puzzle: Puzzle, { unit, frame, cellAt, holdStill }: Viewport, gestures: Gestures): Handlers {
  const press = useRef<Press | undefined>(undefined);
  const nextFrame = useRef(0);

  function cancel(): void {
    if (press.current?.clue) gestures.onDragCancel();
    press.current = undefined;
  }

  useWindowEvent("keydown", ({ key }) => key === "Escape" && cancel());

  function clueNear(place: Cell, reach: number): Cell | undefined {
    const near = puzzle.clues.map(cellOf).filter((cell) => distance(cell, place) <= reach);
    return near.sort((left, right) => distance(left, place) - distance(right, place))[0];
  }

  /** Follows a drag. For as long as that is held at the edge of a zoomed board, the board scrolls. */
  function follow(): void {
    const { clue, point } = press.current ?? {};
    if (!frame.current || !clue || !point) return;
    const { scrollLeft, scrollTop } = frame.current;
    const { left, right, top, bottom } = frame.current.getBoundingClientRect();
    const excess = (at: number, low: number, high: number): number => at - clamp(at, low + unit, high - unit);
    frame.current.scrollBy(excess(point.x, left, right) * CREEP, excess(point.y, top, bottom) * CREEP);
    gestures.onDrag(clue, cellAt(point), false);
    cancelAnimationFrame(nextFrame.current);
    if (frame.current.scrollLeft === scrollLeft && frame.current.scrollTop === scrollTop) return;
    nextFrame.current = requestAnimationFrame(() => latestFollow.current());
  }
  const latestFollow = useRef(follow);
  latestFollow.current = follow;

  return {
    onPointerDown(event): void {
      // A second finger begins a pinch.
      if (!event.isPrimary) cancel();
      if (!event.isPrimary || event.button !== 0) return;
      // A finger that puts away the keyboard on the screen means nothing more.
      if (event.pointerType === "touch" && document.activeElement?.matches("input.field")) {
        frame.current?.focus({ preventScroll: true });
        return;
      }
      const start = cellAt(event);
      const reach = Math.max(0.5, event.pointerType === "touch" && !gestures.isExact ? FINGER_REACH / unit : 0);
      press.current = { start, clue: clueNear(start, reach) };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    // The second click of a double click is no tap: the first may have closed a dialog that lay over the board.
    onMouseDown(event): void {
      if (press.current) press.current.isRepeat = event.detail > 1;
    },
    // A finger on a clue draws. Anywhere else it scrolls, as it does on the rest of the page.
    onTouchStart(event): void {
      if (press.current?.clue && event.cancelable) event.preventDefault();
    },
    onPointerMove(event): void {
      if (!event.isPrimary || !press.current) return;
      const slip = distance(cellAt(event), press.current.start);
      if (!press.current.point && slip <= Math.max(0.3, LEAST_SLIP / unit)) return;
      press.current.point = { x: event.x, y: event.y };
      follow();
    },
    onPointerUp(event): void {
      if (!event.isPrimary || !press.current) return;
      const { start, clue, point, isRepeat } = press.current;
      const hasMoved = point !== undefined;
      press.current = undefined;
      if (isRepeat && !hasMoved) return;
      if (!hasMoved || clue) holdStill();
      if (!hasMoved) gestures.onTap(keepOnBoard(puzzle, [Math.round(start[0]), Math.round(start[1])]), clue);
      else if (clue) gestures.onDrag(clue, cellAt(event), true);
    },
    onPointerCancel(event): void {
      if (event.isPrimary) cancel();
    },
  };
}

/** The greater of the distances down and across. */
function distance(first: Cell, second: Cell): number {
  return Math.max(Math.abs(first[0] - second[0]), Math.abs(first[1] - second[1]));
}
