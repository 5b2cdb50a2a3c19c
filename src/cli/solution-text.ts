// How solutions look: one to a line in a listing, and laid out for reading when there is only one.
import { Choice, Condition, Expression } from "../model/expression.js";
import type { Shown, Value } from "../model/shown.js";
import { type Slot, Template } from "./template.js";

const NOTHING_SHOWN = "(no unknowns)";
const TRUTHS: readonly string[] = ["false", "true"];

/** The punctuation of a line. */
interface Notation {
  readonly comma: string;
  readonly key: (name: string) => string;
  readonly names: (names: readonly string[]) => readonly string[];
}

const PLAIN: Notation = { comma: ", ", key: (name) => `${name} = `, names: (names) => names };

function jsonNotation(): Notation {
  // Unknowns that share their names must share the quoted names too, or the template would hold a copy for each.
  const quoted = new Map<readonly string[], string[]>();
  return {
    comma: ",",
    key: (name) => `${JSON.stringify(name)}:`,
    names(names) {
      const list = quoted.get(names) ?? names.map((name) => JSON.stringify(name));
      quoted.set(names, list);
      return list;
    },
  };
}

/** The line for a solution. Its slots are the expressions in `shown`, in `takeApart`'s order, then any objective. */
export function lineTemplate(shown: Shown, hasObjective: boolean, isJson: boolean): Template {
  const parts: (string | Slot)[] = [];
  if (isJson) parts.push('{"solution":{');
  else if (Object.keys(shown).length === 0) parts.push(NOTHING_SHOWN);
  appendEntries(shown, isJson ? jsonNotation() : PLAIN, parts);
  if (isJson) parts.push(...(hasObjective ? ['},"objective":', {}] : ["}"]), "}");
  else if (hasObjective) parts.push("  (objective ", {}, ")");
  parts.push("\n");
  return new Template(parts);
}

function appendEntries(shown: Shown, notation: Notation, parts: (string | Slot)[]): void {
  Object.entries(shown).forEach(([name, part], index) => {
    if (index > 0) parts.push(notation.comma);
    if (!Array.isArray(shown)) parts.push(notation.key(name));
    append(part, notation, parts);
  });
}

function append(shown: Shown, notation: Notation, parts: (string | Slot)[]): void {
  if (shown instanceof Choice) parts.push({ names: notation.names(shown.names) });
  else if (shown instanceof Expression) parts.push(shown instanceof Condition ? { names: TRUTHS } : {});
  else {
    parts.push(Array.isArray(shown) ? "[" : "{");
    appendEntries(shown, notation, parts);
    parts.push(Array.isArray(shown) ? "]" : "}");
  }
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
