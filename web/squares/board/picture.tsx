// A position as SVG, in pixels. It knows nothing of input.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type Cell, cornersOf, type Puzzle, type Square } from "unriddle/squares";
import { clamp } from "../../common/clamp.js";
import type { Position } from "../game.js";
import { cellOf } from "../geometry.js";
import type { Marks, Outline, Spot } from "./marks.js";

interface PictureProps extends Position {
  readonly marks: Marks;
  /** The side of a cell. */
  readonly unit: number;
  readonly cursor?: Cell;
}

/** The style sheet has this many colours. They only help the eye to follow a square, and mean nothing. */
const PEN_COUNT = 5;

export function Picture({ puzzle, squares, marks, unit, cursor }: PictureProps): VNode {
  const [width, height] = [puzzle.cols * unit, puzzle.rows * unit];
  const marked = marks.outlines
    .flatMap(({ square, look }) => (look === "wrong" || look === "rejected" ? String(square) : []))
    .join(" ");
  // A large board has thousands of these, and they stay as they are while the cursor moves.
  const [lines, clues] = useMemo(() => {
    const hidden = new Set(marked.split(" "));
    return drawPosition({ puzzle, squares: squares.filter((square) => !hidden.has(String(square))) }, unit);
  }, [puzzle, squares, marked, unit]);
  return (
    <svg
      class={`squares-picture ${marks.isMuted ? "muted-lines" : ""}`}
      width={width}
      height={height}
      style={{ "--pen-width": `${clamp(unit / 11, 1.5, 4)}px` }}
      aria-hidden="true"
    >
      <rect class="paper" width={width} height={height} />
      <path class="grid" d={gridPath(puzzle, unit)} />
      {lines}
      <g>{marks.outlines.map((outline) => drawOutline(outline, unit))}</g>
      {clues}
      <g>{marks.spots.map((spot) => drawSpot(spot, unit))}</g>
      {cursor && (
        <rect class="cursor" x={(cursor[1] - 1) * unit} y={(cursor[0] - 1) * unit} width={unit} height={unit} rx={3} />
      )}
    </svg>
  );
}

/** The middle of a row or a column. */
export function middleOf(line: number, unit: number): number {
  return (line - 0.5) * unit;
}

/** In small cells a disc takes more than its share, to keep its number legible. */
function discRadius(unit: number): number {
  return Math.max(unit * 0.32, Math.min(unit * 0.58, 9));
}

function gridPath({ rows, cols }: Puzzle, unit: number): string {
  const level = Array.from({ length: rows + 1 }, (_, row) => `M0 ${row * unit}h${cols * unit}`);
  const upright = Array.from({ length: cols + 1 }, (_, column) => `M${column * unit} 0v${rows * unit}`);
  return [...level, ...upright].join("");
}

function boxOf([row, column, size]: Square, unit: number): Record<"x" | "y" | "width" | "height", number> {
  return { x: middleOf(column, unit), y: middleOf(row, unit), width: size * unit, height: size * unit };
}

/** The layer of squares and the layer of clues. A clue's disc is hollow until it has a square, and then filled. */
function drawPosition({ puzzle, squares }: Position, unit: number): [VNode, VNode] {
  const pens = new Map(puzzle.clues.map((clue, index) => [String(cellOf(clue)), `pen${index % PEN_COUNT}`]));
  const corners = new Set(squares.flatMap(cornersOf).map(String));
  const radius = discRadius(unit);
  const lines = squares.map((square) => {
    const pen = cornersOf(square).flatMap((corner) => pens.get(String(corner)) ?? [])[0];
    // The casing cuts a gap in the lines below, so that a crossing reads as a bridge.
    return (
      <g key={String(square)} class={`square ${pen}`} data-square={String(square)}>
        <rect class="casing" {...boxOf(square, unit)} />
        <rect {...boxOf(square, unit)} />
      </g>
    );
  });
  const clues = puzzle.clues.map(([row, column, number]) => {
    const key = String([row, column]);
    return (
      <g
        key={key}
        class={`clue ${corners.has(key) ? `done ${pens.get(key)}` : ""}`}
        transform={`translate(${middleOf(column, unit)} ${middleOf(row, unit)})`}
      >
        <circle r={radius} />
        <text dy=".36em" font-size={radius * Math.min(unit < 24 ? 1.5 : 1.25, 2.4 / String(number).length)}>
          {number}
        </text>
      </g>
    );
  });
  return [<g key="lines">{lines}</g>, <g key="clues">{clues}</g>];
}

function drawOutline({ square, look }: Outline, unit: number): VNode {
  const crosses = look === "rejected" ? cornersOf(square) : [];
  return (
    <g class={`outline ${look}`} data-square={String(square)}>
      <rect {...boxOf(square, unit)} />
      {crosses.map(([row, column]) => cross(middleOf(column, unit), middleOf(row, unit), discRadius(unit) / 2.2))}
    </g>
  );
}

function drawSpot({ cell, look }: Spot, unit: number): VNode {
  const [x, y, radius] = [middleOf(cell[1], unit), middleOf(cell[0], unit), discRadius(unit)];
  const ring = radius + Math.max(2.5, unit * 0.08);
  const badge = Math.max(4.5, radius * 0.42);
  const [badgeX, badgeY] = [x + ring * 0.8, y - ring * 0.8];
  return (
    <g class={`spot ${look}`} data-cell={String(cell)}>
      {look === "key" ? (
        <path d={`M${x} ${y - ring}l${ring} ${ring}l${-ring} ${ring}l${-ring} ${-ring}z`} />
      ) : (
        <circle cx={x} cy={y} r={look === "target" ? radius / 3 : ring} />
      )}
      {look === "fault" && (
        <g class="badge">
          <circle cx={badgeX} cy={badgeY} r={badge} />
          {cross(badgeX, badgeY, badge * 0.38)}
        </g>
      )}
    </g>
  );
}

function cross(x: number, y: number, reach: number): VNode {
  const side = 2 * reach;
  return <path d={`M${x - reach} ${y - reach}l${side} ${side}m0 ${-side}l${-side} ${side}`} />;
}
