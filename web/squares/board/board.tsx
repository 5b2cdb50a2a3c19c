// The board that one plays or sets on: the picture, with rulers, zoom, a cursor, and its tools below.
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Cell } from "unriddle/squares";
import { counted } from "../../common/wording.js";
import { IconButton } from "../controls.js";
import type { Position } from "../game.js";
import { moveCursor, nameKey } from "./keys.js";
import type { Marks } from "./marks.js";
import { middleOf, Picture } from "./picture.js";
import { usePinch } from "./use-pinch.js";
import { type Gestures, usePointer } from "./use-pointer.js";
import { type Place, RIM, RULER, useViewport } from "./use-viewport.js";

interface BoardProps extends Position, Gestures {
  readonly marks: Marks;
  readonly place: Place;
  /** It is kept in view, and shown while the keyboard is in use. */
  readonly cursor: Cell;
  readonly onCursor: (cell: Cell) => void;
  /** Hears each key first, as `nameKey` names it, and says whether it has dealt with it. */
  readonly onKey: (key: string) => boolean;
  /** For screen readers: how to use the keys, and what is at the cursor. */
  readonly instructions: string;
  readonly speech: string;
  /** The tools. */
  readonly children: ComponentChildren;
}

const BOARD_ID = "squares-board";
/** In smaller cells, only every fifth row and column is numbered. */
const NUMBERED_UNIT = 17;

/** For a control that goes away when it is used, and would take the focus with it. */
export function focusBoard(): void {
  document.getElementById(BOARD_ID)?.focus({ preventScroll: true });
}

export function Board(props: BoardProps): VNode {
  const { puzzle, squares, marks, cursor } = props;
  const viewport = useViewport(puzzle, cursor, props.place);
  const { unit, canZoomIn, canZoomOut } = viewport;
  const pointer = usePointer(puzzle, viewport, props);
  const pinch = usePinch(viewport);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = nameKey(event);
    if (!props.onKey(key)) {
      const next = moveCursor(puzzle, cursor, key);
      if (!next) return;
      props.onCursor(next);
    }
    event.preventDefault();
  }

  return (
    <section class="card squares-table" aria-label="Board">
      <div class="squares-room">
        <div
          id={BOARD_ID}
          class="squares-frame"
          ref={viewport.frame}
          role="application"
          aria-label={`${puzzle.rows} by ${puzzle.cols} board with ${counted(puzzle.clues.length, "number")}`}
          aria-describedby="squares-instructions"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the focus, to be given the keys
          tabIndex={0}
          onKeyDown={onKeyDown}
          {...pinch}
        >
          <div class="squares-sheet" style={{ "--ruler": `${RULER}px`, "--rim": `${RIM}px` }}>
            <div class="squares-ruler corner" />
            <Ruler side="top" length={puzzle.cols} unit={unit} />
            <Ruler side="left" length={puzzle.rows} unit={unit} />
            <div class="squares-cells" {...pointer}>
              <Picture puzzle={puzzle} squares={squares} marks={marks} unit={unit} cursor={cursor} />
            </div>
          </div>
        </div>
      </div>
      <p id="squares-instructions" hidden>
        Arrow keys move. N and P go to the next and the previous number. {props.instructions}
      </p>
      <p class="visually-hidden" aria-live="polite" aria-atomic="true">
        {props.speech}
      </p>
      <div class="toolbar">
        {props.children}
        {(canZoomIn || canZoomOut) && (
          <div class="squares-zoom">
            <IconButton icon="zoomOut" label="Zoom out" onClick={() => viewport.zoom(-1)} isOff={!canZoomOut} />
            <IconButton icon="zoomIn" label="Zoom in" onClick={() => viewport.zoom(1)} isOff={!canZoomIn} />
          </div>
        )}
      </div>
    </section>
  );
}

interface RulerProps {
  readonly side: "top" | "left";
  readonly length: number;
  readonly unit: number;
}

function Ruler({ side, length, unit }: RulerProps): VNode {
  return useMemo(() => {
    const [along, across] = side === "top" ? ["x", "y"] : ["y", "x"];
    const [width, height] = side === "top" ? [length * unit, RULER] : [RULER, length * unit];
    const lines = Array.from({ length }, (_, index) => index + 1);
    return (
      <svg class={`squares-ruler ${side}`} width={width} height={height} aria-hidden="true">
        {lines
          .filter((line) => unit >= NUMBERED_UNIT || line === 1 || line % 5 === 0)
          .map((line) => (
            <text key={line} {...{ [along]: middleOf(line, unit), [across]: RULER / 2 - 1 }} dy=".36em">
              {line}
            </text>
          ))}
      </svg>
    );
  }, [side, length, unit]);
}
