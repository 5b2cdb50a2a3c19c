import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Section } from "unriddle/data";
import { abridged, counted } from "../../common/wording.js";
import { Chessboard } from "../chessboard.js";
import { usePages } from "../pager.js";
import { Scroller } from "../scroller.js";
import type { Cell, Drawing } from "../solver/messages.js";
import { Gantt } from "./gantt.js";
import { boxOf, queensOf, type SectionOf, textOf } from "./shapes.js";
import { Table } from "./table.js";
import { tintOf } from "./tint.js";

const TILES_PER_PAGE = 200;
const MOST_PARTS_PER_PAGE = 20;
/** A page has fewer parts where they are large, so that it holds about this many cells. */
const CELLS_PER_PAGE = 5000;
const LONGEST_TEXT = 2000;

type Part = SectionOf<"list" | "table" | "route">;
type Looks = Pick<Drawing, "colours" | "queens">;

function ofKind<Kind extends Section["kind"]>(sections: readonly Section[], ...kinds: Kind[]): SectionOf<Kind>[] {
  return sections.filter((section): section is SectionOf<Kind> => kinds.includes(section.kind as Kind));
}

function cellsIn(part: Part): number {
  if (part.kind === "route") return part.stops.length;
  return part.kind === "table"
    ? part.cells.length * part.columns.labels.length
    : part.index.labels.length * part.arrays.length;
}

/** A solution as a person would draw it: the single values, then the schedules, then each array. */
export function Sections({ sections, ...looks }: Drawing): VNode {
  const [values, schedules, parts] = useMemo(
    () =>
      [ofKind(sections, "value"), ofKind(sections, "schedule"), ofKind(sections, "list", "table", "route")] as const,
    [sections],
  );
  const usualSize =
    parts.reduce((total, part) => total + Math.min(cellsIn(part), CELLS_PER_PAGE / 2), 1) / parts.length;
  const { start, end, pager } = usePages(
    parts.length,
    Math.min(MOST_PARTS_PER_PAGE, Math.ceil(CELLS_PER_PAGE / usualSize)) || 1,
    "arrays",
  );
  return (
    <>
      {values.length > 0 && (
        <Tiles kind="singles" count={values.length} tileAt={(at) => [values[at].name, values[at].value]} />
      )}
      {schedules.length > 0 && <Gantt schedules={schedules} />}
      {parts.slice(start, end).map((part, index) => (
        <Drawn key={start + index} part={part} {...looks} />
      ))}
      {pager}
    </>
  );
}

function Drawn({ part, colours, queens }: Looks & { readonly part: Part }): VNode {
  if (part.kind === "route") return <Route {...part} />;
  if (part.kind === "list") return <List {...part} colours={colours} queens={queens} />;
  const { name, rows, columns, cells } = part;
  const isNumbered = [rows, columns].every(({ labels }) => typeof labels[0] === "number");
  if (isNumbered && isPicture(cells, colours)) {
    return (
      <Figure name={name}>
        <Scroller label={`The picture ${name}`}>
          <pre class="picture">{cells.map((row) => row.join(" ")).join("\n")}</pre>
        </Scroller>
      </Figure>
    );
  }
  const isBoard = isNumbered && cells[0].every((cell) => typeof cell === "boolean" || String(cell).length <= 3);
  return (
    <Figure name={name}>
      <Table
        label={`The table ${name}`}
        corner={rows.title}
        rows={rows.labels}
        columns={columns.labels}
        cellAt={(row, column) => cells[row][column]}
        colours={colours}
        isBoard={isBoard}
        box={isBoard ? boxOf(cells) : undefined}
      />
    </Figure>
  );
}

/** Whether the model draws with characters, such as `+` and `|`, between which a table's lines would only be in the way. */
function isPicture(cells: SectionOf<"table">["cells"], colours: Drawing["colours"]): boolean {
  if (cells.length * cells[0].length > CELLS_PER_PAGE) return false;
  const all = cells.flat();
  const isSign = (cell: Cell): boolean => typeof cell === "string" && !colours.has(cell) && !/[\p{L}\p{N}]/u.test(cell);
  return all.some(isSign) && all.every((cell) => String(cell).length === 1);
}

function Figure({ name, children }: { readonly name: string; readonly children: ComponentChildren }): VNode {
  return (
    <figure class="stack">
      <figcaption>{name}</figcaption>
      {children}
    </figure>
  );
}

function List({ index, arrays, colours, queens }: Looks & SectionOf<"list">): VNode {
  const names = arrays.map(({ name }) => name);
  const [{ name, cells }] = arrays;
  const columns = name === queens ? queensOf(cells) : undefined;
  const caption = abridged(names.join(", "), LONGEST_TEXT);
  if (arrays.length > 1) {
    return (
      <Figure name={caption}>
        <Table
          label={`The table ${caption}`}
          corner={index.title}
          rows={index.labels}
          columns={names}
          cellAt={(row, column) => arrays[column].cells[row]}
          colours={colours}
        />
      </Figure>
    );
  }
  return (
    <Figure name={name}>
      {columns && (
        <Chessboard
          size={columns.length}
          columns={columns}
          label={`Queens in columns ${textOf([...cells], LONGEST_TEXT)}`}
        />
      )}
      {cells.length === 0 && <p class="muted">It has no items.</p>}
      <Tiles kind="items" count={cells.length} tileAt={(at) => [index.labels[at], cells[at]]} colours={colours} />
    </Figure>
  );
}

interface TilesProps extends Partial<Pick<Drawing, "colours">> {
  readonly kind: "singles" | "items";
  readonly count: number;
  readonly tileAt: (index: number) => readonly [label: string | number, value: string | number | boolean];
}

/** Values, each under its label. They wrap to any width. */
function Tiles({ kind, count, tileAt, colours }: TilesProps): VNode {
  const { start, end, pager } = usePages(count, TILES_PER_PAGE, "values");
  return (
    <>
      <dl class={`tiles ${kind}`}>
        {Array.from({ length: end - start }, (_, offset) => tileAt(start + offset)).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd {...(colours && tintOf(value, colours))}>{String(value)}</dd>
          </div>
        ))}
      </dl>
      {pager}
    </>
  );
}

function Route({ name, stops, skipped }: SectionOf<"route">): VNode {
  const { start, end, pager } = usePages(stops.length, TILES_PER_PAGE, "stops");
  return (
    <Figure name={name}>
      <p class="muted small">
        {stops.length > 0
          ? `A round trip of ${counted(stops.length, "stop")}, in the order of the visits.`
          : "No stops."}
      </p>
      <ol class="route" start={start + 1}>
        {stops.slice(start, end).map((stop, offset) => (
          <li key={stop} class={start + offset === 0 ? "home" : undefined}>
            <span>{stop}</span>
          </li>
        ))}
        {end === stops.length && end > 0 && (
          <li class="home again">
            <span>back to {stops[0]}</span>
          </li>
        )}
      </ol>
      {pager}
      {skipped.length > 0 && <p class="muted small">Not visited: {abridged(skipped.join(", "), LONGEST_TEXT)}</p>}
    </Figure>
  );
}
