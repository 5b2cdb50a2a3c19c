import type { VNode } from "preact";
import { usePages } from "../pager.js";
import { Scroller } from "../scroller.js";
import type { Cell, Drawing } from "../solver/messages.js";
import { tintOf } from "./tint.js";

const ROWS_PER_PAGE = 60;
const COLUMNS_PER_PAGE = 40;
const NO_COLOURS: Drawing["colours"] = new Map();

interface Props {
  readonly label: string;
  /** What the rows' labels are. */
  readonly corner: string | undefined;
  readonly rows: readonly (string | number)[];
  readonly columns: readonly (string | number)[];
  readonly cellAt: (row: number, column: number) => Cell;
  readonly colours?: Drawing["colours"];
  /** A board has square cells, and marks in place of the words true and false. */
  readonly isBoard?: boolean;
  /** The side of a Sudoku's boxes. */
  readonly box?: number;
}

function range(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}

/** Cells with the labels of their rows and columns. */
export function Table({ label, corner, rows, columns, cellAt, colours = NO_COLOURS, isBoard, box }: Props): VNode {
  const down = usePages(rows.length, ROWS_PER_PAGE, "rows");
  const across = usePages(columns.length, COLUMNS_PER_PAGE, "columns");
  const shownColumns = range(across.start, across.end);
  const edge = (index: number): string | undefined => (box && index > 0 && index % box === 0 ? "box-edge" : undefined);
  return (
    <>
      <Scroller label={label}>
        <table class={isBoard ? "value-grid board" : "value-grid"} style={{ "--columns": shownColumns.length }}>
          <thead>
            <tr>
              {corner && !isBoard ? <th scope="col">{corner}</th> : <td />}
              {shownColumns.map((column) => (
                <th key={column} scope="col">
                  {columns[column]}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {range(down.start, down.end).map((row) => (
              <tr key={row} class={edge(row)}>
                <th scope="row">{rows[row]}</th>
                {shownColumns.map((column) => {
                  const cell = cellAt(row, column);
                  return (
                    <td key={column} class={edge(column)} data-type={typeof cell} {...tintOf(cell, colours)}>
                      {isBoard && typeof cell === "boolean" ? (
                        <span class="visually-hidden">{String(cell)}</span>
                      ) : (
                        String(cell)
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {down.pager}
      {across.pager}
    </>
  );
}
