// How large the cells are, and which of them are in view.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cell, Puzzle } from "unriddle/squares";
import { clamp } from "../../common/clamp.js";
import { useWindowEvent } from "../../common/use-window-event.js";

/** In pixels: the room for the numbers of rows and columns, and that on the other two sides. */
export const RULER = 22;
export const RIM = 6;
const SMALLEST_UNIT = 9;
/** For a board that has to scroll even with the smallest cells. */
const SCROLLING_UNIT = 22;
const LARGEST_UNIT = 76;
/** Cells of this size suit a finger, so zooming ends there. */
const AMPLE_UNIT = 36;
const ZOOM_STEP = 1.6;

export interface Viewport {
  /** For the element that scrolls. Its parent's width and its own `max-height` are the room that the board has. */
  readonly frame: RefObject<HTMLDivElement | null>;
  /** The side of a cell, in pixels. */
  readonly unit: number;
  readonly canZoomIn: boolean;
  readonly canZoomOut: boolean;
  zoom(steps: number): void;
}

/** Fits the whole board where it can, and scrolls to `sight` whenever that is a new value. */
export function useViewport({ rows, cols }: Puzzle, sight: Cell): Viewport {
  const frame = useRef<HTMLDivElement>(null);
  const [fitted, setFitted] = useState(SMALLEST_UNIT);
  const [level, setLevel] = useState(0);
  /** While zooming, the point of the board to keep in the middle, as shares of its width and height. */
  const middle = useRef<readonly [number, number] | undefined>(undefined);
  const unit = clamp(Math.round(fitted * ZOOM_STEP ** level), fitted, AMPLE_UNIT);

  function measure(): void {
    if (!frame.current?.parentElement) return;
    const width = frame.current.parentElement.clientWidth - RULER - RIM;
    const height = Number.parseFloat(getComputedStyle(frame.current).maxHeight) - RULER - RIM;
    const largest = Math.floor(Math.min(LARGEST_UNIT, width / cols, height / rows));
    setFitted(largest < SMALLEST_UNIT ? SCROLLING_UNIT : largest);
  }

  useWindowEvent("resize", measure);
  useLayoutEffect(() => {
    setLevel(0);
    // The observer reports at once, and again when a scroll bar comes or goes.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (frame.current?.parentElement) observer.observe(frame.current.parentElement);
    measure();
    return () => observer.disconnect();
  }, [rows, cols]);

  useLayoutEffect(() => {
    if (!frame.current || !middle.current) return;
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = frame.current;
    const [across, down] = middle.current;
    frame.current.scrollTo(across * scrollWidth - clientWidth / 2, down * scrollHeight - clientHeight / 2);
    middle.current = undefined;
  }, [unit]);

  useLayoutEffect(() => {
    if (!frame.current) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = frame.current;
    // With the cells next to it.
    const reveal = (line: number, scrolled: number, room: number): number =>
      Math.min((line - 2) * unit, Math.max(scrolled, (line + 1) * unit + RULER + RIM - room));
    frame.current.scrollTo(reveal(sight[1], scrollLeft, clientWidth), reveal(sight[0], scrollTop, clientHeight));
  }, [sight]);

  function zoom(steps: number): void {
    if (!frame.current) return;
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = frame.current;
    middle.current = [(scrollLeft + clientWidth / 2) / scrollWidth, (scrollTop + clientHeight / 2) / scrollHeight];
    setLevel(level + steps);
  }

  return { frame, unit, canZoomIn: unit < AMPLE_UNIT, canZoomOut: unit > fitted, zoom };
}
