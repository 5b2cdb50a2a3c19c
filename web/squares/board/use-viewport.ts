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
/** A board whose cells fit at this size needs no zoom. */
const AMPLE_UNIT = 36;
/** Cells of this size suit a finger, so zooming ends there. */
const ZOOMED_UNIT = 48;
const ZOOM_STEP = 1.6;
const SLIVER = 0.2;

/** In pixels, from the top left of the window. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** How the player is looking at a puzzle. The page keeps it, so that it lasts from one mode to the other. */
export interface Place {
  /** The side of a cell that was asked for. */
  unit?: number;
  scroll?: ScrollToOptions;
  /** Where work was last done. */
  cursor?: Cell;
}

export interface Viewport {
  /** For the element that scrolls. Its parent's width and its own `max-height` are the room that the board has. */
  readonly frame: RefObject<HTMLDivElement | null>;
  /** The side of a cell, in pixels. */
  readonly unit: number;
  readonly canZoomIn: boolean;
  readonly canZoomOut: boolean;
  /** The row and column at a point, as fractions. They may lie off the board. */
  cellAt(point: Point): Cell;
  /** Makes the cells as near to `unit` as they may be, and brings `cell`, which may be fractions, under `point`. */
  zoomTo(unit: number, cell: Cell, point: Point): void;
  /** Zooms about the cursor if that is in view, and otherwise about the middle of the view. */
  zoom(steps: number): void;
  /** Keeps the next move of the cursor from scrolling. Under a pointer, the board must hold still. */
  holdStill(): void;
}

/** Fits the whole board where it can, and scrolls to `cursor` whenever that is a new value. */
export function useViewport({ rows, cols }: Puzzle, cursor: Cell, place: Place): Viewport {
  const frame = useRef<HTMLDivElement>(null);
  const [fitted, setFitted] = useState<number>();
  const [, setZoom] = useState<object>();
  /** What to do to the scrolling, once the board is drawn at its size. */
  const pending = useRef<(() => void) | undefined>(undefined);
  const isStill = useRef(true);
  const least = fitted ?? SMALLEST_UNIT;
  const most = least < AMPLE_UNIT ? ZOOMED_UNIT : least;
  const unit = clamp(place.unit ?? least, least, most);

  function measure(): void {
    if (!frame.current?.parentElement) return;
    const width = frame.current.parentElement.clientWidth - RULER - RIM;
    const height = Number.parseFloat(getComputedStyle(frame.current).maxHeight) - RULER - RIM;
    const largest = Math.floor(Math.min(LARGEST_UNIT, width / cols, height / rows));
    setFitted(largest < SMALLEST_UNIT ? SCROLLING_UNIT : largest);
  }

  useWindowEvent("resize", measure);
  useLayoutEffect(() => {
    // The observer reports at once, and again when a scroll bar comes or goes.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (frame.current?.parentElement) observer.observe(frame.current.parentElement);
    measure();
    return () => observer.disconnect();
  }, [rows, cols]);

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element || fitted === undefined) return;
    element.scrollTo(place.scroll ?? { left: 0, top: 0 });
    return () => {
      place.scroll = { left: element.scrollLeft, top: element.scrollTop };
    };
  }, [place, fitted === undefined]);

  useLayoutEffect(() => {
    pending.current?.();
    pending.current = undefined;
  });

  useLayoutEffect(() => {
    if (!isStill.current) reveal(cursor, unit);
    isStill.current = false;
  }, [cursor]);

  /** Scrolls no further than shows the cell, with the cells next to it. */
  function reveal([row, column]: Cell, side: number): void {
    if (!frame.current) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = frame.current;
    const nearest = (line: number, scrolled: number, room: number): number =>
      Math.min((line - 2) * side, Math.max(scrolled, (line + 1) * side + RULER + RIM - room));
    frame.current.scrollTo(nearest(column, scrollLeft, clientWidth), nearest(row, scrollTop, clientHeight));
  }

  function pointAt([row, column]: Cell, side: number): Point {
    const { left = 0, top = 0 } = frame.current?.firstElementChild?.getBoundingClientRect() ?? {};
    return { x: left + RULER + (column - 0.5) * side, y: top + RULER + (row - 0.5) * side };
  }

  function cellAt({ x, y }: Point): Cell {
    const origin = pointAt([0, 0], unit);
    return [(y - origin.y) / unit, (x - origin.x) / unit];
  }

  /** Gives the side that the cells will have. */
  function resize(wanted: number): number {
    const side = clamp(Math.round(wanted), least, most);
    place.unit = side > least ? side : undefined;
    setZoom({});
    return side;
  }

  function bringUnder(point: Point, cell: Cell, side: number): void {
    const { x, y } = pointAt(cell, side);
    frame.current?.scrollBy(x - point.x, y - point.y);
  }

  function zoomTo(wanted: number, cell: Cell, point: Point): void {
    const side = resize(wanted);
    pending.current = () => bringUnder(point, cell, side);
  }

  function zoom(steps: number): void {
    const element = frame.current;
    if (!element) return;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const at = pointAt(cursor, unit);
    const isInView = at.x > left + RULER && at.x < right && at.y > top + RULER && at.y < bottom;
    const followsCursor = place.cursor !== undefined && isInView;
    const point = followsCursor ? at : { x: (left + RULER + right) / 2, y: (top + RULER + bottom) / 2 };
    const cell = cellAt(point);
    const wanted = unit * ZOOM_STEP ** steps;
    // A step that would leave only a sliver to go takes that too.
    const end = steps > 0 ? most : least;
    const side = resize(Math.abs(wanted / end - 1) < SLIVER ? end : wanted);
    pending.current = () => {
      // The frame may change its height, and the buttons below it must stay under the finger.
      if (matchMedia("(pointer: coarse)").matches) scrollBy(0, element.getBoundingClientRect().bottom - bottom);
      bringUnder(point, cell, side);
      if (followsCursor) reveal(cursor, side);
    };
  }

  return {
    frame,
    unit,
    canZoomIn: unit < most,
    canZoomOut: unit > least,
    cellAt,
    zoomTo,
    zoom,
    holdStill(): void {
      isStill.current = true;
    },
  };
}
