// One solution, laid out for reading.
import { oneLine } from "../text/errors.js";
import { widthOf } from "../text/width.js";
import type { Cell } from "./cells.js";
import { drawBare, drawLabelled, textOf } from "./grid.js";
import { isPlain } from "./outline.js";
import type { Section } from "./sections.js";

export const NOTHING_SHOWN = "(no unknowns)";
export const NO_STOPS = "(no stops)";
export const ARROW = " -> ";

/** A longer list is hard to follow by eye, however wide the page. */
const LONGEST_LINE = 100;
const FOLDED_ROW = 10;

type Of<Kind> = Extract<Section, { kind: Kind }>;

export function layOut(sections: readonly Section[], pageWidth = Infinity): string {
  const lines = sections.flatMap((section) => linesOf(section, pageWidth));
  // An empty line is only wanted between two others.
  const kept = lines.filter((line, place) => line !== "" || (place > 0 && Boolean(lines[place + 1])));
  return kept.length > 0 ? kept.join("\n") : NOTHING_SHOWN;
}

function linesOf(section: Section, pageWidth: number): string[] {
  switch (section.kind) {
    case "value":
      return [`${oneLine(section.name)} = ${textOf(section.value)}`];
    case "list":
      return listLines(section, pageWidth);
    case "table":
      return under(`${section.name} =`, tableLines(section, pageWidth - 2));
    case "route":
      return routeLines(section, Math.min(pageWidth, LONGEST_LINE));
    case "schedule":
      return scheduleLines(section);
  }
}

function under(heading: string, lines: readonly string[]): string[] {
  return [oneLine(heading)].concat(lines.map((line) => line && `  ${line}`));
}

/** A short list takes one line. A long one takes a line for each name, or for ten numbers. */
function listLines({ index, arrays }: Of<"list">, pageWidth: number): string[] {
  const { title = "", labels } = index;
  const [{ name, cells }] = arrays;
  if (arrays.length === 1) {
    const items = cells.map((cell, place) => (isPlain(index) ? "" : `${textOf(labels[place])}: `) + textOf(cell));
    const line = `${oneLine(name)} = [${items.join(", ")}]`;
    if (cells.length <= 1 || widthOf(line) <= Math.min(pageWidth, LONGEST_LINE)) return [line];
    if (typeof labels[0] === "number" && cells.length > 2 * FOLDED_ROW)
      return under(`${name} =`, foldedLines(cells, labels[0], pageWidth - 2));
  }
  const rows = labels.map((_, place) => arrays.map((array) => array.cells[place]));
  const margins = { corner: title, rows: labels, columns: arrays.map((array) => array.name) };
  return [""].concat(drawLabelled(rows, margins, pageWidth), "");
}

/** An item's index is that of its row, plus the number above its column. */
function foldedLines(cells: readonly Cell[], first: number, pageWidth: number): string[] {
  const starts = Array.from({ length: Math.ceil(cells.length / FOLDED_ROW) }, (_, row) => row * FOLDED_ROW);
  const rows = starts.map((start) => cells.slice(start, start + FOLDED_ROW));
  const columns = Array.from({ length: FOLDED_ROW }, (_, column) => `+${column}`);
  return drawLabelled(marked(rows), { corner: "", rows: starts.map((start) => first + start), columns }, pageWidth);
}

function tableLines({ rows, columns, cells }: Of<"table">, pageWidth: number): string[] {
  const shown = marked(cells);
  const bare = isPlain(rows) && isPlain(columns) ? drawBare(shown) : undefined;
  if (bare?.every((line) => widthOf(line) <= pageWidth)) return bare;
  return drawLabelled(shown, { corner: rows.title ?? "", rows: rows.labels, columns: columns.labels }, pageWidth);
}

/** The eye finds no pattern in a table of the words true and false. */
function marked(cells: readonly (readonly Cell[])[]): readonly (readonly Cell[])[] {
  if (!cells.every((row) => row.every((cell) => typeof cell === "boolean"))) return cells;
  return cells.map((row) => row.map((cell) => (cell ? "#" : ".")));
}

function routeLines({ name, stops, skipped }: Of<"route">, width: number): string[] {
  const places = stops.concat(stops.slice(0, 1)).map(textOf);
  const route = wrapped(`${oneLine(name)} = `, stops.length > 0 ? places : [NO_STOPS], ARROW, width);
  if (stops.length === 0 || skipped.length === 0) return route;
  return route.concat(wrapped("  not visited: ", skipped.map(textOf), ", ", width));
}

function wrapped(opening: string, items: readonly string[], separator: string, width: number): string[] {
  const lines = [opening];
  let used = widthOf(opening);
  for (const [place, item] of items.entries()) {
    const text = place < items.length - 1 ? item + separator : item;
    used += widthOf(text);
    if (place > 0 && used > width) used = lines[lines.push("    ") - 1].length + widthOf(text);
    lines[lines.length - 1] += text;
  }
  return lines.map((line) => line.trimEnd());
}

/** The order of the tasks on a machine is what its operator needs. A `cumulative` has no such order. */
function scheduleLines({ name, capacity, tasks }: Of<"schedule">): string[] {
  if (capacity !== undefined || tasks.length === 0) return [];
  const margins = { corner: "", rows: tasks.map((task) => task.name), columns: ["from", "to"] };
  const times = tasks.map(({ start, end }) => [start, end]);
  return [""].concat(under(`${name}:`, drawLabelled(times, margins, Infinity)));
}
