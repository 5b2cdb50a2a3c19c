// How solutions look: one to a line in a listing, and laid out for reading when there is only one.
import { appendEntries, jsonNotation, type LinePart, PLAIN } from "../model/line.js";
import { numberText } from "../model/number-text.js";
import type { Shown, Value } from "../model/shown.js";
import type { Score } from "../solve/types.js";
import { Template } from "./template.js";

const NOTHING_SHOWN = "(no unknowns)";

/** The line for a solution. Its slots are the expressions in `shown`, in `takeApart`'s order. With an objective, `lineEnd` ends it. */
export function lineTemplate(shown: Shown, hasObjective: boolean, isJson: boolean): Template {
  const parts: LinePart[] = [];
  if (isJson) parts.push('{"solution":{');
  else if (Object.keys(shown).length === 0) parts.push(NOTHING_SHOWN);
  appendEntries(shown, isJson ? jsonNotation() : PLAIN, parts);
  if (!hasObjective) parts.push(isJson ? "}}\n" : "\n");
  return new Template(parts);
}

/** What follows a solution's values on its line, if there is an objective. */
export function lineEnd({ objective, objectives, broken }: Score, isJson: boolean): string {
  if (isJson) return `},${JSON.stringify({ objective, objectives, broken }).slice(1)}\n`;
  return `  (${objectives ? `objectives ${objectives.map(numberText).join(", ")}` : `objective ${numberText(objective ?? 0)}`})\n`;
}

/** A solution with each name on its own line, and arrays of rows as grids. */
export function layOut(solution: Readonly<Record<string, Value>>): string {
  const lines = Object.entries(solution).map(([name, value]) =>
    isGrid(value) ? `${name} =\n${drawGrid(value)}` : `${name} = ${inline(value)}`,
  );
  return lines.length === 0 ? NOTHING_SHOWN : lines.join("\n");
}

function isGrid(value: Value): value is Value[][] {
  return Array.isArray(value) && value.length > 0 && value.every((row) => Array.isArray(row) && row.length > 0);
}

function drawGrid(rows: readonly Value[][]): string {
  const cells = rows.map((row) => row.map(inline));
  const width = cells.flat().reduce((widest, cell) => Math.max(widest, cell.length), 0);
  const align = (cell: string): string => (typeof rows[0][0] === "number" ? cell.padStart(width) : cell.padEnd(width));
  return cells.map((row) => `  ${row.map(align).join(" ")}`.trimEnd()).join("\n");
}

function inline(value: Value): string {
  if (typeof value === "number") return numberText(value);
  return Array.isArray(value) ? `[${value.map(inline).join(", ")}]` : String(value);
}
