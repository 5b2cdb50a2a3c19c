import type { VNode } from "preact";
import "./chessboard.css";

/** A crown, in a square of side 1. */
const CROWN = "M.27 .68.18 .32.37 .48.5 .22.63 .48.82 .32.73 .68zM.27 .73h.46v.08h-.46z";
const CELL_REM = 2.75;

interface Props {
  readonly size: number;
  /** The column of the queen in each of the first rows, from 0. */
  readonly columns: readonly number[];
  readonly label: string;
  /** The row that the search is at. */
  readonly row?: number;
  /** The columns of that row that are done with. */
  readonly triedBefore?: number;
  /** The rows whose queens break a condition. */
  readonly culprits?: readonly number[];
}

export function Chessboard({ size, columns, label, row, triedBefore = 0, culprits = [] }: Props): VNode {
  const lines = Array.from({ length: size }, (_, line) => line);
  // With the even-odd rule, stripes across stripes make a chequer.
  const stripes = lines
    .filter((line) => line % 2 === 1)
    .map((line) => `M${line} 0h1v${size}h-1zM0 ${line}h${size}v1H0z`);
  return (
    <svg
      class="chessboard"
      role="img"
      aria-label={label}
      viewBox={`0 0 ${size} ${size}`}
      style={{ maxWidth: `min(${Math.max(size, 5) * CELL_REM}rem, 30rem)` }}
    >
      <path class="dark-squares" d={stripes.join("")} />
      {row !== undefined && (
        <rect class="current-row" x={0.03} y={row + 0.03} width={size - 0.06} height={0.94} rx={0.08} />
      )}
      {row !== undefined &&
        lines
          .slice(0, triedBefore)
          .map((column) => <circle key={column} class="tried" cx={column + 0.5} cy={row + 0.5} r={0.07} />)}
      <polyline class="attack" points={culprits.map((at) => `${columns[at] + 0.5},${at + 0.5}`).join(" ")} />
      {columns.map((column, at) => (
        <g key={at} class={culprits.includes(at) ? "queen culprit" : "queen"} transform={`translate(${column} ${at})`}>
          <path d={CROWN} />
        </g>
      ))}
    </svg>
  );
}
