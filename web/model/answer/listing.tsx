import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { asSentence, grouped } from "../../common/wording.js";
import { textOf } from "../drawing/shapes.js";
import { Solution } from "../drawing/solution.js";
import type { Input } from "../input.js";
import { usePages } from "../pager.js";
import { Scroller } from "../scroller.js";
import type { Drawn, Row } from "../solver/messages.js";
import { useSolver } from "../solver/use-solver.js";
import { DownloadCsv } from "./download-csv.js";

const ROWS_PER_PAGE = 100;
const LONGEST_CELL = 80;
const MOST_COLUMNS = 30;

interface Props {
  readonly rows: readonly Row[];
  /** The solution that is shown in full until the user chooses another. */
  readonly lead: Drawn;
  readonly input: Input;
}

/** Solutions as a table, and the chosen one in full if that shows more. With an objective, the latest leads. */
export function Listing({ rows: found, lead, input }: Props): VNode {
  const [picked, setPicked] = useState<Row>();
  const [drawn, refusal] = useDrawn(picked, input);
  const chosen = drawn ?? lead;
  const hasObjective = lead.objective !== undefined;
  const rows = useMemo(() => (hasObjective ? found.toReversed() : found), [found, hasObjective]);
  const { start, end, pager } = usePages(rows.length, ROWS_PER_PAGE, "solutions");
  const { sections } = lead.drawing;
  const hasDetail = lead.broken || sections.length > MOST_COLUMNS || sections.some(({ kind }) => kind !== "value");
  const marked = picked ?? lead;
  // Progress comes ten times a second, and should not have this drawn again.
  const table = useMemo(
    () => <Table rows={rows.slice(start, end)} chosen={marked} onChoose={hasDetail ? setPicked : undefined} />,
    [rows, start, end, marked, hasDetail],
  );

  return (
    <div class="listing">
      {hasDetail && (
        <div class="chosen">
          <h3>Solution {grouped(chosen.number)}</h3>
          {refusal !== undefined && <p class="notice warning">{asSentence(refusal)}</p>}
          <Solution drawn={chosen} input={input}>
            <DownloadCsv label="Download CSV" input={input} found={() => chosen.solution} />
          </Solution>
        </div>
      )}
      <div class="pages">
        <Scroller key={start} label="Solutions">
          {table}
        </Scroller>
        {pager}
        <div class="toolbar">
          <DownloadCsv label="Download the list" input={input} found={() => rows.map(({ solution }) => solution)} />
        </div>
      </div>
    </div>
  );
}

/** `row` with its drawing, or until that comes the row before; and why there is none, if the solver failed. */
function useDrawn(row: Row | undefined, input: Input): [Drawn | undefined, string | undefined] {
  const [run, controls] = useSolver<"draw">();
  const latest = useRef<Drawn | undefined>(undefined);
  useEffect(() => row && controls.start({ question: "draw", input, found: row.solution }), [controls, input, row]);
  if (row && run?.answer && run.found === row.solution) latest.current = { ...row, drawing: run.answer };
  return [latest.current, run?.refusal];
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
          {Object.entries(chosen.solution)
            .slice(0, MOST_COLUMNS)
            .map(([name, value]) => (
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
                  aria-pressed={row.number === chosen.number}
                  onClick={() => onChoose(row)}
                >
                  {row.number}
                </button>
              ) : (
                row.number
              )}
            </th>
            {row.objective !== undefined && <td>{row.objectives?.join(", ") ?? row.objective}</td>}
            {Object.entries(row.solution)
              .slice(0, MOST_COLUMNS)
              .map(([name, value]) => (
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
