// Draws with box-drawing characters, for a terminal.
import { cornersOf } from "../geometry.js";
import type { Puzzle, Square } from "../puzzle.js";
import { type DrawOptions, planStrokes, type Stroke } from "./pens.js";

/** The options of `drawText`. */
export interface DrawTextOptions extends DrawOptions {
  /** Whether to add ANSI colours. By default, false. */
  readonly color?: boolean;
}

/** `corners` go clockwise from the top left; `style` is an ANSI code. */
const PENS = [
  { across: "─", down: "│", corners: "┌┐┘└", style: "36" },
  { across: "═", down: "║", corners: "╔╗╝╚", style: "35" },
  { across: "━", down: "┃", corners: "┏┓┛┗", style: "32" },
  { across: "╌", down: "╎", corners: "╭╮╯╰", style: "31" },
  { across: "╍", down: "╏", corners: "┏┓┛┗", style: "34" },
  { across: "┈", down: "┊", corners: "╭╮╯╰", style: "33" },
] as const;
const PART_PENS = {
  plain: { across: "─", down: "│", corners: "┌┐┘└", style: "2" },
  rejected: { across: "╌", down: "╎", corners: "××××", style: "31" },
  highlighted: { across: "═", down: "║", corners: "╔╗╝╚", style: "1;32" },
} as const;
const BOLD = "1";
const FAINT = "2";

/** The most columns that fit 80 characters with room to spare between cells. */
const MOST_ROOMY_COLUMNS = 19;

/** Characters on lines, each perhaps with an ANSI style. What is written later covers what was there. */
class Canvas {
  private readonly lines: { character: string; style: string }[][] = [];

  write(line: number, start: number, text: string, style: string): void {
    this.lines[line] ??= [];
    for (const [index, character] of [...text].entries()) this.lines[line][start + index] = { character, style };
  }

  render(color: boolean): string {
    return Array.from(this.lines, (line = []) => {
      let current = "";
      let text = "";
      for (const { character, style } of Array.from(line, (mark) => mark ?? { character: " ", style: "" })) {
        if (color && style !== "" && style !== current) {
          text += `\u001b[0;${style}m`;
          current = style;
        }
        text += character;
      }
      return current === "" ? text : `${text}\u001b[0m`;
    }).join("\n");
  }
}

/** Where the board's cells are on the canvas. A character is about twice as tall as it is wide. */
interface Layout {
  readonly cellWidth: number;
  readonly margin: number;
  lineOf(row: number): number;
  placeOf(column: number): number;
}

/**
 * The board as lines of text, with numbered rows and columns. Squares that cross get different kinds of line, and the
 * upright side passes over the level one.
 */
export function drawText(puzzle: Puzzle, { color = false, ...options }: DrawTextOptions = {}): string {
  const strokes = planStrokes(puzzle, options);
  const layout = layOut(puzzle);
  const canvas = new Canvas();
  drawBoard(canvas, layout, puzzle);
  for (const { square, pen } of strokes) drawLevelSides(canvas, layout, square, penOf(pen));
  for (const { square, pen } of strokes) drawUprightSides(canvas, layout, square, penOf(pen));
  for (const [row, column, number] of puzzle.clues) {
    canvas.write(layout.lineOf(row), layout.placeOf(column), String(number), BOLD);
  }
  return canvas.render(color);
}

function layOut({ rows, cols, clues }: Puzzle): Layout {
  const digits = clues.reduce((most, clue) => Math.max(most, String(clue[2]).length), 1);
  const cellWidth = Math.max(digits + 1, cols <= MOST_ROOMY_COLUMNS ? 4 : 2);
  const cellHeight = cellWidth >= 4 ? 2 : 1;
  const margin = String(rows).length;
  return {
    cellWidth,
    margin,
    lineOf: (row) => 1 + (row - 1) * cellHeight,
    placeOf: (column) => margin + 2 + (column - 1) * cellWidth,
  };
}

function drawBoard(canvas: Canvas, { cellWidth, margin, lineOf, placeOf }: Layout, { rows, cols }: Puzzle): void {
  const labelStep = String(cols).length < cellWidth ? 1 : 5;
  for (let column = 1; column <= cols; column++) {
    if (column === 1 || column % labelStep === 0) canvas.write(0, placeOf(column), String(column), FAINT);
  }
  for (let row = 1; row <= rows; row++) {
    canvas.write(lineOf(row), 0, String(row).padStart(margin), FAINT);
    for (let column = 1; column <= cols; column++) canvas.write(lineOf(row), placeOf(column), "·", FAINT);
  }
}

type Pen = Readonly<Record<keyof (typeof PENS)[number], string>>;

function penOf(pen: Stroke["pen"]): Pen {
  return typeof pen === "number" ? PENS[pen] : PART_PENS[pen];
}

function drawLevelSides(canvas: Canvas, layout: Layout, [row, column, size]: Square, pen: Pen): void {
  const side = pen.across.repeat(size * layout.cellWidth);
  for (const level of [row, row + size]) canvas.write(layout.lineOf(level), layout.placeOf(column), side, pen.style);
}

function drawUprightSides(canvas: Canvas, { lineOf, placeOf }: Layout, square: Square, pen: Pen): void {
  const [row, column, size] = square;
  for (let line = lineOf(row) + 1; line < lineOf(row + size); line++) {
    for (const upright of [column, column + size]) canvas.write(line, placeOf(upright), pen.down, pen.style);
  }
  for (const [index, corner] of cornersOf(square).entries()) {
    canvas.write(lineOf(corner[0]), placeOf(corner[1]), pen.corners[index], pen.style);
  }
}
