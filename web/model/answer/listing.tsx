import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { grouped } from "../../common/wording.js";
import { Scroller } from "../scroller.js";
import type { Row } from "../solver/messages.js";
import { boardOf, textOf } from "./shapes.js";
import { Solution } from "./solution.js";

const ROWS_PER_PAGE = 100;
const LONGEST_CELL = 80;

/** Solutions as a table. Where they hold arrays, the chosen one is shown in full; with an objective, the latest leads. */
export function Listing({ rows: found }: { readonly rows: readonly Row[] }): VNode {
  const [page, setPage] = useState(0);
  const [picked, setPicked] = useState<Row>();
  const hasObjective = found[0].objective !== undefined;
  const rows = useMemo(() => (hasObjective ? found.toReversed() : found), [found, hasObjective]);
  const chosen = picked ?? rows[0];
  const start = page * ROWS_PER_PAGE;
  const end = Math.min(start + ROWS_PER_PAGE, rows.length);

  // Progress comes ten times a second, and should not have any of this drawn again.
  const detail = useMemo(() => {
    const isTooMuchForTable = Object.entries(chosen.solution).some(
      ([name, value]) => boardOf(name, value) || textOf(value, LONGEST_CELL).length > LONGEST_CELL,
    );
    return isTooMuchForTable && <Solution solution={chosen.solution} />;
  }, [chosen]);
  const table = useMemo(
    () => <Table rows={rows.slice(start, end)} chosen={chosen} onChoose={detail || picked ? setPicked : undefined} />,
    [rows, start, end, chosen, detail, picked],
  );

  return (
    <div class="listing">
      {detail && (
        <div class="chosen">
          <h3>Solution {grouped(chosen.number)}</h3>
          {detail}
        </div>
      )}
      <div class="pages">
        <Scroller key={page} label="Solutions">
          {table}
        </Scroller>
        {rows.length > ROWS_PER_PAGE && (
          <div class="toolbar">
            <button
              type="button"
              class="button"
              aria-disabled={page === 0}
              onClick={() => setPage(Math.max(page - 1, 0))}
            >
              Previous
            </button>
            <button
              type="button"
              class="button"
              aria-disabled={end === rows.length}
              onClick={() => end < rows.length && setPage(page + 1)}
            >
              Next
            </button>
            <span class="muted small">
              {grouped(start + 1)}–{grouped(end)} of {grouped(rows.length)}
            </span>
          </div>
        )}
      </div>
    </div>
  );
}

interface TableProps {
  readonly rows: readonly Row[];
  readonly chosen: Row;
  /** Undefined if choosing a row would show nothing more. */
  readonly onChoose: ((row: Row) => void) | undefined;
}

function Table({ rows, chosen, onChoose }: TableProps): VNode {
  return (
    <table class="solutions">
      <thead>
        <tr>
          <th scope="col">No.</th>
          {chosen.objective !== undefined && <th scope="col">Objective</th>}
          {Object.entries(chosen.solution).map(([name, value]) => (
            <th key={name} scope="col" class={typeof value === "number" ? undefined : "words"}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.number}>
            <th scope="row">
              {onChoose ? (
                <button
                  type="button"
                  aria-label={`Show solution ${row.number}`}
                  aria-pressed={row === chosen}
                  onClick={() => onChoose(row)}
                >
                  {row.number}
                </button>
              ) : (
                row.number
              )}
            </th>
            {row.objective !== undefined && <td>{row.objectives?.join(", ") ?? row.objective}</td>}
            {Object.entries(row.solution).map(([name, value]) => (
              <td key={name} class={typeof value === "number" ? undefined : "words"}>
                {textOf(value, LONGEST_CELL)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
