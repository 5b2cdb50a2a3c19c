// A solution as the lists, tables and routes in which a person would read it.
import { type Cell, cellOf } from "./cells.js";
import { type Branch, type Index, isFlat, isPlain, itemName, type Label, type Outline, type Shape } from "./outline.js";
import { walk } from "./routes.js";
import { type ScheduleSection, schedulesOf } from "./schedules.js";

/** A part of a solution, as plain data to draw. Later versions may add kinds. */
export type Section = ValueSection | ListSection | TableSection | RouteSection | ScheduleSection;

interface ValueSection {
  readonly kind: "value";
  readonly name: string;
  readonly value: Cell;
}

/** An array of single values; or several that follow one another and have the same labels, to be read side by side. */
interface ListSection {
  readonly kind: "list";
  readonly index: Index;
  readonly arrays: readonly { readonly name: string; readonly cells: readonly Cell[] }[];
}

/** An array of rows. One of more dimensions has a table for each of its leading indices, named as in `shift[ana]`. */
interface TableSection {
  readonly kind: "table";
  readonly name: string;
  readonly rows: Index;
  readonly columns: Index;
  readonly cells: readonly (readonly Cell[])[];
}

/** The array of a `circuit` or a `subcircuit`. The route returns from its last stop to its first. */
interface RouteSection {
  readonly kind: "route";
  readonly name: string;
  readonly stops: readonly Label[];
  readonly skipped: readonly Label[];
}

/** @internal The shown values in their order, and then the schedules. */
export function sectionsOf(outline: Outline, values: ArrayLike<number>): Section[] {
  const sections: Section[] = [];
  const cellAt = (position: Shape): Cell => cellOf(outline.leaves[position as number], values[position as number]);
  let list: { readonly kind: "list"; readonly index: Index; arrays: ListSection["arrays"][number][] } | undefined;

  function add(name: string, shape: Shape, isWhole: boolean): void {
    if (typeof shape === "number") {
      sections.push({ kind: "value", name, value: cellAt(shape) });
      return;
    }
    const { index, items } = shape;
    const route = routeOf(name, shape, values);
    if (route) sections.push(route);
    else if (isFlat(shape)) {
      if (!isWhole || !list || list !== sections.at(-1) || list.index !== index || isPlain(index)) {
        list = { kind: "list", index, arrays: [] };
        sections.push(list);
      }
      list.arrays.push({ name, cells: items.map(cellAt) });
      if (!isWhole) list = undefined;
    } else if (isTable(items)) {
      const cells = items.map((row) => row.items.map(cellAt));
      sections.push({ kind: "table", name, rows: index, columns: items[0].index, cells });
    } else for (const [place, item] of items.entries()) add(itemName(name, shape, place), item, false);
  }

  for (const [name, shape] of outline.entries) add(name, shape, true);
  return sections.concat(schedulesOf(outline, values));
}

function isTable(rows: readonly Shape[]): rows is readonly Branch[] {
  const { index } = rows[0] as Branch;
  return rows.every((row) => isFlat(row) && row.index === index && row.items.length > 0 && !row.tour);
}

function routeOf(name: string, array: Branch, values: ArrayLike<number>): RouteSection | undefined {
  const places = array.tour && walk(array.tour, values, array.items[0] as number);
  if (!places) return undefined;
  const labels = array.index.labels;
  const visited = new Set(places);
  const skipped = labels.filter((_, place) => !visited.has(place));
  return { kind: "route", name, stops: places.map((place) => labels[place]), skipped };
}
