// How solutions look: one to a line in a listing, and laid out for reading when there is only one.
import { appendEntries, jsonNotation, type LinePart, PLAIN } from "../model/line.js";
import type { Shown, Value } from "../model/shown.js";
import { Template } from "./template.js";

const NOTHING_SHOWN = "(no unknowns)";

/** The line for a solution. Its slots are the expressions in `shown`, in `takeApart`'s order, then any objective. */
export function lineTemplate(shown: Shown, hasObjective: boolean, isJson: boolean): Template {
  const parts: LinePart[] = [];
  if (isJson) parts.push('{"solution":{');
  else if (Object.keys(shown).length === 0) parts.push(NOTHING_SHOWN);
  appendEntries(shown, isJson ? jsonNotation() : PLAIN, parts);
  if (isJson) parts.push(...(hasObjective ? ['},"objective":', {}] : ["}"]), "}");
  else if (hasObjective) parts.push("  (objective ", {}, ")");
  parts.push("\n");
  return new Template(parts);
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
  return Array.isArray(value) ? `[${value.map(inline).join(", ")}]` : String(value);
}
