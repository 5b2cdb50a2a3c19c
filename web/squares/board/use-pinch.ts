// Zooming the board alone, by two fingers or by the wheel with Ctrl, which is also how a trackpad's pinch arrives.
import { useRef } from "preact/hooks";
import type { Cell } from "unriddle/squares";
import { clamp } from "../../common/clamp.js";
import type { Point, Viewport } from "./use-viewport.js";

type Handlers = Record<`onTouch${"Start" | "Move" | "End" | "Cancel"}`, (event: TouchEvent) => void> & {
  readonly onWheel: (event: WheelEvent) => void;
};

/** The most that one turn of the wheel zooms by. */
const WHEEL_STEP = 1.25;

/** The handlers for the frame. Where the board has no zoom of its own there are none, and the browser zooms the page. */
export function usePinch({ unit, canZoomIn, canZoomOut, cellAt, zoomTo }: Viewport): Partial<Handlers> {
  /** The place that the fingers took hold of, and how many cells lay between them. */
  const grip = useRef<{ readonly cell: Cell; readonly span: number } | undefined>(undefined);
  if (!canZoomIn && !canZoomOut) return {};

  function onTouch(event: TouchEvent): void {
    if (event.touches.length !== 2) {
      grip.current = undefined;
      return;
    }
    if (event.cancelable) event.preventDefault();
    const [first, second] = event.touches;
    const middle: Point = { x: (first.clientX + second.clientX) / 2, y: (first.clientY + second.clientY) / 2 };
    const gap = Math.max(1, Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY));
    if (grip.current) zoomTo(gap / grip.current.span, grip.current.cell, middle);
    else grip.current = { cell: cellAt(middle), span: gap / unit };
  }

  return {
    onTouchStart: onTouch,
    onTouchMove: onTouch,
    onTouchEnd: onTouch,
    onTouchCancel: onTouch,
    onWheel(event): void {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const wanted = unit * clamp(Math.exp(-event.deltaY / 100), 1 / WHEEL_STEP, WHEEL_STEP);
      // Cells are whole pixels, and a slow pinch must still change them.
      zoomTo(event.deltaY < 0 ? Math.ceil(wanted) : Math.floor(wanted), cellAt(event), event);
    },
  };
}
