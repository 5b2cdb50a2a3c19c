// Cells in aligned columns, for a terminal.
import { numberText } from "../model/numbers/number-text.js";
import { oneLine } from "../text/errors.js";
import { widthOf } from "../text/width.js";
import type { Cell } from "./cells.js";
import type { Label } from "./outline.js";

/** A longer text pushes the rest of its own line aside, rather than widening every line. */
const WIDEST_COLUMN = 40;

/** What stands around the cells of a table. */
interface Margins {
  readonly corner: string;
  readonly rows: readonly Label[];
  readonly columns: readonly Label[];
}

type Cells = readonly (readonly Cell[])[];

export function textOf(cell: Cell): string {
  if (typeof cell === "number") return numberText(cell);
  return typeof cell === "string" ? oneLine(cell) : String(cell);
}

/** The texts of a column, equally wide. Numbers keep to the right, with their decimal points in line. */
function align(heading: Label, cells: readonly Cell[], leastWidth = 0): string[] {
  const isNumeric = cells.some((cell) => typeof cell === "number");
  const texts = [textOf(heading)].concat(isNumeric ? alignPoints(cells.map(textOf)) : cells.map(textOf));
  const widths = texts.map(widthOf);
  const width = Math.min(WIDEST_COLUMN, largest(widths, leastWidth));
  return texts.map((text, row) => {
    const space = " ".repeat(Math.max(0, width - widths[row]));
    return isNumeric || (typeof heading === "number" && width <= 3) ? space + text : text + space;
  });
}

function alignPoints(texts: string[]): string[] {
  const tails = texts.map((text) => /\.\d+$/.exec(text)?.[0].length ?? 0);
  const longest = largest(tails);
  return longest === 0 ? texts : texts.map((text, row) => text + " ".repeat(longest - tails[row]));
}

function largest(numbers: readonly number[], least = 0): number {
  return numbers.reduce((most, number) => Math.max(most, number), least);
}

/** Columns that are only numbered are all as wide, so that a board keeps its shape. */
function alignAll(cells: Cells, headings: readonly Label[], isEven: boolean): string[][] {
  const columnAt = (column: number): Cell[] => cells.flatMap((row) => row[column] ?? []);
  const columns = headings.map((heading, column) => align(heading, columnAt(column)));
  if (!isEven) return columns;
  const widths = columns.map(([heading]) => widthOf(heading));
  const width = largest(widths);
  return columns.map((texts, column) =>
    widths[column] < width ? align(headings[column], columnAt(column), width) : texts,
  );
}

/** The cells alone, a row to a line. */
export function drawBare(cells: Cells): string[] {
  const columns = alignAll(cells, Array(cells[0].length).fill(""), true);
  return cells.map((_, row) => lineOf(columns, row + 1, " "));
}

/** The cells with their labels. The columns that do not fit in `pageWidth` follow below, with the rows' labels again. */
export function drawLabelled(cells: Cells, { corner, rows, columns: headings }: Margins, pageWidth: number): string[] {
  const isEven = typeof headings[0] === "number";
  const hasSpaces = cells.some((row) => row.some((cell) => typeof cell === "string" && cell.includes(" ")));
  const gap = isEven && !hasSpaces ? " " : "  ";
  const margin = align(corner, rows);
  const marginWidth = widthOf(margin[0]);
  return pagesOf(alignAll(cells, headings, isEven), gap.length, pageWidth - marginWidth - 3).flatMap((page, turn) => {
    const lines = margin.map((label, row) => `${label} | ${lineOf(page, row, gap)}`);
    const rule = `${"-".repeat(marginWidth)}-+-${"-".repeat(widthOf(page.map(([heading]) => heading).join(gap)))}`;
    return (turn > 0 ? [""] : []).concat(lines[0], rule, lines.slice(1));
  });
}

function pagesOf(columns: readonly string[][], gap: number, room: number): string[][][] {
  const pages: string[][][] = [];
  let used = 0;
  for (const column of columns) {
    const width = widthOf(column[0]);
    used += gap + width;
    if (pages.length === 0 || used > room) {
      pages.push([]);
      used = width;
    }
    pages[pages.length - 1].push(column);
  }
  return pages;
}

/** The last row may be short. */
function lineOf(columns: readonly string[][], row: number, gap: string): string {
  return columns
    .map((column) => column[row] ?? "")
    .join(gap)
    .trimEnd();
}
